// A selection is the answer to one query of the record list. It stays as it is while the reviewer works through it.
import type { z } from 'zod';
import { TieoutError } from '../../core/platform/errors.js';
import type { recordQuery } from '../ipc/contracts/records.js';
import type { Engagement } from './engagement.js';
import { doubtfulFirst, matchesIn } from './matches.js';

const SELECTIONS_KEPT = 4;
/** So many records are looked at one by one, before it is quicker to sift them all. */
const NEARBY = 2000;

type RecordQuery = z.output<typeof recordQuery>;

interface Selection {
  readonly id: number;
  readonly indexes: Uint32Array;
  /** Named one by one, as a sample is, so that a sign-off of their token does not count as having looked at them. */
  readonly isHandPicked: boolean;
}

const kept = new WeakMap<Engagement, Selection[]>();
let lastId = 0;

/** 1 at each of these handles. */
function membership(indexes: Uint32Array): Uint8Array {
  const isMember = new Uint8Array(indexes.reduce((most, index) => Math.max(most, index), 0) + 1);
  for (const index of indexes) isMember[index] = 1;
  return isMember;
}

function matching(engagement: Engagement, query: RecordQuery): Uint32Array {
  const { filter, conclusion, match, seqs, indexes, retired } = query;
  const { records } = engagement.examination;
  if (retired) return records.retired();
  const { settlement } = engagement.view();
  const found = records.select(
    filter,
    conclusion && ((seq) => (settlement?.stateOf(seq) ?? 'unreviewed') === conclusion),
  );
  // A search keeps its exact matches first.
  const matches = match || !filter.search ? matchesIn(engagement.examination) : new Map();
  const all = match ? found.filter((index) => matches.get(index) === match) : doubtfulFirst(found, matches);
  const given = indexes ?? seqs?.flatMap((seq) => records.recordAt(seq) ?? []);
  if (!given) return all;
  const isLeft = membership(all);
  return Uint32Array.from(given.filter((index) => isLeft[index] === 1 && isLeft[index]--));
}

export function select(engagement: Engagement, query: RecordQuery): Selection {
  const isHandPicked = Boolean(query.seqs ?? query.indexes ?? query.filter.ids);
  const selection = { id: ++lastId, indexes: matching(engagement, query), isHandPicked };
  kept.set(engagement, [selection, ...(kept.get(engagement) ?? [])].slice(0, SELECTIONS_KEPT));
  return selection;
}

export function selectionOf(engagement: Engagement, id: number): Selection {
  const selection = kept.get(engagement)?.find((each) => each.id === id);
  if (selection) return selection;
  throw new TieoutError('stale-list', 'This list is out of date.', { remedy: 'Search again.' });
}

/** The first record after this position, going round, that still needs a conclusion. */
export function nextUnreviewed(
  engagement: Engagement,
  id: number,
  after: number,
): { position: number; index: number } | null {
  const { indexes, isHandPicked } = selectionOf(engagement, id);
  const { settlement } = engagement.view();
  const needsConclusion = (seq: number): boolean => {
    const state = settlement?.stateOf(seq) ?? 'unreviewed';
    return state === 'unreviewed' || (isHandPicked && state === 'signed-off' && !settlement!.isSignedOffItself(seq));
  };
  const { records } = engagement.examination;
  let open: Uint8Array | undefined;
  for (let step = 1; step <= indexes.length; step++) {
    const position = (after + step) % indexes.length;
    const index = indexes[position];
    if (step > NEARBY) open ??= membership(records.select({}, needsConclusion));
    const row = open ? undefined : records.row(index);
    if (row ? row.status !== 'retired' && needsConclusion(row.seq) : open![index] === 1) return { position, index };
  }
  return null;
}
