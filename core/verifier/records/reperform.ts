// Rungs 3 and 4 for every value row, superseded ones too. Each source is read once for each way of reading it.
import { lineageToken } from '../../format/hashing/token.js';
import type { Source } from '../../format/log/shared-entries.js';
import { TieoutError } from '../../platform/errors.js';
import { groupBy } from '../../platform/portable/group-by.js';
import { checkpoint, type Work } from '../../platform/work.js';
import { formatOf } from '../../sources/format.js';
import { describeContinuation } from '../../sources/portable/reader-words.js';
import type { SourceFormat } from '../../sources/table/table.js';
import type { CheckContext } from '../kinds/kind.js';
import { CompletenessCheck, type Reading } from './completeness.js';
import { timeOfBatch } from './contradictions.js';
import { EnclosedFiles, FileUnavailable, type Enclosures } from './enclosed-files.js';
import type { EntryLoader } from './entry-loader.js';
import { impliedBatches } from './implied-batches.js';
import type { Judge } from './judge.js';
import { Judges } from './judges.js';
import { isFromLaterRelease } from './mappings.js';
import { OUTCOME, isFailure, type OutcomeCode } from './outcomes.js';
import { readDocument, readTable, type Heard, type SourceInHand } from './read-source.js';
import { readerFor } from './readings/registry.js';
import { ROW, type Batch, type Row, type RowStore } from './row-store.js';
import { SourceRows } from './source-rows.js';
import { stepHints } from './step-hints.js';
import type { RecipeEffects, StepHint } from './views.js';

const ROWS_PER_CHECKPOINT = 1 << 14;

export interface FinishedReading extends Reading {
  /** Null if the source could not be read. */
  readonly effects: RecipeEffects | null;
  /** The table's own column names, where it is a server's reply or could be one. */
  readonly header?: string;
}

/** Of a file that is no table. A bundle may hold 100,000 such, and there is nothing more to be said of them. */
const isUnreadWithRows = ({ recipe, runs }: Batch): boolean => recipe === null && runs.length > 0;

export class Reperformance {
  readonly completeness: CompletenessCheck;
  readonly judges: Judges;
  /** By address. */
  readonly formats = new Map<string, SourceFormat>();
  readonly readings: FinishedReading[] = [];
  readonly effects = new Map<Batch, RecipeEffects>();
  /** What stops all of a batch's rows before its source is read. */
  readonly batchProblems = new Map<Batch, OutcomeCode>();
  /** The batches whose recipe this release cannot follow. */
  readonly unknown = new Set<Batch>();
  /** Quarantined rows for which the source has a single code that the mapping knows. */
  readonly unfoundedQuarantines: number[] = [];
  /** What the reader says about how it read a source, such as rows passed over above the header; with its entry. */
  readonly cautions = new Map<string, number>();
  readonly hints: StepHint[] = [];
  private sourceRows: SourceRows;
  private rowsDone = 0;

  constructor(
    private readonly store: RowStore,
    private readonly context: CheckContext,
    private readonly enclosures: Enclosures,
  ) {
    this.sourceRows = new SourceRows(store);
    this.completeness = new CompletenessCheck(store);
    this.judges = new Judges(store);
  }

  async run(loader: EntryLoader, work: Work): Promise<void> {
    const { store, context } = this;
    const implied = context.scope === 'proof' ? [] : impliedBatches(loader, store, context.sources);
    const batches = [...store.standingBatches(), ...implied].sort((one, other) => one.seq - other.seq);
    await this.judges.appoint(batches, loader.mappings, this.enclosures, work);
    for (const citing of groupBy(batches, (batch) => batch.source_address).values())
      await this.checkSource(citing, work);
    // What the sources said is now in the rows; an examination can stay open for long.
    this.sourceRows = new SourceRows(store);
    for (const [batch, problem] of this.batchProblems) {
      await this.eachRow([batch], work, (row) => store.outcome.set(row, OUTCOME[problem]));
    }
  }

  private async checkSource(batches: readonly Batch[], work: Work): Promise<void> {
    const source = this.context.sources.get(batches[0].source_address);
    let state: 'intact' | FileUnavailable['state'] | undefined;
    if (source && this.enclosures.isWithheld(source.address)) {
      state = 'intact';
      await this.leaveUndecided(batches, 'source-withheld', source.name, work);
    } else if (source) {
      const checked = await this.context.blobs.check(source.address);
      state = checked.state;
      if (state === 'intact')
        state = await this.readSource(source, formatOf(source.name, checked.contentKind), batches, work);
    }
    for (const batch of batches) {
      if (batch.number === 0) continue;
      const { problem } = this.judges.of(batch)!.mapping;
      if (batch.token !== lineageToken(batch.source_address, batch.transform_id, batch.mapping_version)) {
        this.batchProblems.set(batch, 'token-mismatch');
      } else if (state !== 'intact') this.batchProblems.set(batch, state ? `source-${state}` : 'source-not-enclosed');
      else if (problem && isFailure(OUTCOME[problem])) this.batchProblems.set(batch, problem);
    }
  }

