// Rings cut to boxes. A cut (Sutherland and Hodgman's) keeps how often a ring winds around each point that is left,
// whatever the ring's faults, and that is all that the overlay asks of a ring.
import { boxOf, emptyBox, type Box, type Ring } from '../geometry/shape.js';

/** A ring, or what is left of one, with the number of the feature that it belongs to. */
export interface Piece {
  readonly owner: number;
  readonly ring: Ring;
  readonly box: Box;
}

/** 0 is x and 1 is y. */
export type Axis = 0 | 1;

export interface Cut {
  readonly axis: Axis;
  readonly at: number;
}

export const pieceOf = (owner: number, ring: Ring): Piece => ({ owner, ring, box: boxOf(ring) });

export function extentOf(pieces: readonly Piece[]): Box {
  const extent = emptyBox();
  for (const { box } of pieces) boxOf(box, extent);
  return extent;
}

export function countPoints(pieces: readonly Piece[]): number {
  return pieces.reduce((sum, { ring }) => sum + ring.length / 2, 0);
}

/** Points on the box's border are left out: cutting makes them, so more cutting would not make them fewer. */
export function countInside(pieces: readonly Piece[], box: Box): number {
  let count = 0;
  for (const { ring } of pieces) {
    for (let at = 0; at < ring.length; at += 2) {
      if (ring[at] > box[0] && ring[at] < box[2] && ring[at + 1] > box[1] && ring[at + 1] < box[3]) count++;
    }
  }
  return count;
}

/** Across the middle of the longer side. */
export function halving(box: Box): Cut {
  const axis = box[2] - box[0] >= box[3] - box[1] ? 0 : 1;
  return { axis, at: (box[axis] + box[axis + 2]) / 2 };
}

/** Runs along a cut are reduced to their ends, so a ring gets shorter as its box gets smaller. */
function append(ring: Ring, x: number, y: number): void {
  let end = ring.length;
  while (end >= 4 && ((ring[end - 2] === x && ring[end - 4] === x) || (ring[end - 1] === y && ring[end - 3] === y))) {
    ring.pop();
    ring.pop();
    end -= 2;
  }
  if (end === 0 || ring[end - 2] !== x || ring[end - 1] !== y) ring.push(x, y);
}

function cutRing(ring: Ring, { axis, at: line }: Cut, side: -1 | 1): Ring {
  const kept: Ring = [];
  for (let from = ring.length - 2, to = 0; to < ring.length; from = to, to += 2) {
    const before = (ring[from + axis] - line) * side;
    const after = (ring[to + axis] - line) * side;
    if (before >= 0 !== after >= 0) {
      const start = ring[from + 1 - axis];
      const across = start + (ring[to + 1 - axis] - start) * (before / (before - after));
      if (axis === 0) append(kept, line, across);
      else append(kept, across, line);
    }
    if (after >= 0) append(kept, ring[to], ring[to + 1]);
  }
  return kept;
}

/** What lies below the cut (`side` -1) or above it (1). */
export function keepSide(pieces: readonly Piece[], cut: Cut, side: -1 | 1): Piece[] {
  const kept: Piece[] = [];
  for (const piece of pieces) {
    const low = piece.box[cut.axis];
    const high = piece.box[cut.axis + 2];
    if (side < 0 ? low >= cut.at : high <= cut.at) continue;
    if (side < 0 ? high <= cut.at : low >= cut.at) kept.push(piece);
    else {
      const ring = cutRing(piece.ring, cut, side);
      if (ring.length >= 6) kept.push(pieceOf(piece.owner, ring));
    }
  }
  return kept;
}

export function keepInside(pieces: readonly Piece[], box: Box): Piece[] {
  let kept = pieces.filter(({ box: own }) => own[0] < box[2] && own[2] > box[0] && own[1] < box[3] && own[3] > box[1]);
  for (const axis of [0, 1] as const) {
    kept = keepSide(keepSide(kept, { axis, at: box[axis] }, 1), { axis, at: box[axis + 2] }, -1);
  }
  return kept;
}
