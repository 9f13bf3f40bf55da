import { writeFile } from 'node:fs/promises';
import type { EnrichedRecords } from '../../format/enrichments/views.js';
import { refuseInsideBundle } from '../../format/ledger/database.js';
import type { Work } from '../../platform/work.js';
import { writeCsv } from '../workpaper/spreadsheet/csv.js';

const COLUMNS = ['SourceTable', 'SourceRecordId', 'DatasourceId'] as const;

/** Saves records to re-process, as CSV. */
export async function saveRecords(
  target: string,
  records: EnrichedRecords,
  { replace }: { readonly replace: boolean },
  work: Work,
): Promise<void> {
  refuseInsideBundle(target);
  const list = {
    title: 'Records',
    columns: COLUMNS.map((name) => ({ name, width: name.length })),
    expectedRows: records.count,
    *rows() {
      for (const record of records) yield COLUMNS.map((column) => record[column]);
    },
  };
  const pieces: Buffer[] = [];
  await writeCsv(list, (piece) => pieces.push(Buffer.from(piece)), work);
  await writeFile(target, pieces, { flag: replace ? 'w' : 'wx' });
}
