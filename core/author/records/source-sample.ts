// What the analyst is shown of a table before it is sealed: its first rows as they will be read.
import type { Recipe } from '../../format/records/recipe.js';
import type { StringTable } from '../../platform/compact/string-table.js';
import { TieoutError } from '../../platform/errors.js';
import { checkpoint, type Work } from '../../platform/work.js';
import type { StepResult } from '../../sources/portable/step-words.js';
import type { CellTrail, RowRecipe } from '../../sources/recipe/row-recipe.js';
import type { Table } from '../../sources/table/table.js';
import type { Tally } from '../import/tally.js';
import type { Plan } from './readings/plan.js';

const SAMPLED_ROWS = 20;

export interface SampledRow {
  readonly line: number;
  /** Each id column's cell as written, and what each step made of it. */
  readonly idCells: readonly { readonly cell: string; readonly steps: readonly StepResult[] }[];
  /** '' if it is blank; null if a step cannot take it. */
  readonly id: string | null;
  /** From the cell of codes, through each step and each mapping line, to the value. */
  readonly code: CellTrail;
}

export interface RowSample {
  readonly file: string;
  readonly recipe: Recipe;
  /** All that the table has, to choose others from. */
  readonly columns: readonly string[];
  readonly lineUnit: Table['lineUnit'];
  readonly rows: readonly SampledRow[];
}

export function sampleRows(table: Table, recipe: Recipe, rowRecipe: RowRecipe): RowSample {
  const parts = recipe.id_columns.length;
  const names = [...recipe.id_columns, recipe.raw_column!, ...recipe.key_columns];
  const rows: SampledRow[] = [];
  for (const chunk of table.rows(names.map((name) => table.columns.indexOf(name)))) {
    for (let row = 0; row < chunk.count && rows.length < SAMPLED_ROWS; row++) {
      const cells = chunk.cells.map((column) => column[row]);
      const id = rowRecipe.id(cells.slice(0, parts));
      rows.push({
        line: chunk.lines[row],
        idCells: cells.slice(0, parts).map((cell) => ({ cell, steps: rowRecipe.idTrail(cell) })),
        id: typeof id === 'string' ? id : null,
        code: rowRecipe.trail({ cell: cells[parts], keys: cells.slice(parts + 1) }),
      });
    }
    if (rows.length === SAMPLED_ROWS) break;
  }
  return { file: table.name, recipe, columns: table.columns, lineUnit: table.lineUnit, rows };
}

/** Shows a fault now, while the analyst can still get a better copy. `codes` takes the cells of the raw column. */
export async function readThrough({ table, part }: Plan, tally: Tally, work: Work, codes?: StringTable): Promise<void> {
  if (!table) return;
  try {
    for (const { cells, progress } of table.rows([table.columns.indexOf(part!.raw_column!)])) {
      if (codes) for (const cell of cells[0]) codes.intern(cell);
      await checkpoint(work, `Reading ${table.name}`, progress, 1);
    }
    tally.warn(...table.warnings);
  } catch (error) {
    if (!(error instanceof TieoutError) || error.code === 'io' || error.code === 'cancelled') throw error;
    tally.warn(`${error.message} Records from it will need review.`);
  }
}
