import { checkpoint, type Work } from '../../platform/work.js';
import type { RecordBook, RecordRow } from '../records/views.js';
import { ChangeColumns } from './changes.js';
import { byList, type ChangeList, type Comparison } from './views.js';

const SLICE = 2048;
const STAGE = 'Comparing records';

export interface RecordDifferences extends Pick<Comparison, 'changes' | 'counts' | 'unchanged'> {
  /** By position in the earlier log: whether a current record was there, and whether it is still the same. */
  readonly fates: Uint8Array;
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
function readerOf(lists: Record<ChangeList, ChangeColumns>): Comparison['changes'] {
  return (list, from, to) => lists[list].slice(from, to);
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
    } else lists.changed.add(was, index);
  }
  for (let at = 0; at < after.length; at++) {
    if (at % SLICE === 0) await checkpoint(work, STAGE, before.length + at, before.length + after.length);
    if (isUnmatched[after[at]]) lists.added.add(null, after[at]);
  }
  return { counts: byList((list) => lists[list].length), changes: readerOf(lists), unchanged, fates };
}
