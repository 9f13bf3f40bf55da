import { writeFile } from 'node:fs/promises';
import { refuseInsideBundle } from '../ledger/database.js';
import type { Work } from '../work.js';
import { writeCsv } from '../workpaper/spreadsheet/csv.js';
import type { EnrichedRecord } from './views.js';

const COLUMNS = ['SourceTable', 'SourceRecordId', 'DatasourceId'] as const;

/** Saves records to re-process, as CSV. */
export async function saveRecords(
  target: string,
  records: readonly EnrichedRecord[],
  { replace }: { readonly replace: boolean },
  work: Work,
): Promise<void> {
  refuseInsideBundle(target);
  const list = {
    title: 'Records',
    columns: COLUMNS.map((name) => ({ name, width: name.length })),
    expectedRows: records.length,
    rows: () => records.map((record) => COLUMNS.map((column) => record[column])),
  };
  const pieces: (string | Uint8Array)[] = [];
  await writeCsv(list, (piece) => pieces.push(piece), work);
  await writeFile(target, pieces, { flag: replace ? 'w' : 'wx' });
}
