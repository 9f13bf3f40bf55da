import { STATUSES, type Status, type StatusCounts } from '../../../core/format/portable/status.js';
import { TieoutError } from '../../../core/platform/errors.js';
import type { Examination } from '../../../core/verifier/examination.js';
import { settlingVerdict } from '../../../core/verifier/portable/conclusions.js';
import { recordsKind } from '../../../core/verifier/records/kind.js';
import { groupsOf, type SubjectGroup } from '../../../core/verifier/review/groups.js';
import { findMatter, openMatters } from '../../../core/verifier/review/matters.js';
import { subjectKey } from '../../../core/verifier/review/subjects.js';
import type {
  Conclusion,
  ConclusionVerdict,
  ReviewDetail,
  ReviewState,
  Subject,
} from '../../../core/verifier/review/views.js';
import type { Input } from '../../ipc/contract.js';
import type { conclusionsRequests } from '../../ipc/contracts/conclusions.js';
import type { Handlers } from '../context.js';
import type { Engagement } from '../engagement.js';
import { ownReview, signInto } from '../own-review.js';
import { selectionOf } from '../selections.js';

const MOST_RECORDS_AT_ONCE = 20_000;

type Many = Input<'conclusions.onMany'>['many'];

const knownGroups = new WeakMap<Examination, Map<string, SubjectGroup>>();

/** By `subjectKey`. Only after verification has finished. */
function groupsIn(examination: Examination): Map<string, SubjectGroup> {
  if (!knownGroups.has(examination)) {
    const keyOf = ({ kind, group }: SubjectGroup): string => subjectKey({ type: 'group', kind, key: group.key });
    knownGroups.set(examination, new Map(groupsOf(examination).map((each) => [keyOf(each), each])));
  }
  return knownGroups.get(examination)!;
}

function countsIn(examination: Examination, subject: Subject): StatusCounts | undefined {
  if (subject.type === 'entry' || !examination.finished) return undefined;
  return groupsIn(examination).get(subjectKey(subject))?.group.counts;
}

/** The members that a group's sign-off leaves out, unless the reviewer chooses more. */
function unverifiedIn(examination: Examination, subject: Subject): number {
  const counts = countsIn(examination, subject);
  return counts?.failed === 0 && examination.isSound ? counts['needs-review'] : 0;
}

function signedAs(subject: Subject, withUnverified: boolean | undefined, note: string): Subject {
  if (subject.type === 'entry') return subject;
  if (!withUnverified) return { ...subject, only: 'verified' };
  if (note.trim()) return subject;
  throw new TieoutError('conclusion-refused', 'Signing off in bulk what the machine did not verify needs a reason.');
}

/** The statuses that occur in a subject; undefined if it is not something that can be concluded on. */
function statusesIn(examination: Examination, subject: Subject): Status[] | undefined {
  if (subject.type === 'entry') {
    const status = examination.statusOf(subject.seq);
    return status && [status];
  }
  const counts = countsIn(examination, subject);
  return counts && STATUSES.filter((status) => counts[status] > 0);
}

/** Undefined if it is not something that can be concluded on. */
function settlingVerdicts(
  examination: Examination,
  subject: Subject,
  withUnverified: boolean,
): ConclusionVerdict[] | undefined {
  const statuses = statusesIn(examination, subject);
  if (!statuses) {
    const matter = subject.type === 'group' ? findMatter(examination, subject) : undefined;
    return matter && [matter.takes];
  }
  if (statuses.includes('failed')) return [];
  if (statuses.length === 0) return ['sign-off'];
  const isCovered = (status: Status): boolean =>
    status !== 'needs-review' || subject.type === 'entry' || withUnverified;
  return statuses.filter(isCovered).map((status) => settlingVerdict(status)!);
}

/** What to offer for each subject. Core applies the same rules again when a conclusion is written. */
function offering(engagement: Engagement, withUnverified = false): (subject: Subject) => ConclusionVerdict[] {
  const { examination } = engagement;
  const mine = ownReview(engagement)?.conclusions.filter(({ standing }) => standing) ?? [];
  const standing = new Set(mine.map(({ subject }) => subjectKey(subject)));
  return (subject) => {
    if (!examination.finished || examination.evidence.type !== 'bundle') return [];
    const settling = settlingVerdicts(examination, subject, withUnverified);
    if (!settling) return [];
    return [
      ...new Set(examination.isSound ? settling : []),
      'exception',
      ...(standing.has(subjectKey(subject)) ? (['withdraw'] as const) : []),
    ];
  };
}

export interface CreditedConclusion extends Conclusion {
  /** The name that this user's own list gives the reviewer's key. */
  readonly trustedAs: string | null;
  /** False if its review settles nothing. An exception is heeded whoever raised it. */
  readonly counts: boolean;
}

function credited(conclusion: Conclusion, reviews: readonly ReviewDetail[]): CreditedConclusion {
  const { trustedAs, problem } = reviews.find(({ conclusions }) => conclusions.includes(conclusion))!;
  return { ...conclusion, trustedAs, counts: problem === null || conclusion.verdict === 'exception' };
}

