// Review notes: a second reviewer raises one on a line of another's review, anyone replies, and only its author clears it.
import type { Appraisal } from './appraise.js';
import { byTime, signedPartOf, statementsOf } from './statements.js';
import type { ReviewNote } from './views.js';

export function notesOf(reviews: readonly Appraisal[]): ReviewNote[] {
  const replies = reviews.flatMap(({ detail }) => statementsOf(detail, 'note-reply')).sort(byTime);
  return reviews
    .flatMap(({ detail }) => {
      const clearances = statementsOf(detail, 'note-cleared');
      return statementsOf(detail, 'review-note').map(({ digest, on, about, ...signed }) => {
        const cleared = clearances.find((each) => each.on === digest);
        return {
          ...signedPartOf(signed),
          digest,
          on,
          about,
          fingerprint: detail.summary.fingerprint!,
          replies: replies.filter((each) => each.on === digest).map(signedPartOf),
          cleared: cleared ? signedPartOf(cleared) : null,
        };
      });
    })
    .sort(byTime)
    .map((note, at) => ({ ...note, number: at + 1 }));
}
