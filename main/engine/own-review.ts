import { bringForward } from '../../core/audit/review/actions.js';
import type { Review } from '../../core/audit/review/review.js';
import { TieoutError } from '../../core/platform/errors.js';
import type { ReviewSettlement } from '../../core/verifier/review/settle.js';
import { statementsOf } from '../../core/verifier/review/statements.js';
import type { CarriedException, ReviewDetail } from '../../core/verifier/review/views.js';
import type { Context } from './context.js';
import type { Engagement } from './engagement.js';

export function ownReview(engagement: Engagement): ReviewDetail | undefined {
  const path = engagement.ownReviewPath;
  return engagement.view().settlement?.details.find(({ summary }) => summary.path === path);
}

/** The exceptions of earlier bundles that only this window knows of: whoever is sent the reviews would miss them. */
export function unrecordedExceptions(engagement: Engagement): CarriedException[] {
  const { settlement, carried } = engagement.view();
  if (carried.length === 0) return [];
  const trusted = settlement!.details.filter(({ problem }) => problem === null);
  const brought = trusted.flatMap((review) => statementsOf(review, 'roll-forward')).flatMap((each) => each.exceptions);
  const recorded = new Set([
    ...brought.map(({ id }) => id),
    ...settlement!.register.flatMap(({ id, carried: isEarlier }) => (isEarlier ? [] : id)),
  ]);
  return carried.filter(({ id }) => !recorded.has(id));
}

function recordEarlierExceptions(engagement: Engagement, review: Review): void {
  const unrecorded = unrecordedExceptions(engagement);
  if (unrecorded.length === 0 || ownReview(engagement)?.problem) return;
  const lateReason = 'Exceptions of an earlier bundle came to light.';
  bringForward(review, engagement.earlierSeal!, unrecorded, { lateReason });
}

/** Appends to the user's review of the bundle that the window was showing when it asked. */
export async function signInto(
  id: string,
  context: Context,
  append: (review: Review, settlement: ReviewSettlement) => unknown,
): Promise<true> {
  const signer = await context.signer();
  const engagement = context.engagement();
  if (engagement.id !== id) {
    throw new TieoutError('stale-bundle', 'Another bundle has been opened since. Nothing was recorded.');
  }
  engagement.writeReview(signer, (review) => {
    recordEarlierExceptions(engagement, review);
    append(review, engagement.view().settlement!);
  });
  return true;
}
