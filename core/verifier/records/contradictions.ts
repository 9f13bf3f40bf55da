// A source that was enclosed for a later date can tell against a current value that was never stamped from it.
import type { Source } from '../../format/log/shared-entries.js';
import type { Reading } from './completeness.js';
import type { Judge } from './judge.js';
import { ROW, isSameRun, type Batch, type RecordNumber, type Row, type RowStore } from './row-store.js';
import type { SourceRows } from './source-rows.js';
import { listSaid, type Testimony } from './testimony.js';
import type { SourcePlace } from './views.js';

export interface Contradiction {
  readonly source: Source;
  readonly unit: SourcePlace['unit'];
  readonly place: number;
  /** What the source gives instead, in words. */
  readonly says: string;
}

export const timeOfBatch = ({ runs, latest, time }: Batch): number => (runs.length > 0 ? latest : time);

/** Whether a row from this batch would have become current in place of the given one, or stood level with it. */
function outranks(store: RowStore, batch: Batch, row: Row): boolean {
  const [time, own] = [store.timeOf(row), store.batchOf(row)!];
  if (timeOfBatch(batch) !== time) return timeOfBatch(batch) > time;
  return batch.seq > own.seq || isSameRun(batch, own);
}

/** Whether the record was stamped from these very cells, by whatever recipe, and has moved on since. */
export function wasSuperseded(store: RowStore, current: Row, { source, columns }: Reading): boolean {
  for (let row = store.lastRow.get(store.record.get(current)); row !== 0; row = store.previous.get(row)) {
    const batch = store.type.get(row) === ROW.value && row !== current ? store.batchOf(row) : undefined;
    if (batch?.source_address !== source.address || store.batchOf(current)?.source_address === source.address) continue;
    if (batch.columns?.raw_column === columns?.raw_column && batch.columns?.sheet === columns?.sheet) return true;
  }
  return false;
}

export class Contradictions {
  /** By the current row that is told against. */
  readonly byRow = new Map<number, Contradiction>();

  constructor(private readonly store: RowStore) {}

  /** Tests a listed record that was not stamped in this reading. Says whether the source tells against it. */
  test(
    record: RecordNumber,
    reading: Reading,
    rows: SourceRows,
    testimony: Testimony,
    judge: Judge,
    unit: Contradiction['unit'],
  ): boolean {
    const row = this.challenged(record, reading);
    const says = row === 0 ? undefined : testimony.against(row, judge);
    if (says !== undefined) this.byRow.set(row, { source: reading.source, unit, place: rows.placeOf(record), says });
    return says !== undefined;
  }

  /** Tests the rows whose id was taken for a blank. Gives the number of records that they tell against. */
  testHidden(reading: Reading, rows: SourceRows, judge: Judge, unit: Contradiction['unit']): number {
    let count = 0;
    for (const [record, places] of rows.hidden) {
      const row = this.challenged(record, reading);
      const [[, { number: place }]] = places;
      if (row === 0 || !judge.tellsAgainst(row, [...places.keys()])) continue;
      this.byRow.set(row, { source: reading.source, unit, place, says: listSaid(judge, places.keys()) });
      count++;
    }
    return count;
  }

  /** The record's current row, if it is a value that this reading is late enough to tell against; else 0. */
  private challenged(record: RecordNumber, reading: Reading): number {
    const { store } = this;
    const row = store.currentRow.get(record);
    if (row === 0 || store.type.get(row) !== ROW.value) return 0;
    const own = store.batchOf(row)!;
    // Two columns of one document, such as the old zone and the new, are not two accounts of one thing.
    const isOtherColumn =
      own.source_address === reading.source.address && own.columns?.raw_column !== reading.columns?.raw_column;
    return !isOtherColumn && outranks(store, reading.latest, row) && !wasSuperseded(store, row, reading) ? row : 0;
  }
}
