import { basename } from 'node:path';
import { describeChange } from '../../portable/record-change.js';
import { formatCount, plural } from '../../portable/text.js';
import { formatInstant } from '../../portable/time.js';
import { facts, heading, paragraph, type Block, type Cell } from '../blocks.js';
import { firstRows, type Basis } from './basis.js';

const MOST_ROWS = 50;

export function comparisonSection({ since }: Basis): Block[] {
  if (!since) return [];
  const { earlier, added, changed, retired, removed, unchanged } = since;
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
  const changes = [...changed, ...removed, ...retired, ...added];
  return [
    title,
    facts(
      ...which,
      ['The log', history],
      ['Signing key', since.key_changed ? { text: 'Changed', tone: 'warn' } : 'The same'],
      ['Records', `${counts.join(', ')}, ${formatCount(unchanged)} unchanged`],
    ),
    ...(changes.length === 0
      ? []
      : firstRows(['Id', 'Field', 'Change'], changes, MOST_ROWS, (change) => ({
          cells: [change.id, `${change.dataset}.${change.field}`, describeChange(change)],
        }))),
  ];
}
