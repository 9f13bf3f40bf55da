// A layered drawing, top to bottom: rank the nodes, give long edges a lane through each row, order the rows so that
// few edges cross, and set each node under its neighbours. Unconnected parts stand side by side.
import { inFlowOrder } from '../../core/platform/portable/graph-order.js';
import { groupBy } from '../../core/platform/portable/group-by.js';

export const NODE_HEIGHT = 38;
const ROW_GAP = 32;
const NODE_GAP = 14;
const PART_GAP = 36;
const MARGIN = 16;
const SWEEPS = 8;

/** A node, or with no width the point where an edge passes through a row. `x` is its middle. */
interface Slot {
  readonly width: number;
  readonly part: number;
  rank: number;
  x: number;
  readonly above: Slot[];
  readonly below: Slot[];
}

export interface Layout {
  readonly width: number;
  readonly height: number;
  readonly boxes: readonly { readonly left: number; readonly top: number; readonly width: number }[];
  /** An SVG path for each edge, from its start to its end. */
  readonly paths: readonly string[];
}

type Edge = readonly [from: number, to: number];

const mean = (slots: readonly Slot[]): number => slots.reduce((sum, { x }) => sum + x, 0) / slots.length;
const topOf = ({ rank }: Slot): number => MARGIN + rank * (NODE_HEIGHT + ROW_GAP);

function partsOf(count: number, edges: readonly Edge[]): number[] {
  const parts = Array.from({ length: count }, (_, at) => at);
  const root = (at: number): number => (parts[at] === at ? at : (parts[at] = root(parts[at])));
  for (const [from, to] of edges) parts[Math.max(root(from), root(to))] = Math.min(root(from), root(to));
  return parts.map((_, at) => root(at));
}

function ranksOf(count: number, edges: readonly Edge[]): number[] {
  const leaving = groupBy(edges, ([from]) => from);
  const entering = groupBy(edges, ([, to]) => to);
  const nodes = Array.from({ length: count }, (_, at) => at);
  // The walk starts from the end of the list, so a cycle is entered from its source and cut where it closes.
  const starts = [...nodes.filter((at) => entering.has(at)).reverse(), ...nodes.filter((at) => !entering.has(at))];
  const order = inFlowOrder(starts, (at) => (leaving.get(at) ?? []).map(([, to]) => to));
  const place = new Map(order.map((node, at) => [node, at]));
  const forward = edges.map(([from, to]): Edge => (place.get(from)! < place.get(to)! ? [from, to] : [to, from]));
  const [next, before] = [groupBy(forward, ([from]) => from), groupBy(forward, ([, to]) => to)];

  const ranks = nodes.map(() => 0);
  for (const at of order) for (const [, to] of next.get(at) ?? []) ranks[to] = Math.max(ranks[to], ranks[at] + 1);
  // Sink each node toward what it feeds, where that does not lengthen more edges than it shortens.
  for (const at of order.toReversed()) {
    const fed = next.get(at) ?? [];
    if (fed.length > 0 && fed.length >= (before.get(at)?.length ?? 0)) {
      ranks[at] = Math.min(...fed.map(([, to]) => ranks[to])) - 1;
    }
  }
  return ranks;
}

/** Sets each slot as near to its wish as order and spacing allow, by pooling neighbours that would overlap. */
function place(row: readonly Slot[], wishes: ReadonlyMap<Slot, number>): void {
  let offset = 0;
  const offsets = row.map((slot, at) => (offset += at === 0 ? 0 : (row[at - 1].width + slot.width) / 2 + NODE_GAP));
  const pools: { sum: number; size: number }[] = [];
  for (const [at, slot] of row.entries()) {
    const pool = { sum: wishes.get(slot)! - offsets[at], size: 1 };
    for (let last = pools.at(-1); last && last.sum / last.size > pool.sum / pool.size; last = pools.at(-1)) {
      pool.sum += last.sum;
      pool.size += pools.pop()!.size;
    }
    pools.push(pool);
  }
  const starts = pools.flatMap(({ sum, size }) => Array<number>(size).fill(sum / size));
  for (const [at, slot] of row.entries()) slot.x = starts[at] + offsets[at];
}

