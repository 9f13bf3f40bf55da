import { STATUSES, type Status } from '../../../core/format/portable/status.js';
import { TieoutError } from '../../../core/platform/errors.js';
import type { Examination } from '../../../core/verifier/examination.js';
import { settlingVerdict } from '../../../core/verifier/portable/conclusions.js';
import { recordsKind } from '../../../core/verifier/records/kind.js';
import { groupsOf, type SubjectGroup } from '../../../core/verifier/review/groups.js';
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

/** The statuses that occur in a subject; undefined if it is not something that can be concluded on. */
function statusesIn(examination: Examination, subject: Subject): Status[] | undefined {
  if (subject.type === 'entry') {
    const status = examination.statusOf(subject.seq);
    return status && [status];
  }
  const counts = groupsIn(examination).get(subjectKey(subject))?.group.counts;
  return counts && STATUSES.filter((status) => counts[status] > 0);
}

/** What to offer for each subject. Core applies the same rules again when a conclusion is written. */
function offering(engagement: Engagement): (subject: Subject) => ConclusionVerdict[] {
  const { examination } = engagement;
  const mine = ownReview(engagement)?.conclusions.filter(({ standing }) => standing) ?? [];
  const standing = new Set(mine.map(({ subject }) => subjectKey(subject)));
  return (subject) => {
    const statuses = examination.finished ? statusesIn(examination, subject) : undefined;
    if (!statuses || examination.evidence.type !== 'bundle') return [];
    const canSettle = examination.isSound && !statuses.includes('failed');
    const settling = statuses.length > 0 ? statuses.map((status) => settlingVerdict(status)!) : (['sign-off'] as const);
    return [
      ...new Set(canSettle ? settling : []),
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
    const keys = groups.filter((each) => each.kind === kind).map(({ group }) => group.key);
    return new Map<string, ReviewState>(keys.map((key) => [key, settlement!.stateOfGroup(kind, key)]));
  },
  'conclusions.add': ({ engagement, subject, ...rest }, context) =>
    signInto(engagement, context, (review) => review.conclude({ ...rest, subjects: [subject] })),

  'conclusions.onMany'({ many }, { engagement }) {
    const { subjects, itemsEach } = subjectsOf(engagement(), many);
    const eligible = { 'sign-off': 0, accept: 0, exception: 0, withdraw: 0 };
    for (const verdict of subjects.flatMap(offering(engagement()))) eligible[verdict] += itemsEach;
    return { total: subjects.length * itemsEach, eligible, isCompleted: Boolean(ownReview(engagement())?.completion) };
  },
  'conclusions.addMany': ({ engagement, many, ...rest }, context) =>
    signInto(engagement, context, (review) => {
      const offered = offering(context.engagement());
      const subjects = subjectsOf(context.engagement(), many).subjects.filter((subject) =>
        offered(subject).includes(rest.verdict),
      );
      review.conclude({ ...rest, subjects });
    }),
} satisfies Handlers<typeof conclusionsRequests>;
