// The population, added up by token, by mapping line and by snapshot.
import { addCount, emptyCounts, type Status } from '../../format/portable/status.js';
import { groupBy } from '../../platform/portable/group-by.js';
import { toRanges, type SeqRanges } from '../../platform/portable/ranges.js';
import { instantMicros } from '../../platform/portable/time.js';
import type { MappingLine, MappingTable } from '../../sources/mapping/mapping-table.js';
import { OUTCOME, OUTCOME_MEANINGS } from './outcomes.js';
import { recipeView, sourceCells } from './recipe-views.js';
import { ROW, type Batch, type RecordNumber, type Row, type RowStore } from './row-store.js';
import type { RecordsState } from './state.js';
import type { MappingSummary, SnapshotSummary, TokenSummary, VoidSummary, WithheldSummary } from './views.js';

function eachValueRow(store: RowStore, { runs }: Batch, visit: (row: Row, isCurrent: boolean) => void): void {
  for (let run = 0; run < runs.length; run += 2) {
    for (let row = runs[run]; row < runs[run + 1]; row++) {
      if (store.type.get(row) === ROW.value) visit(row, store.currentRow.get(store.record.get(row)) === row);
    }
  }
}

export function summariseToken(state: RecordsState, batches: readonly Batch[]): TokenSummary {
  const { store, context, reperformance, published } = state;
  const byOutcome = new Array<number>(OUTCOME_MEANINGS.length).fill(0);
  let supersededRows = 0;
  for (const batch of batches) {
    eachValueRow(store, batch, (row, isCurrent) => {
      if (isCurrent) byOutcome[published ? store.recordOutcome.get(store.record.get(row)) : OUTCOME.pending]++;
      else supersededRows++;
    });
  }
  const counts = { ...emptyCounts(), total: byOutcome[OUTCOME.pending] };
  byOutcome.forEach((count, outcome) => {
    if (count > 0 && outcome !== OUTCOME.pending) addCount(counts, OUTCOME_MEANINGS[outcome].status as Status, count);
  });
  const breaksRung3 = (batch: Batch): boolean =>
    OUTCOME_MEANINGS[OUTCOME[reperformance.batchProblems.get(batch) ?? 'verified']].rung === 3;
  const latest = batches.at(-1)!;
  return {
    token: latest.token,
    sourceAddress: latest.source_address,
    transformId: latest.transform_id,
    mappingVersion: latest.mapping_version,
    source: context.sources.get(latest.source_address) ?? null,
    sourceFormat: reperformance.formats.get(latest.source_address) ?? null,
    columns: latest.columns,
    partial: latest.partial,
    recordedAt: batches[0].recorded_at,
    asOf: latest.as_of,
    recomputed: published ? !batches.some(breaksRung3) : null,
    counts,
    supersededRows,
    recipes: Array.from(groupBy(batches, ({ scope }) => scope).values()).flatMap((ofField) =>
      Array.from(groupBy(ofField, ({ recipe, read }) => recipe ?? JSON.stringify(read)).values(), (alike) =>
        recipeView(state, alike.at(-1)!),
      ),
    ),
  };
}

export function currentEntries(store: RowStore, batches: readonly Batch[]): SeqRanges {
  const seqs: number[] = [];
  for (const batch of batches)
    eachValueRow(store, batch, (row, isCurrent) => isCurrent && seqs.push(store.seq.get(row)));
  return toRanges(batches.length > 1 ? Int32Array.from(seqs).sort() : seqs);
}

/** The codes by which a row went through its mapping. */
export function codesOf(
  { store, reperformance }: RecordsState,
  row: Row,
): { code: string; keys?: readonly string[] }[] {
  const cells = store.cells.get(row) === 0 ? [] : sourceCells(store, row);
  if (cells.length === 0) return store.codeOf(row) === 0 ? [] : [{ code: store.text(store.codeOf(row))! }];
  const { recipe } = reperformance.judges.of(store.batchOf(row)!)!;
  return cells.flatMap(({ cell, keys }) => {
    const code = recipe.code(cell);
    return typeof code === 'string' ? [{ code, keys }] : [];
  });
}

