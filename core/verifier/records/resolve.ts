// From the outcomes of a record's rows to the record's one status.
import { BLANK_VALUE } from '../../format/records/recipe.js';
import { groupBy } from '../../platform/portable/group-by.js';
import { OUTCOME, OUTCOME_CODES, isFailure, isUndecided } from './outcomes.js';
import { LATER_RECIPE } from './recipe-parser.js';
import { ROW, isSameRun, type Batch, type RecordNumber, type Row, type RowStore } from './row-store.js';

const GAP_OUTCOMES = [0, OUTCOME.quarantined, OUTCOME.irrecoverable, OUTCOME.retired];

/** The outcome of a record, and the row that it rests on. 0 for an id that is not in the population. */
export interface Resolution {
  readonly row: Row;
  readonly outcome: number;
}

/** Written by one run from one source, so that they are several values side by side rather than a change. */
function sideBySide(store: RowStore, row: Row, other: number): boolean {
  return store.batch.get(row) === store.batch.get(other) && store.timeOf(row) === store.timeOf(other);
}

/** Two batches with no recipe count as one way of reading, as in release 1. */
function haveSameRecipe(one: Batch, other: Batch): boolean {
  if (one.recipe === LATER_RECIPE || other.recipe === LATER_RECIPE) return false;
  if (one.recipe === other.recipe) return true;
  return !(one.recipe && other.recipe) && one.read !== null && JSON.stringify(one.read) === JSON.stringify(other.read);
}

/** A row that fails has a value of no account, but what its source says instead still counts. */
function disagrees(store: RowStore, row: Row, other: Row): boolean {
  if (!isFailure(store.outcome.get(other))) return store.value.get(other) !== store.value.get(row);
  const codeRead = (of: Row): number => store.code.get(of) || store.found.get(of);
  return codeRead(other) !== 0 && codeRead(other) !== codeRead(row);
}

/** A row that the same run took from another source for the same date, and that disagrees; 0 if none. */
export function rivalOf(store: RowStore, row: Row): Row {
  const batch = store.batchOf(row)!;
  for (let other = store.previous.get(row); other !== 0; other = store.previous.get(other)) {
    if (store.type.get(other) !== ROW.value || store.timeOf(other) !== store.timeOf(row)) continue;
    const its = store.batchOf(other)!;
    if (its.source_address !== batch.source_address && isSameRun(its, batch) && disagrees(store, row, other))
      return other;
  }
  return 0;
}

/** An id's cells in its source, as JSON, where they were only joined and could have been split otherwise. */
export function joinedCells(store: RowStore, row: Row): string | undefined {
  const [written, batch] = [store.writtenId.get(row), store.batchOf(row)];
  if (written === 0 || batch!.recipe?.body?.id_steps.length) return undefined;
  return store.writtenIds.at(written - 1);
}

/** A row from another source whose id was joined from other cells, as (1-23, 4) and (1, 23-4) are; 0 if none. */
export function namesakeOf(store: RowStore, row: Row): Row {
  const cells = joinedCells(store, row);
  if (cells === undefined) return 0;
  const parts = (of: Row): number | undefined => store.batchOf(of)?.columns?.id_columns.length;
  const isOther = (other: Row): boolean =>
    parts(other) === parts(row) && (joinedCells(store, other) ?? cells) !== cells;
  return store.rowsOf(store.record.get(row)).find(isOther) ?? 0;
}

/** Another row of the record that has this row's token and recipe, and a different value; 0 if none. */
export function changedUnderToken(store: RowStore, row: Row): number {
  const outcome = store.outcome.get(row);
  for (let other = store.lastRow.get(store.record.get(row)); other !== 0; other = store.previous.get(other)) {
    if (store.type.get(other) !== ROW.value || store.tokenOf(other) !== store.tokenOf(row)) continue;
    if (store.value.get(other) === store.value.get(row)) continue;
    if (!haveSameRecipe(store.batchOf(row)!, store.batchOf(other)!)) continue;
    const otherOutcome = store.outcome.get(other);
    const bothInSource = outcome === OUTCOME['several-values'] && otherOutcome === outcome;
    const neitherDecided = isUndecided(outcome) && isUndecided(otherOutcome) && sideBySide(store, row, other);
    if (!bothInSource && !neitherDecided) return other;
  }
  return 0;
}

function outcomeOfValue(store: RowStore, row: Row): number {
  const outcome = store.outcome.get(row);
  if (isFailure(outcome) && outcome !== OUTCOME['source-not-enclosed']) return outcome;
  if (changedUnderToken(store, row)) return OUTCOME['value-changed-same-token'];
  if (outcome !== OUTCOME.verified) return outcome;
  if (namesakeOf(store, row)) return OUTCOME['ids-merged'];
  return rivalOf(store, row) ? OUTCOME['sources-disagree'] : outcome;
}

function latestValueRow(store: RowStore, rows: readonly number[]): number {
  let latest = 0;
  for (const row of rows) {
    if (store.type.get(row) === ROW.value && (latest === 0 || store.timeOf(row) > store.timeOf(latest))) latest = row;
  }
  return latest;
}

