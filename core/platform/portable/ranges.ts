/** A set of log positions as sorted, disjoint, inclusive `[first, last]` pairs. */
export type SeqRanges = readonly (readonly [first: number, last: number])[];

/** `seqs` must be ascending. */
export function toRanges(seqs: Iterable<number>): SeqRanges {
  const ranges: [number, number][] = [];
  for (const seq of seqs) {
    const last = ranges.at(-1);
    if (last && seq <= last[1] + 1) last[1] = seq;
    else ranges.push([seq, seq]);
  }
  return ranges;
}

export function countInRanges(ranges: SeqRanges): number {
  return ranges.reduce((sum, [first, last]) => sum + last - first + 1, 0);
}
