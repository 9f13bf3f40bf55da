// From a file's coordinates to a map's.
import type { Crs } from '../../sources/geometry/crs.js';
import { boxOf, emptyBox, type Shape } from '../../sources/geometry/shape.js';
import type { Outlines } from '../portable/map-outlines.js';

/** The point that becomes 0, 0, and the metres in a unit of each axis there. */
export interface Frame {
  readonly x: number;
  readonly y: number;
  readonly east: number;
  readonly north: number;
}

const EARTH_METRES = 6_378_137;

export function frameAt(x: number, y: number, crs: Crs | undefined): Frame {
  const north = (crs?.metres ?? 1) / (crs?.isStretched ? Math.cosh(y / EARTH_METRES) : 1);
  return { x, y, north, east: crs?.isGeographic ? north * Math.max(0.05, Math.cos((y * Math.PI) / 180)) : north };
}

export class OutlinePacker {
  private points = new Float32Array(1 << 12);
  private readonly rings = [0];
  private readonly shapes = [0];
  private readonly boxes: number[] = [];

  constructor(readonly frame: Frame) {}

  add({ rings }: Shape): void {
    const { x, y, east, north } = this.frame;
    const box = emptyBox();
    let end = this.rings.at(-1)!;
    for (const ring of rings) {
      if (end + ring.length > this.points.length) {
        const larger = new Float32Array(2 * (end + ring.length));
        larger.set(this.points);
        this.points = larger;
      }
      const { points } = this;
      for (let at = 0; at < ring.length; at += 2) {
        points[end++] = (ring[at] - x) * east;
        points[end++] = (y - ring[at + 1]) * north;
      }
      boxOf(ring, box);
      this.rings.push(end);
    }
    this.shapes.push(this.rings.length - 1);
    this.boxes.push((box[0] - x) * east, (y - box[3]) * north, (box[2] - x) * east, (y - box[1]) * north);
  }

  finish(): Outlines {
    return {
      points: this.points.slice(0, this.rings.at(-1)),
      rings: Uint32Array.from(this.rings),
      shapes: Uint32Array.from(this.shapes),
      boxes: Float32Array.from(this.boxes),
    };
  }
}