function resolveGap(store: RowStore, record: RecordNumber, gap: Row): Resolution {
  const type = store.type.get(gap);
  const declared = { row: gap, outcome: GAP_OUTCOMES[type] };
  const rows = store.rowsOf(record);
  const row = latestValueRow(store, rows);
  if (row === 0) return declared;
  const outcome = outcomeOfValue(store, row);
  if (isFailure(outcome)) {
    // A gap clears no failure, but for the one that it is there to declare.
    const admitted = rows.some((other) => other > row && store.type.get(other) === ROW.irrecoverable);
    if (outcome === OUTCOME['source-not-enclosed'] && admitted) return declared;
    // An id that was stamped by mistake can be in no source, so retiring it is the only remedy there is.
    return outcome === OUTCOME['id-not-in-source'] && type === ROW.retired ? declared : { row, outcome };
  }
  if (type !== ROW.quarantined || !sideBySide(store, row, gap)) return declared;
  // One run gave the id both a value and a blank.
  return { row, outcome };
}

function isLiveValueOf(store: RowStore, row: Row, live: Row): boolean {
  const value = store.value.get(row);
  if (live === value) return true;
  return (
    store.batchOf(row)!.recipe?.body?.keep_blank === true &&
    store.text(value) === BLANK_VALUE &&
    store.text(live) === ''
  );
}

/** `audited` are the record's other rows, by their token. */
function compareWithLive(
  store: RowStore,
  { row, outcome }: Resolution,
  live: Row,
  audited: ReadonlyMap<number, number[]>,
): Resolution {
  const token = store.tokenOf(live);
  const value = store.value.get(live);
  const isEmpty = token === 0 && store.text(value) === '';
  const failed = (code: keyof typeof OUTCOME): Resolution => ({ row: row || live, outcome: OUTCOME[code] });
  if (row === 0) {
    if (isEmpty) return { row, outcome };
    return token === 0 ? { row: live, outcome: OUTCOME.unstamped } : failed('live-token-unknown');
  }
  const type = store.type.get(row);
  if (type === ROW.live) return token === 0 ? { row, outcome } : failed('live-token-unknown');
  if (type === ROW.retired) return live < row || isEmpty ? { row, outcome } : failed('live-but-retired');

  const sameToken = audited.get(token) ?? [];
  if (token !== 0 && sameToken.length === 0) return failed('live-token-unknown');
  if (type === ROW.value) {
    if (!isLiveValueOf(store, row, value)) return failed('live-value-differs');
    if (token === 0) return { row, outcome: OUTCOME.unstamped };
    return token === store.tokenOf(row) ? { row, outcome } : failed('live-token-differs');
  }
  // Under a gap, the live value must be one that its token, or else the declaration, recorded.
  const recorded = token !== 0 ? sameToken : type === ROW.irrecoverable && store.value.get(row) !== 0 ? [row] : [];
  const agrees = recorded.length === 0 || recorded.some((other) => (store.value.get(other) || value) === value);
  return agrees ? { row, outcome } : failed('live-value-differs');
}

function resolveRecord(store: RowStore, record: RecordNumber): Resolution {
  const row = store.currentRow.get(record);
  let resolution: Resolution = { row, outcome: 0 };
  if (row !== 0) {
    resolution =
      store.type.get(row) === ROW.value ? { row, outcome: outcomeOfValue(store, row) } : resolveGap(store, record, row);
  }
  const lives = store.liveRowsOf(record);
  if (lives.length === 0) return resolution;
  const audited = groupBy(
    store.rowsOf(record).filter((other) => store.type.get(other) !== ROW.live),
    (other) => store.tokenOf(other),
  );
  for (const live of lives) {
    if (!isFailure(resolution.outcome)) resolution = compareWithLive(store, resolution, live, audited);
  }
  return resolution;
}

/** A value that cannot be read may be the current one, and may be what the live table holds. */
function doubtForLaterValue(store: RowStore, record: RecordNumber): void {
  const code = OUTCOME_CODES[store.recordOutcome.get(record)];
  if (code === 'verified' || code.startsWith('live-')) store.recordOutcome.set(record, OUTCOME['batch-unknown']);
}

/** Settles the records from `from` up to `to`. */
export function resolveRecords(store: RowStore, from: number, to: number, laterIds: ReadonlySet<string>): void {
  for (let record = from; record < to; record++) {
    const last = store.lastRow.get(record);
    if (last === 0) continue;
    if (store.previous.get(last) === 0 && store.type.get(last) === ROW.value) {
      store.recordOutcome.set(record, store.outcome.get(last));
      continue;
    }
    const { row, outcome } = resolveRecord(store, record);
    store.currentRow.set(record, row);
    store.recordOutcome.set(record, outcome);
  }
  for (let record = from; laterIds.size > 0 && record < to; record++) {
    if (laterIds.has(store.ids.text(record))) doubtForLaterValue(store, record);
  }
}
