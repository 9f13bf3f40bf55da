import { plural } from '../../core/platform/portable/text.js';
import { formatInstant } from '../../core/platform/portable/time.js';
import { reviewLines } from '../../core/verifier/portable/review-lines.js';
import type { ReviewDetail, ReviewNote } from '../../core/verifier/review/views.js';
import { say } from './terminal.js';

export function printReview(detail: ReviewDetail): void {
  const { summary, trustedAs } = detail;
  if (summary.status === 'invalid') return say(`${summary.path}: invalid`, '');
  say(
    `${summary.path}: ${summary.completed ? 'completed' : 'open'} review by ${summary.reviewer}`,
    `  Key   ${summary.fingerprint} (${trustedAs === null ? summary.status : `trusted as ${trustedAs}`})`,
    `  Head  ${summary.head} (${plural(detail.links, 'line')})`,
  );
  for (const { link, at, note, lateReason, action, about } of reviewLines(detail)) {
    const remarks = `${note && ` Note: ${note}`}${lateReason === null ? '' : ` Added after completion: ${lateReason}`}`;
    say(`  ${String(link).padStart(4)}  ${formatInstant(at)}  ${action}${about && `: ${about}`}.${remarks}`);
  }
  for (const { reviewer, at, current } of detail.countersignedBy) {
    say(
      `  Countersigned by ${reviewer} on ${formatInstant(at)}${current ? '' : ', before its last lines were added'}.`,
    );
  }
  say('');
}

export function printNotes(notes: readonly ReviewNote[]): void {
  for (const { number, reviewer, about, note, replies, cleared } of notes) {
    say(
      `Review note ${number} by ${reviewer} (${cleared ? 'cleared' : 'open'}), on ${about}: ${note}`,
      ...replies.map((reply) => `  Reply by ${reply.reviewer}: ${reply.note}`),
    );
  }
}
