import type { RecordBook, RecordRow } from '../records/views.js';
import { checkpoint, type Work } from '../work.js';
import type { ChangeList, Comparison, RecordChange, RecordVersion } from './views.js';

const SLICE = 2048;
const MOST_SHARED = 100_000;
const STAGE = 'Comparing records';

export interface RecordDifferences extends Pick<Comparison, ChangeList | 'counts' | 'unchanged'> {
  /** By position in the earlier log: whether a current record was there, and whether it is still the same. */
  readonly fates: Uint8Array;
}

export const FATE = { noRecord: 0, differs: 1, same: 2 } as const;

class Changes {
  readonly counts = { added: 0, changed: 0, retired: 0, removed: 0 };
  readonly lists: Record<ChangeList, RecordChange[]> = { added: [], changed: [], retired: [], removed: [] };
  /** A million changes share a few tokens and values, and a copy of each would double their memory. */
  private readonly texts = new Map<string | null, string | null>();

  constructor(private readonly mostListed: number) {}

  add(list: ChangeList, before: RecordRow | null, after: RecordRow | null): void {
    if (this.counts[list]++ >= this.mostListed) return;
    const { dataset, field, id } = (before ?? after)!;
    this.lists[list].push({
      dataset,
      field,
      id,
      before: before && this.versionOf(before),
      after: after && this.versionOf(after),
    });
  }

  private versionOf({ seq, value, token, status }: RecordRow): RecordVersion {
    return { seq, value: this.shared(value), token: this.shared(token), status };
  }

  private shared(text: string | null): string | null {
    if (!this.texts.has(text) && this.texts.size < MOST_SHARED) this.texts.set(text, text);
    return this.texts.get(text) ?? text;
  }
}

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

/** One pass over each population. Where history was rewritten positions mean nothing, and records are matched by id. */
export async function compareRecords(
  earlier: RecordBook,
  later: RecordBook,
  { earlierSize, isAppendOnly, mostListed }: { earlierSize: number; isAppendOnly: boolean; mostListed: number },
  work: Work,
): Promise<RecordDifferences> {
  const [before, after] = [earlier.select(), later.select()];
  const [isUnmatched, isRetired] = [flags(after), flags(later.retired())];
  const changes = new Changes(mostListed);
  const fates = new Uint8Array(earlierSize);
  let unchanged = 0;

  for (let at = 0; at < before.length; at++) {
    if (at % SLICE === 0) await checkpoint(work, STAGE, at, before.length + after.length);
    const was = earlier.row(before[at]);
    const index = counterpart(was, later, isAppendOnly);
    fates[was.seq] = FATE.differs;
    if (index === undefined || !isUnmatched[index]) {
      changes.add(index !== undefined && isRetired[index] ? 'retired' : 'removed', was, null);
      continue;
    }
    isUnmatched[index] = 0;
    const is = later.row(index);
    const isSameRow = is.seq === was.seq || !isAppendOnly;
    if (isSameRow && is.value === was.value && is.token === was.token && is.status === was.status) {
      fates[was.seq] = FATE.same;
      unchanged++;
    } else changes.add('changed', was, is);
  }
  for (let at = 0; at < after.length; at++) {
    if (at % SLICE === 0) await checkpoint(work, STAGE, before.length + at, before.length + after.length);
    if (isUnmatched[after[at]]) changes.add('added', null, later.row(after[at]));
  }
  return { counts: changes.counts, ...changes.lists, unchanged, fates };
}
