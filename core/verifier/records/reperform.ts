// Rungs 3 and 4 for every value row, superseded ones too. Each source is read once for each choice of columns.
import { lineageToken } from '../../format/hashing/token.js';
import type { Source } from '../../format/log/shared-entries.js';
import type { ByteSource } from '../../platform/byte-source.js';
import { TieoutError } from '../../platform/errors.js';
import { groupBy } from '../../platform/portable/group-by.js';
import { checkpoint, type Work } from '../../platform/work.js';
import { formatOf } from '../../sources/format.js';
import { openTable } from '../../sources/open-table.js';
import { findColumn } from '../../sources/table/columns.js';
import type { SourceFormat } from '../../sources/table/table.js';
import type { CheckContext } from '../kinds/kind.js';
import { CompletenessCheck, type Reading } from './completeness.js';
import type { MappingEntry } from './entry-loader.js';
import { Judge } from './judge.js';
import { checkMapping, type CheckedMapping } from './mappings.js';
import { OUTCOME, isFailure, type OutcomeCode } from './outcomes.js';
import { ROW, type Batch, type RowStore } from './row-store.js';
import { SourceRows } from './source-rows.js';
import type { SourcePlace } from './views.js';

const ROWS_PER_CHECKPOINT = 1 << 14;

export class Reperformance {
  readonly completeness: CompletenessCheck;
  readonly mappings = new Map<string, CheckedMapping>();
  /** By address. */
  readonly formats = new Map<string, SourceFormat>();
  readonly units = new Map<string, SourcePlace['unit']>();
  /** What stops all of a batch's rows before its source is read. */
  readonly batchProblems = new Map<Batch, OutcomeCode>();
  /** Quarantined rows for which the source has a single code that the mapping knows. */
  readonly unfoundedQuarantines: number[] = [];
  /** What the reader says about how it read a source, such as rows passed over above the header; with its entry. */
  readonly cautions = new Map<string, number>();
  private readonly judges = new Map<string, Judge>();
  private sourceRows: SourceRows;
  private rowsDone = 0;

  constructor(
    private readonly store: RowStore,
    private readonly context: CheckContext,
  ) {
    this.sourceRows = new SourceRows(store);
    this.completeness = new CompletenessCheck(store);
  }

  async run(mappingEntries: ReadonlyMap<string, readonly MappingEntry[]>, work: Work): Promise<void> {
    const { batches } = this.store;
    for (const version of new Set([...mappingEntries.keys(), ...batches.map((batch) => batch.mapping_version)])) {
      const mapping = await checkMapping(version, mappingEntries.get(version) ?? [], this.context, work);
      this.mappings.set(version, mapping);
      this.judges.set(version, new Judge(this.store, mapping));
    }
    for (const citing of groupBy(batches, (batch) => batch.source_address).values())
      await this.checkSource(citing, work);
    // What the sources said is now in the rows; an examination can stay open for long.
    this.sourceRows = new SourceRows(this.store);
    for (const [batch, problem] of this.batchProblems) {
      await this.eachRow([batch], work, (row) => this.store.outcome.set(row, OUTCOME[problem]));
    }
  }

  private async checkSource(batches: readonly Batch[], work: Work): Promise<void> {
    const source = this.context.sources.get(batches[0].source_address);
    const checked = source && (await this.context.blobs.check(source.address));
    let state = checked?.state;
    if (source && checked?.state === 'intact') {
      const format = formatOf(source.name, checked.contentKind);
      this.formats.set(source.address, format);
      if (format === 'other') await this.leaveUndecided(batches, 'source-not-a-table', null, work);
      else {
        const opened = await this.context.blobs.open(source.address, source.name, work);
        state = opened.state;
        if (opened.state === 'intact') {
          await this.readSource(source, format, opened.bytes, batches, work).finally(() => opened.bytes.close());
        }
      }
    }
    for (const batch of batches) {
      const { problem } = this.mappings.get(batch.mapping_version)!;
      if (batch.token !== lineageToken(batch.source_address, batch.transform_id, batch.mapping_version)) {
        this.batchProblems.set(batch, 'token-mismatch');
      } else if (state !== 'intact') this.batchProblems.set(batch, state ? `source-${state}` : 'source-not-enclosed');
      else if (problem && isFailure(OUTCOME[problem])) this.batchProblems.set(batch, problem);
    }
  }

