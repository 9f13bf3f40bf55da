// The population, added up by token, by mapping line and by snapshot.
import { addCount, emptyCounts, type Status } from '../../format/portable/status.js';
import { toRanges, type SeqRanges } from '../../platform/portable/ranges.js';
import { cutoverSide } from './findings.js';
import { OUTCOME, OUTCOME_MEANINGS } from './outcomes.js';
import { ROW, type Batch, type RowStore } from './row-store.js';
import type { RecordsState } from './state.js';
import type { MappingSummary, SnapshotSummary, TokenSummary } from './views.js';

function eachValueRow(store: RowStore, { runs }: Batch, visit: (row: number, isCurrent: boolean) => void): void {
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
    columns: latest.read,
    partial: latest.partial,
    recordedAt: batches[0].recorded_at,
    asOf: latest.as_of,
    recomputed: published ? !batches.some(breaksRung3) : null,
    counts,
    supersededRows,
  };
}

export function currentEntries(store: RowStore, batches: readonly Batch[]): SeqRanges {
  const seqs: number[] = [];
  for (const batch of batches)
    eachValueRow(store, batch, (row, isCurrent) => isCurrent && seqs.push(store.seq.get(row)));
  return toRanges(batches.length > 1 ? Int32Array.from(seqs).sort() : seqs);
}

/** The raw value by which a row went through its mapping: the claim, or else what its source says. */
export function rawOf(store: RowStore, row: number): number {
  return store.detail.get(row) || store.found.get(row);
}

export function summariseMappings({ store, reperformance }: RecordsState): MappingSummary[] {
  const uses = new Map([...reperformance.mappings.keys()].map((version) => [version, new Map<number, number>()]));
  for (const batch of store.batches) {
    const byRaw = uses.get(batch.mapping_version);
    if (!byRaw || typeof reperformance.mappings.get(batch.mapping_version)!.mapper !== 'object') continue;
    eachValueRow(store, batch, (row, isCurrent) => {
      if (isCurrent) byRaw.set(rawOf(store, row), (byRaw.get(rawOf(store, row)) ?? 0) + 1);
    });
  }
  return [...reperformance.mappings].map(([version, { mapper, source }]) => {
    const table = typeof mapper === 'object' ? mapper : undefined;
    const recordsWith = (raw: string): number => uses.get(version)!.get(store.findText(raw) || -1) ?? 0;
    return {
      version,
      source: source ?? null,
      rawColumn: table?.rawColumn ?? null,
      targetColumn: table?.targetColumn ?? null,
      sheet: table?.sheet ?? null,
      lines: table?.lines.map((line) => ({ ...line, records: recordsWith(line.raw) })) ?? [],
    };
  });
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
