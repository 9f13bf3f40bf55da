// Draws a whole layer, a few hundred parcels at a step, so that the caller can stop between steps.
import { shapesMeeting, type Bounds, type Outlines } from '../../core/audit/portable/map-outlines.js';
import { PAPER, PATTERN_SIZE, type ParcelStyle } from './looks.js';

/** The map's point at the top left, and the pixels in a metre. */
export interface View {
  readonly x: number;
  readonly y: number;
  readonly scale: number;
}

export interface Painting {
  readonly parcels: Outlines;
  readonly districts: Outlines;
  /** For each parcel, its place in `looks`. */
  readonly classes: Uint8Array;
  readonly looks: readonly ParcelStyle[];
}

type Context = OffscreenCanvasRenderingContext2D;

/** Filling one path takes more than twice as long for twice the edges. */
const POINTS_AT_A_STEP = 1500;
/** In pixels: below the first a parcel is a dot; from the second it has a border; from the third it needs no sign. */
const [DOT, BORDERED, PATTERNED] = [2.5, 6, 12];
export const SIGN_RADIUS = 6;
/** More signs than this would hide the map. */
const MOST_SIGNS = 150;

export const sizeOf = ({ boxes }: Outlines, shape: number): number =>
  Math.max(boxes[4 * shape + 2] - boxes[4 * shape], boxes[4 * shape + 3] - boxes[4 * shape + 1]);

function patternOf(context: Context, { fill, ink, pattern }: ParcelStyle): string | CanvasPattern {
  if (!pattern) return fill;
  const tile = new OffscreenCanvas(PATTERN_SIZE, PATTERN_SIZE).getContext('2d', { willReadFrequently: true })!;
  tile.fillStyle = fill;
  tile.fillRect(0, 0, PATTERN_SIZE, PATTERN_SIZE);
  tile.strokeStyle = ink;
  tile.stroke(new Path2D(pattern));
  return context.createPattern(tile.canvas, 'repeat')!;
}

/** Leaves out corners that fall within a pixel of the last. Gives the number that it added. */
function trace(context: Context, { points, rings, shapes }: Outlines, shape: number, view: View): number {
  let count = 0;
  for (let ring = shapes[shape]; ring < shapes[shape + 1]; ring++) {
    const [startX, startY] = [
      (points[rings[ring]] - view.x) * view.scale,
      (points[rings[ring] + 1] - view.y) * view.scale,
    ];
    let [lastX, lastY] = [startX, startY];
    context.moveTo(startX, startY);
    for (let at = rings[ring] + 2; at < rings[ring + 1]; at += 2) {
      const x = (points[at] - view.x) * view.scale;
      const y = (points[at + 1] - view.y) * view.scale;
      if (Math.abs(x - lastX) + Math.abs(y - lastY) < 0.8) continue;
      context.lineTo((lastX = x), (lastY = y));
      count++;
    }
    // closePath takes longer the longer the path is.
    context.lineTo(startX, startY);
  }
  return count + 1;
}

function middleOf({ boxes }: Outlines, shape: number, view: View): [x: number, y: number] {
  const at = 4 * shape;
  return [
    ((boxes[at] + boxes[at + 2]) / 2 - view.x) * view.scale,
    ((boxes[at + 1] + boxes[at + 3]) / 2 - view.y) * view.scale,
  ];
}

function* inSteps(
  context: Context,
  outlines: Outlines,
  shapes: number[],
  view: View,
  draw: () => void,
): Generator<void> {
  for (let next = 0; next < shapes.length; yield) {
    context.beginPath();
    for (let count = 0; count < POINTS_AT_A_STEP && next < shapes.length;)
      count += trace(context, outlines, shapes[next++], view);
    draw();
  }
}

/** Returns the parcels that were given a sign. */
export function* paint(
  context: Context,
  painting: Painting,
  view: View,
  width: number,
  height: number,
): Generator<void, number[]> {
  const { parcels, districts, classes, looks } = painting;
  const bounds: Bounds = [view.x, view.y, view.x + width / view.scale, view.y + height / view.scale];
  const pixels = (shape: number): number => sizeOf(parcels, shape) * view.scale;
  context.fillStyle = PAPER;
  context.fillRect(0, 0, width, height);
  const seen = shapesMeeting(parcels, bounds);
  const byClass = looks.map((): number[] => []);
  for (const shape of seen) byClass[classes[shape]].push(shape);
  yield;

  for (const [at, shapes] of byClass.entries()) {
    context.fillStyle = patternOf(context, looks[at]);
    let dots = 0;
    for (const shape of shapes) {
      const size = pixels(shape);
      if (size >= DOT) continue;
      const [x, y] = middleOf(parcels, shape, view);
      const side = Math.ceil(size) || 1;
      context.fillRect(Math.round(x - side / 2), Math.round(y - side / 2), side, side);
      if (++dots % POINTS_AT_A_STEP === 0) yield;
    }
    const larger = shapes.filter((shape) => pixels(shape) >= DOT);
    yield* inSteps(context, parcels, larger, view, () => context.fill());
  }
  Object.assign(context, { strokeStyle: '#19222e55', lineWidth: 0.5 });
  const bordered = seen.filter((shape) => pixels(shape) >= BORDERED);
  yield* inSteps(context, parcels, bordered, view, () => context.stroke());
  Object.assign(context, { strokeStyle: '#5838b5b0', lineWidth: 1 });
  yield* inSteps(context, districts, shapesMeeting(districts, bounds), view, () => context.stroke());

  const signed: number[] = [];
  Object.assign(context, { font: 'bold 10px system-ui, sans-serif', textAlign: 'center', textBaseline: 'middle' });
  for (const [at, shapes] of byClass.entries()) {
    const { sign, ink } = looks[at];
    if (!sign || shapes.length > MOST_SIGNS) continue;
    for (const shape of shapes.filter((each) => pixels(each) < PATTERNED)) {
      const [x, y] = middleOf(parcels, shape, view);
      context.beginPath();
      context.arc(x, y, SIGN_RADIUS, 0, 2 * Math.PI);
      context.fillStyle = ink;
      context.fill();
      context.fillStyle = '#ffffff';
      context.fillText(sign, x, y + 0.5);
      signed.push(shape);
    }
    yield;
  }
  return signed;
}
