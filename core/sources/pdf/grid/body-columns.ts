// The columns of a table's body: what vertical rules, or strips that no word enters, keep apart.
import type { Piece } from '../content.js';
import { centreOf, firstWhere, isClosed, middleOf, slotAround, wallsAt } from '../table/lines.js';
import type { Extent, Line, LinedSheet } from '../table/lines.js';
import { isCurrencySign } from '../table/wording.js';
import type { Part } from './parts.js';
import { cutAt, wordEdges } from './words.js';

export interface GridLine {
  readonly line: Line;
  /** One for each column. */
  readonly cells: readonly (readonly Piece[])[];
  /** Columns that a piece runs across, or that a merged cell takes in. */
  readonly spanned: ReadonlySet<number>;
}

/** One line in this many may run across a strip, as a heading or a merged cell does. */
const LINES_TO_A_CROSSING = 6;

const EVERYWHERE = { left: -Infinity, right: Infinity };

export function columnsOf(sheet: LinedSheet, { header, body }: Part): Extent[] {
  const parted = body.filter(({ pieces }) => pieces.length > 1);
  const strips = stripsOf(parted, [...header.slice(-1), ...parted]).filter((strip) => divides(sheet, strip, parted));
  const columns = [...strips, undefined].map(() => ({ left: Infinity, right: -Infinity }));
  for (const { pieces } of body) {
    for (const piece of pieces.length > 1 ? pieces.flatMap((whole) => cutBetween(whole, strips)) : pieces) {
      const at = firstWhere(strips, (strip) => centreOf(strip) > piece.left);
      if (piece.right > (strips[at]?.right ?? Infinity) - 1 || piece.left < strips[at - 1]?.left) continue;
      if (pieces.length === 1 && at > 0 && piece.right > strips[at]?.left) continue;
      columns[at] = { left: Math.min(columns[at].left, piece.left), right: Math.max(columns[at].right, piece.right) };
    }
  }
  return columns.filter(isClosed);
}

/** Strips that hardly any word enters, and at which at least one of `witnesses` has two separate pieces. */
function stripsOf(lines: readonly Line[], witnesses: readonly Line[]): Extent[] {
  const edges = lines
    .flatMap(({ pieces }) => pieces.flatMap(wordEdges))
    .flatMap(({ left, right }) => [
      { x: left, by: 1 },
      { x: right, by: -1 },
    ])
    .sort((a, b) => a.x - b.x);
  const allowed = Math.floor(lines.length / LINES_TO_A_CROSSING);
  const strips: Extent[] = [];
  let [depth, least, peak] = [0, Infinity, 0];
  let valley: Extent[] = [];
  edges.forEach(({ x, by }, at) => {
    depth += by;
    peak = Math.max(peak, depth);
    const gap = { left: x, right: edges[at + 1]?.x ?? x };
    if (depth > allowed) {
      strips.push(...valley);
      [valley, least] = [[], Infinity];
    } else if (gap.right - gap.left > 1 && (depth === 0 || (peak > allowed && depth <= least))) {
      if (depth < least) valley = [];
      if (depth === 0 || valley.length === 0) valley.push(gap);
      least = depth;
    }
  });
  if (least === 0) strips.push(...valley);
  const partsAt = ({ left, right }: Extent, { pieces, size }: Line, reach: Extent): boolean => {
    const next = firstWhere(pieces, (piece) => piece.left > left);
    const [before, after] = [pieces[next - 1], pieces[next]];
    if (!before || !after || before.right < reach.left + 1 || after.left > reach.right) return false;
    return before.right < right && after.left - before.right > 0.3 * size;
  };
  const cuts = (strip: Extent, { pieces }: Line): boolean =>
    pieces.some(({ left, right }) => left < strip.left && right > strip.right);
  const cutCounts = strips.map((strip) => lines.filter((line) => cuts(strip, line)).length);
  const open = strips.filter((_, at) => cutCounts[at] === 0);
  return strips.filter((strip, at) => {
    // What lies beyond an open strip says nothing of this one.
    const next = firstWhere(open, (other) => other.left > strip.left);
    const reach =
      cutCounts[at] === 0
        ? EVERYWHERE
        : { left: open[next - 1]?.left ?? -Infinity, right: open[next]?.left ?? Infinity };
    if (witnesses.filter((line) => partsAt(strip, line, reach)).length > cutCounts[at]) return true;
    return lines.length > 3 && partsAt(strip, witnesses[0], reach) && isCleanCut(strip, lines);
  });
}

