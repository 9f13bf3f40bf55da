// Sets apart what stands beside a table, such as a column of prose or a second table, so that lines do not run across both.
import type { Piece, Rule } from '../content.js';
import { linesOf, type Line, type LinedSheet } from '../table/lines.js';

interface Frame {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  bottom: number;
}

const MOST_FRAMES = 40;

/** The lines of each part of a sheet, from the top down. */
export function regionsOf(sheet: LinedSheet): (readonly Line[])[] {
  let rest = sheet.lines.flatMap((line) => line.pieces);
  const regions: Piece[][] = [];
  const frames = framesOf(sheet.horizontals);
  for (const frame of frames) {
    const level = rest.filter(({ y, size }) => y > frame.top - 2 * size && y < frame.bottom + size);
    const inside = level.filter(({ left, right }) => right > frame.left && left < frame.right);
    if (
      inside.length < 4 ||
      inside.filter(({ left, right }) => left < frame.left - 9 || right > frame.right + 9).length > 2
    )
      continue;
    for (const side of [
      level.filter(({ right }) => right <= frame.left),
      level.filter(({ left }) => left >= frame.right),
    ]) {
      if (side.length === 0 || !standsApart(side, inside, frame, frames)) continue;
      const moved = new Set(side);
      rest = rest.filter((piece) => !moved.has(piece));
      regions.push(side);
    }
  }
  return regions.length === 0 ? [sheet.lines] : [rest, ...regions].map(linesOf);
}

/** Rules of one width, one above another; the widest first. */
function framesOf(horizontals: readonly Rule[]): Frame[] {
  const frames: Frame[] = [];
  for (const { at, from, to } of horizontals) {
    if (to - from < 100) continue;
    const frame = frames.find(({ left, right }) => Math.abs(left - from) < 3 && Math.abs(right - to) < 3);
    if (frame) frame.bottom = at;
    else if (frames.length < MOST_FRAMES) frames.push({ left: from, right: to, top: at, bottom: at });
  }
  return frames.filter(({ top, bottom }) => bottom - top > 20).sort((a, b) => b.right - b.left - (a.right - a.left));
}

/** Labels may stand outside a table's rules, but then they keep to its lines. */
function standsApart(side: readonly Piece[], inside: readonly Piece[], own: Frame, frames: readonly Frame[]): boolean {
  const holds = (frame: Frame, pieces: readonly Piece[]): boolean =>
    pieces.filter(
      ({ left, right, y }) => left > frame.left - 3 && right < frame.right + 3 && y > frame.top && y < frame.bottom,
    ).length >
    pieces.length / 2;
  if (frames.some((frame) => frame !== own && holds(frame, side) && holds(frame, inside))) return false;
  const isApart = ({ left, right }: Frame): boolean => left > own.right + 5 || right < own.left - 5;
  if (frames.some((frame) => isApart(frame) && holds(frame, side))) return true;
  const baselines = new Set(inside.map(({ y }) => Math.round(y)));
  const inLine = side.filter(({ y }) => [-1, 0, 1].some((by) => baselines.has(Math.round(y) + by)));
  return inLine.length < 0.6 * side.length || side.filter(({ text }) => text.length > 45).length > 0.6 * side.length;
}
