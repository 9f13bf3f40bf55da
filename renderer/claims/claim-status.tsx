// Statuses as they are worded for evidence that a pipeline claims: what a machine cannot check is "claimed".
import './claims.css';
import type { ReactElement } from 'react';
import { STATUSES, type Status, type StatusCounts } from '../../core/format/portable/status.js';
import { formatCount } from '../../core/platform/portable/text.js';
import { Badge, StatusBadge, type Tone } from '../ui/index.js';

const CLAIM_WORDS: Readonly<Record<Status, string>> = {
  verified: 'verified',
  'needs-review': 'claimed',
  failed: 'failed',
  irrecoverable: 'irrecoverable',
  quarantined: 'quarantined',
  unstamped: 'without provenance',
};

export const toneOf = (status: Status): Tone => (status === 'verified' ? 'good' : status === 'failed' ? 'bad' : 'warn');

export function ClaimBadge({ status }: { status: Status }): ReactElement {
  if (status !== 'needs-review') return <StatusBadge status={status} />;
  return (
    <Badge tone="warn" icon="question">
      Claimed
    </Badge>
  );
}

/** "12 verified, 3 claimed". */
export function describeCounts(counts: StatusCounts): string {
  const present = STATUSES.filter((status) => counts[status] > 0);
  return present.map((status) => `${formatCount(counts[status])} ${CLAIM_WORDS[status]}`).join(', ');
}
