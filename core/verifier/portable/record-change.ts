import { STATUS_LABELS } from '../../format/portable/status.js';
import { countInRanges } from '../../platform/portable/ranges.js';
import { formatCount, plural } from '../../platform/portable/text.js';
import type { ComparisonSummary, RecordChange, RecordVersion } from '../compare/views.js';

const valueOf = ({ value }: RecordVersion): string => value ?? 'no value';

/** What happened to a record between two bundles, in a few words. */
export function describeChange({ before, after }: RecordChange): string {
  if (!before || !after) return valueOf((before ?? after)!);
  const row = before.token !== after.token ? ', new token' : before.seq !== after.seq ? ', new row' : '';
  const value = before.value === after.value ? `${valueOf(after)}${row}` : `${valueOf(before)} → ${valueOf(after)}`;
  if (before.status === after.status) return value;
  return `${value} (${STATUS_LABELS[before.status]} → ${STATUS_LABELS[after.status]})`;
}

/** The values that changed lead: a new source stamps every record again, and changes few. */
export function changesText({
  counts,
  restamped,
  unchanged,
}: Pick<ComparisonSummary, 'counts' | 'restamped' | 'unchanged'>): string {
  return [
    `${plural(counts.value_changed, 'value')} changed`,
    `${formatCount(counts.added)} added`,
    `${formatCount(counts.retired)} retired`,
    ...(counts.removed > 0 ? [`${formatCount(counts.removed)} removed`] : []),
    `${formatCount(restamped)} stamped again with the same value`,
    `${formatCount(unchanged)} unchanged`,
  ].join(', ');
}

export const countReliance = ({ reliance }: Pick<ComparisonSummary, 'reliance'>): number =>
  countInRanges(reliance.signed_off) + countInRanges(reliance.accepted);
