// Each kind of source fills its own part of a recipe, in a file of its own. Steps, blanks and mappings are added later.
import type { BatchBody } from '../../../format/records/entries.js';
import type { Recipe } from '../../../format/records/recipe.js';
import type { Work } from '../../../platform/work.js';
import type { Table } from '../../../sources/table/table.js';
import type { Tally } from '../../import/tally.js';
import type { InputFile } from '../input-file.js';
import type { RecipeOptions } from '../recipe-options.js';

/** The columns that are looked for where none is named. */
export const USUAL = {
  id: 'parcel_id',
  raw: 'raw_value',
  value: 'target_value',
  source: 'source',
  page: 'page',
} as const;

export interface PlanRequest {
  readonly source: InputFile;
  readonly options: RecipeOptions;
  /** Those that the analyst named for the source, or else the records' own. */
  readonly idColumns: readonly string[];
  /** The names to try for the raw column, in order. */
  readonly rawColumns: readonly string[];
  /** Takes warnings. */
  readonly tally: Tally;
  readonly work: Work;
}

export interface Plan {
  /** Null where the source cannot be read, so that its batch has no recipe. */
  readonly part: (Pick<Recipe, 'read' | 'reader'> & Partial<Recipe>) | null;
  /** The columns for `batch/1`. Null unless release 1 would find the same cells under them. */
  readonly columns: Omit<NonNullable<BatchBody['read']>, 'nulls'> | null;
  /** Open, if the source is a plain table. */
  readonly table?: Table;
}
