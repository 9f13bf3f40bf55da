// What the analyst declares rather than stamps: that a source is lost, or that a parcel is no more.
import { RETIREMENT_KIND } from '../../format/records/entries.js';
import { TieoutError } from '../../platform/errors.js';
import { unknownOptions } from '../../platform/options.js';
import { quoted } from '../../platform/portable/text.js';
import { formatInstant } from '../../platform/portable/time.js';
import type { HistoryRow, RecordBook, RecordRow } from '../../verifier/records/views.js';
import { recordedRun } from '../import/recorded-run.js';
import { Tally } from '../import/tally.js';
import { writeLedger, type WriteOptions } from '../ledger/ledger.js';
import type { LedgerWriter } from '../ledger/writer.js';
import type { Trouble } from '../portable/trouble-words.js';
import { refusal } from '../refusal.js';
import { appendIrrecoverable, rowsIn, withLostSource } from './declarations.js';
import { examineLedger } from './examine-ledger.js';
import { notText, optionalDate, requireText, scopeOf, type RecordScope } from './scope.js';

export interface Declared {
  /** The records that this call retired, or declared irrecoverable. */
  readonly declared: number;
  /** Those that were so already. */
  readonly already: number;
  /** Those that have a later row than the retirement, and so stay in the population. */
  readonly outranked: number;
  /** The number by which this can be voided; null if it wrote nothing. */
  readonly run: number | null;
  readonly warnings: readonly string[];
  /** The warnings, as codes with facts. */
  readonly notices: readonly Trouble[];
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

const FAILURES_NAMED = 100;
const SHARED_KEYS = ['reason', 'dataset', 'field', 'ids'];

function named(book: RecordBook, id: string, scope: RecordScope): RecordRow {
  if (typeof id !== 'string') throw notText('id', id);
  const [handle] = book.find(id, scope);
  if (handle === undefined) throw refusal('no-such-record', { code: 'no-such-record', id, ...scope });
  return book.row(handle);
}

interface Declaration {
  readonly command: 'retire' | 'irrecoverable';
  readonly type: HistoryRow['type'];
  /** For the run's manifest. */
  readonly parameters: Readonly<Record<string, unknown>>;
  readonly warnings: readonly string[];
  choose(book: RecordBook): Iterable<RecordRow>;
  /** Whether the record has this very declaration in its history, where it was outranked. */
  isRepeat?(history: readonly HistoryRow[]): boolean;
  append(writer: LedgerWriter, row: RecordRow): void;
}

const lastRow = (book: RecordBook, handle: number): HistoryRow | undefined =>
  book.detail(handle).history.findLast(({ voided }) => !voided);

async function declare(writer: LedgerWriter, declaration: Declaration): Promise<Declared> {
  const { command, type, parameters } = declaration;
  const tally = new Tally();
  tally.warn(...declaration.warnings);
  const { records: before } = await examineLedger(writer);
  const chosen = new Map(Array.from(declaration.choose(before), (row) => [row.index, row]));
  const open = [...chosen.values()].filter(
    ({ index, status }) => status !== 'retired' && lastRow(before, index)?.type !== type,
  );
  for (const row of open) {
    if (declaration.isRepeat?.(before.detail(row.index).history)) continue;
    declaration.append(writer, row);
    tally.accepted++;
  }
  const after = tally.accepted > 0 ? (await examineLedger(writer)).records : before;
  const outranked = open.filter(({ index }) => lastRow(after, index)?.type !== type);
  if (outranked.length > 0) {
    const { as_of, recorded_at } = lastRow(after, outranked[0].index)!;
    tally.warn({
      code: 'not-retired',
      count: outranked.length,
      id: outranked[0].id,
      time: formatInstant(as_of ?? recorded_at),
    });
  }
  const failing = open.map(({ index }) => after.row(index)).filter(({ status }) => status === 'failed');
  for (const { id, reason } of failing.slice(0, FAILURES_NAMED))
    tally.warn(`${id} still fails, as a declaration clears no failure. ${reason}`);
  tally.read = chosen.size;
  tally.repeats = chosen.size - tally.accepted;
  const outputs = new Set(open.map(({ dataset, field }) => `${dataset}.${field}`));
  const { run, warnings, notices } = recordedRun(writer, command, parameters, tally.result([], [...outputs]));
  const counts = { declared: open.length - outranked.length, already: chosen.size - open.length };
  return { ...counts, outranked: outranked.length, run, warnings, notices };
}

function declaring(ledger: string, run: WriteOptions, declaration: Declaration): Promise<Declared> {
  return writeLedger(ledger, (writer) => declare(writer, declaration), { ...run, create: false });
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
  const warnings = unknownOptions('declareIrrecoverable', options, [...SHARED_KEYS, 'missingSources', 'unstamped']);
  if (ids.length === 0 && !missingSources && !unstamped)
    throw refusal('bad-option', { code: 'none-named', options: ['missingSources', 'unstamped'] });
  function* choose(book: RecordBook): Iterable<RecordRow> {
    for (const row of ids.map((id) => named(book, id, scope))) {
      if (row.status === 'verified' || row.status === 'needs-review') {
        throw new TieoutError(
          'bad-option',
          `The source of ${quoted(row.id)} is in the ledger, so it is not irrecoverable.`,
        );
      }
      yield row;
    }
    if (missingSources) yield* withLostSource(book, scope);
    if (unstamped) yield* rowsIn(book, book.select({ statuses: ['unstamped'] }), scope);
  }
  return declaring(ledger, run, {
    ...{ command: 'irrecoverable', type: 'irrecoverable', parameters: { ...scope, reason }, warnings, choose },
    append: (writer, row) => appendIrrecoverable(writer, row, reason),
  });
}

/** Takes records out of the population, as when parcels are merged. Their history stays. */
export async function retire(ledger: string, options: RetireOptions, run: WriteOptions = {}): Promise<Declared> {
  const scope = scopeOf(options);
  const reason = requireText('reason', options.reason);
  const as_of = optionalDate('asOf', options.asOf);
  const { ids = [], entries = [] } = options;
  const warnings = unknownOptions('retire', options, [...SHARED_KEYS, 'entries', 'asOf']);
  if (ids.length + entries.length === 0) throw refusal('bad-option', { code: 'none-named', options: ['entry'] });
  const atEntry = (book: RecordBook, seq: number): RecordRow => {
    const handle = book.recordAt(seq);
    if (handle !== undefined) return book.row(handle);
    throw new TieoutError('no-such-record', `Entry ${seq} is not a row of a record.`, {
      remedy: '"status" lists the entries in quarantine.',
    });
  };
  return declaring(ledger, run, {
    ...{ command: 'retire', type: 'retired', parameters: { ...scope, reason, asOf: as_of }, warnings },
    choose: (book) => [...ids.map((id) => named(book, id, scope)), ...entries.map((seq) => atEntry(book, seq))],
    isRepeat: (history) =>
      as_of !== null && history.some((row) => row.type === 'retired' && !row.voided && row.as_of === as_of),
    append(writer, { dataset, field, id, seq }) {
      const subject = id === '' ? { id: null, entry: seq } : { id, entry: null };
      writer.append(RETIREMENT_KIND, { dataset, field, ...subject, reason, as_of, recorded_at: writer.now });
    },
  });
}
