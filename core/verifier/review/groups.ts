import { STATUSES, emptyCounts, type Status } from '../../format/portable/status.js';
import { toRanges } from '../../platform/portable/ranges.js';
import type { Examination } from '../examination.js';
import type { EvidenceGroup } from '../kinds/kind.js';
import { settlingVerdict } from '../portable/conclusions.js';
import { recordsKind } from '../records/kind.js';

export interface SubjectGroup {
  readonly kind: string;
  readonly group: EvidenceGroup;
}

function gapGroup({ records }: Examination, status: Status, total: number): EvidenceGroup {
  const positions = (): Float64Array =>
    Float64Array.from(records.select({ statuses: [status] }), (index) => records.row(index).seq).sort();
  const counts = { ...emptyCounts(), total, [status]: total };
  return { key: status, label: `all ${status} records`, counts, entries: () => toRanges(positions()) };
}

/** Every kind's groups, and the records of each gap status, which no token stamps and which can be very many. */
export function groupsOf(examination: Examination): SubjectGroup[] {
  const { counts } = examination.result(recordsKind);
  const gaps = STATUSES.filter((status) => settlingVerdict(status) === 'accept' && counts[status] > 0);
  return [
    ...examination.results.flatMap(({ kind, result }) => result.groups().map((group) => ({ kind: kind.name, group }))),
    ...gaps.map((status) => ({ kind: 'gaps', group: gapGroup(examination, status, counts[status]) })),
  ];
}
