// A row's source, opened again just as the verifier read it: for a viewer, or a picture of the row.
import type { Recipe } from '../../format/records/recipe.js';
import type { Work } from '../../platform/work.js';
import { openTable } from '../../sources/open-table.js';
import { openSealedTable } from '../../sources/registry.js';
import type { Table } from '../../sources/table/table.js';
import type { Evidence } from '../evidence.js';
import { EnclosedFiles, type Enclosures } from './enclosed-files.js';
import type { RecordBook, SourceColumns, StoredRow } from './views.js';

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

/** Throws FileUnavailable if a file is missing, altered or withheld, and TieoutError if it is no table. */
export async function openSourceTable(
  { evidence, sources, records }: { evidence: Evidence; sources: Enclosures['sources']; records: RecordBook },
  row: Pick<StoredRow, 'source_address' | 'recipe' | 'columns'>,
  work: Work = {},
): Promise<{ readonly table: Table; close(): void }> {
  const isWithheld = (address: string): boolean => records.withheld().some((each) => each.address === address);
  const files = new EnclosedFiles({ sources, blobs: evidence.blobs, isWithheld }, work);
  try {
    const table = await openAsRead(files, row.source_address ?? '', row.recipe?.recipe ?? null, row.columns);
    return { table, close: () => files.close() };
  } catch (error) {
    files.close();
    throw error;
  }
}
