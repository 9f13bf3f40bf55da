import type { LogEntry } from '../../format/log/log.js';
import { addCount, countFindings, emptyCounts, type Status } from '../../format/portable/status.js';
import { formatCount, plural } from '../../platform/portable/text.js';
import { formatInstant } from '../../platform/portable/time.js';
import { checkpoint, type Work } from '../../platform/work.js';
import type { CheckContext, KindCheck, KindResult } from '../kinds/kind.js';
import { Book } from './book.js';
import { rareFindings, recordFindings } from './findings.js';
import { openMatters } from './matters.js';
import { OUTCOME, OUTCOME_MEANINGS } from './outcomes.js';
import { resolveRecords } from './resolve.js';
import type { RecordNumber } from './row-store.js';
import { RecordsState } from './state.js';
import { summariseSnapshots } from './summaries.js';
import type { RecordBook, SnapshotSummary } from './views.js';

const RECORDS_PER_CHECKPOINT = 1 << 14;

export interface RecordsResult extends KindResult {
  /** Failed records, by the rung that they break. */
  readonly failedAtRung: { readonly 3: number; readonly 4: number };
  /** Records whose token recomputes. */
  readonly stamped: number;
  readonly omitted: number;
  readonly omittedDeclared: number;
  readonly retired: number;
  /** Recipes of a kind that this release knows, with a reading, reader or step that it does not. */
  readonly unknownRecipes: number;
}

function describeSnapshot({ dataset, field, rows, recordedAt, cutover, unstamped }: SnapshotSummary): string {
  const { before, after, undated } = unstamped;
  const compared = `The live table of ${dataset}.${field} was compared: ${plural(rows, 'row')}, imported ${formatInstant(recordedAt)}.`;
  if (cutover === null) return `${compared} Unstamped: ${formatCount(undated)}; no cutover date was given.`;
  return `${compared} Unstamped: ${formatCount(before)} before the cutover of ${formatInstant(cutover)}, ${formatCount(after)} after it, ${formatCount(undated)} undated.`;
}

export class RecordsCheck implements KindCheck<RecordsResult> {
  readonly book: RecordBook;
  private readonly state: RecordsState;
  private cited?: ReadonlySet<string>;

  constructor(context: CheckContext) {
    this.state = new RecordsState(context);
    this.book = new Book(this.state);
  }

  accept(entry: LogEntry): void {
    this.state.loader.accept(entry);
  }

  notice(entry: LogEntry): void {
    this.state.loader.notice(entry);
  }

  async finish(work: Work): Promise<RecordsResult> {
    const { store, loader, reperformance } = this.state;
    await reperformance.run(loader, work);
    for (const row of reperformance.completeness.contradictions.byRow.keys()) {
      if (store.outcome.get(row) === OUTCOME.verified) store.outcome.set(row, OUTCOME['later-source-differs']);
    }
    const byOutcome = new Array<number>(OUTCOME_MEANINGS.length).fill(0);
    for (let from = 0; from < store.ids.size; from += RECORDS_PER_CHECKPOINT) {
      const to = Math.min(from + RECORDS_PER_CHECKPOINT, store.ids.size);
      resolveRecords(store, from, to, loader.laterIds);
      for (let record = from; record < to; record++) {
        if (store.currentRow.get(record) !== 0) byOutcome[store.recordOutcome.get(record)]++;
      }
      await checkpoint(work, 'Settling records', to, store.ids.size);
    }
    if (byOutcome[OUTCOME.pending] > 0) throw new Error('A record was left unchecked.');
    return this.result(byOutcome);
  }

  isCited(address: string): boolean {
    return (this.cited ??= new Set(this.state.store.batches.map((batch) => batch.source_address))).has(address);
  }

  isWithheld(address: string): boolean {
    return this.state.isWithheld(address);
  }

  /** Lets the book show statuses. The examination calls it last, so that nothing looks verified early. */
  publish(): void {
    this.state.published = true;
  }

  private statusOf(record: RecordNumber): Status | undefined {
    const { status } = OUTCOME_MEANINGS[this.state.store.recordOutcome.get(record)];
    return status === 'retired' || status === 'pending' ? undefined : status;
  }

  private result(byOutcome: readonly number[]): RecordsResult {
    const { state, book } = this;
    const { store } = state;
    const counts = emptyCounts();
    const failedAtRung = { 3: 0, 4: 0 };
    OUTCOME_MEANINGS.forEach(({ status, rung }, outcome) => {
      if (status !== 'retired' && status !== 'pending') addCount(counts, status, byOutcome[outcome]);
      if (status === 'failed') failedAtRung[rung!] += byOutcome[outcome];
    });
    const completeness = state.reperformance.completeness.summaries();
    const omittedWhere = (isPartial: boolean): number =>
      completeness.reduce((sum, { omitted, partial }) => sum + ((partial !== null) === isPartial ? omitted : 0), 0);
    const retired = byOutcome[OUTCOME.retired];
    const matters = openMatters(state);
    const warned = matters.map(({ finding }) => finding);
    return {
      counts,
      matters: matters.map(({ kind, key, label, todo, facts }) => ({ kind, key, label, todo, facts })),
      unknownRecipes: [...state.reperformance.unknown].filter(({ recipe }) => recipe?.body).length,
      failedAtRung,
      stamped: counts.verified + counts['needs-review'] + failedAtRung[4],
      retired,
      omitted: omittedWhere(false),
      omittedDeclared: omittedWhere(true),
      notes: this.notes(retired),
      *findings() {
        yield* warned;
        yield* recordFindings(state);
      },
      findingCounts: () => {
        const { errors, warnings } = countFindings(rareFindings(state));
        const open = counts.total - counts.verified - counts.failed;
        return {
          errors: errors + counts.failed,
          warnings: warnings + warned.length + open + retired + omittedWhere(false),
        };
      },
      groups: () =>
        book.tokens().map(({ token, counts, source, sourceAddress }) => ({
          key: token,
          label: source?.name ?? sourceAddress,
          counts,
          entries: () => book.entriesOfToken(token),
        })),
      forEachItem: (visit) => {
        for (let record = 0; record < store.ids.size; record++) {
          const status = this.statusOf(record);
          if (status) visit(store.seq.get(store.currentRow.get(record)), status);
        }
      },
      statusOf: (seq) => {
        const row = store.rowAt(seq);
        return row !== 0 && store.currentRow.get(store.record.get(row)) === row
          ? this.statusOf(store.record.get(row))
          : undefined;
      },
      labelOf: (seq) => {
        const record = book.recordAt(seq);
        return record === undefined ? undefined : book.label(record);
      },
      tables: () => [],
    };
  }

  private notes(retired: number): string[] {
    const { store, context } = this.state;
    if (context.scope === 'proof') return [];
    const partial = new Set(
      store.standingBatches().flatMap(({ partial }) => (partial === null ? [] : `Stamped in part: ${partial}`)),
    );
    const unseen = store.scopes.filter(({ snapshot }) => !snapshot).map(({ dataset, field }) => `${dataset}.${field}`);
    const untested = this.book.untestedSources();
    return [
      ...summariseSnapshots(this.state).map(describeSnapshot),
      ...(unseen.length
        ? [`No snapshot of the live table is enclosed for ${unseen.join(', ')}, so values in use were not compared.`]
        : []),
      ...partial,
      ...(untested > 0 ? [`Omissions were not looked for in ${plural(untested, 'source')} not read as a table.`] : []),
      ...(retired > 0 ? [`${plural(retired, 'retired record is', 'retired records are')} not counted.`] : []),
    ];
  }
}
