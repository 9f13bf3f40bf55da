import type { RecordDetail } from '../../../verifier/records/views.js';
import { captionOf } from '../../portable/map-scene.js';
import { sceneOf } from '../../maps/record-scene.js';
import { note, type Block, type Drawn } from '../blocks.js';
import type { Basis } from './basis.js';

/** About half a letter's width and height, by which a label is centred. */
const [HALF_LETTER, HALF_LINE] = [2, 4];

export async function recordMap({ examination }: Basis, record: RecordDetail): Promise<Block[]> {
  const scene = await sceneOf(examination, record);
  if (!scene) return [];
  const { width, height, districts, neighbours, parcel, labels, scale } = scene;
  const shapes: Drawn[] = [
    ...districts.map(({ path, colour }) => ({ path, fill: colour, opacity: 0.8 })),
    ...neighbours.map(({ path }) => ({ path, stroke: '#8a94a1', lineWidth: 0.35 })),
    ...districts.map(({ path }) => ({ path, stroke: '#5838b5', lineWidth: 0.9 })),
    { path: parcel, fill: '#19222e', opacity: 0.12, stroke: '#19222e', lineWidth: 2 },
    ...labels.map(({ text, x, y }) => ({ text, x: Math.max(2, x - HALF_LETTER * text.length), y: y - HALF_LINE })),
  ];
  if (scale) {
    shapes.push(
      { path: `M0 ${height - 18}h${scale.length + 46}v18H0Z`, fill: '#ffffff', opacity: 0.85 },
      { path: `M8 ${height - 11}v4h${scale.length}v-4`, stroke: '#19222e', lineWidth: 0.8 },
      { text: scale.label, x: scale.length + 12, y: height - 14 },
    );
  }
  return [{ type: 'drawing', width, height, shapes }, note(`The parcel has the heavy outline. ${captionOf(scene)}`)];
}
