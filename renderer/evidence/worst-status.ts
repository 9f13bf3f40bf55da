import type { ShownStatus } from '../../core/format/portable/status.js';
import type { TokenSummary } from '../../core/verifier/records/views.js';

const WORST_FIRST = ['failed', 'needs-review', 'irrecoverable', 'quarantined', 'unstamped', 'verified'] as const;

/** A token is shown as its worst record is; one whose rows have all been superseded, as retired. */
export function worstStatus({ counts, recomputed }: TokenSummary, isFinished: boolean): ShownStatus {
  if (!isFinished) return 'pending';
  const worst = WORST_FIRST.find((status) => counts[status] > 0) ?? 'retired';
  return recomputed === false && worst === 'verified' ? 'failed' : worst;
}
