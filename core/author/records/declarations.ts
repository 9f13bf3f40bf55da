import { IRRECOVERABLE_KIND } from '../../format/records/entries.js';
import type { RecordBook, RecordRow } from '../../verifier/records/views.js';
import type { LedgerWriter } from '../ledger/writer.js';
import { examineLedger } from './examine-ledger.js';
import type { RecordScope } from './scope.js';

export function* rowsIn(
  book: RecordBook,
  handles: Iterable<number>,
  { dataset, field }: RecordScope,
): Iterable<RecordRow> {
  for (const handle of handles) {
    const row = book.row(handle);
    if (row.dataset === dataset && row.field === field) yield row;
  }
}

export function appendIrrecoverable(
  writer: LedgerWriter,
  { dataset, field, id, value }: Pick<RecordRow, 'dataset' | 'field' | 'id' | 'value'>,
  reason: string,
): void {
  writer.append(IRRECOVERABLE_KIND, { dataset, field, id, value, reason, recorded_at: writer.now });
}

/** Records whose source was never enclosed; of these addresses only, if some are given. */
export function* withLostSource(
  book: RecordBook,
  scope: RecordScope,
  addresses?: ReadonlySet<string>,
): Iterable<RecordRow> {
  const sourceOf = new Map(book.tokens().map(({ token, sourceAddress }) => [token, sourceAddress]));
  for (const row of rowsIn(book, book.select({ statuses: ['failed'] }), scope)) {
    if (row.code === 'source-not-enclosed' && (!addresses || addresses.has(sourceOf.get(row.token!)!))) yield row;
  }
}

/** Gives the number of records declared. */
export async function declareLostSources(
  writer: LedgerWriter,
  scope: RecordScope,
  reason: string,
  addresses: ReadonlySet<string>,
): Promise<number> {
  const { records } = await examineLedger(writer);
  let declared = 0;
  for (const row of withLostSource(records, scope, addresses)) {
    appendIrrecoverable(writer, row, reason);
    declared++;
  }
  return declared;
}
