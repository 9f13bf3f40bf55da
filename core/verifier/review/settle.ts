// What a set of reviews, taken together, contributes to a verdict.
import type { TrustList } from '../../format/signing/trust-list.js';
import type { SeqRanges } from '../../platform/portable/ranges.js';
import type { Examination } from '../examination.js';
import { firstIndex } from '../kinds/grouped-items.js';
import { settlingVerdict } from '../portable/conclusions.js';
import type { Settlement } from '../report-types.js';
import { appraise } from './appraise.js';
import { checkReview, type CheckedConclusion, type CheckedReview } from './check.js';
import { subjectKey } from './subjects.js';
import type { Conclusion, ReviewDetail, ReviewState, Subject } from './views.js';

export interface ReviewSettlement extends Settlement {
  /** One for each review, in the order given. */
  readonly details: readonly ReviewDetail[];
  stateOf(seq: number): ReviewState;
  /** What stands on a token or other group itself, whatever stands on its members. */
  stateOfGroup(kind: string, key: string): ReviewState;
  /** Whether the item was signed off as an entry, and not only through a group. */
  isSignedOffItself(seq: number): boolean;
  /** From every intact review, oldest first. For an entry, those on groups that cover it are included. */
  conclusionsOn(subject: Subject): Conclusion[];
}

const MARKS = { withdraw: 0, 'sign-off': 1, accept: 2, exception: 4 } as const;
const ON_ITSELF = 8;

function stateFrom(marks = 0): ReviewState {
  if (marks & MARKS.exception) return 'exception';
  if (marks & MARKS['sign-off']) return 'signed-off';
  return marks & MARKS.accept ? 'accepted' : 'unreviewed';
}

function covers(ranges: SeqRanges, seq: number): boolean {
  const at = firstIndex(ranges.length, (index) => ranges[index][1] >= seq);
  return at < ranges.length && ranges[at][0] <= seq;
}

/** Settles reviews that are already checked. It verifies no signature again, so it is cheap to repeat. */
export function settleChecked(
  examination: Examination,
  reviews: readonly CheckedReview[],
  signers?: TrustList,
): ReviewSettlement {
  const appraisals = reviews.map((review) => appraise(examination, review, reviews, signers));
  const { log, type } = examination.evidence;
  const marks = new Uint8Array(reviews.length > 0 ? log.size : 0);
  const groupMarks = new Map<string, number>();
  const bySubject = new Map<string, Conclusion[]>();
  const onGroups: CheckedConclusion[] = [];
  let exceptions = 0;

  for (const { conclusions, settles } of appraisals) {
    for (const { view, entries, objection } of conclusions) {
      const { verdict, subject, standing } = view;
      const key = subjectKey(subject);
      if (!bySubject.get(key)?.push(view)) bySubject.set(key, [view]);
      if (subject.type === 'group') onGroups.push({ view, entries, objection });
      // An exception is heeded whoever raised it; anything that settles must be trusted and supported.
      if (!standing || (verdict !== 'exception' && (!settles || objection))) continue;
      if (verdict === 'exception') exceptions++;
      if (subject.type === 'group') groupMarks.set(key, (groupMarks.get(key) ?? 0) | MARKS[verdict]);
      const mark = MARKS[verdict] | (subject.type === 'entry' && verdict === 'sign-off' ? ON_ITSELF : 0);
      for (const [first, last] of entries) {
        for (let seq = first; seq <= last && seq < marks.length; seq++) marks[seq] |= mark;
      }
    }
  }

  /** A proof cannot confirm a group's members, so there each item's own status is looked at. */
  const marksAt = (seq: number): number => {
    if (type !== 'proof') return marks[seq];
    const status = examination.statusOf(seq);
    const allowed = status && settlingVerdict(status);
    return marks[seq] & (MARKS.exception | ON_ITSELF | (allowed ? MARKS[allowed] : 0));
  };
  const stateOf = (seq: number): ReviewState => stateFrom(marksAt(seq));

  return {
    reviews: appraisals.map(({ detail }) => detail.summary),
    details: appraisals.map(({ detail }) => detail),
    findings: appraisals.flatMap(({ findings }) => findings),
    exceptions,
    stateOf,
    isAccepted: (seq) => stateOf(seq) === 'signed-off' || stateOf(seq) === 'accepted',
    hasException: (seq) => stateOf(seq) === 'exception',
    isSignedOffItself: (seq) => stateOf(seq) === 'signed-off' && !!(marks[seq] & ON_ITSELF),
    stateOfGroup: (kind, key) => stateFrom(groupMarks.get(subjectKey({ type: 'group', kind, key }))),
    conclusionsOn: (subject) => {
      const covering = subject.type === 'entry' ? onGroups.filter(({ entries }) => covers(entries, subject.seq)) : [];
      const all = [...(bySubject.get(subjectKey(subject)) ?? []), ...covering.map(({ view }) => view)];
      return all.sort((a, b) => Date.parse(a.at) - Date.parse(b.at) || a.link - b.link);
    },
  };
}

/** Checks review files, and lets trusted conclusions settle what needs review and declared gaps, never failures. */
export function settleReviews(
  examination: Examination,
  files: readonly string[],
  signers?: TrustList,
): ReviewSettlement {
  const reviews = files.map((file) => checkReview(examination, file));
  return settleChecked(examination, reviews, signers);
}
