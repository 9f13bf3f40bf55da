// The ruled lines of a page, which tables are drawn with.
import { toSheet, type Rule, type Sheet, type Turn } from '../content.js';
import type { PdfBox as Box } from '../reading.js';
import { WHITE, contrast, painted } from './colour.js';
import type { Mark } from './drawing.js';
import { boundsOf, intersection, thickness, type BoxIndex } from './geometry.js';

export const THICKEST_RULE = 3.2;
const SHORTEST_RULE = 4;
/** Lines this close are one line, and so are dashes with no more than `WIDEST_BREAK` between them. */
const SAME_LINE = 0.3;
const WIDEST_BREAK = 2.5;

/** The boxes of the straight, visible lines among the marks. */
export function findRules(marks: readonly Mark[], index: BoxIndex<Mark>): Box[] {
  const rules: Box[] = [];
  for (const mark of marks) {
    const boxes = mark.picture ? [] : straightParts(mark);
    if (boxes.length === 0 || !standsOut(mark, index)) continue;
    for (let box of boxes) {
      for (let clip = mark.clip; clip; clip = clip.outer) box = intersection(box, clip.shape.box);
      if (thickness(box) >= 0) rules.push(box);
    }
  }
  return rules;
}

function straightParts({ shape: { box, outlines, pen } }: Mark): Box[] {
  if (pen === undefined && thickness(box) <= THICKEST_RULE) return [box];
  if (!outlines || (pen ?? 0) * 2 > THICKEST_RULE) return [];
  // A frame is often the area between two rectangles.
  if (pen === undefined) {
    if (outlines.length !== 2) return [];
    const [one, other] = outlines.map((line) => boundsOf([line]));
    if (one.some((side, at) => Math.abs(side - other[at]) > THICKEST_RULE)) return [];
  }
  const parts: Box[] = [];
  const line = pen === undefined ? [...outlines[0], outlines[0][0], outlines[0][1]] : outlines[0];
  for (let at = 2; at < line.length; at += 2) {
    const part = boundsOf([line.slice(at - 2, at + 2)], 0.05);
    if (thickness(part) < SAME_LINE) parts.push(part);
  }
  return parts;
}

/** A line that cannot be seen must not divide a cell. White lines count where they lie on a colour. */
function standsOut({ paint, shape }: Mark, index: BoxIndex<Mark>): boolean {
  const isColoured = ({ colours, ...how }: Mark['paint']): boolean =>
    colours !== null && contrast(painted(WHITE, colours[0], how), WHITE) > 1.05;
  if (isColoured(paint)) return true;
  if (paint.colours === null || paint.alpha < 1) return false;
  return index
    .meeting(shape.box)
    .some((other) => thickness(other.shape.box) > THICKEST_RULE && isColoured(other.paint));
}

export function rulesOnSheet(boxes: readonly Box[], turn: Turn): Pick<Sheet, 'horizontals' | 'verticals'> {
  const horizontals: Rule[] = [];
  const verticals: Rule[] = [];
  for (const box of boxes) {
    const [left, top, right, bottom] = toSheet(box, turn);
    if (right - left >= bottom - top) horizontals.push({ at: (top + bottom) / 2, from: left, to: right });
    if (right - left <= bottom - top) verticals.push({ at: (left + right) / 2, from: top, to: bottom });
  }
  return { horizontals: joined(horizontals), verticals: joined(verticals) };
}

function joined(parts: Rule[]): Rule[] {
  const rules: { at: number; from: number; to: number }[] = [];
  parts.sort((a, b) => a.at - b.at);
  for (let first = 0, end = 0; first < parts.length; first = end) {
    const { at } = parts[first];
    do end++;
    while (end < parts.length && parts[end].at - at <= SAME_LINE);
    let open: (typeof rules)[number] | undefined;
    for (const { from, to } of parts.slice(first, end).sort((a, b) => a.from - b.from)) {
      if (open && from - open.to <= WIDEST_BREAK) open.to = Math.max(open.to, to);
      else rules.push((open = { at, from, to }));
    }
  }
  return rules.filter(({ from, to }) => to - from >= SHORTEST_RULE);
}
