import type { Status } from '../../format/portable/status.js';
import { formatCount } from '../../platform/portable/text.js';
import type {
  Conclusion,
  ConclusionVerdict,
  Manner,
  RegisteredException,
  ReviewState,
  Subject,
} from '../review/views.js';

export const VERDICT_LABELS: Readonly<Record<ConclusionVerdict, string>> = {
  'sign-off': 'Signed off',
  accept: 'Gap accepted',
  exception: 'Exception',
  withdraw: 'Withdrawn',
};

export const REVIEW_STATE_LABELS: Readonly<Record<ReviewState, string>> = {
  unreviewed: 'Not reviewed',
  'signed-off': VERDICT_LABELS['sign-off'],
  accepted: VERDICT_LABELS.accept,
  exception: VERDICT_LABELS.exception,
};

/** The verdict that settles an item of this status. A failed item has none: it can only take an exception. */
export function settlingVerdict(status: Status): 'sign-off' | 'accept' | undefined {
  if (status === 'failed') return undefined;
  return status === 'verified' || status === 'needs-review' ? 'sign-off' : 'accept';
}

export function needsNote(verdict: ConclusionVerdict): boolean {
  return verdict === 'accept' || verdict === 'exception';
}

export const MANNER_LABELS: Readonly<Record<Manner, string>> = {
  tested: 'Tested and signed off',
  'tested-exception': 'Tested, with an exception',
  bulk: 'Signed off in bulk',
  relied: 'Earlier review relied on',
  'gap-accepted': 'Gap accepted',
  exception: 'Under an exception, not tested singly',
  none: 'Not reviewed',
};

export const EXCEPTION_STATE_LABELS: Readonly<Record<RegisteredException['state'], string>> = {
  open: 'Open',
  answered: 'Answered, still open',
  corrected: 'Corrected',
  cleared: 'Cleared',
};

/** The kind of the group that rolling forward concludes on. Its key is the earlier seal's digest. */
export const EARLIER_REVIEW = 'earlier-review';

export const isTestedSingly = ({ subject, bulk }: Pick<Conclusion, 'subject' | 'bulk'>): boolean =>
  subject.type === 'entry' && !bulk;

/** A conclusion's verdict with how it was reached, so that no bulk conclusion reads as a test. */
export function verdictText(conclusion: Pick<Conclusion, 'verdict' | 'subject' | 'bulk' | 'items'>): string {
  const { verdict, subject, bulk, items } = conclusion;
  const label = VERDICT_LABELS[verdict];
  if (verdict === 'withdraw') return label;
  if (subject.type === 'group' && subject.kind === EARLIER_REVIEW) return `${label} in reliance`;
  if (subject.type === 'group' && items === 0 && verdict === 'accept') return bulk ? 'Accepted in bulk' : 'Accepted';
  return bulk || (subject.type === 'group' && items > 0) ? `${label} in bulk` : label;
}

type Group = Extract<Subject, { type: 'group' }>;

export function omittedSubject({ dataset, field, id }: { dataset: string; field: string; id: string }): Group {
  return { type: 'group', kind: 'omitted', key: JSON.stringify([dataset, field, id]) };
}

/** `table` counts the tables of a chained mapping, from 1. */
export function mappingLineSubject(version: string, line: number, table = 1): Group {
  return { type: 'group', kind: 'mapping-line', key: `${version}:${table > 1 ? `${table}.` : ''}${line}` };
}

export const sourceSubject = (address: string): Group => ({ type: 'group', kind: 'source', key: address });

/** "3 raised: 1 standing, 1 corrected, 1 cleared". */
export function registerText(register: readonly Pick<RegisteredException, 'state'>[]): string {
  const count = (...states: RegisteredException['state'][]): string =>
    formatCount(register.filter(({ state }) => states.includes(state)).length);
  if (register.length === 0) return 'None raised';
  return `${formatCount(register.length)} raised: ${count('open', 'answered')} standing, ${count('corrected')} corrected, ${count('cleared')} cleared`;
}
