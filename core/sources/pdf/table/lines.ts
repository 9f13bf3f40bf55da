// Pieces of text gathered into lines, and questions about the rules around them.
import type { PageContent, Piece, Rule, Sheet, StrayText } from '../content.js';

export interface Line {
  readonly y: number;
  readonly size: number;
  /** From left to right. */
  readonly pieces: readonly Piece[];
  readonly text: string;
  /** It recurs in the margin of another page, as a running header or footer does. */
  isFurniture: boolean;
}

export interface LinedSheet extends Sheet {
  readonly page: number;
  readonly lines: readonly Line[];
}

export interface LinedPage {
  readonly page: number;
  readonly sheets: readonly LinedSheet[];
  readonly strays: readonly StrayText[];
}

export interface Extent {
  readonly left: number;
  readonly right: number;
}

/** The greatest distance between baselines, in font sizes, at which one line can be the wrapping of another. */
export const WIDEST_LEADING = 1.6;
/** Pieces closer than this, in font sizes, could be words of one phrase. */
export const WORD_GAP = 0.9;
/** Lines closer than this, in font sizes, overlap, as those of vertically centred cells do. */
export const OVERLAPPING = 0.8;
/** How far apart, in points, the edges of aligned cells can be. */
const ALIGNED = 1.5;
const MARGIN = 0.15;

export function layOut(pages: readonly PageContent[]): LinedPage[] {
  const marginal = new Map<string, { line: Line; page: number }>();
  return pages.map(({ page, sheets, strays }) => ({
    page,
    strays,
    sheets: sheets.map((sheet, index) => {
      const all = linesOf(sheet.pieces);
      const lines = all.filter((line) => !isTypedRule(line));
      const typed = all
        .filter(isTypedRule)
        .map((line) => ({ at: middleOf(line), from: line.pieces[0].left, to: line.pieces.at(-1)!.right }));
      const horizontals = [...withoutUnderlines(sheet), ...typed].sort((a, b) => a.at - b.at);
      const margin = MARGIN * (sheet.bottom - sheet.top);
      for (const line of index === 0 ? lines : []) {
        if (line.y > sheet.top + margin && line.y < sheet.bottom - margin) continue;
        const key = `${Math.round((line.y - sheet.top) / 2)} ${line.text.replace(/\d+/g, '9')}`;
        const earlier = marginal.get(key);
        if (earlier && earlier.page !== page) earlier.line.isFurniture = line.isFurniture = true;
        else marginal.set(key, { line, page });
      }
      return { ...sheet, page, lines, horizontals };
    }),
  }));
}

/** A line under or through some words, and no longer than they are, does not divide their cell. */
function withoutUnderlines({ horizontals, pieces }: Sheet): Rule[] {
  const underlines = new Set<Rule>();
  for (const { left, right, y, size } of pieces) {
    const first = firstWhere(horizontals, (rule) => rule.at > y - 0.6 * size);
    for (let at = first; horizontals[at]?.at < y + 0.25 * size; at++) {
      const { from, to } = horizontals[at];
      if (from > left - 0.1 * size && to < right + 0.4 * size) underlines.add(horizontals[at]);
    }
  }
  return horizontals.filter((rule) => !underlines.has(rule));
}

/** A plain-text report rules its table with dashes. */
const isTypedRule = ({ text, pieces }: Line): boolean =>
  /^[-=_─ ]{12,}$/.test(text) && pieces.every(({ flaw }) => !flaw);

export function linesOf(unsorted: readonly Piece[]): Line[] {
  const all = unsorted.toSorted((a, b) => a.y - b.y);
  const lines: Line[] = [];
  for (let first = 0, end = 0; first < all.length; first = end) {
    let largest = all[first];
    for (end++; end < all.length && sharesLine(largest, all[end]); end++) {
      if (all[end].size > 1.1 * largest.size) largest = all[end];
    }
    const pieces = all.slice(first, end).sort((a, b) => a.left - b.left);
    const text = pieces.map((piece) => piece.text).join(' ');
    lines.push({ y: largest.y, size: largest.size, pieces, text, isFurniture: false });
  }
  return lines;
}

function sharesLine(a: Piece, b: Piece): boolean {
  const [smaller, larger] = [Math.min(a.size, b.size), Math.max(a.size, b.size)];
  const isScript = smaller < 0.85 * larger && smaller > 0.45 * larger;
  return b.y - a.y <= (isScript ? 0.45 * larger : 0.3 * smaller);
}

export const middleOf = ({ y, size }: { y: number; size: number }): number => y - 0.3 * size;
export const centreOf = ({ left, right }: Extent): number => (left + right) / 2;
export const sharesWidth = (a: Extent, b: Extent): boolean => a.left < b.right && b.left < a.right;
export const isClosed = ({ left, right }: Extent): boolean => Number.isFinite(right - left);

export function areAligned(a: Extent, b: Extent, slack = ALIGNED): boolean {
  return [a.left - b.left, a.right - b.right, centreOf(a) - centreOf(b)].some((offset) => Math.abs(offset) <= slack);
}

/** The position of the first item that passes, where all that pass come after all that fail. */
export function firstWhere<Item>(items: readonly Item[], passes: (item: Item) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(items[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The first horizontal rule that crosses `x` between two heights. */
export function ruleBetween({ horizontals }: Sheet, x: number, top: number, bottom: number): Rule | undefined {
  for (let at = firstWhere(horizontals, (rule) => rule.at > top); horizontals[at]?.at < bottom; at++) {
    if (horizontals[at].from <= x && horizontals[at].to >= x) return horizontals[at];
  }
  return undefined;
}

/** Where vertical rules run all the way between two heights, from left to right. */
export function wallsAt({ verticals }: Sheet, top: number, bottom = top): number[] {
  const walls: number[] = [];
  for (const { at, from, to } of verticals) if (from <= top && to >= bottom) walls.push(at);
  return walls;
}

/** The space between the walls on either side of `x`; it is endless on a side that has none. */
export function slotAround(walls: readonly number[], x: number): Extent {
  const next = firstWhere(walls, (wall) => wall > x);
  return { left: walls[next - 1] ?? -Infinity, right: walls[next] ?? Infinity };
}

/** Leaves out superscripts and subscripts: a few small characters that touch larger ones, off their baseline. */
export function withoutMarks(cell: readonly Piece[]): Piece[] {
  const isMarkOn = (mark: Piece, { size, y, left, right }: Piece): boolean =>
    mark.size < 0.85 * size &&
    Math.abs(mark.y - y) > 0.1 * size &&
    Math.abs(mark.y - y) < 0.7 * size &&
    Math.max(mark.left - right, left - mark.right) < size;
  const around = (at: number): Piece[] => cell.slice(Math.max(0, at - 2), at + 3);
  return cell.filter((piece, at) => piece.text.length > 5 || !around(at).some((other) => isMarkOn(piece, other)));
}

/** The text of a cell's pieces, in reading order. A line that ends in a hyphen runs on without a space. */
export function cellText(
  pieces: readonly Piece[],
  { afterHyphen = '', afterSlash = ' ', twoSpaces = ' ' } = {},
): string {
  let text = '';
  pieces.forEach((piece, at) => {
    const isNewLine = at > 0 && piece.y - pieces[at - 1].y > 0.5 * piece.size;
    if (isNewLine && /\S[-/]$/.test(text)) text += text.endsWith('-') ? afterHyphen : afterSlash;
    else if (at > 0) text += ' ';
    text += piece.text.replaceAll('  ', twoSpaces);
  });
  return text.normalize('NFC');
}