  private async readSource(
    source: Source,
    format: SourceFormat,
    citing: readonly Batch[],
    work: Work,
  ): Promise<'intact' | FileUnavailable['state']> {
    this.formats.set(source.address, format);
    if (format === 'other' && citing.every(isUnreadWithRows)) {
      await this.leaveUndecided(citing, 'source-not-a-table', null, work);
      return 'intact';
    }
    const keyOf = (batch: Batch): string =>
      `${batch.scope} ${this.judges.of(batch)!.unknown ?? ''} ${batch.recipe?.readingKey ?? JSON.stringify(batch.read)}`;
    const files = new EnclosedFiles(this.enclosures, work);
    const inHand: SourceInHand = { store: this.store, rows: this.sourceRows, files, shared: new Map(), work };
    try {
      for (const batches of citing.length === 1 ? [citing] : groupBy(citing, keyOf).values()) {
        const latest = batches.reduce((one, other) => (timeOfBatch(other) >= timeOfBatch(one) ? other : one));
        const reading = { source, columns: batches[0].columns, batches, latest };
        const heard = await this.hear(reading, format, inHand).catch((error: unknown) =>
          this.giveUp(reading, error, work),
        );
        if (heard) await this.judgeBy(heard, reading, work);
        this.readings.push({ ...reading, effects: heard?.effects ?? null, header: heard?.header });
      }
      return 'intact';
    } catch (error) {
      if (error instanceof FileUnavailable) return error.state;
      throw error;
    } finally {
      files.close();
    }
  }

  /** Reads the source, or else concludes on the reading's rows and gives nothing. */
  private async hear(reading: Reading, format: SourceFormat, inHand: SourceInHand): Promise<Heard | void> {
    const { batches, columns } = reading;
    const { work } = inHand;
    const judge = this.judges.of(batches.at(-1)!)!;
    if (judge.unknown) throw new TieoutError('reader-unknown', judge.unknown);
    const recipe = batches[0].recipe?.body ?? null;
    const reader = readerFor(recipe, format);
    if (reader) return readDocument(reader, reading, judge, inHand);
    if (!recipe && format === 'other') return this.leaveUndecided(batches, 'source-not-a-table', null, work);
    if (!columns) return this.leaveUndecided(batches, 'no-columns', null, work);
    const heard = await readTable(reading, judge, inHand);
    return heard ?? this.eachRow(batches, work, (row) => this.store.outcome.set(row, OUTCOME['columns-not-in-source']));
  }

  private giveUp({ source, batches }: Reading, error: unknown, work: Work): Promise<void> {
    if (error instanceof FileUnavailable && error.address !== source.address) {
      return this.leaveUndecided(
        batches,
        error.state === 'withheld' ? 'source-withheld' : 'part-damaged',
        error.fileName,
        work,
      );
    }
    if (!(error instanceof TieoutError) || ['io', 'cancelled'].includes(error.code)) throw error;
    if (isFromLaterRelease(error)) {
      for (const batch of batches) this.unknown.add(batch);
      const reason = this.store.intern(error.problem);
      return this.eachRow(batches, work, (row, judge) => judge.conclude(row, OUTCOME['recipe-unknown'], reason, 0));
    }
    const reason = [error.place && `${error.place}:`, error.problem].filter(Boolean).join(' ');
    return this.leaveUndecided(batches, 'source-unreadable', reason, work);
  }

  private async judgeBy({ testimony, effects, warnings, isTable }: Heard, reading: Reading, work: Work): Promise<void> {
    const { source, batches } = reading;
    const latestJudge = this.judges.of(batches.at(-1)!)!;
    for (const batch of batches) this.effects.set(batch, effects);
    // Whether a page lacks its fellows is told once all the sources have been read.
    const aboutPage =
      effects.continuation && this.context.scope !== 'proof' && describeContinuation(effects.continuation);
    for (const warning of warnings)
      if (!aboutPage || !warning.includes(aboutPage)) this.cautions.set(warning, source.seq);
    const onQuarantined = isTable ? (row: Row, judge: Judge): void => this.checkQuarantine(row, judge) : undefined;
    await this.eachRow(batches, work, (row, judge) => testimony.judge(row, judge), onQuarantined);
    if (this.context.scope === 'proof' || effects.rows === null) return;
    this.completeness.add(reading, this.sourceRows, testimony, latestJudge, effects.unit);
    if (isTable) this.hints.push(...stepHints(this.store, reading, this.sourceRows, latestJudge));
  }

  private checkQuarantine(row: Row, judge: Judge): void {
    const { store, sourceRows: rows } = this;
    const record = store.record.get(row);
    if (!judge.mapping.tables || !rows.has(record) || rows.severalOf(record)) return;
    const { cell, targets, isAmbiguous } = judge.derive(rows.saidOf(record));
    store.place.set(row, rows.placeOf(record));
    if (targets.length !== 1 || isAmbiguous || rows.merged.has(record) || rows.refusedIds.has(record)) return;
    store.found.set(row, cell);
    this.unfoundedQuarantines.push(row);
  }

  private leaveUndecided(
    batches: readonly Batch[],
    code: OutcomeCode,
    reason: string | null,
    work: Work,
  ): Promise<void> {
    return this.eachRow(batches, work, (row, judge) => judge.undecided(row, OUTCOME[code], reason));
  }

  private async eachRow(
    batches: readonly Batch[],
    work: Work,
    onValue: (row: Row, judge: Judge) => void,
    onQuarantined?: (row: Row, judge: Judge) => void,
  ): Promise<void> {
    const { store } = this;
    for (const batch of batches) {
      const { runs } = batch;
      const judge = this.judges.of(batch)!;
      for (let run = 0; run < runs.length; run += 2) {
        for (let start = runs[run]; start < runs[run + 1]; start += ROWS_PER_CHECKPOINT) {
          const end = Math.min(start + ROWS_PER_CHECKPOINT, runs[run + 1]);
          for (let row = start; row < end; row++) {
            if (store.type.get(row) === ROW.value) onValue(row, judge);
            else onQuarantined?.(row, judge);
          }
          this.rowsDone += end - start;
          await checkpoint(work, 'Comparing values with their sources', this.rowsDone, store.rowEnd);
        }
      }
    }
  }
}
