// What the analyst declares rather than stamps: that a source is lost, or that a parcel is no more.
import { RETIREMENT_KIND } from '../../format/records/entries.js';
import { TieoutError } from '../../platform/errors.js';
import { quoted } from '../../platform/portable/text.js';
import type { RecordBook, RecordRow } from '../../verifier/records/views.js';
import { writeLedger, type WriteOptions } from '../ledger/ledger.js';
import type { LedgerWriter } from '../ledger/writer.js';
import { appendIrrecoverable, rowsIn, withLostSource } from './declarations.js';
import { examineLedger } from './examine-ledger.js';
import { optionalDate, requireText, scopeOf, type RecordScope } from './scope.js';

export interface Declared {
  /** Records that were already so declared are not counted. */
  readonly declared: number;
  readonly warnings: readonly string[];
}

export interface IrrecoverableOptions extends Partial<RecordScope> {
  readonly reason: string;
  readonly ids?: readonly string[];
  /** Every record whose source was never enclosed. */
  readonly missingSources?: boolean;
  /** Every live value that has no token. */
  readonly unstamped?: boolean;
}

export interface RetireOptions extends Partial<RecordScope> {
  readonly reason: string;
  readonly ids?: readonly string[];
  /** Quarantined rows with a blank id, by their position in the log. */
  readonly entries?: readonly number[];
  readonly asOf?: string;
}

function named(book: RecordBook, id: string, scope: RecordScope): RecordRow {
  const [handle] = book.find(id, scope);
  if (handle !== undefined) return book.row(handle);
  throw new TieoutError(
    'no-such-record',
    `The ledger has no record ${quoted(id)} in ${scope.dataset}.${scope.field}.`,
    {
      remedy: 'Check the id, --dataset and --field.',
    },
  );
}

function declaring(
  ledger: string,
  run: WriteOptions,
  choose: (book: RecordBook) => Iterable<RecordRow>,
  append: (writer: LedgerWriter, row: RecordRow) => void,
): Promise<Declared> {
  const job = async (writer: LedgerWriter): Promise<Declared> => {
    const { records } = await examineLedger(writer);
    const seen = new Set<number>();
    const warnings: string[] = [];
    for (const row of choose(records)) {
      if (seen.has(row.index)) continue;
      seen.add(row.index);
      append(writer, row);
    }
    if (seen.size > 0) {
      const after = (await examineLedger(writer)).records;
      for (const handle of after.select({ statuses: ['failed'] })) {
        const { id, reason } = after.row(handle);
        if (seen.has(handle) && warnings.length < 100)
          warnings.push(`${id} still fails, as a declaration clears no failure. ${reason}`);
      }
    }
    return { declared: seen.size, warnings };
  };
  return writeLedger(ledger, job, { ...run, create: false });
}

/** Declares that these records' sources were never archived. They are counted as gaps, and never as verified. */
export async function declareIrrecoverable(
  ledger: string,
  options: IrrecoverableOptions,
  run: WriteOptions = {},
): Promise<Declared> {
  const scope = scopeOf(options);
  const reason = requireText('reason', options.reason);
  const { ids = [], missingSources, unstamped } = options;
  if (ids.length === 0 && !missingSources && !unstamped) {
    throw new TieoutError('bad-option', 'No records were named.', {
      remedy: 'Give ids, --missing-sources or --unstamped.',
    });
  }
  function* choose(book: RecordBook): Iterable<RecordRow> {
    for (const row of ids.map((id) => named(book, id, scope))) {
      if (row.status === 'verified' || row.status === 'needs-review') {
        throw new TieoutError(
          'bad-option',
          `The source of ${quoted(row.id)} is in the ledger, so it is not irrecoverable.`,
        );
      }
      if (book.detail(row.index).history.at(-1)?.type !== 'irrecoverable' && row.status !== 'retired') yield row;
    }
    if (missingSources) yield* withLostSource(book, scope);
    if (unstamped) yield* rowsIn(book, book.select({ statuses: ['unstamped'] }), scope);
  }
  return declaring(ledger, run, choose, (writer, row) => appendIrrecoverable(writer, row, reason));
}

/** Takes records out of the population, as when parcels are merged. Their history stays. */
export async function retire(ledger: string, options: RetireOptions, run: WriteOptions = {}): Promise<Declared> {
  const scope = scopeOf(options);
  const reason = requireText('reason', options.reason);
  const as_of = optionalDate('asOf', options.asOf);
  const { ids = [], entries = [] } = options;
  if (ids.length + entries.length === 0)
    throw new TieoutError('bad-option', 'No records were named.', { remedy: 'Give ids, or --entry.' });
  const atEntry = (book: RecordBook, seq: number): RecordRow => {
    const handle = book.recordAt(seq);
    if (handle !== undefined) return book.row(handle);
    throw new TieoutError('no-such-record', `Entry ${seq} is not a row of a record.`, {
      remedy: '"status" lists the entries in quarantine.',
    });
  };
  const choose = (book: RecordBook): RecordRow[] =>
    [...ids.map((id) => named(book, id, scope)), ...entries.map((seq) => atEntry(book, seq))].filter(
      ({ index }) => book.detail(index).history.at(-1)?.type !== 'retired',
    );
  return declaring(ledger, run, choose, (writer, { dataset, field, id, seq }) => {
    const subject = id === '' ? { id: null, entry: seq } : { id, entry: null };
    writer.append(RETIREMENT_KIND, { dataset, field, ...subject, reason, as_of, recorded_at: writer.now });
  });
}
