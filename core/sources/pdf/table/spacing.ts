// Where no rule divides rows, a line of the value column joins the row that it is plainly nearer to, or that it was
// drawn with. A line that does neither stays alone.
import type { Piece } from '../content.js';
import type { PlacedLine } from './columns.js';
import type { Anchor } from './ids.js';
import { OVERLAPPING, WIDEST_LEADING } from './lines.js';

/** An id with the value lines beside it, or one value line that has no id. */
export interface Step {
  readonly anchor?: Anchor;
  readonly lines: readonly PlacedLine[];
  readonly raw: readonly Piece[];
  readonly top: number;
  readonly bottom: number;
}

/** The first and last positions, in the order of drawing, of all that is on a step's lines. */
interface Drawn {
  readonly first: number;
  readonly last: number;
}

/** One-and-a-half spacing and double spacing, in font sizes. */
const WIDE_LEADING = 1.9;
const LOOSEST_LEADING = 2.4;
/** A gap is plainly smaller than another at this share of it. */
const PLAINLY_LESS = 0.9;
/** Browsers round baselines to a pixel, which is this many points. */
const ROUNDING = 0.8;

export function groupBySpacing(steps: readonly Step[], isAtPageTop: boolean): Step[][] {
  const gaps = steps.map((step, at) => (at === 0 ? 0 : step.top - steps[at - 1].bottom));
  const sizes = steps.map((step) => step.lines[0].line.size);
  const drawn = steps.map(drawnOf);
  const anchors = steps.flatMap((step, at) => (step.anchor ? at : []));
  const isDrawnByRow = anchors.every((at, nth) => nth === 0 || drawn[at].first > drawn[anchors[nth - 1]].last);

  // Between each two ids one row ends, at the widest gap. The least of those gaps is how far apart rows are.
  let rowGap = Infinity;
  anchors.forEach((at, nth) => {
    if (nth > 0)
      rowGap = Math.min(
        rowGap,
        gaps.slice(anchors[nth - 1] + 1, at + 1).reduce((a, b) => Math.max(a, b)),
      );
  });
  const areRowsSpaced = gaps.some((gap, at) => gap < PLAINLY_LESS * rowGap && gap > OVERLAPPING * sizes[at]);

  /** `above` and `below` are the nearest rows on either side of the gap. */
  function isBound(at: number, above: Drawn | undefined, below: Drawn | undefined): boolean {
    const [upper, lower, gap, size] = [steps[at - 1], steps[at], gaps[at], sizes[at]];
    if (upper.anchor && lower.anchor) return false;
    if (gap < OVERLAPPING * size) return true;
    if (isDrawnByRow) {
      const isAmidOthers =
        drawn[at].first < drawn[at - 1].last || (!upper.anchor && !lower.anchor && gap <= rowGap + ROUNDING);
      if (isDrawnNext(upper, lower) && isAmidOthers) return gap <= LOOSEST_LEADING * size;
      const isInRow = Number.isFinite(rowGap) && gap < PLAINLY_LESS * rowGap && gap <= WIDE_LEADING * size;
      if (isDrawnNext(upper, lower) && isInRow) return true;
      if (upper.anchor && below && lower.raw[0]?.firstDrawn > below.first) return false;
      if (lower.anchor && above && upper.raw[0]?.firstDrawn < above.last) return false;
    }
    if (gap > WIDEST_LEADING * size) return false;
    // The first lines of a page may be the end of the row on the page before.
    if (isAtPageTop && !above && lower.raw.length > 0 && !isDrawnNext(upper, lower)) return false;
    if (gap < PLAINLY_LESS * rowGap) return true;
    if (areRowsSpaced || lower.anchor || !steps[0].anchor) return false;
    // Evenly spaced lines hang below their row, if they were drawn after it and before the next.
    const isInTurn = drawn[at - 1].last < drawn[at].first && (!below || drawn[at].last < below.first);
    return isInTurn && !runsIntoNextRow(at);
  }

  function runsIntoNextRow(at: number): boolean {
    const end = Math.min(steps.length - 1, at + 20);
    for (; at < end && isDrawnNext(steps[at], steps[at + 1]); at++) if (steps[at + 1].anchor) return true;
    return false;
  }

  const groups: Step[][] = [];
  let passed = 0;
  steps.forEach((step, at) => {
    if (at > 0 && isBound(at, drawn[anchors[passed - 1]], drawn[anchors[passed]])) groups.at(-1)!.push(step);
    else groups.push([step]);
    if (step.anchor) passed++;
  });
  return groups;
}

export function isDrawnNext(upper: Step, lower: Step): boolean {
  return upper.raw.length > 0 && lower.raw[0]?.firstDrawn === upper.raw[upper.raw.length - 1].lastDrawn + 1;
}

function drawnOf({ lines }: Step): Drawn {
  const orders = lines.flatMap(({ line }) => line.pieces.map((piece) => piece.firstDrawn));
  return { first: orders.reduce((a, b) => Math.min(a, b)), last: orders.reduce((a, b) => Math.max(a, b)) };
}
