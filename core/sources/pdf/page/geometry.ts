// Shapes in PDF user space.
import type { PdfBox as Box } from '../reading.js';
import { pdfjs } from './pdfjs-core.js';

export type Matrix = readonly [number, number, number, number, number, number];
export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];

/** Points as x, y, x, y…. A closed one repeats its first point. */
export type Polyline = readonly number[];

export interface Shape {
  readonly box: Box;
  /** Null where the shape is its box. */
  readonly outlines: readonly Polyline[] | null;
  readonly evenOdd?: boolean;
  /** Half the line width, where the outlines are stroked and not filled. */
  readonly pen?: number;
}

/** Each clip narrows the one outside it. */
export interface Clip {
  readonly shape: Shape;
  readonly outer: Clip | null;
}

/** How much of a box a shape takes in. */
export type Cover = 'none' | 'part' | 'all';

/** `inner` is applied first. */
export function multiply(outer: ArrayLike<number>, inner: ArrayLike<number>): Matrix {
  return [
    outer[0] * inner[0] + outer[2] * inner[1],
    outer[1] * inner[0] + outer[3] * inner[1],
    outer[0] * inner[2] + outer[2] * inner[3],
    outer[1] * inner[2] + outer[3] * inner[3],
    outer[0] * inner[4] + outer[2] * inner[5] + outer[4],
    outer[1] * inner[4] + outer[3] * inner[5] + outer[5],
  ];
}

const CURVE_STEPS = 4;
const { moveTo, lineTo, curveTo, quadraticCurveTo } = pdfjs.DrawOPS;

/** One of pdf.js's paths as straight lines. */
export function flatten(path: ArrayLike<number>, m: Matrix): number[][] {
  const lines: number[][] = [];
  let line: number[] = [];
  const add = (at: number, to: number[]): number =>
    to.push(m[0] * path[at] + m[2] * path[at + 1] + m[4], m[1] * path[at] + m[3] * path[at + 1] + m[5]);
  for (let at = 0; at < path.length;) {
    const verb = path[at++];
    if (verb === moveTo || verb === lineTo) {
      if (verb === moveTo || lines.length === 0) lines.push((line = []));
      add(at, line);
      at += 2;
    } else if (verb === curveTo || verb === quadraticCurveTo) {
      if (lines.length === 0) lines.push((line = [m[4], m[5]]));
      const controls = line.slice(-2);
      for (let count = verb === curveTo ? 3 : 2; count > 0; count--, at += 2) add(at, controls);
      for (let step = 1; step <= CURVE_STEPS; step++) line.push(...pointOnCurve(controls, step / CURVE_STEPS));
    } else if (line.length > 0) line.push(line[0], line[1]);
  }
  return lines.filter((points) => points.length >= 4);
}

function pointOnCurve(controls: readonly number[], t: number): number[] {
  const points = controls.slice();
  for (; points.length > 2; points.length -= 2) {
    for (let i = 0; i < points.length - 2; i++) points[i] += (points[i + 2] - points[i]) * t;
  }
  return points;
}

export function boundsOf(lines: readonly Polyline[], pad = 0): Box {
  let x0 = Infinity;
  let y0 = Infinity;
  let x1 = -Infinity;
  let y1 = -Infinity;
  for (const line of lines) {
    for (let i = 0; i < line.length; i += 2) {
      x0 = Math.min(x0, line[i]);
      x1 = Math.max(x1, line[i]);
      y0 = Math.min(y0, line[i + 1]);
      y1 = Math.max(y1, line[i + 1]);
    }
  }
  return [x0 - pad, y0 - pad, x1 + pad, y1 + pad];
}

function isUprightRectangle(line: Polyline): boolean {
  const same = (a: number, b: number): boolean => Math.abs(line[a] - line[b]) < 0.01;
  if (line.length < 8 || line.length > 12) return false;
  for (let i = 8; i < line.length; i += 2) if (!same(i, 0) || !same(i + 1, 1)) return false;
  return (
    (same(1, 3) && same(2, 4) && same(5, 7) && same(6, 0)) || (same(0, 2) && same(3, 5) && same(4, 6) && same(7, 1))
  );
}

export function filledShape(outlines: readonly Polyline[], evenOdd = false): Shape {
  const isBox = outlines.length === 1 && isUprightRectangle(outlines[0]);
  return { box: boundsOf(outlines), outlines: isBox ? null : outlines, evenOdd };
}

export function transformedBox(box: ArrayLike<number>, m: Matrix): Shape {
  const [x0, y0, x1, y1] = [box[0], box[1], box[2], box[3]];
  return filledShape(flatten([moveTo, x0, y0, lineTo, x1, y0, lineTo, x1, y1, lineTo, x0, y1], m));
}

export function overlaps(a: Box, b: Box): boolean {
  return a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
}

export function intersection(a: Box, b: Box): Box {
  return [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])];
}

