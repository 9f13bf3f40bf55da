import { basename } from 'node:path';
import { formatCount, plural } from '../../../platform/portable/text.js';
import { formatInstant } from '../../../platform/portable/time.js';
import type { RecordChange } from '../../../verifier/compare/views.js';
import { describeChange } from '../../../verifier/portable/record-change.js';
import { facts, heading, paragraph, type Block, type Cell, type TableRow } from '../blocks.js';
import { CHANGE_ORDER, countChanges, firstRows, type Basis } from './basis.js';

const MOST_ROWS = 50;

const changeRow = (change: RecordChange): TableRow => ({
  cells: [change.id, `${change.dataset}.${change.field}`, describeChange(change)],
});

export function comparisonSection({ since }: Basis): Block[] {
  if (!since) return [];
  const { earlier, unchanged } = since;
  const sealed = earlier.sealed_at ? `, sealed ${formatInstant(earlier.sealed_at)}` : '';
  const title = heading('Since the earlier bundle');
  const which = [
    ['Earlier bundle', basename(earlier.path) + sealed],
    ['Its seal digest', earlier.digest ?? 'Missing'],
  ] as const;
  if (!since.compared)
    return [title, facts(...which), paragraph('The two could not be compared; the findings say why.')];
  const history: Cell = since.append_only
    ? { text: `Only appended to: ${plural(since.appended!, 'new entry', 'new entries')}`, tone: 'good' }
    : { text: 'Rewritten', tone: 'bad' };
  const counts = Object.entries(since.counts).map(([name, count]) => `${formatCount(count)} ${name}`);
  const changes = CHANGE_ORDER.flatMap((list) => [...since.changes(list, 0, MOST_ROWS)]);
  const total = countChanges(since);
  return [
    title,
    facts(
      ...which,
      ['The log', history],
      ['Signing key', since.key_changed ? { text: 'Changed', tone: 'warn' } : 'The same'],
      ['Records', `${counts.join(', ')}, ${formatCount(unchanged)} unchanged`],
    ),
    ...(total === 0 ? [] : firstRows(['Id', 'Field', 'Change'], changes, MOST_ROWS, changeRow, total)),
  ];
}
