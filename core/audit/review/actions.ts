// What a reviewer does beside concluding. Each adds one signed line. `settlement` is of every review in hand, the
// reviewer's own included: samples, exceptions and review notes go by the numbers that it gives them.
import type { StatementContent } from '../../format/review/link.js';
import { countInRanges } from '../../platform/portable/ranges.js';
import { quoted } from '../../platform/portable/text.js';
import type { Comparison } from '../../verifier/compare/views.js';
import { requireSound } from '../../verifier/examination.js';
import { reviewLines } from '../../verifier/portable/review-lines.js';
import { stands, subjectOfException } from '../../verifier/review/exceptions.js';
import type { ReviewSettlement } from '../../verifier/review/settle.js';
import { statementsOf } from '../../verifier/review/statements.js';
import { refusal } from '../../verifier/review/subjects.js';
import type { CarriedException, EngagementDetails, Remarks, ReviewDetail } from '../../verifier/review/views.js';
import type { Review } from './review.js';

function numbered<T extends { number: number }>(items: readonly T[], number: number, noun: string): T {
  const found = items.find((each) => each.number === number);
  if (found) return found;
  throw refusal(`There is no ${noun} ${number}.`, 'Check the number, and that every review is given.');
}

function requireNote({ note }: Remarks, what: string): void {
  if (!note?.trim()) throw refusal(`${what} needs a note.`);
}

/** Sets one of the reviewer's own samples aside. The note is the reason, which every report gives. */
export function abandonSample(review: Review, { samples }: ReviewSettlement, number: number, remarks: Remarks): void {
  const { draw, review: holder } = numbered(samples, number, 'sample');
  requireNote(remarks, 'Abandoning a sample');
  if (holder.summary.path !== review.path)
    throw refusal(`Sample ${number} is in another review, and only its author can abandon it.`);
  if (draw.abandoned) throw refusal(`Sample ${number} is already abandoned.`);
  review.state({ type: 'abandonment', draw: draw.link }, remarks);
}

export interface RolledForward {
  readonly signed_off: number;
  readonly accepted: number;
  /** Of the earlier bundle, still standing. */
  readonly exceptions: number;
}

/** Concludes on what is the same as when an earlier review concluded on it, and brings that review's exceptions along. */
export function rollForward(review: Review, comparison: Comparison, remarks: Remarks = {}): RolledForward {
  requireSound(review.examination);
  const { earlier, reliance, exceptions, reviews, findings } = comparison;
  const error = findings.find(({ severity }) => severity === 'error');
  if (error) throw refusal(`The earlier review cannot be relied on. ${error.message}`);
  const relied = reviews.filter(({ status }) => status === 'trusted');
  const [signed_off, accepted] = [countInRanges(reliance.signed_off), countInRanges(reliance.accepted)];
  if (signed_off + accepted + exceptions.length === 0) {
    throw refusal(
      'Nothing that a trusted review of the earlier bundle concluded on is unchanged.',
      'Give those reviews, and trust their keys.',
    );
  }
  const content = {
    type: 'roll-forward',
    earlier: earlier.digest,
    reviews: relied.map(({ reviewer, fingerprint, head }) => ({ reviewer, fingerprint, head })),
    ...reliance,
    exceptions,
  };
  review.state(content as StatementContent, remarks);
  return { signed_off, accepted, exceptions: exceptions.filter(stands).length };
}

/** Records an earlier bundle's exceptions and relies on nothing, so that they stand wherever this review is read. */
export function bringForward(
  review: Review,
  earlier: string,
  exceptions: readonly CarriedException[],
  remarks: Remarks = {},
): void {
  review.state(
    { type: 'roll-forward', earlier, reviews: [], signed_off: [], accepted: [], exceptions: [...exceptions] },
    remarks,
  );
}

/** Ends an exception: one of an earlier bundle, or the reviewer's own. The note says why. */
export function clearException(review: Review, { register }: ReviewSettlement, number: number, remarks: Remarks): void {
  const exception = numbered(register, number, 'exception');
  requireNote(remarks, 'Clearing an exception');
  if (!stands(exception)) throw refusal(`Exception ${number} is already ${exception.state}.`);
  if (exception.carried) return void review.state({ type: 'exception-cleared', exception: exception.id }, remarks);
  if (!review.checked?.conclusions.some(({ exceptionId }) => exceptionId === exception.id)) {
    throw refusal(`Exception ${number} is in the review of ${quoted(exception.reviewer)}, who alone can clear it.`);
  }
  review.conclude({ ...remarks, verdict: 'withdraw', subjects: [subjectOfException(exception)!] });
}

/** A note on one line of another reviewer's review. It holds back `pass` until its author clears it. */
export function raiseNote(review: Review, other: ReviewDetail, link: number, remarks: Remarks): void {
  requireNote(remarks, 'A review note');
  if (other.publicKey === review.publicKey) throw refusal("A review note is raised on another reviewer's work.");
  const lines = reviewLines(other).filter((line) => line.link === link);
  if (lines.length === 0) throw refusal(`That review has no line ${link}.`, 'List it to see its lines.');
  const [{ reviewer, action, about }] = lines;
  const what = [action, lines.length > 1 ? `${lines.length} subjects` : about].filter(Boolean).join(': ');
  review.state(
    { type: 'review-note', on: other.digests[link - 1], about: `${what} (${reviewer}, line ${link})` },
    remarks,
  );
}

export function replyToNote(review: Review, { notes }: ReviewSettlement, number: number, remarks: Remarks): void {
  requireNote(remarks, 'A reply');
  review.state({ type: 'note-reply', on: numbered(notes, number, 'review note').digest }, remarks);
}

export function clearNote(review: Review, { notes }: ReviewSettlement, number: number, remarks: Remarks = {}): void {
  const { digest, reviewer, cleared } = numbered(notes, number, 'review note');
  if (!review.checked?.digests.includes(digest))
    throw refusal(`Only ${quoted(reviewer)}, who raised it, can clear review note ${number}.`);
  if (cleared) throw refusal(`Review note ${number} is already cleared.`);
  review.state({ type: 'note-cleared', on: digest }, remarks);
}

/** Says whose engagement it is and what the reviewer concludes. What is not given stays as this review last had it. */
export function describeEngagement(review: Review, given: Partial<EngagementDetails>, remarks: Remarks = {}): void {
  const last = review.checked && statementsOf(review.checked, 'engagement').at(-1);
  const part = (name: keyof EngagementDetails): string => (given[name] ?? last?.[name] ?? '').trim();
  const details = {
    client: part('client'),
    period: part('period'),
    objective: part('objective'),
    conclusion: part('conclusion'),
  };
  review.state({ type: 'engagement', ...details }, remarks);
}
