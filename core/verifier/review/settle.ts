// What a set of reviews, taken together, contributes to a verdict.
import type { TrustList } from '../../format/signing/trust-list.js';
import type { Examination } from '../examination.js';
import { EARLIER_REVIEW, isTestedSingly, settlingVerdict } from '../portable/conclusions.js';
import type { Settlement } from '../report-types.js';
import { appraise } from './appraise.js';
import { checkReview, type CheckedConclusion, type CheckedReview } from './check.js';
import { CONTRIBUTORS } from './contributors.js';
import { carriedFindings, registerOf, stands } from './exceptions.js';
import { notesOf } from './notes.js';
import { inRanges } from './ranges.js';
import { subjectKey } from './subjects.js';
import { acceptedOmissions, samplesOf, unfinishedWork, type NumberedSample } from './unfinished.js';
import type * as View from './views.js';
import type { Conclusion, ReviewState, Subject } from './views.js';

export interface ReviewSettlement extends Settlement {
  /** One for each review, in the order given. */
  readonly details: readonly View.ReviewDetail[];
  /** Every exception that was ever raised, by number. */
  readonly register: readonly View.RegisteredException[];
  readonly notes: readonly View.ReviewNote[];
  /** Every logged draw, in the order drawn. */
  readonly samples: readonly NumberedSample[];
  stateOf(seq: number): ReviewState;
  mannerOf(seq: number): View.Manner;
  /** What stands on a token or other group itself, whatever stands on its members. */
  stateOfGroup(kind: string, key: string): ReviewState;
  /** Whether the item was signed off as an entry, and not only through a group. */
  isSignedOffItself(seq: number): boolean;
  /** From every intact review, oldest first. For an entry, those on groups that cover it are included. */
  conclusionsOn(subject: Subject): Conclusion[];
  /** The same reviews, with the exceptions of an earlier bundle beside them. */
  carrying(exceptions: readonly View.CarriedException[]): ReviewSettlement;
}

const MARKS = { withdraw: 0, 'sign-off': 1, accept: 2, exception: 4 } as const;
const [ON_ITSELF, SINGLY, FIRST_HAND] = [8, 16, 32];

function stateFrom(marks = 0): ReviewState {
  if (marks & MARKS.exception) return 'exception';
  if (marks & MARKS['sign-off']) return 'signed-off';
  return marks & MARKS.accept ? 'accepted' : 'unreviewed';
}

function mannerFrom(marks = 0): View.Manner {
  if (marks & MARKS.exception) return marks & SINGLY ? 'tested-exception' : 'exception';
  if (marks & MARKS['sign-off']) return marks & SINGLY ? 'tested' : marks & FIRST_HAND ? 'bulk' : 'relied';
  return marks & MARKS.accept ? 'gap-accepted' : 'none';
}

function markOf(conclusion: Conclusion, settles: boolean): number {
  const { verdict, subject } = conclusion;
  return (
    MARKS[verdict] |
    (subject.type === 'entry' && verdict === 'sign-off' ? ON_ITSELF : 0) |
    (settles && isTestedSingly(conclusion) ? SINGLY : 0) |
    (subject.type === 'group' && subject.kind === EARLIER_REVIEW ? 0 : FIRST_HAND)
  );
}

/** Settles reviews that are already checked. It verifies no signature again, so it is cheap to repeat. */
export function settleChecked(
  examination: Examination,
  reviews: readonly CheckedReview[],
  signers?: TrustList,
  carried: readonly View.CarriedException[] = [],
): ReviewSettlement {
  const appraisals = reviews.map((review) => appraise(examination, review, reviews, signers));
  const heeded = appraisals.filter(({ isHeeded }) => isHeeded);
  const { log, type } = examination.evidence;
  const marks = new Uint8Array(reviews.length + carried.length > 0 ? log.size : 0);
  const groupMarks = new Map<string, number>();
  const bySubject = new Map<string, Conclusion[]>();
  const onGroups: CheckedConclusion[] = [];
  const mark = (entries: CheckedConclusion['entries'], bits: number): void => {
    for (const [first, last] of entries) {
      for (let seq = first; seq <= last && seq < marks.length; seq++) marks[seq] |= bits;
    }
  };
  const markGroup = (key: string, bits: number): unknown => groupMarks.set(key, (groupMarks.get(key) ?? 0) | bits);

  for (const { conclusions, settles } of heeded) {
    for (const { view, entries, objection } of conclusions) {
      const { verdict, subject, standing } = view;
      const key = subjectKey(subject);
      if (!bySubject.get(key)?.push(view)) bySubject.set(key, [view]);
      if (subject.type === 'group') onGroups.push({ view, entries, objection });
      // An exception is heeded whoever raised it; anything that settles must be trusted and supported.
      if (!standing || (verdict !== 'exception' && (!settles || objection))) continue;
      if (subject.type === 'group') markGroup(key, MARKS[verdict]);
      mark(entries, markOf(view, settles));
    }
  }
  const register = registerOf(examination, heeded, carried);
  for (const { entries, group } of register.filter((each) => each.carried && stands(each))) {
    mark(entries, MARKS.exception);
    if (group) markGroup(subjectKey({ type: 'group', ...group }), MARKS.exception);
  }

  /** A proof cannot confirm a group's members, so there each item's own status is looked at. */
  const marksAt = (seq: number): number => {
    if (type !== 'proof') return marks[seq];
    const status = examination.statusOf(seq);
    const allowed = status && settlingVerdict(status);
    return marks[seq] & (~(MARKS['sign-off'] | MARKS.accept) | (allowed ? MARKS[allowed] : 0));
  };
  const stateOf = (seq: number): ReviewState => stateFrom(marksAt(seq));
  const isSignedOffItself = (seq: number): boolean => stateOf(seq) === 'signed-off' && (marks[seq] & ON_ITSELF) !== 0;
  const stateOfGroup = (kind: string, key: string): ReviewState =>
    stateFrom(groupMarks.get(subjectKey({ type: 'group', kind, key })));
  const [notes, samples] = [notesOf(heeded), samplesOf(examination, heeded, { stateOf, isSignedOffItself })];
  const contributions = [
    unfinishedWork(samples, notes),
    ...CONTRIBUTORS.map((contribute) => contribute(examination, heeded)),
  ];

  return {
    reviews: appraisals.map(({ detail }) => detail.summary),
    details: appraisals.map(({ detail }) => detail),
    findings: [...appraisals.flatMap(({ findings }) => findings), ...carriedFindings(register)],
    exceptions: register.filter(stands).length,
    omittedAccepted: acceptedOmissions(examination, onGroups, stateOfGroup),
    register,
    notes,
    samples,
    contributions,
    stateOf,
    mannerOf: (seq) => mannerFrom(marksAt(seq)),
    isAccepted: (seq) => stateOf(seq) === 'signed-off' || stateOf(seq) === 'accepted',
    hasException: (seq) => stateOf(seq) === 'exception',
    isSignedOffItself,
    stateOfGroup,
    conclusionsOn(subject) {
      const covering = subject.type === 'entry' ? onGroups.filter(({ entries }) => inRanges(entries, subject.seq)) : [];
      const all = [...(bySubject.get(subjectKey(subject)) ?? []), ...covering.map(({ view }) => view)];
      return all.sort((a, b) => Date.parse(a.at) - Date.parse(b.at) || a.link - b.link);
    },
    carrying: (exceptions) => settleChecked(examination, reviews, signers, exceptions),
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
