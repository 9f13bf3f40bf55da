import type { Seq } from './numbers.js';

export const STATUSES = ['verified', 'needs-review', 'failed', 'irrecoverable', 'quarantined', 'unstamped'] as const;
export type Status = (typeof STATUSES)[number];

/** What a screen shows: until verification has finished, everything is `pending`. What is `retired` is not counted. */
export type ShownStatus = Status | 'pending' | 'retired';

export type StatusCounts = Record<Status | 'total', number>;

export function emptyCounts(): StatusCounts {
  return { total: 0, verified: 0, 'needs-review': 0, failed: 0, irrecoverable: 0, quarantined: 0, unstamped: 0 };
}

export function addCount(counts: StatusCounts, status: Status, amount = 1): void {
  counts[status] += amount;
  counts.total += amount;
}

export const STATUS_LABELS: Readonly<Record<ShownStatus, string>> = {
  verified: 'Verified',
  'needs-review': 'Needs review',
  failed: 'Failed',
  irrecoverable: 'Irrecoverable',
  quarantined: 'Quarantined',
  unstamped: 'Unstamped',
  pending: 'Not checked yet',
  retired: 'Retired',
};

export interface Finding {
  /** Stable; listed in docs/verification.md. */
  readonly code: string;
  readonly severity: 'error' | 'warning';
  readonly message: string;
  readonly id?: string;
  readonly seq?: Seq;
  readonly path?: string;
}

export interface FindingCounts {
  errors: number;
  warnings: number;
}

export function countFindings(findings: Iterable<Finding>): FindingCounts {
  const counts = { errors: 0, warnings: 0 };
  for (const finding of findings) counts[finding.severity === 'error' ? 'errors' : 'warnings']++;
  return counts;
}
