import { STATUSES, type StatusCounts } from '../../core/format/portable/status.js';
import { formatCount } from '../../core/platform/portable/text.js';

/** "9,415: 9,412 verified, 3 quarantined". */
export function describeCounts(counts: StatusCounts): string {
  const parts = STATUSES.filter((status) => counts[status] > 0).map(
    (status) => `${formatCount(counts[status])} ${status}`,
  );
  return formatCount(counts.total) + (parts.length > 0 ? `: ${parts.join(', ')}` : '');
}

/** One row for records, one for omitted ids if there are any, and one for each other kind. */
export function countRows(report: {
  records: StatusCounts;
  omitted: number;
  kinds: Readonly<Record<string, StatusCounts>>;
}): string[][] {
  return [
    ['records', describeCounts(report.records)],
    ...(report.omitted > 0 ? [['omitted', `${formatCount(report.omitted)}: listed in a source, and not stamped`]] : []),
    ...Object.entries(report.kinds).map(([kind, counts]) => [kind, describeCounts(counts)]),
  ];
}
