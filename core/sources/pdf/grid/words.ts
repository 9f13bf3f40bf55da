// Parts a piece of text at its spaces, where two cells stand so close that they were read as one.
import type { Piece } from '../content.js';

const wholes = new WeakMap<Piece, Piece>();

/** The piece of the page that a part was cut from; a piece that was never cut is its own. */
export const wholeOf = (piece: Piece): Piece => wholes.get(piece) ?? piece;

/** Cuts at each space that `isBreak` accepts, given where the space begins and ends. */
export function cutAt(piece: Piece, isBreak: (left: number, right: number) => boolean): Piece[] {
  const { spaces, text } = piece;
  if (!spaces?.some((left, at) => at % 2 === 0 && isBreak(left, spaces[at + 1]))) return [piece];
  const parts: Piece[] = [];
  let [start, left, first] = [0, piece.left, 0];
  const cut = (end: number, right: number, last: number): void => {
    const own = {
      text: text.slice(start, end),
      spaces: spaces.slice(first, last),
      stops: piece.stops?.slice(start, end),
    };
    parts.push({ ...piece, ...own, left, right });
    wholes.set(parts[parts.length - 1], wholeOf(piece));
  };
  [...text.matchAll(/ +/g)].forEach(({ 0: run, index }, nth) => {
    if (!isBreak(spaces[2 * nth], spaces[2 * nth + 1])) return;
    cut(index, spaces[2 * nth], 2 * nth);
    [start, left, first] = [index + run.length, spaces[2 * nth + 1], 2 * nth + 2];
  });
  cut(text.length, piece.right, spaces.length);
  return parts;
}

/** The left and right edges of each word. */
export function wordEdges({ left, right, spaces = [] }: Piece): { left: number; right: number }[] {
  const edges = [left, ...spaces, right];
  return Array.from({ length: edges.length >> 1 }, (_, at) => ({ left: edges[2 * at], right: edges[2 * at + 1] }));
}

const NO_FIGURE = /^(n\.?\/?a\.?|n\.?[ds]\.?|\(?[a-z]\)?|nil)$/i;

/** A number, a range, a date or a sign that stands for a missing one: what does not wrap. */
export const isFigure = (text: string): boolean =>
  (/\d/.test(text) ? !/\p{L}.*\p{L}.*\p{L}|^\p{L}/u.test(text) : !/\p{L}/u.test(text)) || NO_FIGURE.test(text);

export const isYear = (text: string): boolean => /^(19|20)\d\d([-–/]\d{2,4})?\D{0,2}$/.test(text);

export const TITLE = /^(table|tab\.|exhibit|figure|fig\.|chart|schedule|appendix|annex|attachment)\s*[\dA-Z]{1,4}\b/i;
