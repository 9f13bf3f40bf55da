import { Atlas, type LayerChoice } from '../../../core/audit/maps/atlas.js';
import type { MapLayer } from '../../../core/audit/maps/layer.js';
import { CLASSES, type Colouring } from '../../../core/audit/portable/map-colourings.js';
import { sceneOf } from '../../../core/audit/maps/record-scene.js';
import { TieoutError } from '../../../core/platform/errors.js';
import type { mapsRequests } from '../../ipc/contracts/maps.js';
import type { Handlers } from '../context.js';
import type { Engagement } from '../engagement.js';
import { comparisons } from './compare.js';

const NO_RECORD = -1;
/** Each shape's record, by layer. */
const recordsOfShapes = new WeakMap<MapLayer, Int32Array>();

function atlasOf({ examination }: Engagement): Atlas {
  if (examination.finished) return Atlas.of(examination);
  throw new TieoutError('not-finished', 'Verification has not finished.', { remedy: 'Wait for it.' });
}

async function openLayer(engagement: Engagement, at: number): Promise<{ choice: LayerChoice; layer?: MapLayer }> {
  const atlas = atlasOf(engagement);
  const choice = atlas.choices.at(at);
  if (!choice) throw new TieoutError('not-found', 'This bundle has no such layer.');
  return { choice, layer: await atlas.layer(choice) };
}

function recordsOf({ examination }: Engagement, { view }: LayerChoice, layer: MapLayer): Int32Array {
  if (!recordsOfShapes.has(layer)) {
    const scope = { dataset: view.dataset, field: view.field };
    const recordOf = (id: string): number =>
      id === '' ? NO_RECORD : (examination.records.find(id, scope)[0] ?? NO_RECORD);
    recordsOfShapes.set(layer, Int32Array.from(layer.ids, recordOf));
  }
  return recordsOfShapes.get(layer)!;
}

/** The records of each class. Where one is in two, the later holds. */
function* membersOf(engagement: Engagement, by: Colouring): Generator<[name: string, records: Iterable<number>]> {
  const { records } = engagement.examination;
  if (by === 'status') {
    for (const status of CLASSES.status) if (status !== 'none') yield [status, records.select({ statuses: [status] })];
  } else if (by === 'conclusion') {
    for (const state of CLASSES.conclusion) {
      if (state !== 'none') yield [state, records.select({}, (seq) => engagement.conclusionAt(seq) === state)];
    }
  } else {
    yield ['unchanged', records.select()];
    for (const list of ['restamped', 'retired', 'added', 'value_changed'] as const) {
      const changes = comparisons.get(engagement)?.changes(list) ?? [];
      yield [list, Array.from(changes, (change) => records.find(change.id, change)[0] ?? NO_RECORD)];
    }
  }
}

export const handlers = {
  async 'maps.record'({ index, zoom }, { engagement }) {
    atlasOf(engagement());
    const { examination } = engagement();
    return (await sceneOf(examination, examination.records.row(index), zoom)) ?? null;
  },
  /** The layer that a mapping version begins with, if it has one. */
  'maps.districts'({ version }, { engagement }) {
    const tokens = engagement().examination.records.tokens();
    const views = tokens.flatMap(({ mappingVersion, recipes }) => (mappingVersion === version ? recipes : []));
    const view = views.find(({ recipe }) => recipe?.overlay);
    return view ? { name: view.districtsName, column: view.recipe!.overlay!.column } : null;
  },
  'maps.layers': (_, { engagement }) => ({
    layers: atlasOf(engagement()).choices.map(({ view: { sourceName, districtsName, dataset, field } }) => ({
      sourceName,
      districtsName,
      dataset,
      field,
    })),
    isCompared: comparisons.get(engagement())?.compared ?? false,
  }),
  async 'maps.outlines'({ layer: at }, { engagement }) {
    const { choice, layer } = await openLayer(engagement(), at);
    if (!layer) return null;
    const { parcels, districts, isToScale } = layer;
    return { at, parcels, districts, isToScale, records: recordsOf(engagement(), choice, layer) };
  },
  /** For each shape, its place in the colouring's classes; and how many ids each class has. */
  async 'maps.classes'({ layer: at, by }, { engagement }) {
    const { choice, layer } = await openLayer(engagement(), at);
    if (!layer) return null;
    const names: readonly string[] = CLASSES[by];
    const records = recordsOf(engagement(), choice, layer);
    const none = names.indexOf('none');
    const ofRecord = new Uint8Array(records.reduce((most, index) => Math.max(most, index + 1), 0)).fill(none);
    for (const [name, members] of membersOf(engagement(), by)) {
      const own = names.indexOf(name);
      for (const index of members) if (index >= 0 && index < ofRecord.length) ofRecord[index] = own;
    }
    const classes = Uint8Array.from(records, (index) => (index === NO_RECORD ? none : ofRecord[index]));
    const ids = names.map(() => new Set<string | number>());
    classes.forEach((own, shape) =>
      ids[own].add(records[shape] === NO_RECORD ? layer.ids[shape] || -1 - shape : records[shape]),
    );
    return { at, by, classes, counts: ids.map(({ size }) => size) };
  },
  async 'maps.parcel'({ layer: at, shape }, { engagement }) {
    const { choice, layer } = await openLayer(engagement(), at);
    const index = (layer && recordsOf(engagement(), choice, layer).at(shape)) ?? NO_RECORD;
    const value = index === NO_RECORD ? null : engagement().examination.records.row(index).value;
    return { shape, id: layer?.ids.at(shape) ?? '', value };
  },
} satisfies Handlers<typeof mapsRequests>;
