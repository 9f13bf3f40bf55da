import { basename } from 'node:path';
import { plural } from '../../../platform/portable/text.js';
import { formatInstant } from '../../../platform/portable/time.js';
import type { RecordChange } from '../../../verifier/compare/views.js';
import { changesText } from '../../../verifier/portable/record-change.js';
import { facts, heading, paragraph, subheading, type Block, type Cell, type TableRow } from '../blocks.js';
import { firstRows, statusCell, type Basis } from './basis.js';

const MOST_ROWS = 50;

const TITLES = { value_changed: 'Values that changed', removed: 'Removed', retired: 'Retired', added: 'Added' };

const changeRow = ({ id, dataset, field, before, after }: RecordChange): TableRow => ({
  cells: [
    id || '(blank id)',
    `${dataset}.${field}`,
    before?.value ?? '',
    after?.value ?? '',
    after ? statusCell(after.status) : '',
  ],
});

export function comparisonSection({ since }: Basis): Block[] {
  if (!since) return [];
  const { earlier, counts } = since;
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
  const listed = (list: keyof typeof TITLES): Block[] =>
    counts[list] === 0
      ? []
      : [
          subheading(TITLES[list]),
          ...firstRows(
            ['Id', 'Field', 'Before', 'After', 'Status now'],
            [...since.changes(list, 0, MOST_ROWS)],
            MOST_ROWS,
            changeRow,
            counts[list],
          ),
        ];
  return [
    title,
    facts(
      ...which,
      ['History', history],
      ['Signing key', since.key_changed ? { text: 'Changed', tone: 'warn' } : 'The same'],
      ['Records', changesText(since)],
    ),
    ...(Object.keys(TITLES) as (keyof typeof TITLES)[]).flatMap(listed),
  ];
}
