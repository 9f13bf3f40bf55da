// The one table that ties the machine's figures to the reviewers'. The screen, the report and the workbook all show it.
import { STATUS_LABELS } from '../../format/portable/status.js';
import type { BasisRow, VerdictBasis } from '../report-types.js';
import type { Manner } from '../review/views.js';

const COLUMNS: readonly { name: string; manners: readonly Manner[]; isRare?: true }[] = [
  { name: 'Tested one by one', manners: ['tested', 'tested-exception'] },
  { name: 'Signed off in bulk', manners: ['bulk'] },
  { name: 'Earlier review relied on', manners: ['relied'], isRare: true },
  { name: 'Gaps accepted', manners: ['gap-accepted'] },
  { name: 'Exception, not tested', manners: ['exception'], isRare: true },
  { name: 'Not reviewed', manners: ['none'] },
];

export interface Reconciliation {
  readonly columns: readonly string[];
  /** A name, the items, and then the parts that add up to them. The last row is the total. */
  readonly rows: readonly (readonly [string, ...number[]])[];
}

export function reconciliation({ rows }: VerdictBasis): Reconciliation {
  const sum = (among: readonly BasisRow[], manners: readonly Manner[]): number =>
    among.flatMap((row) => manners.map((manner) => row.manners[manner])).reduce((total, count) => total + count, 0);
  const shown = COLUMNS.filter(({ manners, isRare }) => !isRare || sum(rows, manners) > 0);
  const line = (name: string, among: readonly BasisRow[]): [string, ...number[]] => [
    name,
    among.reduce((total, { items }) => total + items, 0),
    ...shown.map(({ manners }) => sum(among, manners)),
  ];
  const nameOf = ({ kind, noun, status }: BasisRow): string =>
    rows.every((row) => row.kind === kind) ? STATUS_LABELS[status] : `${STATUS_LABELS[status]} (${noun})`;
  return {
    columns: ['As the machine found them', 'Items', ...shown.map(({ name }) => name)],
    rows: [...rows.map((row) => line(nameOf(row), [row])), line('Total', rows)],
  };
}
