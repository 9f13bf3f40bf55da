// Counts and groups for a kind that keeps its items in typed columns.
import type { Seq } from '../../format/portable/numbers.js';
import { addCount, emptyCounts, type Status } from '../../format/portable/status.js';
import { toRanges, type SeqRanges } from '../../platform/portable/ranges.js';
import type { EvidenceGroup, KindResult } from './kind.js';

/** Items by number, in ascending order of position. */
export interface ItemList {
  readonly length: number;
  seq(item: number): number;
  /** Undefined for one that is not counted. */
  status(item: number): Status | undefined;
  label(item: number): string;
}

type ItemVisitor = (seq: Seq, status: Status) => void;

/** The first of `length` indexes at which `isPast` holds, or `length`. It must hold from there on. */
export function firstIndex(length: number, isPast: (index: number) => boolean): number {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isPast(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

export function itemAt(list: Pick<ItemList, 'length' | 'seq'>, seq: Seq): number | undefined {
  const item = firstIndex(list.length, (index) => list.seq(index) >= seq);
  return item < list.length && list.seq(item) === seq ? item : undefined;
}

/** Sorts items into buckets in linear time, keeping their order, and gives a bucket's items. A negative bucket is none. */
export function bucketItems(
  length: number,
  buckets: number,
  bucketOf: (item: number) => number,
): (bucket: number) => Uint32Array {
  const starts = new Uint32Array(buckets + 2);
  for (let item = 0; item < length; item++) {
    const bucket = bucketOf(item);
    if (bucket >= 0) starts[bucket + 2]++;
  }
  for (let at = 2; at < starts.length; at++) starts[at] += starts[at - 1];
  const items = new Uint32Array(starts[buckets + 1]);
  for (let item = 0; item < length; item++) {
    const bucket = bucketOf(item);
    if (bucket >= 0) items[starts[bucket + 1]++] = item;
  }
  return (bucket) => items.subarray(starts[bucket], starts[bucket + 1]);
}

/** The counting half of a KindResult. */
export function countItems(
  lists: readonly ItemList[],
): Pick<KindResult, 'counts' | 'forEachItem' | 'statusOf' | 'labelOf'> {
  const forEachItem = (visit: ItemVisitor): void => lists.forEach((list) => visitItems(list, visit));
  const counts = emptyCounts();
  forEachItem((_, status) => addCount(counts, status));
  const ask = <Answer>(seq: Seq, question: (list: ItemList, item: number) => Answer): Answer | undefined => {
    for (const list of lists) {
      const item = itemAt(list, seq);
      if (item !== undefined) return question(list, item);
    }
    return undefined;
  };
  return {
    counts,
    forEachItem,
    statusOf: (seq) => ask(seq, (list, item) => list.status(item)),
    labelOf: (seq) => ask(seq, (list, item) => list.label(item)),
  };
}

/** Visits the counted items among `items`, by default all of them. */
export function visitItems(list: ItemList, visit: ItemVisitor, items?: ArrayLike<number>): void {
  for (let at = 0; at < (items ?? list).length; at++) {
    const item = items ? items[at] : at;
    const status = list.status(item);
    if (status) visit(list.seq(item), status);
  }
}

/** `forEachItem` visits each item of the group once, in any order. */
export function makeGroup(key: string, label: string, forEachItem: (visit: ItemVisitor) => void): EvidenceGroup {
  const counts = emptyCounts();
  forEachItem((_, status) => addCount(counts, status));
  const entries = (): SeqRanges => {
    const seqs = new Float64Array(counts.total);
    let filled = 0;
    forEachItem((seq) => (seqs[filled++] = seq));
    return toRanges(seqs.sort());
  };
  return { key, label, counts, entries };
}
