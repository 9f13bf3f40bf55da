import type { Status } from '../../format/portable/status.js';
import type { ConclusionVerdict, ReviewState } from '../review/views.js';

export const VERDICT_LABELS: Readonly<Record<ConclusionVerdict, string>> = {
  'sign-off': 'Signed off',
  accept: 'Gap accepted',
  exception: 'Exception',
  withdraw: 'Withdrawn',
};

export const REVIEW_STATE_LABELS: Readonly<Record<ReviewState, string>> = {
  unreviewed: 'Not reviewed',
  'signed-off': VERDICT_LABELS['sign-off'],
  accepted: VERDICT_LABELS.accept,
  exception: VERDICT_LABELS.exception,
};

/** The verdict that settles an item of this status. A failed item has none: it can only take an exception. */
export function settlingVerdict(status: Status): 'sign-off' | 'accept' | undefined {
  if (status === 'failed') return undefined;
  return status === 'verified' || status === 'needs-review' ? 'sign-off' : 'accept';
}

export function needsNote(verdict: ConclusionVerdict): boolean {
  return verdict === 'accept' || verdict === 'exception';
}
