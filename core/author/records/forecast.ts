// How a stamp's own records will fare. The verifier is given just the run's entries, so this costs the same in any ledger.
import type { EntryQuery, LogReader } from '../../format/log/log.js';
import { parseBody } from '../../format/log/body.js';
import { WITHHELD_KIND, withheldBody } from '../../format/records/corrections.js';
import { MAPPING_KIND, mappingBody } from '../../format/records/entries.js';
import { groupBy } from '../../platform/portable/group-by.js';
import { suggestIdSteps, suggestSteps, type StepSuggestion } from '../../sources/recipe/suggest-steps.js';
import type { RecordBook, RecordRow } from '../../verifier/records/views.js';
import type { LedgerWriter } from '../ledger/writer.js';
import { examineLedger } from './examine-ledger.js';
import type { Stamper } from './stamper.js';

export interface ForecastReason {
  readonly status: 'failed' | 'needs-review';
  /** The finding's code. */
  readonly code: string;
  readonly count: number;
  /** The first such record, and the sentence that it gets. */
  readonly id: string;
  readonly reason: string;
}

export interface Mend extends StepSuggestion {
  /** The steps go after those that the option has already. */
  readonly option: 'idStep' | 'rawStep';
}

/** What verification will say of the records that a stamp gave a value. */
export interface Forecast {
  readonly verified: number;
  readonly failed: number;
  readonly 'needs-review': number;
  /** Ids of its sources that this stamp lacks. */
  readonly omitted: number;
  /** The commonest first. */
  readonly reasons: readonly ForecastReason[];
  readonly mends: readonly Mend[];
}

type Range = readonly [from: number, to: number];

/** The entries of the run's batches, and of the sources and the mapping on which they rest. */
function rangesOf(writer: LedgerWriter, stamper: Stamper, withEarlier: boolean): Range[] {
  const { records, mapping } = stamper;
  const { index, log } = writer;
  const earlier = [...(withEarlier ? records.batches.values() : [])].flatMap(({ fields, mayRepeat }) =>
    mayRepeat ? records.earlierBatches(fields.source_address).filter(({ token }) => token === fields.token) : [],
  );
  const inputs = new Set(stamper.allInputs().map(({ version }) => version));
  const singles = [
    0,
    ...[...inputs].flatMap((address) => writer.source(address)?.seq ?? []),
    ...index
      .ofKind(WITHHELD_KIND)
      .flatMap(({ seq, body }) => (inputs.has(parseBody(body, withheldBody).address) ? seq : [])),
    ...index
      .ofKind(MAPPING_KIND)
      .flatMap(({ seq, body }) => (parseBody(body, mappingBody).version === mapping.version ? seq : [])),
  ];
  const ranges: Range[] = [
    ...singles.map((seq): Range => [seq, seq + 1]),
    ...earlier.map(({ seq }): Range => [seq, index.endOfRun(seq)]),
    [records.sizeAtStart, log.size],
  ];
  let end = 0;
  return ranges
    .sort(([one], [other]) => one - other)
    .flatMap(([from, to]): Range[] => (to <= end ? [] : [[Math.max(from, end), (end = to)]]));
}

function partOf(log: LogReader, ranges: readonly Range[]): LogReader {
  return {
    size: log.size,
    entry: (seq) => log.entry(seq),
    *chunks({ kinds, from = 0, to = log.size }: EntryQuery = {}) {
      for (const [first, end] of ranges)
        if (first < to && end > from) yield* log.chunks({ kinds, from: Math.max(first, from), to: Math.min(end, to) });
    },
  };
}

function mendsOf(
  { unmapped, mapping }: Stamper,
  book: RecordBook | undefined,
  failed: readonly RecordRow[],
  omitted: ReadonlySet<string>,
): Mend[] {
  const absent = new Set(failed.flatMap(({ id, code }) => (code === 'id-not-in-source' ? id : [])));
  const differing = failed
    .flatMap((row) => (row.code === 'id-not-in-source' ? [] : (book!.current(row) ?? [])))
    .filter((row) => row.source_says !== null);
  const table = mapping.tables?.[0];
  const codeOf = new Map(table?.lines.map(({ raw, target }) => [target, raw]));
  const pairs = differing.map(
    ({ source_says, raw_value, target_value }) =>
      [source_says!, raw_value ?? codeOf.get(target_value!) ?? target_value!] as const,
  );
  const ids = absent.size > 0 && omitted.size > 0 ? suggestIdSteps([...omitted], absent) : undefined;
  const codes =
    (pairs.length > 0 ? suggestSteps(pairs) : undefined) ??
    (table && unmapped.length > 0 ? suggestIdSteps(unmapped, new Set(table.lines.map(({ raw }) => raw))) : undefined);
  return [
    ...(ids ? [{ option: 'idStep' as const, ...ids }] : []),
    ...(codes ? [{ option: 'rawStep' as const, ...codes }] : []),
  ];
}

/** `withEarlier` takes in earlier runs under the same tokens, whose rows may be this run's too, or contradict them. */
export async function forecastOf(
  writer: LedgerWriter,
  stamper: Stamper,
  valued: number,
  withEarlier: boolean,
): Promise<{ readonly forecast: Forecast; readonly omittedIds: ReadonlySet<string>; readonly lacksPages: boolean }> {
  const { rows, scope, tokens } = stamper.records;
  const isKnown =
    stamper.isSelfEvident && !(withEarlier && [...stamper.records.batches.values()].some(({ mayRepeat }) => mayRepeat));
  const log = isKnown ? undefined : partOf(writer.log, rangesOf(writer, stamper, withEarlier));
  const examination = log && (await examineLedger({ log, blobs: writer.blobs, work: writer.work }));
  const book = examination?.records;
  const isInScope = ({ dataset, field }: typeof scope): boolean => dataset === scope.dataset && field === scope.field;
  const having = (status: ForecastReason['status']): RecordRow[] =>
    Array.from(book?.select({ statuses: [status] }) ?? [], (handle) => book!.row(handle)).filter(
      (row) => isInScope(row) && tokens.has(row.token!) && rows.ids.find(row.id) >= 0,
    );
  const [failed, undecided] = [having('failed'), having('needs-review')];
  const omittedIds = new Set<string>();
  for (const omitted of book?.omitted() ?? []) if (isInScope(omitted)) omittedIds.add(omitted.id);
  const reasons = Array.from(
    groupBy([...failed, ...undecided], ({ code }) => code!),
    ([code, { length: count, 0: first }]) => ({
      status: first.status as ForecastReason['status'],
      code,
      count,
      id: first.id,
      reason: first.reason ?? '',
    }),
  );
  const forecast = {
    verified: Math.max(0, valued - failed.length - undecided.length),
    failed: failed.length,
    'needs-review': undecided.length,
    omitted: omittedIds.size,
    reasons: reasons.sort((one, other) => other.count - one.count),
    mends: mendsOf(stamper, book, failed, omittedIds),
  };
  const findings = examination && stamper.pages.length > 0 ? [...examination.findings()] : [];
  return { forecast, omittedIds, lacksPages: findings.some(({ code }) => code === 'source-cut-short') };
}
