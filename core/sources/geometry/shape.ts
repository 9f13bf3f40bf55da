// The one form in which every format gives a feature's outline.
import type { RowChunk } from '../table/table.js';

/** x, y, x, y, … The last point joins the first, and does not repeat it. */
export type Ring = number[];

/** West, south, east, north. */
export type Box = [number, number, number, number];

/** Why an outline cannot be trusted. */
export type ShapeDoubt = 'no-geometry' | 'not-an-area' | 'unreadable' | 'open-ring' | 'curved';

/** Shells run anticlockwise and holes clockwise, so a sound shape winds once around each of its points. */
export interface Shape {
  readonly rings: readonly Ring[];
  readonly doubt?: ShapeDoubt;
}

export interface FeatureChunk extends RowChunk {
  readonly shapes: readonly Shape[];
}

export interface TableGeometry {
  /** The coordinate system as the file states it: WKT, PROJJSON, or a code such as `EPSG:2249`. Null if it does not. */
  readonly crs: string | null;
  /** The same rows as `Table.rows`, each with its outline. */
  features(columns: readonly number[]): Iterable<FeatureChunk>;
}

/** Beyond any coordinate on Earth, in any unit in use, and small enough that products of two stay exact enough. */
const MAX_COORDINATE = 1e11;

export const doubtful = (doubt: ShapeDoubt): Shape => ({ rings: [], doubt });

/** Positive if the ring runs anticlockwise. */
export function signedArea(ring: Ring): number {
  const [x, y] = ring;
  let twice = 0;
  for (let at = 2; at + 3 < ring.length; at += 2) {
    twice += (ring[at] - x) * (ring[at + 3] - y) - (ring[at + 2] - x) * (ring[at + 1] - y);
  }
  return twice / 2;
}

export function reverse(ring: Ring): void {
  ring.reverse();
  for (let at = 0; at < ring.length; at += 2) {
    const y = ring[at];
    ring[at] = ring[at + 1];
    ring[at + 1] = y;
  }
}

export const emptyBox = (): Box => [Infinity, Infinity, -Infinity, -Infinity];

/** Widens `box` to hold the ring. */
export function boxOf(ring: ArrayLike<number>, box: Box = emptyBox()): Box {
  for (let at = 0; at < ring.length; at += 2) {
    const x = ring[at];
    const y = ring[at + 1];
    if (x < box[0]) box[0] = x;
    if (y < box[1]) box[1] = y;
    if (x > box[2]) box[2] = x;
    if (y > box[3]) box[3] = y;
  }
  return box;
}

/** Takes rings as files write them: closed by a repeat of the first point. */
export class ShapeBuilder {
  private readonly rings: Ring[] = [];
  private doubt?: ShapeDoubt;

  /** For formats in which a polygon's first ring is its shell, whichever way it runs. */
  addPolygon(rings: readonly Ring[]): void {
    rings.forEach((ring, at) => {
      if (this.accept(ring) && signedArea(ring) < 0 === (at === 0)) reverse(ring);
    });
  }

  /** For Esri's formats, in which holes run against their shells. Some writers have both the wrong way round. */
  addEsriRings(rings: readonly Ring[]): void {
    const accepted = rings.filter((ring) => this.accept(ring));
    if (accepted.reduce((sum, ring) => sum + signedArea(ring), 0) < 0) accepted.forEach(reverse);
  }

  /** `ifEmpty` tells a point or a line from a feature with no geometry at all. */
  finish(ifEmpty: ShapeDoubt = 'no-geometry'): Shape {
    const doubt = this.doubt ?? (this.rings.length === 0 ? ifEmpty : undefined);
    return doubt ? { rings: doubt === 'unreadable' ? [] : this.rings, doubt } : { rings: this.rings };
  }

  private accept(ring: Ring): boolean {
    if (!ring.every((coordinate) => Math.abs(coordinate) < MAX_COORDINATE)) this.doubt = 'unreadable';
    if (ring[0] === ring.at(-2) && ring[1] === ring.at(-1)) ring.length = Math.max(0, ring.length - 2);
    else this.doubt ??= 'open-ring';
    return ring.length >= 6 && this.rings.push(ring) > 0;
  }
}