const isCleanCut = (strip: Extent, lines: readonly Line[]): boolean =>
  lines.every(({ pieces }) =>
    pieces.flatMap(wordEdges).every(({ left, right }) => right <= strip.left + 0.1 || left >= strip.right - 0.1),
  );

/** Not so the space after a currency sign, nor one within a ruled cell that few lines have text on both sides of. */
function divides(sheet: LinedSheet, strip: Extent, lines: readonly Line[]): boolean {
  let [signs, both, boxed] = [0, 0, 0];
  for (const line of lines) {
    const walls = wallsAt(sheet, middleOf(line));
    if (walls.some((wall) => wall > strip.left - 1 && wall < strip.right + 1)) return true;
    const next = firstWhere(line.pieces, (piece) => piece.left > strip.left);
    const [before, after] = [line.pieces[next - 1], line.pieces[next]];
    if (before && isCurrencySign(before)) signs++;
    const slot = slotAround(walls, centreOf(strip));
    if (walls.length < 3 || !isClosed(slot)) continue;
    boxed++;
    if (before && after && before.left > slot.left - 1 && after.right < slot.right + 1) both++;
  }
  return signs === 0 && (boxed === 0 || both > 0.25 * boxed);
}

const cutBetween = (piece: Piece, strips: readonly Extent[]): Piece[] =>
  piece.spaces
    ? cutAt(piece, (left, right) => strips.some((strip) => left < strip.left + 0.5 && right > strip.right - 0.5))
    : [piece];

export function place(
  sheet: LinedSheet,
  line: Line,
  columns: readonly Extent[],
  isWalled: readonly boolean[],
): GridLine {
  const strips = columns.slice(1).map((column, at) => ({ left: columns[at].right, right: column.left }));
  const cells: Piece[][] = columns.map(() => []);
  const spanned = new Set<number>();
  const walls = wallsAt(sheet, middleOf(line));
  for (const piece of line.pieces.flatMap((whole) => cutBetween(whole, strips))) {
    const first = firstWhere(strips, (strip) => centreOf(strip) > piece.left && strip.right > piece.left + 1);
    const last = firstWhere(strips, (strip) => strip.right > piece.right - 0.5);
    const own = firstWhere(strips, (strip) => centreOf(strip) > centreOf(piece));
    cells[last > first ? first : own].push(piece);
    if (last > first) for (let at = first; at <= last; at++) spanned.add(at);
  }
  // Where a rule that the other rows have is missing, one cell takes in both columns.
  strips.forEach((strip, at) => {
    const isMissing = isWalled[at] && walls.length > 1 && !walls.some((wall) => isIn(strip, wall));
    if (isMissing && (cells[at].length === 0) !== (cells[at + 1].length === 0)) spanned.add(at).add(at + 1);
  });
  return { line, cells, spanned };
}

const isIn = ({ left, right }: Extent, x: number): boolean => x > left - 1.5 && x < right + 1.5;

/** For each column but the last, whether most lines have a rule after it. */
export function wallsAfter(sheet: LinedSheet, body: readonly Line[], columns: readonly Extent[]): boolean[] {
  const walls = body.slice(0, 20).map((line) => wallsAt(sheet, middleOf(line)));
  return columns.slice(1).map((column, at) => {
    const strip = { left: columns[at].right, right: column.left };
    return walls.filter((own) => own.some((wall) => isIn(strip, wall))).length > walls.length / 2;
  });
}
