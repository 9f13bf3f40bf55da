// The order in which a page's lines are read: down each column, and across a table's rows.
import type { Piece } from '../content.js';

/** The pieces on one baseline, from left to right. */
export type Baseline = readonly Piece[];

/** A gap of more ems than this parts two cells. */
export const CELL_GAP = 1.6;
const GUTTER = 0.7;
const FEWEST_LINES = 3;

const FEWEST_LINE_NUMBERS = 15;

/** Pleading paper counts its lines from 1, in a margin that holds nothing else. */
export function withoutLineNumbers(pieces: readonly Piece[]): readonly Piece[] {
  const margin = pieces.reduce(
    (left, piece) => (/^\d{1,2}$/.test(piece.text) ? left : Math.min(left, piece.left)),
    Infinity,
  );
  const numbers = pieces.filter(({ right }) => right < margin).sort((a, b) => a.y - b.y);
  const areCounted = numbers.length >= FEWEST_LINE_NUMBERS && numbers.every(({ text }, at) => Number(text) === at + 1);
  return areCounted ? pieces.filter(({ right }) => right >= margin) : pieces;
}

export function baselinesOf(pieces: readonly Piece[]): Baseline[] {
  const lines: Piece[][] = [];
  let main: Piece | undefined;
  for (const piece of [...pieces].sort((a, b) => a.y - b.y)) {
    if (
      main &&
      piece.y - main.y < 0.55 * Math.min(Math.max(piece.size, main.size), 2 * Math.min(piece.size, main.size))
    ) {
      lines.at(-1)!.push(piece);
      if (piece.size > main.size) main = piece;
    } else lines.push([(main = piece)]);
  }
  return lines.map((line) => line.sort((a, b) => a.left - b.left));
}

const shareOf = <Item>(items: readonly Item[], passes: (item: Item) => boolean): number =>
  items.filter(passes).length / items.length;
const wordCount = (line: Baseline): number => line.reduce((sum, piece) => sum + piece.text.split(' ').length, 0);

/** Running text fills its lines with words, and either goes on in mid-sentence or is drawn a column at a time. */
function areColumns(left: readonly Baseline[], right: readonly Baseline[]): boolean {
  if (left.length < FEWEST_LINES || right.length === 0) return false;
  if ([left, right].some((side) => shareOf(side, (line) => wordCount(line) >= 3) < 0.5)) return false;
  const isOneCell = (line: Baseline): boolean =>
    line.every((piece, at) => at === 0 || piece.left - line[at - 1].right < 2 * CELL_GAP * piece.size);
  if (shareOf(left, isOneCell) < 0.8) return false;
  const runsOn = (line: Baseline): boolean => /^[a-z]/.test(line[0].text);
  const isDrawnInTurn = shareOf(left, (line) => line[0].lastDrawn < right[0][0].firstDrawn) > 0.8;
  return shareOf(left, runsOn) >= (isDrawnInTurn ? 0.1 : 0.3) || (isDrawnInTurn && left.length >= 8);
}

/** The places at which several lines begin, or begin again after a gap. */
function possibleGutters(lines: readonly Baseline[]): number[] {
  const starts = lines.flatMap((line) =>
    line.filter((piece, at) => at === 0 || piece.left - line[at - 1].right > GUTTER * piece.size),
  );
  const counts = new Map<number, number>();
  for (const { left } of starts) counts.set(Math.floor(left), (counts.get(Math.floor(left)) ?? 0) + 1);
  const commonest = [...counts].sort((a, b) => b[1] - a[1]).slice(0, 12);
  return commonest.map(([x]) => x).sort((a, b) => a - b);
}

export function inReadingOrder(lines: readonly Baseline[]): Baseline[] {
  for (const x of possibleGutters(lines)) {
    const crosses = (line: Baseline): boolean =>
      line.some((piece) => piece.left < x - 1 && piece.right > x - GUTTER * piece.size);
    for (let [first, last] = [0, 0]; first < lines.length; first = ++last) {
      while (last < lines.length && !crosses(lines[last])) last++;
      if (last - first < FEWEST_LINES) continue;
      const pieces = lines.slice(first, last).flat();
      const left = baselinesOf(pieces.filter((piece) => piece.left < x - 1));
      const right = baselinesOf(pieces.filter((piece) => piece.left >= x - 1));
      if (areColumns(left, right))
        return [lines.slice(0, first), left, right, lines.slice(last)].flatMap(inReadingOrder);
    }
  }
  return [...lines];
}
