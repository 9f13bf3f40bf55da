// One record in full, read back from the log.
import { parseBody } from '../../format/log/body.js';
import {
  irrecoverableBody,
  parseLiveBody,
  parseValueBody,
  quarantineBody,
  retirementBody,
} from '../../format/records/entries.js';
import { filesOf } from '../../format/records/recipe.js';
import { formatOf } from '../../sources/format.js';
import { OUTCOME, OUTCOME_MEANINGS } from './outcomes.js';
import { reasonFor } from './reasons.js';
import { recipeView, recordTrail, sourceCells, sourceSays } from './recipe-views.js';
import { ROW, type Row } from './row-store.js';
import type { RecordsState } from './state.js';
import type { HistoryRow, RecordDetail, RecordRow, StoredRow } from './views.js';

const TYPES = ['value', 'quarantined', 'irrecoverable', 'retired'] as const;

interface Claimed {
  readonly raw: string | null;
  readonly hint: number | null;
  readonly recordedAt: string | null;
  readonly asOf: string | null;
}

function readClaimed(state: RecordsState, row: Row): Claimed {
  const { store, context } = state;
  const body = state.bodyOf(row);
  switch (store.type.get(row)) {
    case ROW.value: {
      const [, , , raw, hint, recordedAt] = parseValueBody(body);
      return { raw, hint, recordedAt, asOf: null };
    }
    case ROW.quarantined: {
      const { raw, recorded_at, as_of, file, place } = parseBody(body, quarantineBody);
      const isItsSource = file === context.sources.get(store.batchOf(row)?.source_address ?? '')?.name;
      const hint = (isItsSource && Number(/^\w+ (\d+)$/.exec(place)?.[1])) || null;
      return { raw, hint, recordedAt: recorded_at, asOf: as_of };
    }
    case ROW.irrecoverable:
      return { raw: null, hint: null, recordedAt: parseBody(body, irrecoverableBody).recorded_at, asOf: null };
    default: {
      const { recorded_at, as_of } = parseBody(body, retirementBody);
      return { raw: null, hint: null, recordedAt: recorded_at, asOf: as_of };
    }
  }
}

/** The line of the first table, for the first of the row's cells. */
function mappingRow({ store, reperformance }: RecordsState, row: Row, value: string | null): StoredRow['mapping_row'] {
  const { recipe, mapping } = reperformance.judges.of(store.batchOf(row)!)!;
  const cells = sourceCells(store, row);
  const { cell, keys } = cells.find((each) => recipe.code(each.cell) !== '') ?? cells[0];
  const code = recipe.code(cell);
  if (!mapping.tables || typeof code !== 'string' || code === '') return null;
  if (mapping.tables.length === 0) return { raw: code, target: code, line: null };
  const lines = mapping.tables[0].lookUp(code, keys);
  return lines.find(({ target }) => target === value) ?? lines[0] ?? null;
}

