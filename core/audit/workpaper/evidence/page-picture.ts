// The part of a PDF's page round a record, redrawn from its text and ruled lines. The window draws the page itself.
import type { ByteSource } from '../../../platform/byte-source.js';
import type { Work } from '../../../platform/work.js';
import { toSheet, type Sheet } from '../../../sources/pdf/content.js';
import { findHighlights } from '../../../sources/pdf/highlight.js';
import { parsePdf } from '../../../sources/pdf/parse.js';
import type { PdfBox, PdfHighlight } from '../../../sources/pdf/reading.js';
import { highlightsOfRow } from '../../pages/row-highlights.js';
import { note, type Block, type Drawn } from '../blocks.js';
import type { Spot } from './spot.js';

const CONTEXT = 42;
const EDGE = 8;
const TALLEST = 260;
/** From the top of a line of type to its baseline, in ems. */
const ASCENT = 1.06;

function redrawn(sheet: Sheet, boxes: readonly PdfBox[]): { drawing: Block; isDoubtful: boolean } | undefined {
  const marks = boxes.map((box) => toSheet(box, sheet.turn));
  const top = Math.min(...marks.map((mark) => mark[1])) - CONTEXT;
  const bottom = Math.min(top + TALLEST, Math.max(...marks.map((mark) => mark[3])) + CONTEXT);
  const pieces = sheet.pieces.filter(
    ({ y, size, flaw }) => y - size > top && y + size / 4 < bottom && flaw !== 'invisible',
  );
  if (pieces.length === 0) return undefined;
  const left = Math.min(...pieces.map((piece) => piece.left), ...marks.map((mark) => mark[0])) - EDGE;
  const right = Math.max(...pieces.map((piece) => piece.right), ...marks.map((mark) => mark[2])) + EDGE;
  const point = (x: number, y: number): string => `${(x - left).toFixed(1)} ${(y - top).toFixed(1)}`;
  const rules = [
    ...sheet.horizontals
      .filter(({ at }) => at > top && at < bottom)
      .map(({ at, from, to }) => `M${point(from, at)}L${point(to, at)}`),
    ...sheet.verticals
      .filter(({ from, to }) => to > top && from < bottom)
      .map(({ at, from, to }) => `M${point(at, from)}L${point(at, to)}`),
  ];
  const shapes: Drawn[] = [
    ...marks.map(([x0, y0, x1, y1]) => ({
      path: `M${point(x0, y0)}L${point(x1, y0)}L${point(x1, y1)}L${point(x0, y1)}Z`,
      ...{ fill: '#fff1a8', stroke: '#b07d00' },
    })),
    ...(rules.length > 0 ? [{ path: rules.join(''), stroke: '#8a93a0' }] : []),
    ...pieces.map(({ text, size, flaw, ...at }) => ({
      ...{ text, size, x: at.left - left, y: at.y - top - ASCENT * size, width: at.right - at.left },
      color: flaw ? '#9aa3af' : '#1b2330',
    })),
  ];
  return {
    drawing: { type: 'drawing', width: right - left, height: bottom - top, shapes },
    isDoubtful: pieces.some(({ flaw }) => flaw),
  };
}

export async function pagePicture(bytes: ByteSource, spot: Spot, work: Work): Promise<Block[] | undefined> {
  const { id, raw, columns, place, boxes = [], source, row } = spot;
  const named = columns && { idColumns: columns.id_columns, rawColumn: columns.raw_column };
  const hint = place?.unit === 'page' ? place.number : null;
  const find = (): Promise<readonly PdfHighlight[]> =>
    row ? highlightsOfRow(bytes, row, work) : findHighlights(bytes, { id, raw, columns: named, page: hint }, work);
  const marks = boxes.length > 0 ? boxes : (await find()).filter(({ role }) => role !== 'table');
  if (marks.length === 0) return undefined;
  const [{ page, box: first }] = marks;
  const sheet = (await parsePdf(bytes, work)).pages.find((each) => each.page === page)?.sheets[0];
  if (!sheet) return undefined;
  const isNear = (box: PdfBox): boolean =>
    Math.abs(toSheet(box, sheet.turn)[1] - toSheet(first, sheet.turn)[1]) < TALLEST / 2 - CONTEXT;
  const drawn = redrawn(
    sheet,
    marks.filter((mark) => mark.page === page && isNear(mark.box)).map(({ box }) => box),
  );
  if (!drawn) return undefined;
  const what =
    boxes.length > 0 ? "The reviewer's box is marked." : 'Where the id and the value, or the passage, occur is marked.';
  const doubt = drawn.isDoubtful
    ? ' Grey text may look otherwise on the page: it is struck out, covered or faint.'
    : '';
  return [drawn.drawing, note(`${source.name}, page ${page}, redrawn from its text and ruled lines. ${what}${doubt}`)];
}
