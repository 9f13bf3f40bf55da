import { STATUS_LABELS } from '../../format/portable/status.js';
import type { RecordChange, RecordVersion } from '../compare/views.js';

const valueOf = ({ value }: RecordVersion): string => value ?? 'no value';

/** What happened to a record between two bundles, in a few words. */
export function describeChange({ before, after }: RecordChange): string {
  if (!before || !after) return valueOf((before ?? after)!);
  const row = before.token !== after.token ? ', new token' : before.seq !== after.seq ? ', new row' : '';
  const value = before.value === after.value ? `${valueOf(after)}${row}` : `${valueOf(before)} → ${valueOf(after)}`;
  if (before.status === after.status) return value;
  return `${value} (${STATUS_LABELS[before.status]} → ${STATUS_LABELS[after.status]})`;
}