/** How many current records ask each table of a version for each code. */
function mappingUses(
  state: RecordsState,
  batches: readonly Batch[],
  tables: readonly MappingTable[],
): Map<string, number> {
  const { store } = state;
  const alike = new Map<number, { row: Row; count: number }>();
  for (const batch of tables.length > 0 ? batches : []) {
    eachValueRow(store, batch, (row, isCurrent) => {
      if (!isCurrent) return;
      const key = -store.cells.get(row) || store.codeOf(row);
      if (alike.has(key)) alike.get(key)!.count++;
      else alike.set(key, { row, count: 1 });
    });
  }
  const uses = new Map<string, number>();
  for (const { row, count } of alike.values()) {
    const asked = new Set<string>();
    for (const first of codesOf(state, row)) {
      let next: typeof first | undefined = first;
      for (let at = 0; at < tables.length && next; at++) {
        asked.add(useKey(at, next.code, next.keys));
        const line: MappingLine | undefined = tables[at].lookUp(next.code, next.keys)[0];
        next = line && { code: line.target };
      }
    }
    for (const key of asked) uses.set(key, (uses.get(key) ?? 0) + count);
  }
  return uses;
}

const useKey = (table: number, raw: string, keys: readonly string[] = []): string =>
  JSON.stringify([table, raw, ...keys]);

export function summariseMappings(state: RecordsState): MappingSummary[] {
  const byVersion = groupBy(state.store.standingBatches(), (batch) => batch.mapping_version);
  return [...state.reperformance.judges.mappings].map(([version, { tables = [], sources }]) => {
    const uses = mappingUses(state, byVersion.get(version) ?? [], tables);
    const summarise = (at: number): MappingSummary['further'][number] => ({
      source: sources[at] ?? null,
      rawColumn: tables.at(at)?.rawColumn ?? null,
      targetColumn: tables.at(at)?.targetColumn ?? null,
      sheet: tables.at(at)?.sheet ?? null,
      lines:
        tables.at(at)?.lines.map((line) => ({ ...line, records: uses.get(useKey(at, line.raw, line.keys)) ?? 0 })) ??
        [],
    });
    return { version, ...summarise(0), further: sources.slice(1).map((_, at) => summarise(at + 1)) };
  });
}

export function summariseVoids({ loader }: RecordsState): VoidSummary[] {
  return loader.voids.map(({ seq, run, ownRun, rows, reason, recorded_at: recordedAt }) => {
    const inputs = ownRun.inputs.slice(0, 5).map(({ name }) => name);
    return { seq, run, command: ownRun.command, inputs, rows, reason, recordedAt };
  });
}

export function summariseWithheld(state: RecordsState): WithheldSummary[] {
  const withheld = [...state.loader.withheld.values()].filter(({ address }) => state.isWithheld(address));
  return withheld.map(({ seq, address, reason, recorded_at: recordedAt }) => {
    return { seq, address, name: state.context.sources.get(address)!.name, reason, recordedAt };
  });
}

/** Where an unstamped record's live row stands to the cutover, from which every value must have a token. */
export function cutoverSide(store: RowStore, record: RecordNumber): 'before' | 'after' | 'undated' {
  const { cutover } = store.scopeOf(record).snapshot!;
  const tokenless = store.liveRowsOf(record).filter((live) => store.tokenOf(live) === 0);
  const updated = tokenless.reduce((latest, live) => Math.max(latest, store.timeOf(live)), -Infinity);
  if (cutover === null || updated === -Infinity) return 'undated';
  return updated >= instantMicros(cutover) ? 'after' : 'before';
}

export function summariseSnapshots({ store }: RecordsState): SnapshotSummary[] {
  const unstamped = store.scopes.map(() => ({ before: 0, after: 0, undated: 0 }));
  const records = store.scopes.some(({ snapshot }) => snapshot) ? store.ids.size : 0;
  for (let record = 0; record < records; record++) {
    if (store.recordOutcome.get(record) === OUTCOME.unstamped)
      unstamped[store.ids.scope(record)][cutoverSide(store, record)]++;
  }
  return store.scopes.flatMap(({ dataset, field, snapshot }, scope) =>
    snapshot
      ? {
          dataset,
          field,
          recordedAt: snapshot.recorded_at,
          rows: snapshot.rows,
          cutover: snapshot.cutover,
          unstamped: unstamped[scope],
        }
      : [],
  );
}
