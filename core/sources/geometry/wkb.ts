// Well-known binary (OGC 06-103r4 and ISO 13249-3, with PostGIS's flags), as GeoPackage and GeoParquet hold it.
import { ShapeBuilder, doubtful, type Ring, type Shape } from './shape.js';

const POINT = 1;
const LINE = 2;
const POLYGON = 3;
const ARCS = 8;
const COMPOUND_CURVE = 9;
const CURVE_POLYGON = 10;
/** Multi-point, -line and -polygon; a collection; multi-curve and multi-surface. */
const COLLECTIONS = new Set([4, 5, 6, 7, 11, 12]);
const MAX_DEPTH = 16;
/** An arc is halved until its chords lie within this part of its radius of it. */
const ARC_TOLERANCE = 1e-5;

type Point = readonly [number, number];

/** Appends the arc from `start` through `via` to `end`. It halves chords, since sines may differ between machines. */
function addArc(ring: Ring, start: Point, via: Point, end: Point): void {
  const [ax, ay, bx, by] = [via[0] - start[0], via[1] - start[1], end[0] - start[0], end[1] - start[1]];
  const turn = 2 * (ax * by - ay * bx);
  const isCircle = bx === 0 && by === 0;
  if (turn === 0 && !isCircle) return void ring.push(...via, ...end);
  const [a, b] = [ax * ax + ay * ay, bx * bx + by * by];
  const [dx, dy] = isCircle ? [ax / 2, ay / 2] : [(by * a - ay * b) / turn, (ax * b - bx * a) / turn];
  const radius = Math.sqrt(dx * dx + dy * dy);
  const halve = (from: Point, to: Point): void => {
    const [x, y] = [to[0] - from[0], to[1] - from[1]];
    const chord = Math.sqrt(x * x + y * y);
    if (!(chord * chord > 8 * ARC_TOLERANCE * radius * radius && radius > 1e-9)) return void ring.push(...to);
    const reach = (turn < 0 ? -radius : radius) / chord;
    const middle: Point = [start[0] + dx + y * reach, start[1] + dy - x * reach];
    if (--halvings < 0) throw new RangeError('arc');
    halve(from, middle);
    halve(middle, to);
  };
  // A whole circle takes about a thousand; more means that the numbers are too coarse to meet.
  let halvings = 4096;
  halve(start, via);
  halve(via, end);
}

class WkbReader {
  readonly builder = new ShapeBuilder();
  hasOther = false;
  private at = 0;
  private isLittle = true;
  private pointBytes = 16;

  constructor(private readonly view: DataView) {}

  geometry(depth: number): void {
    if (depth > MAX_DEPTH) throw new RangeError('depth');
    const type = this.header();
    if (type === POLYGON) this.builder.addPolygon(this.list(() => this.points()));
    else if (type === CURVE_POLYGON) this.builder.addPolygon(this.list(() => this.curve(this.header())));
    else if (COLLECTIONS.has(type)) this.list(() => this.geometry(depth + 1));
    else {
      this.hasOther = true;
      if (type === POINT) this.at += this.pointBytes;
      else this.curve(type);
    }
  }

  private header(): number {
    this.isLittle = this.view.getUint8(this.at++) === 1;
    const code = this.number();
    const iso = Math.floor((code & 0xffff) / 1000);
    this.pointBytes = 8 * (2 + Math.ceil(iso / 2) + (code >>> 31) + ((code >>> 30) & 1));
    if (code & 0x20000000) this.number();
    return (code & 0xffff) % 1000;
  }

  private number(): number {
    return this.view.getUint32((this.at += 4) - 4, this.isLittle);
  }

  private list<T>(item: () => T): T[] {
    const items: T[] = [];
    for (let left = this.number(); left > 0; left--) items.push(item());
    return items;
  }

  private points(): Ring {
    const { view, isLittle, pointBytes } = this;
    const ring: Ring = [];
    for (let left = this.number(); left > 0; left--, this.at += pointBytes) {
      ring.push(view.getFloat64(this.at, isLittle), view.getFloat64(this.at + 8, isLittle));
    }
    return ring;
  }

  private curve(type: number, isPart = false): Ring {
    if (type === LINE) return this.points();
    if (type === COMPOUND_CURVE && !isPart) return this.list(() => this.curve(this.header(), true)).flat();
    if (type !== ARCS) throw new RangeError('type');
    const points = this.points();
    const point = (at: number): Point => [points[at], points[at + 1]];
    const ring = points.slice(0, 2);
    for (let at = 0; at + 6 <= points.length; at += 4) addArc(ring, point(at), point(at + 2), point(at + 4));
    return ring;
  }
}

export function shapeOfWkb(bytes: Uint8Array): Shape {
  const reader = new WkbReader(new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength));
  try {
    reader.geometry(0);
  } catch (error) {
    if (error instanceof RangeError) return doubtful('unreadable');
    throw error;
  }
  return reader.builder.finish(reader.hasOther ? 'not-an-area' : 'no-geometry');
}
