// What OCR read on a page, as the pieces of text that the readers of tables and prose take. Each is flawed as `ocr`.
import { groupBy } from '../../platform/portable/group-by.js';
import { toSheet, toUserSpace, type Piece, type Sheet, type Turn } from '../pdf/content.js';
import { rulesOnSheet } from '../pdf/page/rules.js';
import type { PdfBox } from '../pdf/reading.js';
import type { OcrLine, OcrText, OcrWord } from './tesseract.js';

/** Its lines are set level. */
export interface ScannedSheet extends Sheet {
  /** How far the paper's lines fall for each unit along them. */
  readonly tilt: number;
}

/** In font sizes. A wider gap parts two cells. */
const WIDEST_SPACE = 0.9;
/** What ruled lines and specks are read as. */
const NOT_WORDS = /^[|[\]_~=¦!]*$/;

const median = (values: readonly number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;
const slopeOf = ({ baseline: { x0, y0, x1, y1 } }: OcrLine): number => (y1 - y0) / Math.max(1, x1 - x0);

/** `view` is the part of user space that was read, after `turn` quarter turns clockwise. */
export function sheetOf(
  { width, lines }: OcrText,
  view: PdfBox,
  turn: Turn,
  rules: readonly PdfBox[] = [],
): ScannedSheet {
  const [left, top, right, bottom] = toSheet(view, turn);
  const scale = (right - left) / width;
  const tilt = median(lines.filter(({ baseline }) => baseline.x1 - baseline.x0 > width / 5).map(slopeOf));
  const usual = median(lines.map(({ rowAttributes }) => rowAttributes.rowHeight));
  const { horizontals, verticals } = rulesOnSheet(rules, turn);
  const pieces: Piece[] = [];
  for (const { words, baseline, rowAttributes } of lines) {
    // A line's height is only an estimate, and differences of size mean something to a reader.
    const size = scale * (Math.abs(rowAttributes.rowHeight / usual - 1) < 0.35 ? usual : rowAttributes.rowHeight);
    const middle = left + (scale * (baseline.x0 + baseline.x1)) / 2;
    const y = top + (scale * (baseline.y0 + baseline.y1)) / 2 - tilt * middle;
    let last: Piece | undefined;
    const level = y + tilt * middle - size / 3;
    const walls = verticals.filter(({ from, to }) => from < level && to > level).map(({ at }) => (at - left) / scale);
    let lastCell = 0;
    for (const { text: read, x0, x1, cell } of words.flatMap((word) => partsOf(word, walls))) {
      if (NOT_WORDS.test(read)) continue;
      const text = read.replace(/^\||\|$/g, '');
      const [from, to] = [left + scale * x0, left + scale * x1];
      const stops = Array.from({ length: text.length }, (_, at) => from + ((to - from) * at) / text.length);
      if (last && cell === lastCell && from - last.right < WIDEST_SPACE * size) {
        last = {
          ...last,
          text: `${last.text} ${text}`,
          right: to,
          spaces: [...last.spaces!, last.right, from],
          stops: [...last.stops!, last.right, ...stops],
        };
        pieces.pop();
      } else {
        const drawn = { firstDrawn: 2 * pieces.length, lastDrawn: 2 * pieces.length };
        last = { text, left: from, right: to, y, size, font: -1, ...drawn, flaw: 'ocr', spaces: [], stops };
      }
      pieces.push(last);
      lastCell = cell;
    }
  }
  const levelled = horizontals.map((rule) => ({ ...rule, at: rule.at - (tilt * (rule.from + rule.to)) / 2 }));
  return { turn, top, bottom, pieces, horizontals: levelled.sort((a, b) => a.at - b.at), verticals, tilt };
}

/** Two full cells can be read as one word. `cell` counts the walls before a part, which keeps between its own. */
function partsOf(
  { symbols }: OcrWord,
  walls: readonly number[],
): { text: string; x0: number; x1: number; cell: number }[] {
  const cells = groupBy(symbols, ({ bbox }) => walls.filter((wall) => wall < (bbox.x0 + bbox.x1) / 2).length);
  return [...cells].map(([cell, own]) => ({
    text: own
      .map(({ text }) => text)
      .join('')
      .trim(),
    x0: Math.max(own[0].bbox.x0, (walls[cell - 1] ?? -Infinity) + 1),
    x1: Math.min(own.at(-1)!.bbox.x1, (walls[cell] ?? Infinity) - 1),
    cell,
  }));
}

/** Where a box round some of a sheet's pieces lies on the paper. */
export function onPaper(box: PdfBox, { turn, tilt }: ScannedSheet): PdfBox {
  const [left, top, right, bottom] = toSheet(box, turn);
  const falls = [tilt * left, tilt * right];
  return toUserSpace([left, top + Math.min(...falls), right, bottom + Math.max(...falls)], turn);
}
