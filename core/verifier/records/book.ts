import { parseBody } from '../../format/log/body.js';
import type { Seq } from '../../format/portable/numbers.js';
import type { ShownStatus } from '../../format/portable/status.js';
import { quarantineBody } from '../../format/records/entries.js';
import { groupBy } from '../../platform/portable/group-by.js';
import type { SeqRanges } from '../../platform/portable/ranges.js';
import { refusalLabel } from '../kinds/refused-rows.js';
import { recordDetail, storedRow } from './history.js';
import { OUTCOME, OUTCOME_CODES, OUTCOME_MEANINGS } from './outcomes.js';
import { reasonFor } from './reasons.js';
import { ROW, type Batch, type RecordNumber, type Row, type RowStore } from './row-store.js';
import { LooseSearch, MATCH, findLoosely, looseId, looseMatcher } from './search.js';
import type { RecordsState } from './state.js';
import {
  codesOf,
  currentEntries,
  summariseMappings,
  summariseSnapshots,
  summariseToken,
  summariseVoids,
  summariseWithheld,
} from './summaries.js';
import type * as View from './views.js';

export class Book implements View.RecordBook {
  private readonly store: RowStore;
  private readonly search: LooseSearch;
  private readonly remembered = new Map<string, unknown>();

  constructor(private readonly state: RecordsState) {
    this.store = state.store;
    this.search = new LooseSearch(state.store.ids);
  }

  select(filter: View.RecordFilter = {}, whereSeq?: (seq: Seq) => boolean): Uint32Array {
    const isEverything = !whereSeq && Object.values(filter).every((part) => part === undefined);
    return isEverything ? this.once('population', () => this.scan({})).slice() : this.scan(filter, whereSeq);
  }

  unmatched(ids: readonly string[]): string[] {
    const found = this.findAll(ids);
    return ids.filter((_, at) => found[at].length === 0);
  }

  find(id: string, { dataset, field }: { dataset?: string; field?: string } = {}): number[] {
    const { store } = this;
    return store.scopes
      .map((scope, number) =>
        (dataset ?? scope.dataset) === scope.dataset && (field ?? scope.field) === scope.field
          ? store.ids.find(id, number)
          : -1,
      )
      .filter((record) => record >= 0 && store.currentRow.get(record) !== 0);
  }

  recordAt(seq: Seq): number | undefined {
    const row = this.store.rowAt(seq);
    const record = this.store.record.get(row);
    return row !== 0 && this.store.currentRow.get(record) !== 0 ? record : undefined;
  }

  retired(): Uint32Array {
    const retired: number[] = [];
    for (let record = 0; record < this.store.ids.size; record++) {
      if (this.outcomeOf(record) === OUTCOME.retired) retired.push(record);
    }
    return Uint32Array.from(retired);
  }

  row(index: number): View.RecordRow {
    const { store } = this;
    const row = index >= 0 && index < store.ids.size ? store.currentRow.get(index) : 0;
    if (row === 0) throw new RangeError(`There is no record ${index}.`);
    const outcome = this.outcomeOf(index);
    const { dataset, field } = store.scopeOf(index);
    const { match, quote, ocr } = (this.state.published && store.citations.get(row)) || {};
    const isPaged = this.state.published && this.state.reperformance.effects.get(store.batchOf(row)!)?.unit === 'page';
    const page = ocr ? ocr.page : isPaged && store.place.get(row);
    return {
      index,
      dataset,
      field,
      id: store.ids.text(index),
      value: store.text(store.value.get(row)),
      token: store.text(store.tokenOf(row)),
      seq: store.seq.get(row),
      status: OUTCOME_MEANINGS[outcome].status,
      code: outcome > OUTCOME.verified ? OUTCOME_CODES[outcome] : null,
      reason: reasonFor(this.state, row, outcome),
      ...(match && { match }),
      ...(quote !== undefined && { quote }),
      ...(page && { page }),
      ...(ocr && { ocr: true }),
    };
  }

  current(record: View.RecordRow): View.StoredRow | undefined {
    const row = this.store.currentRow.get(record.index);
    return this.store.type.get(row) === ROW.live ? undefined : storedRow(this.state, row, record);
  }

  label(index: number): string {
    const { store } = this;
    const id = store.ids.text(index);
    if (id !== '') return id;
    const row = store.rowsOf(index).find((each) => store.type.get(each) === ROW.quarantined);
    return row === undefined ? '(blank id)' : refusalLabel(parseBody(this.state.bodyOf(row), quarantineBody));
  }

  detail(index: number): View.RecordDetail {
    return recordDetail(this.state, this.row(index));
  }

  claimOf(index: number): View.RecordClaim | undefined {
    const { store } = this;
    const row = store.currentRow.get(index);
    const judge = store.type.get(row) === ROW.value && this.state.reperformance.judges.of(store.batchOf(row)!);
    if (!judge) return undefined;
    const codes = judge.codesFor(row);
    const accepts = (cell: string): boolean => codes.some((code) => code === cell || code === judge.recipe.code(cell));
    return { id: store.ids.text(index), codes, accepts };
  }

  citeOcr(index: number, citation: View.Citation): void {
    this.store.citations.set(this.store.currentRow.get(index), citation);
  }

