import type { Review } from '../../core/audit/review/review.js';
import { TieoutError } from '../../core/platform/errors.js';
import type { ReviewDetail } from '../../core/verifier/review/views.js';
import type { Context } from './context.js';
import type { Engagement } from './engagement.js';

export function ownReview(engagement: Engagement): ReviewDetail | undefined {
  const path = engagement.ownReviewPath;
  return engagement.view().settlement?.details.find(({ summary }) => summary.path === path);
}

/** Appends to the user's review of the bundle that the window was showing when it asked. */
export async function signInto(id: string, context: Context, append: (review: Review) => unknown): Promise<true> {
  const signer = await context.signer();
  const engagement = context.engagement();
  if (engagement.id !== id) {
    throw new TieoutError('stale-bundle', 'Another bundle has been opened since. Nothing was recorded.');
  }
  engagement.writeReview(signer, append);
  return true;
}
