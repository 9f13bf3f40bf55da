// The other direction: is every id that a source lists accounted for in the ledger?
import type { Source } from '../../format/log/shared-entries.js';
import { IntColumn } from '../../platform/compact/column.js';
import { Contradictions, timeOfBatch, wasSuperseded } from './contradictions.js';
import type { Judge } from './judge.js';
import { ROW, type Batch, type Row, type RowStore } from './row-store.js';
import type { SourceRows } from './source-rows.js';
import type { Testimony } from './testimony.js';
import type { Completeness, OmittedId, SourceColumns, SourcePlace } from './views.js';

/** The batches that read one source in one way into one dataset and field. */
export interface Reading {
  readonly source: Source;
  readonly columns: SourceColumns | null;
  readonly batches: readonly Batch[];
  /** The one with the latest date. */
  readonly latest: Batch;
}

interface Omissions {
  readonly summary: Completeness;
  readonly unit: SourcePlace['unit'];
  /** Its stretch of `records` and `places`. */
  readonly from: number;
  readonly to: number;
  readonly blankIds: number;
}

const NO_COLUMNS: SourceColumns = { id_columns: [], raw_column: '', sheet: null, nulls: [] };
const CITED = { quarantined: 1, stamped: 2 } as const;

export class CompletenessCheck {
  private readonly readings: Omissions[] = [];
  private readonly records = new IntColumn();
  private readonly places = new IntColumn();
  /** By record: twice the number of the reading that last cited it, plus how it did. */
  private readonly cited = new IntColumn();

  readonly contradictions: Contradictions;
  /** The readings that tell against current values whose ids are not listed as omitted from them. */
  readonly contradicting: { readonly reading: Reading; readonly count: number }[] = [];

  constructor(private readonly store: RowStore) {
    this.contradictions = new Contradictions(store);
  }

  /** Call while `rows` holds the reading's source. `judge` is that of its latest batch. */
  add(reading: Reading, rows: SourceRows, testimony: Testimony, judge: Judge, unit: SourcePlace['unit']): void {
    const { source, columns, batches } = reading;
    const { store } = this;
    const base = this.readings.length * 2;
    const quarantinedBlanks = this.markCited(batches, base);
    const { dataset, field, partial } = batches.at(-1)!;
    let unlisted = this.contradictions.testHidden(reading, rows, judge, unit);
    const counts = { stamped: 0, quarantined: Math.min(rows.blankIds, quarantinedBlanks), elsewhere: 0 };
    const blankIds = rows.blankIds - counts.quarantined;
    const from = this.records.length;

    for (let index = 0; index < rows.listed.length; index++) {
      const record = rows.listed.get(index);
      const how = this.cited.get(record) - base;
      const current = how === CITED.stamped ? 0 : store.currentRow.get(record);
      if (how === CITED.stamped) counts.stamped++;
      else if (current && store.type.get(current) === ROW.quarantined) counts.quarantined++;
      else if (current && this.isAccountedFor(current, reading, testimony, judge)) {
        counts[how === CITED.quarantined ? 'quarantined' : 'elsewhere']++;
      } else {
        this.places.set(this.records.push(record), rows.placeOf(record));
        if (current && this.contradictions.test(record, reading, rows, testimony, judge, unit) && partial !== null)
          unlisted++;
      }
    }
    if (unlisted > 0) this.contradicting.push({ reading, count: unlisted });

    const to = this.records.length;
    const repeats = rows.rows - rows.blankIds - rows.listed.length;
    const omitted = to - from + blankIds;
    const summary = {
      source,
      dataset,
      field,
      columns: columns ?? NO_COLUMNS,
      sourceRows: rows.rows,
      ...counts,
      repeats,
      omitted,
      partial,
    };
    this.readings.push({ summary, unit, from, to, blankIds });
  }

  summaries(): Completeness[] {
    return this.readings.map(({ summary }) => summary);
  }

  /** Rows with a blank id are listed with the id '' and the place 0. */
  *omitted(withDeclared: boolean): Iterable<OmittedId> {
    for (const { summary, unit, from, to, blankIds } of this.readings) {
      const { dataset, field, source, partial } = summary;
      if (partial !== null && !withDeclared) continue;
      for (let at = from; at < to + blankIds; at++) {
        const id = at < to ? this.store.ids.text(this.records.get(at)) : '';
        const place = { unit, number: at < to ? this.places.get(at) : 0, confirmed: at < to };
        yield { id, dataset, field, sourceName: source.name, place, declared: partial !== null };
      }
    }
  }

  /** Gives the number of quarantined rows with a blank id. */
  private markCited(batches: readonly Batch[], base: number): number {
    const { store, cited } = this;
    let blanks = 0;
    for (const { runs } of batches) {
      for (let run = 0; run < runs.length; run += 2) {
        for (let row = runs[run]; row < runs[run + 1]; row++) {
          const record = store.record.get(row);
          if (store.type.get(row) === ROW.value) cited.set(record, base + CITED.stamped);
          else if (store.ids.text(record) === '') blanks++;
          else cited.set(record, Math.max(cited.get(record), base + CITED.quarantined));
        }
      }
    }
    return blanks;
  }

  /** A pipeline that stamps only what changed omits nothing, as long as the row that it left is still right. */
  private isAccountedFor(current: Row, reading: Reading, testimony: Testimony, judge: Judge): boolean {
    if (this.supersedes(current, reading)) return true;
    if (this.store.type.get(current) !== ROW.value) return false;
    return testimony.supports(current, judge) || wasSuperseded(this.store, current, reading);
  }

  /** Retiring an id that was never stamped accounts for nothing, and nor does reading the same file in another way. */
  private supersedes(current: Row, { source, columns, latest }: Reading): boolean {
    const { store } = this;
    const other = store.batchOf(current);
    const rereads = other?.source_address === source.address && other.columns?.raw_column !== columns?.raw_column;
    if (store.timeOf(current) <= timeOfBatch(latest) || rereads) return false;
    return store.type.get(current) === ROW.value || store.previous.get(current) !== 0;
  }
}
