// The enclosed sources that may hold outlines, and the one in which a record is drawn.
import type { Examination } from '../../verifier/examination.js';
import type { RecipeView, RecordRow, TokenSummary } from '../../verifier/records/views.js';
import type { MapLayer } from './layer.js';

export interface LayerChoice {
  /** The same for batches that are drawn alike. */
  readonly key: string;
  readonly address: string;
  readonly view: RecipeView;
}

export interface PlacedRecord {
  readonly choice: LayerChoice;
  readonly layer: MapLayer;
  readonly shapes: readonly number[];
  /** False if the record rests on another source, and this layer only shows where it is. */
  readonly isItsSource: boolean;
}

const SHAPED_FORMATS = ['shapefile', 'geopackage', 'parquet'];
const MOST_HELD = 4;

function mayHoldOutlines({ sourceFormat }: TokenSummary, { recipe }: RecipeView): boolean {
  if (!recipe) return sourceFormat?.includes('json') ?? false;
  const { format, settings } = recipe.reader;
  return SHAPED_FORMATS.includes(format) || (format === 'json' && settings?.shape === 'features');
}

function choiceOf(address: string, view: RecipeView): LayerChoice {
  const { dataset, field, recipe, columns } = view;
  const how = recipe ? [recipe.reader, recipe.id_columns, recipe.id_steps, recipe.overlay] : columns?.id_columns;
  return { key: JSON.stringify([dataset, field, address, how]), address, view };
}

export class Atlas {
  private static readonly all = new WeakMap<Examination, Atlas>();
  /** Those on which most records rest come first. */
  readonly choices: readonly LayerChoice[];
  private readonly held = new Map<string, Promise<MapLayer | undefined>>();

  /** Verification must have finished. */
  static of(examination: Examination): Atlas {
    if (!this.all.has(examination)) this.all.set(examination, new Atlas(examination));
    return this.all.get(examination)!;
  }

  private constructor(private readonly examination: Examination) {
    const found = new Map<string, { choice: LayerChoice; records: number }>();
    for (const token of examination.records.tokens()) {
      for (const view of token.recipes.filter((each) => mayHoldOutlines(token, each))) {
        const choice = choiceOf(token.sourceAddress, view);
        found.set(choice.key, { choice, records: token.counts.total + (found.get(choice.key)?.records ?? 0) });
      }
    }
    this.choices = [...found.values()]
      .sort((one, other) => other.records - one.records || other.choice.view.batch - one.choice.view.batch)
      .map(({ choice }) => choice);
  }

  /** It is not cancelled with the request that began it, since the next record is likely to need it too. */
  layer(choice: LayerChoice): Promise<MapLayer | undefined> {
    const { held } = this;
    const layer =
      held.get(choice.key) ?? import('./layer.js').then(({ loadLayer }) => loadLayer(this.examination, choice, {}));
    held.delete(choice.key);
    held.set(choice.key, layer);
    for (const key of [...held.keys()].slice(0, -MOST_HELD)) held.delete(key);
    layer.catch(() => held.delete(choice.key));
    return layer;
  }

  /** In its own source if that has its outline, and otherwise in one of its dataset's first layers. */
  async place(record: RecordRow): Promise<PlacedRecord | undefined> {
    if (record.id === '' || this.choices.length === 0) return undefined;
    const current = this.examination.records.current(record);
    const ownKey = current?.recipe && choiceOf(current.source_address ?? '', current.recipe).key;
    const own = this.choices.filter(({ key }) => key === ownKey);
    const others = this.choices.filter(({ key, view }) => key !== ownKey && view.dataset === record.dataset);
    for (const choice of [...own, ...others].slice(0, MOST_HELD)) {
      const layer = await this.layer(choice);
      if (!layer) continue;
      const shapes: number[] = [];
      for (let at = layer.ids.indexOf(record.id); at >= 0; at = layer.ids.indexOf(record.id, at + 1)) shapes.push(at);
      if (shapes.length > 0) return { choice, layer, shapes, isItsSource: choice.key === ownKey };
    }
    return undefined;
  }
}
