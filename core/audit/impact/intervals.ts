import { instantMicros, parseInstant } from '../../platform/portable/time.js';
import type { Interval } from '../../verifier/manifests/run.js';

/** NaN for a bound that is neither a number nor a time, such as "2026-Q2". Such intervals are never joined. */
function positionOf(bound: string): number {
  if (!/^-?\d+(\.\d+)?$/.test(bound)) return instantMicros(parseInstant(bound) ?? '');
  return Math.abs(Number(bound)) <= Number.MAX_SAFE_INTEGER ? Number(bound) : NaN;
}

/** Sorts intervals, and joins those that overlap or touch. */
export function joinIntervals(intervals: readonly Interval[]): Interval[] {
  const placed = intervals.map((interval) => ({
    interval,
    from: positionOf(interval[0]),
    to: positionOf(interval[1]),
  }));
  const joined: typeof placed = [];
  for (const next of placed.filter(({ from, to }) => from <= to).sort((a, b) => a.from - b.from)) {
    const last = joined.at(-1);
    if (!last || next.from > last.to) joined.push(next);
    else if (next.to > last.to) Object.assign(last, { to: next.to, interval: [last.interval[0], next.interval[1]] });
  }
  const others = new Map(placed.filter(({ from, to }) => !(from <= to)).map((one) => [one.interval.join('\0'), one]));
  return [...joined, ...others.values()].map(({ interval }) => interval);
}
