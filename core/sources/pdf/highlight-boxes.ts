import { boxAround, boxOfPart, type Piece, type Turn } from './content.js';
import { doubtAbout } from './judge.js';
import { LooseText, type Word } from './loose-text.js';
import type { HighlightRequest, PdfBox, PdfHighlight } from './reading.js';
import type { LinedPage } from './table/lines.js';
import type { Row } from './table/rows.js';

const MOST_MATCHES = 100;
/** A value is looked for within this many lines' height of a mention of its id. */
const NEARBY_LINES = 4;

/** A piece on its sheet, or the box of slanted text. */
type Place = { readonly piece: Piece; readonly turn: Turn } | { readonly box: PdfBox };

export function cellHighlights(rows: readonly Row[], { id }: HighlightRequest): PdfHighlight[] {
  const own = rows.filter((row) => row.id !== '' && row.id === id.normalize('NFC')).slice(0, MOST_MATCHES);
  return own.flatMap((row) => {
    const around = (role: PdfHighlight['role'], cell: readonly Piece[]): PdfHighlight[] =>
      cell.length === 0 ? [] : [{ page: row.page, role, box: boxAround(cell, row.turn), exact: !doubtAbout(row) }];
    return [...row.idCells.flatMap((cell) => around('id', cell)), ...around('raw', row.rawCell)];
  });
}

/** Each mention of the id, with the nearest mention of the value. Those that have both come first. */
export function looseHighlights(pages: readonly LinedPage[], { id, raw }: HighlightRequest): PdfHighlight[] {
  const [paired, alone]: PdfHighlight[][] = [[], []];
  for (const { page, sheets, strays } of pages) {
    const text = new LooseText<Place>();
    for (const { lines, turn } of sheets) {
      for (const piece of lines.flatMap((line) => line.pieces)) text.add({ piece, turn }, piece.text);
    }
    for (const stray of strays) text.add(stray, stray.text);
    const mentions = text.find(id, MOST_MATCHES).map(boxesOf);
    const values = mentions.length > 0 && raw ? text.find(raw, 10 * MOST_MATCHES).map(boxesOf) : [];
    const taken = new Set<PdfBox[]>();
    for (const boxes of mentions) {
      const value = nearest(boxes[0], values);
      const into = value ? paired : alone;
      for (const box of boxes) into.push({ page, role: 'id', box, exact: false });
      for (const box of value && !taken.has(value) ? value : []) into.push({ page, role: 'raw', box, exact: false });
      if (value) taken.add(value);
    }
    if (paired.length + alone.length > 2 * MOST_MATCHES) break;
  }
  return [...paired, ...alone];
}

/** One box for each piece that a match runs through. */
function boxesOf(words: readonly Word<Place>[]): PdfBox[] {
  return [...new Set(words.map(({ source }) => source))].map((source) => {
    if ('box' in source) return source.box;
    const { piece, turn } = source;
    const own = words.filter((word) => word.source === source);
    return boxOfPart(piece, own[0].start, own[own.length - 1].end, turn);
  });
}

function nearest(to: PdfBox, matches: readonly PdfBox[][]): PdfBox[] | undefined {
  const [width, height] = [to[2] - to[0], to[3] - to[1]];
  const isLevel = width >= height;
  let [best, least]: [PdfBox[] | undefined, number] = [undefined, NEARBY_LINES * 1.5 * Math.min(width, height)];
  for (const match of matches) {
    const [dx, dy] = [Math.abs(match[0][0] - to[0]), Math.abs(match[0][1] - to[1])];
    // Along the line counts for far less than across it.
    const distance = isLevel ? dy + dx / 100 : dx + dy / 100;
    if (distance > 0 && distance < least) [best, least] = [match, distance];
  }
  return best;
}
