// What the auditor began, and whether it is done.
import { formatCount, plural, quoted } from '../../platform/portable/text.js';
import type { Examination } from '../examination.js';
import type { Contribution, TodoItem } from '../report-types.js';
import type { Appraisal } from './appraise.js';
import type { CheckedConclusion } from './check.js';
import { omissionsAt } from './matters.js';
import { byTime } from './statements.js';
import type { LoggedDraw, ReviewDetail, ReviewNote, ReviewState } from './views.js';

export interface NumberedSample {
  readonly number: number;
  readonly review: ReviewDetail;
  readonly draw: LoggedDraw;
  /** With the key items. */
  readonly size: number;
  readonly untested: number;
}

interface ReviewStates {
  stateOf(seq: number): ReviewState;
  isSignedOffItself(seq: number): boolean;
}

export function samplesOf(
  examination: Examination,
  reviews: readonly Appraisal[],
  states: ReviewStates,
): NumberedSample[] {
  // A failure or a gap is a deviation whatever the reviewer says, so there is nothing left to test in it.
  const isUntested = (seq: number): boolean =>
    ['verified', 'needs-review'].includes(examination.statusOf(seq)!) &&
    states.stateOf(seq) !== 'exception' &&
    !states.isSignedOffItself(seq);
  return reviews
    .flatMap(({ detail }) => detail.draws.map((draw) => ({ review: detail, draw })))
    .sort((a, b) => byTime(a.draw, b.draw))
    .map(({ review, draw }, at) => {
      const entries = [...(draw.design?.keyEntries ?? []), ...draw.entries];
      return { number: at + 1, review, draw, size: entries.length, untested: entries.filter(isUntested).length };
    });
}

export function unfinishedWork(samples: readonly NumberedSample[], notes: readonly ReviewNote[]): Contribution {
  const todo = samples
    .filter(({ draw, untested }) => untested > 0 && !draw.abandoned && !draw.closed)
    .map(({ number, size, untested }): TodoItem => ({
      code: 'sample-unfinished',
      text: `Test the ${formatCount(untested)} of ${plural(size, 'record')} left in sample ${number}, or abandon it with a reason.`,
      facts: { size, untested },
      target: { type: 'sample', number },
    }));
  const count = notes.filter(({ cleared }) => !cleared).length;
  if (count > 0) {
    const text = `Answer and clear ${plural(count, 'review note')}.`;
    todo.push({ code: 'review-notes', text, facts: { count }, target: { type: 'review-notes' } });
  }
  const abandoned = samples.filter(({ draw, untested }) => draw.abandoned || (draw.closed && untested > 0));
  const text = `${plural(abandoned.length, 'sample')} abandoned`;
  return {
    todo,
    basis: abandoned.length > 0 ? [{ code: 'samples-abandoned', count: abandoned.length, text }] : [],
    findings: abandoned.map(({ number, review, draw, size, untested }) => ({
      code: 'sample-abandoned',
      severity: 'warning',
      message: `${quoted(draw.reviewer)} abandoned sample ${number} with ${formatCount(untested)} of ${plural(size, 'record')} untested: ${draw.abandoned ? quoted(draw.abandoned.note) : 'the review was completed without it.'}`,
      path: review.summary.path,
    })),
  };
}

/** Counted as the summary counts omitted ids: once for each source that lists one. */
export function acceptedOmissions(
  examination: Examination,
  onGroups: readonly CheckedConclusion[],
  stateOfGroup: (kind: string, key: string) => ReviewState,
): number {
  const keys = onGroups.flatMap(({ view: { subject } }) =>
    subject.type === 'group' && subject.kind === 'omitted' ? subject.key : [],
  );
  return [...new Set(keys)]
    .filter((key) => stateOfGroup('omitted', key) === 'accepted')
    .flatMap((key) => omissionsAt(examination, key))
    .filter(({ declared }) => !declared).length;
}
