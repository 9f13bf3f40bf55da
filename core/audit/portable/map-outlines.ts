// Many outlines in four flat arrays, which cross to the window whole. Units are metres, east and south of one corner.

export interface Outlines {
  /** x, y, x, y, … */
  readonly points: Float32Array;
  /** Where each ring starts in `points`, and where the last ends. */
  readonly rings: Uint32Array;
  /** Likewise each shape in `rings`. */
  readonly shapes: Uint32Array;
  /** Left, top, right and bottom of each shape. */
  readonly boxes: Float32Array;
}

export type Bounds = readonly [left: number, top: number, right: number, bottom: number];

export const countShapes = ({ shapes }: Outlines): number => shapes.length - 1;

export function meets({ boxes }: Outlines, shape: number, [left, top, right, bottom]: Bounds): boolean {
  const at = 4 * shape;
  return boxes[at] <= right && boxes[at + 2] >= left && boxes[at + 1] <= bottom && boxes[at + 3] >= top;
}

export function shapesMeeting(outlines: Outlines, bounds: Bounds): number[] {
  const found: number[] = [];
  for (let shape = 0; shape < countShapes(outlines); shape++) if (meets(outlines, shape, bounds)) found.push(shape);
  return found;
}

export function ringsOf({ points, rings, shapes }: Outlines, shape: number): Float32Array[] {
  const starts = rings.subarray(shapes[shape], shapes[shape + 1] + 1);
  return Array.from(starts.subarray(1), (end, at) => points.subarray(starts[at], end));
}

export function boundsOf({ boxes }: Outlines, shapes: Iterable<number>): Bounds {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const shape of shapes) {
    left = Math.min(left, boxes[4 * shape]);
    top = Math.min(top, boxes[4 * shape + 1]);
    right = Math.max(right, boxes[4 * shape + 2]);
    bottom = Math.max(bottom, boxes[4 * shape + 3]);
  }
  return [left, top, right, bottom];
}

export function encloses(rings: readonly ArrayLike<number>[], x: number, y: number): boolean {
  let isInside = false;
  for (const ring of rings) {
    for (let from = ring.length - 2, to = 0; to < ring.length; from = to, to += 2) {
      if (ring[from + 1] > y === ring[to + 1] > y) continue;
      const across = ring[from] + ((y - ring[from + 1]) / (ring[to + 1] - ring[from + 1])) * (ring[to] - ring[from]);
      if (x < across) isInside = !isInside;
    }
  }
  return isInside;
}

/** The longest round length that fits, for a scale bar. */
export function roundLength(most: number): { metres: number; label: string } {
  const power = 10 ** Math.floor(Math.log10(most));
  const metres = [5, 2, 1].map((digit) => digit * power).find((length) => length <= most) ?? power;
  return { metres, label: metres >= 1000 ? `${metres / 1000} km` : `${Number(metres.toPrecision(1))} m` };
}
