// What a verdict may be given on. Writing a conclusion and checking one both come here, so they cannot disagree.
import { digestToHex, entryDigest } from '../../format/hashing/merkle.js';
import { STATUS_LABELS, type Status } from '../../format/portable/status.js';
import type { SignedSubject } from '../../format/review/link.js';
import { TieoutError } from '../../platform/errors.js';
import { toRanges, type SeqRanges } from '../../platform/portable/ranges.js';
import { plural, quoted } from '../../platform/portable/text.js';
import type { Examination } from '../examination.js';
import type { EvidenceGroup } from '../kinds/kind.js';
import { EARLIER_REVIEW, settlingVerdict } from '../portable/conclusions.js';
import { recordsKind } from '../records/kind.js';
import { groupsOf } from './groups.js';
import { findMatter } from './matters.js';
import type { ConclusionVerdict, EvidenceBox, Subject } from './views.js';

const groupsByExamination = new WeakMap<Examination, Map<string, EvidenceGroup>>();

export function subjectKey(subject: Subject): string {
  return subject.type === 'entry' ? String(subject.seq) : `${subject.kind}\0${subject.key}`;
}

export function findGroup(examination: Examination, subject: Subject): EvidenceGroup | undefined {
  let groups = groupsByExamination.get(examination);
  if (!groups) {
    groupsByExamination.set(examination, (groups = new Map()));
    for (const { kind, group } of groupsOf(examination)) {
      groups.set(subjectKey({ type: 'group', kind, key: group.key }), group);
    }
  }
  return groups.get(subjectKey(subject));
}

export function labelOf(examination: Examination, subject: Subject): string {
  if (subject.type === 'group') {
    if (subject.kind === EARLIER_REVIEW) return 'what is unchanged since the earlier review';
    const label = (findGroup(examination, subject) ?? findMatter(examination, subject))?.label;
    // A token's own label is its source's name, which several tokens may share.
    return label && subject.kind === recordsKind.name
      ? `token ${subject.key.slice(0, 12)}… of ${label}`
      : (label ?? subject.key);
  }
  for (const { result } of examination.results) {
    const label = result.labelOf(subject.seq);
    if (label !== undefined) return label;
  }
  return `entry ${subject.seq}`;
}

export function entriesCovered(subject: SignedSubject): SeqRanges {
  return subject.type === 'entry' ? [[subject.seq, subject.seq]] : subject.entries;
}

export function refusal(problem: string, remedy?: string): TieoutError {
  return new TieoutError('conclusion-refused', problem, { remedy });
}

const ONLY_AN_EXCEPTION = 'What has failed can only take an exception.';
const OTHER_VERDICT = { 'sign-off': 'Accept a gap with a note instead.', accept: 'Sign it off instead.' };

function* membersFor(
  examination: Examination,
  group: EvidenceGroup,
  verdict: ConclusionVerdict,
  only?: Status,
): Iterable<number> {
  for (const [first, last] of group.entries()) {
    for (let seq = first; seq <= last; seq++) {
      const status = examination.statusOf(seq);
      if (only && status !== only) continue;
      if (status && (verdict === 'exception' || settlingVerdict(status) === verdict)) yield seq;
    }
  }
}

/** The subject as it is signed, tied to the very entries that it covers. Throws if it cannot take this verdict. */
export function bindSubject(examination: Examination, subject: Subject, verdict: ConclusionVerdict): SignedSubject {
  const name = (): string => quoted(labelOf(examination, subject));
  const settles = verdict === 'sign-off' || verdict === 'accept';
  if (subject.type === 'entry') {
    const { seq } = subject;
    const [status, entry] = [examination.statusOf(seq), examination.evidence.log.entry(seq)];
    if (!entry || (!status && verdict !== 'withdraw')) {
      throw refusal(`Entry ${seq} is not a current item of this bundle.`);
    }
    if (settles && status === 'failed') throw refusal(`The status of ${name()} is failed.`, ONLY_AN_EXCEPTION);
    if (settles && settlingVerdict(status!) !== verdict) {
      throw refusal(`The status of ${name()} is ${STATUS_LABELS[status!].toLowerCase()}.`, OTHER_VERDICT[verdict]);
    }
    return { type: 'entry', seq, leaf: digestToHex(entryDigest(entry)) };
  }
  const named = { type: 'group', kind: subject.kind, key: subject.key } as const;
  if (verdict === 'withdraw') return { ...named, entries: [] };
  const group = findGroup(examination, subject);
  if (!group) {
    const matter = findMatter(examination, subject);
    if (!matter) throw refusal(`This bundle has no ${quoted(subject.key)} among its ${subject.kind}.`);
    if (settles && matter.takes !== verdict)
      throw refusal(`${name()} cannot take this conclusion.`, OTHER_VERDICT[verdict]);
    return { ...named, entries: [] };
  }
  if (settles && group.counts.failed > 0) {
    throw refusal(`${name()} covers ${plural(group.counts.failed, 'failed item')}.`, ONLY_AN_EXCEPTION);
  }
  const only = verdict === 'sign-off' && group.counts['needs-review'] > 0 ? subject.only : undefined;
  const entries = toRanges(membersFor(examination, group, verdict, only)) as [number, number][];
  if (only && entries.length === 0) {
    throw refusal(
      `${name()} covers nothing that is verified.`,
      'Test its records, or sign them off in bulk with a reason.',
    );
  }
  if (verdict === 'accept' && entries.length === 0 && group.counts.total > 0) {
    throw refusal(`${name()} covers no gaps.`, OTHER_VERDICT.accept);
  }
  if (verdict === 'sign-off' && entries.length === 0 && group.counts.total > 0) {
    throw refusal(`${name()} covers only gaps.`, OTHER_VERDICT['sign-off']);
  }
  return { ...named, entries, ...(only && { only }) };
}

export function requireBox({ sources }: Examination, { source, page, box }: EvidenceBox): void {
  if (!sources.has(source)) throw refusal('The box is on a document that this bundle does not enclose.');
  const [left, bottom, right, top] = box;
  if (!(page >= 1 && left < right && bottom < top)) throw refusal('The box has no area, or is on no page.');
}