  private async readSource(
    source: Source,
    format: SourceFormat,
    bytes: ByteSource,
    citing: readonly Batch[],
    work: Work,
  ): Promise<void> {
    const groups = groupBy(citing, ({ scope, read }) => JSON.stringify([scope, read]));
    const readings = Array.from(groups.values(), (batches) => ({ source, columns: batches[0].read, batches }));
    if (format === 'pdf') return this.readPdf(bytes, readings, work);
    for (const reading of readings) {
      try {
        await this.readTable(bytes, reading, work);
      } catch (error) {
        if (!(error instanceof TieoutError) || ['io', 'cancelled'].includes(error.code)) throw error;
        const reason = [error.place && `${error.place}:`, error.problem].filter(Boolean).join(' ');
        await this.leaveUndecided(reading.batches, 'source-unreadable', reason, work);
      }
    }
  }

  private async readTable(bytes: ByteSource, reading: Reading, work: Work): Promise<void> {
    const { columns, batches, source } = reading;
    if (!columns) return this.leaveUndecided(batches, 'no-columns', null, work);
    const names = [...columns.id_columns, columns.raw_column];
    const table = openTable(bytes, { sheet: columns.sheet ?? undefined, expectColumns: names });
    const indexes = names.map((name) => findColumn(table, name)).filter((index) => index !== undefined);
    if (indexes.length < names.length) {
      return this.eachRow(batches, work, (row) => this.store.outcome.set(row, OUTCOME['columns-not-in-source']));
    }
    await this.sourceRows.readTable(table, indexes, columns, batches[0].scope, work);
    this.units.set(source.address, table.lineUnit);
    for (const warning of table.warnings) this.cautions.set(warning, source.seq);
    await this.eachRow(
      batches,
      work,
      (row, judge) => judge.againstTable(row, this.sourceRows),
      (row, judge) => this.checkQuarantine(row, judge),
    );
    this.checkCompleteness(reading, table.lineUnit);
  }

  private async readPdf(bytes: ByteSource, readings: readonly Reading[], work: Work): Promise<void> {
    const { parsePdf } = await import('../../sources/pdf/parse.js');
    const pdf = await parsePdf(bytes, work);
    for (const reading of readings) {
      const { columns, batches, source } = reading;
      const read = pdf.read(columns && { idColumns: columns.id_columns, rawColumn: columns.raw_column });
      this.units.set(source.address, 'page');
      await this.eachRow(batches, work, (row, judge) => judge.againstPdf(row, read, columns?.nulls ?? []));
      if (!columns || read.rows.length === 0) continue;
      this.sourceRows.readPdf(read, columns, batches[0].scope);
      this.checkCompleteness(reading, 'page');
    }
  }

  private checkCompleteness(reading: Reading, unit: SourcePlace['unit']): void {
    const judge = this.judges.get(reading.batches.at(-1)!.mapping_version)!;
    if (this.context.scope !== 'proof') this.completeness.add(reading, this.sourceRows, judge, unit);
  }

  private checkQuarantine(row: number, { mapping: { mapper } }: Judge): void {
    const { store, sourceRows } = this;
    const record = store.record.get(row);
    if (!mapper || !sourceRows.has(record) || sourceRows.severalOf(record)) return;
    const raw = store.text(sourceRows.rawOf(record))!;
    store.place.set(row, sourceRows.placeOf(record));
    if (raw === '' || (mapper !== 'identity' && mapper.lookUp(raw).length !== 1)) return;
    store.found.set(row, sourceRows.rawOf(record));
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
    onValue: (row: number, judge: Judge) => void,
    onQuarantined?: (row: number, judge: Judge) => void,
  ): Promise<void> {
    const { store } = this;
    for (const { runs, mapping_version } of batches) {
      const judge = this.judges.get(mapping_version)!;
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