  tokens(): readonly View.TokenSummary[] {
    return this.once('tokens', () =>
      [...this.byToken().values()].map((batches) => summariseToken(this.state, batches)),
    );
  }

  entriesOfToken(token: string): SeqRanges {
    return currentEntries(this.store, this.byToken().get(token) ?? []);
  }

  mappings(): readonly View.MappingSummary[] {
    return this.once('mappings', () => summariseMappings(this.state));
  }

  completeness(): readonly View.Completeness[] {
    return this.state.published ? this.state.reperformance.completeness.summaries() : [];
  }

  untestedSources(): number {
    const untested = new Set(this.store.standingBatches().map((batch) => batch.source_address));
    for (const { source } of this.state.reperformance.completeness.summaries()) untested.delete(source.address);
    return untested.size;
  }

  omitted(): Iterable<View.OmittedId> {
    return this.state.published ? this.state.reperformance.completeness.omitted(true) : [];
  }

  snapshots(): readonly View.SnapshotSummary[] {
    return this.once('snapshots', () => summariseSnapshots(this.state));
  }

  stepHints(): readonly View.StepHint[] {
    return this.state.published ? this.state.reperformance.hints : [];
  }

  voids(): readonly View.VoidSummary[] {
    return summariseVoids(this.state);
  }

  withheld(): readonly View.WithheldSummary[] {
    return summariseWithheld(this.state);
  }

  private scan(filter: View.RecordFilter, whereSeq?: (seq: Seq) => boolean): Uint32Array {
    const { store } = this;
    const tests = this.testsFor(filter, whereSeq);
    const search = filter.search?.trim();
    const match = search ? looseMatcher(store.ids, search) : undefined;
    const pasted = filter.ids && Uint32Array.from(new Set(this.findAll(filter.ids).flat())).sort();
    const listed = pasted ?? (search ? this.search.candidates(search) : undefined);
    const candidates = listed?.length ?? store.ids.size;
    const selected = new Uint32Array(candidates);
    const wholeMatches: number[] = [];
    let count = 0;
    next: for (let at = 0; at < candidates; at++) {
      const record = listed ? listed[at] : at;
      const how = match ? match(record) : MATCH.part;
      const row = how === MATCH.none ? 0 : store.currentRow.get(record);
      if (row === 0 || this.outcomeOf(record) === OUTCOME.retired) continue;
      for (const test of tests) if (!test(row, record)) continue next;
      if (how === MATCH.part) selected[count++] = record;
      else if (store.ids.text(record) === search) wholeMatches.unshift(record);
      else wholeMatches.push(record);
    }
    selected.copyWithin(wholeMatches.length, 0, count).set(wholeMatches);
    return selected.slice(0, wholeMatches.length + count);
  }

  private outcomeOf(record: RecordNumber): number {
    return this.state.published ? this.store.recordOutcome.get(record) : OUTCOME.pending;
  }

  private byToken(): Map<string, Batch[]> {
    return this.once('batches', () => groupBy(this.store.standingBatches(), ({ token }) => token));
  }

  /** Remembers an answer once it can no longer change. */
  private once<T>(key: string, compute: () => T): T {
    if (!this.state.published) return compute();
    if (!this.remembered.has(key)) this.remembered.set(key, compute());
    return this.remembered.get(key) as T;
  }

  /** For each id, its exact matches, or failing those its loose ones. */
  private findAll(ids: readonly string[]): number[][] {
    const exact = ids.map((id) => this.find(id));
    const loose = findLoosely(this.store.ids, new Set(ids.filter((_, at) => exact[at].length === 0).map(looseId)));
    const isRecord = (record: RecordNumber): boolean => this.store.currentRow.get(record) !== 0;
    return exact.map((found, at) => (found.length > 0 ? found : (loose.get(looseId(ids[at])) ?? []).filter(isRecord)));
  }

  private testsFor(
    { statuses, token, value, mapping }: View.RecordFilter,
    whereSeq?: (seq: Seq) => boolean,
  ): ((row: Row, record: RecordNumber) => boolean)[] {
    const { store } = this;
    const tests: ((row: Row, record: RecordNumber) => boolean)[] = [];
    const textIs = (text: string, of: (row: Row) => number): void => {
      const number = store.findText(text) || -1;
      tests.push((row) => of(row) === number);
    };
    if (statuses) {
      const wanted = OUTCOME_MEANINGS.map(({ status }) => statuses.includes(status as ShownStatus));
      tests.push((_, record) => wanted[this.outcomeOf(record)]);
    }
    if (token !== undefined) textIs(token, (row) => (store.type.get(row) === ROW.value ? store.tokenOf(row) : 0));
    if (value !== undefined) textIs(value, (row) => store.value.get(row));
    if (mapping) {
      tests.push((row) => store.type.get(row) === ROW.value && store.batchOf(row)!.mapping_version === mapping.version);
      const { raw } = mapping;
      const number = (raw !== undefined && store.findText(raw)) || -1;
      const hasCode = (row: Row): boolean =>
        store.cells.get(row) === 0
          ? store.codeOf(row) === number
          : codesOf(this.state, row).some(({ code }) => code === raw);
      if (raw !== undefined) tests.push(hasCode);
    }
    if (whereSeq) tests.push((row) => whereSeq(store.seq.get(row)));
    return tests;
  }
}
