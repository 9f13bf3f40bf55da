// What an auditor can bring a copy of.
import type { Source } from '../../format/log/shared-entries.js';
import { filesOf } from '../../format/records/recipe.js';
import type { Examination } from '../examination.js';
import type { MappingSummary, RecipeView } from '../records/views.js';

export interface Population {
  readonly dataset: string;
  readonly field: string;
}

/** Every table of every mapping, in order. One that is not enclosed, or is no table at all, has no source. */
export function mappingSteps({ records }: Examination): MappingSummary['further'] {
  return records.mappings().flatMap((first) => [first, ...first.further]);
}

export function mappingTables(examination: Examination): Source[] {
  const tables = mappingSteps(examination).flatMap(({ source }) => source ?? []);
  return [...new Map(tables.map((table) => [table.address, table])).values()];
}

/** What a recipe reads besides its source and its mapping tables: a shapefile's other parts, a layer of districts. */
export function furtherSources(view: RecipeView | null): string[] {
  return view?.recipe ? filesOf({ ...view.recipe, mappings: [] }) : [];
}

/** The files that someone other than the analyst is said to have issued. */
export function publishedSources({ sources, records }: Examination): Source[] {
  const cited = new Set(
    records.tokens().flatMap(({ sourceAddress, recipes }) => [sourceAddress, ...recipes.flatMap(furtherSources)]),
  );
  return [...sources.values()].filter(({ address, role }) => role === 'document' || cited.has(address));
}

const counted = new WeakMap<Examination, Population[]>();

export function populations(examination: Examination): Population[] {
  if (!counted.has(examination)) {
    const found: Population[] = [];
    for (const handle of examination.records.select()) {
      const { dataset, field } = examination.records.row(handle);
      if (!found.some((each) => each.dataset === dataset && each.field === field)) found.push({ dataset, field });
    }
    counted.set(examination, found);
  }
  return counted.get(examination)!;
}
