import { IntColumn, RisingColumn } from '../../platform/compact/column.js';
import { checkpoint, type Work } from '../../platform/work.js';
import type { RecordBook, RecordRow } from '../records/views.js';
import { ChangeColumns } from './changes.js';
import { byList, type ChangeList, type ChangePart, type Comparison } from './views.js';

const SLICE = 2048;
const STAGE = 'Comparing records';

export interface RecordDifferences extends Pick<Comparison, 'changes' | 'counts' | 'restamped' | 'unchanged'> {
  /** By position in the earlier log: whether a current record was there, and whether it is still the same. */
  readonly fates: Uint8Array;
  /** By that position: one more than the record's current entry here, if a conclusion on it still holds good. */
  readonly successors: IntColumn;
}

export const FATE = { noRecord: 0, differs: 1, same: 2 } as const;

function counterpart(row: RecordRow, later: RecordBook, isAppendOnly: boolean): number | undefined {
  const byPosition = isAppendOnly || row.id === '' ? later.recordAt(row.seq) : undefined;
  if (row.id !== '') return byPosition ?? later.find(row.id, { dataset: row.dataset, field: row.field })[0];
  return byPosition !== undefined && later.row(byPosition).id === '' ? byPosition : undefined;
}

function flags(handles: Uint32Array): Uint8Array {
  const set = new Uint8Array(handles.reduce((most, index) => Math.max(most, index + 1), 0));
  for (const index of handles) set[index] = 1;
  return set;
}

/** Made apart, so that it keeps nothing of the earlier bundle alive. */
function readerOf(
  lists: Record<ChangeList, ChangeColumns>,
  parts: Record<ChangePart, RisingColumn>,
): Comparison['changes'] {
  return (list, from, to) =>
    list === 'value_changed' || list === 'restamped'
      ? lists.changed.slice(from, to, parts[list])
      : lists[list].slice(from, to);
}

/** What a reviewer read by eye in one document says nothing of another; what the machine verified again, it may. */
function restsOnTheSame(was: RecordRow, is: RecordRow, earlier: RecordBook, later: RecordBook): boolean {
  if (is.value !== was.value || is.status !== was.status) return false;
  if (is.status === 'verified' || is.seq === was.seq) return true;
  return (
    is.token === was.token && is.code === was.code && later.current(is)?.raw_value === earlier.current(was)?.raw_value
  );
}

/** One pass over each population. Where history was rewritten positions mean nothing, and records are matched by id. */
export async function compareRecords(
  earlier: RecordBook,
  later: RecordBook,
  { earlierSize, isAppendOnly }: { earlierSize: number; isAppendOnly: boolean },
  work: Work,
): Promise<RecordDifferences> {
  const [before, after] = [earlier.select(), later.select()];
  const [isUnmatched, isRetired] = [flags(after), flags(later.retired())];
  const lists = byList(() => new ChangeColumns(later));
  const fates = new Uint8Array(earlierSize);
  const parts = { value_changed: new RisingColumn(), restamped: new RisingColumn() };
  const successors = new IntColumn();
  let unchanged = 0;

  for (let at = 0; at < before.length; at++) {
    if (at % SLICE === 0) await checkpoint(work, STAGE, at, before.length + after.length);
    const was = earlier.row(before[at]);
    const index = counterpart(was, later, isAppendOnly);
    fates[was.seq] = FATE.differs;
    if (index === undefined || !isUnmatched[index]) {
      lists[index !== undefined && isRetired[index] ? 'retired' : 'removed'].add(was, null);
      continue;
    }
    isUnmatched[index] = 0;
    const is = later.row(index);
    const isSameRow = is.seq === was.seq || !isAppendOnly;
    if (isSameRow && is.value === was.value && is.token === was.token && is.status === was.status) {
      fates[was.seq] = FATE.same;
      unchanged++;
    } else {
      parts[is.value === was.value ? 'restamped' : 'value_changed'].push(lists.changed.length);
      lists.changed.add(was, index);
    }
    if (restsOnTheSame(was, is, earlier, later)) successors.set(was.seq, is.seq + 1);
  }
  for (let at = 0; at < after.length; at++) {
    if (at % SLICE === 0) await checkpoint(work, STAGE, before.length + at, before.length + after.length);
    if (isUnmatched[after[at]]) lists.added.add(null, after[at]);
  }
  const counts = { ...byList((list) => lists[list].length), value_changed: parts.value_changed.length };
  return { counts, restamped: parts.restamped.length, changes: readerOf(lists, parts), unchanged, fates, successors };
}
