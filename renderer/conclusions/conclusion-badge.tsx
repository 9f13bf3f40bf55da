import type { ReactElement } from 'react';
import { REVIEW_STATE_LABELS } from '../../core/verifier/portable/conclusions.js';
import type { ReviewState } from '../../core/verifier/review/views.js';
import { Badge } from '../ui/index.js';

const LOOKS = {
  'signed-off': { tone: 'signed', icon: 'pen' },
  accepted: { tone: 'signed', icon: 'shield' },
  exception: { tone: 'bad', icon: 'flag' },
} as const;

/** What a person concluded. Its shape, mark and colour are unlike those of any status that the machine gives. */
export function ConclusionBadge({
  state,
  throughToken,
}: {
  state: ReviewState | null | undefined;
  throughToken?: boolean;
}): ReactElement | null {
  if (!state || state === 'unreviewed') return null;
  return (
    <Badge outlined {...LOOKS[state]}>
      {throughToken ? 'Token signed off' : REVIEW_STATE_LABELS[state]}
    </Badge>
  );
}