export function storedRow(state: RecordsState, row: Row, record: RecordRow): StoredRow {
  const { store, context, reperformance, published } = state;
  const type = TYPES[store.type.get(row)];
  const batch = store.batchOf(row);
  const claimed = readClaimed(state, row);
  const current = store.currentRow.get(record.index) === row;
  const voided = store.outcome.get(row) === OUTCOME.voided;
  const ownOutcome = !published ? OUTCOME.pending : type === 'value' || voided ? store.outcome.get(row) : OUTCOME[type];
  const outcome = published && current ? store.recordOutcome.get(record.index) : ownOutcome;
  const source = (batch && context.sources.get(batch.source_address)) ?? null;
  const format = source && (reperformance.formats.get(source.address) ?? formatOf(source.name, 'text'));
  const says = published ? sourceSays(store, row) : null;
  const confirmedPlace = published ? store.place.get(row) : 0;
  const number = confirmedPlace || claimed.hint;
  const unit = (batch && reperformance.effects.get(batch)?.unit) ?? (format === 'pdf' ? 'page' : 'line');
  const value = store.text(store.value.get(row));
  const sheet = published ? store.text(store.sheet.get(row)) : null;
  return {
    lineage_id: store.text(store.tokenOf(row)),
    parcel_id: record.id,
    target_value: value,
    source_address: batch?.source_address ?? null,
    transform_id: batch?.transform_id ?? null,
    mapping_version: batch?.mapping_version ?? null,
    recorded_at: claimed.recordedAt ?? batch!.recorded_at,
    raw_value: claimed.raw,
    seq: store.seq.get(row),
    type,
    as_of: claimed.asOf ?? batch?.as_of ?? null,
    via: batch?.via ?? null,
    current,
    status: OUTCOME_MEANINGS[outcome].status,
    reason: reasonFor(state, row, outcome),
    source,
    source_format: format,
    columns: batch?.columns ?? null,
    partial: batch?.partial ?? null,
    place: number ? { unit, number, confirmed: confirmedPlace !== 0, ...(sheet !== null && { sheet }) } : null,
    source_says: says,
    mapping_row: says ? mappingRow(state, row, value) : null,
    recipe: batch ? recipeView(state, batch) : null,
    trail: recordTrail(state, row),
    citation: (published && store.citations.get(row)) || null,
    voided,
  };
}

const COMPARED = {
  value: 'target_value',
  source: 'source_address',
  transform: 'transform_id',
  mapping: 'mapping_version',
} as const;

function withChanges(rows: readonly StoredRow[]): HistoryRow[] {
  const aspects = Object.keys(COMPARED) as (keyof typeof COMPARED)[];
  let before: StoredRow | undefined;
  return rows.map((row) => {
    const changed = aspects.filter((aspect) => before && row[COMPARED[aspect]] !== before[COMPARED[aspect]]);
    if (!row.voided) before = row;
    return { ...row, changed };
  });
}

export function recordDetail(state: RecordsState, record: RecordRow): RecordDetail {
  const { store, context, loader } = state;
  const voided = store.voidedRows.get(record.index) ?? [];
  const rows = [...store.rowsOf(record.index), ...voided].filter((row) => store.type.get(row) !== ROW.live);
  rows.sort((one, other) => store.timeOf(one) - store.timeOf(other) || one - other);
  const lives = store.liveRowsOf(record.index);
  const live = lives.length > 0 && parseLiveBody(state.bodyOf(lives[0]));

  const batches = [...new Set(rows.flatMap((row) => store.batchOf(row) ?? []))];
  const mappings = batches.flatMap(({ mapping_version }) => loader.mappings.get(mapping_version) ?? []);
  const addresses = new Set([
    ...batches.map((batch) => batch.source_address),
    ...mappings.map(({ address }) => address),
    ...batches.flatMap(({ recipe }) => (recipe?.body ? filesOf(recipe.body) : [])),
  ]);
  const sources = [...addresses].flatMap((address) => context.sources.get(address) ?? []);
  const snapshots = live ? [store.scopeOf(record.index).snapshot!] : [];
  const withheld = sources.filter(({ address }) => state.isWithheld(address));
  const voids = loader.voids.filter(({ from, run }) =>
    voided.some((row) => store.seq.get(row) >= from && store.seq.get(row) < run),
  );
  const entries = new Set([
    ...batches.flatMap(({ seq, recipe }) => (recipe ? [seq + 1] : [])),
    ...voids.flatMap(({ seq, run }) => [run, seq]),
    ...withheld.map(({ address }) => loader.withheld.get(address)!.seq),
    ...[...rows, ...lives].map((row) => store.seq.get(row)),
    ...[...batches, ...mappings, ...sources, ...snapshots].map(({ seq }) => seq),
  ]);
  return {
    ...record,
    retired: state.published && store.recordOutcome.get(record.index) === OUTCOME.retired,
    history: withChanges(rows.map((row) => storedRow(state, row, record))),
    live: live ? { value: live[2], token: live[3], updated: live[4] } : null,
    supportingEntries: [...entries].sort((one, other) => one - other),
    supportingBlobs: sources.filter((source) => !withheld.includes(source)).map(({ address }) => address),
  };
}
