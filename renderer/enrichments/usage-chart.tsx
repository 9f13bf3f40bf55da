import type { ReactElement } from 'react';
import type { Usage } from '../../core/format/enrichments/views.js';
import { formatCount, plural } from '../../core/platform/portable/text.js';

const DAY_MS = 86_400_000;
const MOST_BARS = 92;

const dayNumber = (instant: string): number => Math.floor(Date.parse(instant) / DAY_MS);
const dayName = (day: number): string => new Date(day * DAY_MS).toISOString().slice(0, 10);

/** The least round, even number that is at least `value`. */
function roundUp(value: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(value, 1)));
  return [2, 4, 6, 8, 10].find((step) => step * power >= value)! * power;
}

interface UsageChartProps {
  readonly usage: Usage;
  readonly measure: 'tokens' | 'count';
  /** Begins at the first day with a row, not at the start of the window. */
  readonly trimmed: boolean;
}

export function UsageChart({ usage, measure, trimmed }: UsageChartProps): ReactElement {
  const [first, last] = [dayNumber(trimmed ? usage.days[0].day : usage.from), dayNumber(usage.to)];
  const daysPerBar = Math.ceil((last - first + 1) / MOST_BARS);
  const bars = new Array<number>(Math.ceil((last - first + 1) / daysPerBar)).fill(0);
  for (const day of usage.days) bars[Math.floor((dayNumber(day.day) - first) / daysPerBar)] += day[measure];
  const peak = Math.max(...bars);
  const top = roundUp(peak);
  const noun = measure === 'tokens' ? 'token' : 'enrichment';
  const describe = (at: number): string =>
    `${plural(bars[at], noun)} ${daysPerBar > 1 ? 'from' : 'on'} ${dayName(first + at * daysPerBar)}`;
  const period = daysPerBar > 1 ? `${daysPerBar} days` : 'day';
  const summary = `Bar chart of ${noun}s per ${period}. The most is ${describe(bars.indexOf(peak))}.`;
  return (
    <div className="enrichments-chart" role="img" aria-label={summary}>
      <div className="enrichments-scale">
        {[top, top / 2, 0].map((value) => (
          <span key={value}>{formatCount(value)}</span>
        ))}
      </div>
      <div className="enrichments-bars">
        {bars.map((value, at) => (
          <div key={at} title={describe(at)} style={{ height: `${(100 * value) / top}%`, minHeight: value && 1 }} />
        ))}
      </div>
      <span />
      <div className="spread">
        <span>{dayName(first)}</span>
        <span>
          {measure === 'tokens' ? 'Tokens' : 'Enrichments'} per {period} (UTC)
        </span>
        <span>{dayName(last)}</span>
      </div>
    </div>
  );
}
