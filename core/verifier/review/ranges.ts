import type { SeqRanges } from '../../platform/portable/ranges.js';
import { firstIndex } from '../kinds/grouped-items.js';

export const ascend = (ranges: SeqRanges): boolean =>
  ranges.every(([first, last], at) => first <= last && (at === 0 || ranges[at - 1][1] < first));

export function inRanges(ranges: SeqRanges, seq: number): boolean {
  const at = firstIndex(ranges.length, (index) => ranges[index][1] >= seq);
  return at < ranges.length && ranges[at][0] <= seq;
}

export function* eachIn(ranges: SeqRanges): Iterable<number> {
  for (const [first, last] of ranges) for (let seq = first; seq <= last; seq++) yield seq;
}
