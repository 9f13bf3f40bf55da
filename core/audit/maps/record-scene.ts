// One parcel, its neighbours and the districts under them, cut to a frame.
import { groupBy } from '../../platform/portable/group-by.js';
import type { Ring } from '../../sources/geometry/shape.js';
import { keepInside, pieceOf } from '../../sources/overlay/pieces.js';
import { overlayFactsOf } from '../../sources/portable/overlay-words.js';
import type { Examination } from '../../verifier/examination.js';
import type { RecordRow } from '../../verifier/records/views.js';
import { Atlas } from './atlas.js';
import { boundsOf, encloses, ringsOf, roundLength, shapesMeeting, type Outlines } from '../portable/map-outlines.js';
import type { Label, Scene } from '../portable/map-scene.js';

const [WIDTH, HEIGHT] = [400, 250];
/** Rings are cut this far outside the frame, where the cut does not show. */
const BLEED = 4;
/** The parcel takes this part of the frame, which is at least so many metres wide. */
const FILL = 0.45;
const LEAST_METRES = 60;
const MOST_NEIGHBOURS = 1500;
const MOST_LABELS = 16;
const LABEL_STEP = 12.5;
const HALF_LETTER = 4;
/** The top right corner, which the window's buttons cover. */
const [BUTTONS_LEFT, BUTTONS_BOTTOM] = [265, 45];
/** Pale enough for black words, in print too. */
const COLOURS = ['#fde9a9', '#bfe0f5', '#c9e8c2', '#f6c9cf', '#dccff2', '#fbd5ae', '#bde8e1', '#e3dcc8'];

function pathOf(rings: readonly Ring[]): string {
  const parts: string[] = [];
  for (const ring of rings) {
    const points: string[] = [];
    for (let at = 0, last = 0; at < ring.length; at += 2) {
      if (at > 0 && Math.abs(ring[at] - ring[last]) + Math.abs(ring[at + 1] - ring[last + 1]) < 0.3) continue;
      points.push(`${ring[at].toFixed(1)} ${ring[at + 1].toFixed(1)}`);
      last = at;
    }
    parts.push(`M${points.join('L')}Z`);
  }
  return parts.join('');
}

/** The point of a grid that is deepest inside the zone, and clear of the parcel and the other labels if it can be. */
function placeLabel(text: string, rings: readonly Ring[], parcel: readonly Ring[], taken: readonly Label[]): Label[] {
  const [inside, outside]: [number, number][][] = [[], []];
  for (let x = 0; x <= WIDTH; x += LABEL_STEP) {
    for (let y = 0; y <= HEIGHT; y += LABEL_STEP) {
      const isSeen = x > 0 && x < WIDTH && y > (x < BUTTONS_LEFT ? 0 : BUTTONS_BOTTOM) && y < HEIGHT - 2 * LABEL_STEP;
      const isFree = isSeen && encloses(rings, x, y);
      (isFree ? inside : outside).push([x, y]);
    }
  }
  const obstacles = [...outside, ...taken.map(({ x, y }) => [x, y])];
  let [best, room]: [Label[], number] = [[], 0];
  for (const [x, y] of inside) {
    const isInTheWay = (other: Label): boolean =>
      Math.abs(other.y - y) < LABEL_STEP && Math.abs(other.x - x) < HALF_LETTER * (other.text.length + text.length);
    if (taken.some(isInTheWay)) continue;
    const nearest = obstacles.reduce((least, [u, v]) => Math.min(least, (u - x) ** 2 / 4 + (v - y) ** 2), Infinity);
    const own = encloses(parcel, x, y) ? nearest / 8 : nearest;
    if (own > room) [best, room] = [[{ text, x, y }], own];
  }
  return best;
}

/** `zoom` halves the frame's width for each step above nought. Undefined if no enclosed layer has the record's outline. */
export async function sceneOf(examination: Examination, record: RecordRow, zoom = 0): Promise<Scene | undefined> {
  const placed = await Atlas.of(examination).place(record);
  if (!placed) return undefined;
  const { layer, shapes, choice, isItsSource } = placed;
  const [left, top, right, bottom] = boundsOf(layer.parcels, shapes);
  const fitted = Math.max((right - left) / FILL, ((bottom - top) / FILL) * (WIDTH / HEIGHT));
  const scale = (WIDTH * 2 ** zoom) / (Math.max(fitted, layer.isToScale ? LEAST_METRES : 0) || 1);
  const [x, y] = [(left + right - WIDTH / scale) / 2, (top + bottom - HEIGHT / scale) / 2];
  const seen = (outlines: Outlines): number[] => shapesMeeting(outlines, [x, y, x + WIDTH / scale, y + HEIGHT / scale]);
  const framed = (outlines: Outlines, shape: number): Ring[] => {
    const moved = ringsOf(outlines, shape).map((ring) =>
      Array.from(ring, (each, at) => (each - (at % 2 ? y : x)) * scale),
    );
    const pieces = moved.map((ring) => pieceOf(0, ring));
    return keepInside(pieces, [-BLEED, -BLEED, WIDTH + BLEED, HEIGHT + BLEED]).map(({ ring }) => ring);
  };

  const own = shapes.map((shape) => framed(layer.parcels, shape));
  const distance = (shape: number): number =>
    Math.hypot(layer.parcels.boxes[4 * shape] - left, layer.parcels.boxes[4 * shape + 1] - top);
  const neighbours = seen(layer.parcels)
    .filter((shape) => layer.ids[shape] !== record.id)
    .sort((one, other) => distance(one) - distance(other))
    .slice(0, MOST_NEIGHBOURS)
    .map((shape) => ({ id: layer.ids[shape], path: pathOf(framed(layer.parcels, shape)) }));

  const shares = (isItsSource && overlayFactsOf(examination.records.current(record)?.citation?.facts)?.shares) || [];
  const rank = (code: string): number => shares.find((share) => share.code === code)?.share ?? 0;
  const under = seen(layer.districts)
    .map((shape) => ({ code: layer.codes[shape], rings: framed(layer.districts, shape) }))
    .filter(({ rings }) => rings.length > 0);
  const zones = [...groupBy(under, ({ code }) => code)].sort(([one], [other]) => rank(other) - rank(one));
  const labels: Label[] = [];
  for (const [code, parts] of zones.slice(0, MOST_LABELS)) {
    const rings = parts.flatMap((part) => part.rings);
    if (code.trim() !== '') labels.push(...placeLabel(code, rings, own.flat(), labels));
  }
  const { metres, label } = roundLength(WIDTH / 5 / scale);
  return {
    width: WIDTH,
    height: HEIGHT,
    // Two features with one outline would cancel out.
    parcel: [...new Set(own.map(pathOf))].join(''),
    neighbours: neighbours.filter(({ path }) => path !== ''),
    districts: zones.flatMap(([code, parts], at) =>
      parts.map(({ rings }) => ({ code, path: pathOf(rings), colour: COLOURS[at % COLOURS.length] })),
    ),
    labels,
    scale: layer.isToScale ? { length: metres * scale, label } : null,
    shares,
    sourceName: choice.view.sourceName,
    districtsName: layer.codes.length > 0 ? choice.view.districtsName : null,
    isItsSource,
  };
}
