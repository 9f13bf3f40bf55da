// What a dry run can tell beyond its counts, by verifying the ledger before the transaction is rolled back.
import type { StatusCounts } from '../../format/portable/status.js';
import type { RecordBook } from '../../verifier/records/views.js';
import type { LedgerWriter } from '../ledger/writer.js';
import { examineLedger } from './examine-ledger.js';

const OMITTED_LISTED = 1000;
const CHANGES_LISTED = 100;

interface ValueChange {
  readonly id: string;
  readonly before: string | null;
  readonly after: string | null;
}

/** What verifying the whole ledger would say afterwards. */
export interface Preview {
  readonly counts: StatusCounts;
  readonly omitted: number;
  /** The first thousand. */
  readonly omittedIds: string[];
  /** Of a correction: the records whose value it changes, and the first hundred of them. */
  readonly changes?: { readonly count: number; readonly first: ValueChange[] };
}

/** A log only grows, so a record has the same handle in both books. */
function changesBetween(old: RecordBook, corrected: RecordBook): Preview['changes'] {
  const first: ValueChange[] = [];
  let count = 0;
  for (const handle of old.select()) {
    const [{ id, value: before }, { value: after }] = [old.row(handle), corrected.row(handle)];
    if (before !== after && ++count <= CHANGES_LISTED) first.push({ id, before, after });
  }
  return { count, first };
}

export async function preview(writer: LedgerWriter, before?: RecordBook): Promise<Preview> {
  const examination = await examineLedger(writer);
  const omittedIds: string[] = [];
  for (const { id, declared } of examination.records.omitted()) {
    if (!declared && omittedIds.push(id) === OMITTED_LISTED) break;
  }
  const { records: counts, omitted } = examination.summary();
  return { counts, omitted, omittedIds, ...(before && { changes: changesBetween(before, examination.records) }) };
}