/** Arranges one connected part from `left` on, and gives its right edge. */
function arrange(slots: readonly Slot[], left: number): number {
  const rows = [...groupBy(slots, ({ rank }) => rank).values()].sort((a, b) => a[0].rank - b[0].rank);
  for (const row of rows) place(row, new Map(row.map((slot) => [slot, 0])));
  for (let sweep = 0; sweep < SWEEPS + 2; sweep++) {
    const isDown = sweep % 2 === 0;
    for (const row of isDown ? rows : rows.toReversed()) {
      const guides = ({ above, below }: Slot): Slot[] => {
        const side = sweep >= SWEEPS ? [] : isDown ? above : below;
        return side.length > 0 ? side : [...above, ...below];
      };
      const wishes = new Map(row.map((slot) => [slot, guides(slot).length > 0 ? mean(guides(slot)) : slot.x]));
      place(
        row.sort((a, b) => wishes.get(a)! - wishes.get(b)!),
        wishes,
      );
    }
  }
  const shift = left - slots.reduce((least, { x, width }) => Math.min(least, x - width / 2), Infinity);
  for (const slot of slots) slot.x += shift;
  return slots.reduce((most, { x, width }) => Math.max(most, x + width / 2), left);
}

/** Draws a long edge as one straight line, where some place is free in all of its rows. */
function straighten(lane: readonly Slot[], rows: ReadonlyMap<number, readonly Slot[]>): void {
  const isFree = (x: number, slot: Slot): boolean =>
    rows.get(slot.rank)!.every((other) => other === slot || Math.abs(other.x - x) >= (other.width + NODE_GAP) / 2);
  const free = lane.find(({ x }) => lane.every((slot) => isFree(x, slot)))?.x;
  for (const slot of lane) slot.x = free ?? slot.x;
}

function pathThrough(route: readonly Slot[]): string {
  const isDown = route[0].rank < route.at(-1)!.rank;
  // Edges meet a node spread along its side, toward where they come from; one that runs back up keeps to the right.
  const portOf = (slot: Slot, toward: Slot): number => {
    const reach = slot.width / 3;
    return slot.x + Math.max(-reach, Math.min(reach, (toward.x - slot.x) / 5)) + (isDown ? 0 : slot.width / 8);
  };
  const steps = route.slice(1).map((to, at) => {
    const from = route[at];
    const [x1, x2] = [portOf(from, to), portOf(to, from)];
    const [y1, y2] = [topOf(from) + (isDown ? NODE_HEIGHT : 0), topOf(to) + (isDown ? 0 : NODE_HEIGHT)];
    const tip = to.width > 0 ? (isDown ? 6 : -6) : 0;
    const middle = (y1 + y2 - tip) / 2;
    return `${at === 0 ? 'M' : 'L'}${x1} ${y1}C${x1} ${middle} ${x2} ${middle} ${x2} ${y2 - tip}V${y2}`;
  });
  return steps.join('');
}

export function layOut(widths: readonly number[], edges: readonly Edge[]): Layout {
  const [ranks, parts] = [ranksOf(widths.length, edges), partsOf(widths.length, edges)];
  const newSlot = (width: number, part: number, rank: number): Slot => ({
    width,
    part,
    rank,
    x: 0,
    above: [],
    below: [],
  });
  const nodes = widths.map((width, at) => newSlot(width, parts[at], ranks[at]));
  const routes = edges.map(([from, to]) => {
    const step = Math.sign(ranks[to] - ranks[from]);
    const length = Math.abs(ranks[to] - ranks[from]) - 1;
    const lane = Array.from({ length }, (_, at) => newSlot(0, parts[from], ranks[from] + step * (at + 1)));
    const route = [nodes[from], ...lane, nodes[to]];
    const downward = step > 0 ? route : route.toReversed();
    for (const [at, lower] of downward.slice(1).entries()) {
      lower.above.push(downward[at]);
      downward[at].below.push(lower);
    }
    return route;
  });

  let right = MARGIN - PART_GAP;
  const slots = [...nodes, ...routes.flatMap((route) => route.slice(1, -1))];
  const bySize = [...groupBy(slots, ({ part }) => part).values()].sort((a, b) => b.length - a.length);
  for (const part of bySize) right = arrange(part, right + PART_GAP);
  const rows = groupBy(slots, ({ rank }) => rank);
  for (const route of routes) straighten(route.slice(1, -1), rows);
  return {
    width: Math.max(0, right) + MARGIN,
    height: Math.max(0, ...nodes.map(topOf)) + NODE_HEIGHT + MARGIN,
    boxes: nodes.map((slot) => ({ left: slot.x - slot.width / 2, top: topOf(slot), width: slot.width })),
    paths: routes.map(pathThrough),
  };
}
