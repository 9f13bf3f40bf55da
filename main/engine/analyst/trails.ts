// What a recipe's steps and mapping tables make of a few cells, before anything is stamped.
import type { MappingOptions } from '../../../core/author/records/enclose-mapping.js';
import { rulesOf } from '../../../core/author/records/readings/plan-source.js';
import { readingChoices, type RecipeOptions } from '../../../core/author/records/recipe-options.js';
import { MappingTable, type MappingColumns } from '../../../core/sources/mapping/mapping-table.js';
import type { StepResult } from '../../../core/sources/portable/step-words.js';
import { RowRecipe, type CellTrail } from '../../../core/sources/recipe/row-recipe.js';
import { guessTable } from '../../../core/sources/registry.js';
import type { TableChoices } from '../../../core/sources/table/table.js';
import { withFile } from './user-file.js';

type Options = RecipeOptions & MappingOptions;

interface Cells {
  readonly ids: readonly string[];
  readonly cell: string;
  readonly keys: readonly string[];
}

export interface RowTrail {
  /** For each of the id's cells, what each step made of it. */
  readonly idSteps: readonly (readonly StepResult[])[];
  readonly code: CellTrail;
}

function mappingIn(path: string, choices: TableChoices, columns: MappingColumns): Promise<MappingTable> {
  return withFile(
    path,
    async (bytes, siblings) =>
      new MappingTable(await guessTable(bytes, { ...choices, isLookup: true }, siblings), columns),
  );
}

/** The steps and the mapping tables of a form. With no table, a code is its own value. */
async function rowRecipeOf(options: Options): Promise<RowRecipe> {
  const rules = rulesOf(options);
  const { mapping, thenMappings = [], thenRawColumns, thenTargetColumns } = options;
  if (mapping === undefined) return new RowRecipe(rules);
  const first = mappingIn(
    mapping,
    { ...readingChoices(options, 'mapping'), sheet: options.mappingSheet },
    {
      rawColumn: options.mappingRawColumn,
      targetColumn: options.mappingTargetColumn,
      keyColumns: options.mappingKeyColumns,
    },
  );
  const further = thenMappings.map((path, at) =>
    mappingIn(path, {}, { rawColumn: thenRawColumns?.[at], targetColumn: thenTargetColumns?.[at] }),
  );
  return new RowRecipe(rules, await Promise.all([first, ...further]));
}

export async function trailsOf(rows: readonly Cells[], options: Options): Promise<RowTrail[]> {
  const recipe = await rowRecipeOf(options);
  return rows.map(({ ids, cell, keys }) => ({
    idSteps: ids.map((id) => recipe.idTrail(id)),
    code: recipe.trail({ cell, keys }),
  }));
}
