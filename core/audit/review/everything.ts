import { STATUSES } from '../../format/portable/status.js';
import type { Examination } from '../../verifier/examination.js';
import { settlingVerdict } from '../../verifier/portable/conclusions.js';
import { groupsOf } from '../../verifier/review/groups.js';
import { openMatters } from '../../verifier/review/matters.js';
import type { Subject } from '../../verifier/review/views.js';

/** Subjects that cover every item that this verdict settles: the groups that have such items, and those in no group. Omitted ids are never among them. */
export function everythingFor(examination: Examination, verdict: 'sign-off' | 'accept', only?: 'verified'): Subject[] {
  const statuses = STATUSES.filter((status) => settlingVerdict(status) === verdict && status === (only ?? status));
  const isCovered = new Uint8Array(examination.evidence.log.size);
  const subjects: Subject[] = [];
  for (const { kind, group } of groupsOf(examination)) {
    if (statuses.every((status) => group.counts[status] === 0)) continue;
    subjects.push({ type: 'group', kind, key: group.key, ...(only && { only }) });
    for (const [first, last] of group.entries()) isCovered.fill(1, first, last + 1);
  }
  for (const { result } of examination.results) {
    result.forEachItem((seq, status) => {
      if (!isCovered[seq] && statuses.includes(status)) subjects.push({ type: 'entry', seq });
    });
  }
  if (verdict === 'accept')
    subjects.push(...openMatters(examination).map(({ kind, key }): Subject => ({ type: 'group', kind, key })));
  return subjects;
}
