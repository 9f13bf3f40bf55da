// A row's source, opened again just as the verifier read it: for a viewer, or a picture of the row.
import type { Recipe } from '../../format/records/recipe.js';
import { openTable } from '../../sources/open-table.js';
import { openSealedTable } from '../../sources/registry.js';
import type { Table } from '../../sources/table/table.js';
import type { EnclosedFiles } from './enclosed-files.js';
import type { SourceColumns } from './views.js';

export async function openAsRead(
  files: EnclosedFiles,
  address: string,
  recipe: Recipe | null,
  columns: SourceColumns | null,
): Promise<Table> {
  const bytes = await files.open(address);
  if (recipe) return openSealedTable(bytes, recipe.reader, await files.siblings(recipe.reader));
  return openTable(bytes, {
    sheet: columns?.sheet ?? undefined,
    expectColumns: columns ? [...columns.id_columns, columns.raw_column] : [],
  });
}
