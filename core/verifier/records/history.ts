// One record in full, read back from the log.
import { parseBody } from '../../format/log/body.js';
import {
  irrecoverableBody,
  parseLiveBody,
  parseValueBody,
  quarantineBody,
  retirementBody,
} from '../../format/records/entries.js';
import { formatOf } from '../../sources/format.js';
import { OUTCOME, OUTCOME_CODES, OUTCOME_MEANINGS } from './outcomes.js';
import { reasonFor } from './reasons.js';
import { ROW } from './row-store.js';
import type { RecordsState } from './state.js';
import type { HistoryRow, RecordDetail, RecordRow, StoredRow } from './views.js';

const TYPES = ['value', 'quarantined', 'irrecoverable', 'retired'] as const;

/** The outcomes for which `found` is the source's own text, rather than a reason. */
const READ_IN_SOURCE = /^(verified|source-mismatch|no-mapping-table|mapping-.*)$/;

interface Claimed {
  readonly raw: string | null;
  readonly hint: number | null;
  readonly recordedAt: string | null;
  readonly asOf: string | null;
}

function readClaimed(state: RecordsState, row: number): Claimed {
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

export function storedRow(state: RecordsState, row: number, record: RecordRow): StoredRow {
  const { store, context, reperformance, published } = state;
  const type = TYPES[store.type.get(row)];
  const batch = store.batchOf(row);
  const claimed = readClaimed(state, row);
  const current = store.currentRow.get(record.index) === row;
  const ownOutcome = !published ? OUTCOME.pending : type === 'value' ? store.outcome.get(row) : OUTCOME[type];
  const outcome = published && current ? store.recordOutcome.get(record.index) : ownOutcome;
  const source = (batch && context.sources.get(batch.source_address)) ?? null;
  const format = source && (reperformance.formats.get(source.address) ?? formatOf(source.name, 'text'));
  const says = READ_IN_SOURCE.test(OUTCOME_CODES[ownOutcome]) ? store.text(store.found.get(row)) : null;
  const confirmedPlace = published ? store.place.get(row) : 0;
  const number = confirmedPlace || claimed.hint;
  const unit = (source && reperformance.units.get(source.address)) ?? (format === 'pdf' ? 'page' : 'line');
  const mapper = batch && says ? reperformance.mappings.get(batch.mapping_version)?.mapper : undefined;
  const value = store.text(store.value.get(row));
  const lines = mapper === 'identity' ? [{ raw: says!, target: says!, line: null }] : (mapper?.lookUp(says!) ?? []);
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
    columns: batch?.read ?? null,
    partial: batch?.partial ?? null,
    place: number ? { unit, number, confirmed: confirmedPlace !== 0 } : null,
    source_says: says,
    mapping_row: lines.find(({ target }) => target === value) ?? lines[0] ?? null,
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
  return rows.map((row, at) => ({
    ...row,
    changed: at === 0 ? [] : aspects.filter((aspect) => row[COMPARED[aspect]] !== rows[at - 1][COMPARED[aspect]]),
  }));
}

export function recordDetail(state: RecordsState, record: RecordRow): RecordDetail {
  const { store, context, loader } = state;
  const rows = store.rowsOf(record.index).filter((row) => store.type.get(row) !== ROW.live);
  rows.sort((one, other) => store.timeOf(one) - store.timeOf(other) || one - other);
  const lives = store.liveRowsOf(record.index);
  const live = lives.length > 0 && parseLiveBody(state.bodyOf(lives[0]));

  const batches = [...new Set(rows.flatMap((row) => store.batchOf(row) ?? []))];
  const mappings = batches.flatMap(({ mapping_version }) => loader.mappings.get(mapping_version) ?? []);
  const addresses = new Set([
    ...batches.map((batch) => batch.source_address),
    ...mappings.map(({ address }) => address),
  ]);
  const sources = [...addresses].flatMap((address) => context.sources.get(address) ?? []);
  const snapshots = live ? [store.scopeOf(record.index).snapshot!] : [];
  const entries = new Set([
    ...[...rows, ...lives].map((row) => store.seq.get(row)),
    ...[...batches, ...mappings, ...sources, ...snapshots].map(({ seq }) => seq),
  ]);
  return {
    ...record,
    retired: state.published && store.recordOutcome.get(record.index) === OUTCOME.retired,
    history: withChanges(rows.map((row) => storedRow(state, row, record))),
    live: live ? { value: live[2], token: live[3], updated: live[4] } : null,
    supportingEntries: [...entries].sort((one, other) => one - other),
    supportingBlobs: sources.map(({ address }) => address),
  };
}