export function thickness(box: Box): number {
  return Math.min(box[2] - box[0], box[3] - box[1]);
}

function segmentMeets(x0: number, y0: number, x1: number, y1: number, box: Box): boolean {
  if (Math.max(x0, x1) <= box[0] || Math.min(x0, x1) >= box[2]) return false;
  if (Math.max(y0, y1) <= box[1] || Math.min(y0, y1) >= box[3]) return false;
  const side = (x: number, y: number): number => Math.sign((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0));
  return Math.abs(side(box[0], box[1]) + side(box[2], box[1]) + side(box[2], box[3]) + side(box[0], box[3])) < 4;
}

/** Calls `visit` where each edge crosses the height `y`, with 1 or -1 for its direction. */
export function forEachCrossing(lines: readonly Polyline[], y: number, visit: (x: number, way: number) => void): void {
  for (const line of lines) {
    for (let i = 0, j = line.length - 2; i < line.length; j = i, i += 2) {
      if (line[j + 1] <= y === line[i + 1] <= y) continue;
      const x = line[j] + ((y - line[j + 1]) / (line[i + 1] - line[j + 1])) * (line[i] - line[j]);
      visit(x, line[i + 1] > line[j + 1] ? 1 : -1);
    }
  }
}

export function coverOf({ box: own, outlines, evenOdd, pen }: Shape, box: Box): Cover {
  if (!overlaps(own, box)) return 'none';
  if (!outlines) return own[0] <= box[0] && own[1] <= box[1] && own[2] >= box[2] && own[3] >= box[3] ? 'all' : 'part';
  const isStroke = pen !== undefined;
  const reach: Box = isStroke ? [box[0] - pen, box[1] - pen, box[2] + pen, box[3] + pen] : box;
  for (const line of outlines) {
    for (let i = isStroke ? 2 : 0, j = isStroke ? 0 : line.length - 2; i < line.length; j = i, i += 2) {
      if (segmentMeets(line[j], line[j + 1], line[i], line[i + 1], reach)) return 'part';
    }
  }
  if (isStroke) return 'none';
  let winding = 0;
  forEachCrossing(outlines, (box[1] + box[3]) / 2, (x, way) => (winding += x > box[0] ? way : 0));
  return (evenOdd ? winding % 2 : winding) === 0 ? 'none' : 'all';
}

export function coverOfClip(clip: Clip | null, box: Box): Cover {
  let least: Cover = 'all';
  for (; clip; clip = clip.outer) {
    const cover = coverOf(clip.shape, box);
    if (cover === 'none') return cover;
    if (cover === 'part') least = cover;
  }
  return least;
}

const GRID_CELLS = 24;

/** Finds the items near a box without looking at them all. */
export class BoxIndex<Item> {
  private readonly cells = Array.from({ length: GRID_CELLS ** 2 }, (): number[] => []);
  /** Four numbers for each item. */
  private readonly sides: Float64Array;
  private readonly lastSearch: Int32Array;
  private searches = 0;

  constructor(
    private readonly area: Box,
    private readonly items: readonly Item[],
    boxOf: (item: Item) => Box,
  ) {
    this.sides = new Float64Array(4 * items.length);
    this.lastSearch = new Int32Array(items.length);
    for (let index = 0; index < items.length; index++) {
      const box = boxOf(items[index]);
      for (let side = 0; side < 4; side++) this.sides[4 * index + side] = box[side];
      for (const cell of this.cellsUnder(box)) cell.push(index);
    }
  }

  /** In the order in which they were given. */
  meeting(box: Box): Item[] {
    const { sides, lastSearch } = this;
    const search = ++this.searches;
    const found: number[] = [];
    for (const cell of this.cellsUnder(box)) {
      for (const index of cell) {
        const at = 4 * index;
        if (sides[at + 1] >= box[3] || sides[at + 3] <= box[1] || sides[at] >= box[2] || sides[at + 2] <= box[0])
          continue;
        if (lastSearch[index] !== search) found.push(index);
        lastSearch[index] = search;
      }
    }
    if (found.length > 1) found.sort((a, b) => a - b);
    return found.map((index) => this.items[index]);
  }

  private cellsUnder(box: Box): number[][] {
    const cells: number[][] = [];
    const [first, last] = [this.step(box[0], 0), this.step(box[2], 0)];
    for (let row = this.step(box[1], 1), lastRow = this.step(box[3], 1); row <= lastRow; row++) {
      for (let column = first; column <= last; column++) cells.push(this.cells[row * GRID_CELLS + column]);
    }
    return cells;
  }

  private step(value: number, axis: 0 | 1): number {
    const share = (value - this.area[axis]) / (this.area[axis + 2] - this.area[axis]);
    return Math.max(0, Math.min(GRID_CELLS - 1, Math.floor(share * GRID_CELLS)));
  }
}