/** `itemsEach` is how many of the listed items each subject stands for. */
function subjectsOf(engagement: Engagement, many: Many): { subjects: Subject[]; itemsEach: number } {
  if ('tokens' in many) {
    return { subjects: many.tokens.map((key) => ({ type: 'group', kind: recordsKind.name, key })), itemsEach: 1 };
  }
  const { records } = engagement.examination;
  const { indexes } = selectionOf(engagement, many.selection);
  if (indexes.length <= MOST_RECORDS_AT_ONCE) {
    return { subjects: Array.from(indexes, (index) => ({ type: 'entry', seq: records.row(index).seq })), itemsEach: 1 };
  }
  const { status } = records.row(indexes[0]);
  const gaps: Subject = { type: 'group', kind: 'gaps', key: status };
  const total = groupsIn(engagement.examination).get(subjectKey(gaps))?.group.counts.total;
  const all = total === indexes.length ? records.select({ statuses: [status] }) : undefined;
  if (all?.every((index, at) => index === indexes[at])) {
    return { subjects: [gaps], itemsEach: all.length };
  }
  throw new TieoutError('too-many', 'This list is too long to conclude on at once.', {
    remedy: 'Narrow it, filter it to all the gaps of one status, or conclude on its tokens.',
  });
}

export const handlers = {
  'conclusions.on'({ subject }, { engagement }) {
    const { examination } = engagement();
    const { settlement } = engagement().view();
    const own = ownReview(engagement());
    const conclusions = settlement?.conclusionsOn(subject) ?? [];
    return {
      subject,
      offered: offering(engagement())(subject),
      hasFailed: examination.finished && (statusesIn(examination, subject)?.includes('failed') ?? false),
      isSound: examination.isSound,
      unverified: unverifiedIn(examination, subject),
      /** It has no members, as an omitted id, a source or a voided run has none. */
      isMatter: subject.type === 'group' && !countsIn(examination, subject),
      conclusions: conclusions.map((conclusion) => credited(conclusion, settlement!.details)),
      mine: conclusions.find(
        (each) => each.standing && each.subject.type === subject.type && own?.conclusions.includes(each),
      )?.verdict,
      isCompleted: Boolean(own?.completion),
      problem: own?.problem ?? null,
    };
  },
  'conclusions.groups'({ kind }, { engagement }) {
    const { settlement } = engagement().view();
    const groups = settlement ? [...groupsIn(engagement().examination).values()] : [];
    const concluded =
      kind === 'mapping-line' ? (settlement?.details.flatMap(({ conclusions }) => conclusions) ?? []) : [];
    const keys = [
      ...groups.filter((each) => each.kind === kind).map(({ group }) => group.key),
      ...concluded.flatMap(({ subject }) => (subject.type === 'group' && subject.kind === kind ? subject.key : [])),
    ];
    return new Map<string, ReviewState>(keys.map((key) => [key, settlement!.stateOfGroup(kind, key)]));
  },
  'conclusions.states'({ subjects }, { engagement }) {
    const { settlement } = engagement().view();
    return subjects.map((each) =>
      each.type === 'entry' ? settlement?.stateOf(each.seq) : settlement?.stateOfGroup(each.kind, each.key),
    );
  },
  'conclusions.matters'(_, { engagement }) {
    const { settlement } = engagement().view();
    const matters = settlement ? openMatters(engagement().examination) : [];
    return matters.map((each) => ({ ...each, state: settlement!.stateOfGroup(each.kind, each.key) }));
  },
  'conclusions.add': ({ engagement, subject, withUnverified, ...rest }, context) =>
    signInto(engagement, context, (review) =>
      review.conclude({ ...rest, subjects: [signedAs(subject, withUnverified, rest.note)] }),
    ),

  'conclusions.onMany'({ many }, { engagement }) {
    const { subjects, itemsEach } = subjectsOf(engagement(), many);
    const eligible = { 'sign-off': 0, accept: 0, exception: 0, withdraw: 0 };
    for (const verdict of subjects.flatMap(offering(engagement()))) eligible[verdict] += itemsEach;
    const { examination } = engagement();
    return {
      total: subjects.length * itemsEach,
      eligible,
      unverified: subjects.reduce((sum, subject) => sum + unverifiedIn(examination, subject), 0),
      eligibleWithUnverified: subjects.flatMap(offering(engagement(), true)).filter((each) => each === 'sign-off')
        .length,
      isCompleted: Boolean(ownReview(engagement())?.completion),
    };
  },
  'conclusions.addMany': ({ engagement, many, withUnverified, ...rest }, context) =>
    signInto(engagement, context, (review) => {
      const offered = offering(context.engagement(), withUnverified);
      const subjects = subjectsOf(context.engagement(), many).subjects.filter((subject) =>
        offered(subject).includes(rest.verdict),
      );
      review.conclude({ ...rest, subjects: subjects.map((each) => signedAs(each, withUnverified, rest.note)) });
    }),
} satisfies Handlers<typeof conclusionsRequests>;
