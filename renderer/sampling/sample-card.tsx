import type { ReactElement } from 'react';
import { formatCount, plural } from '../../core/platform/portable/text.js';
import { formatInstant } from '../../core/platform/portable/time.js';
import type { SampleItem } from '../../core/verifier/sampling/views.js';
import { useNavigation } from '../app/navigation.js';
import type { Output } from '../bridge/call.js';
import { Badge, Button, Card, DataTable, Facts, Notice, Text, type Column } from '../ui/index.js';

const CONCLUSIONS = {
  'within-tolerance': { tone: 'good', title: 'Within the tolerable rate' },
  'exceeds-tolerance': { tone: 'bad', title: 'Above the tolerable rate' },
  unfinished: { tone: 'info', title: undefined },
  abandoned: { tone: 'warn', title: 'Abandoned' },
  'no-plan': { tone: 'info', title: undefined },
} as const;

function Outcome({ item: { outcome, reason } }: { item: SampleItem }): ReactElement {
  if (outcome === 'unreviewed') return <span className="muted">{reason}</span>;
  if (outcome === 'clean')
    return (
      <Badge outlined tone="signed" icon="pen">
        {reason}
      </Badge>
    );
  return (
    <Badge outlined tone="bad" icon="flag">
      Deviation: {reason.toLowerCase()}
    </Badge>
  );
}

const COLUMNS: Column<SampleItem>[] = [
  { header: 'No.', numeric: true, cell: (_, at) => at + 1 },
  { header: 'Record', mono: true, cell: ({ id }) => <Text>{id || '(blank id)'}</Text> },
  { header: 'Value', cell: ({ value }) => <Text>{value}</Text> },
  { header: 'Result', cell: (item) => <Outcome item={item} /> },
];

export function SampleCard({ draw, evaluation }: Output<'sampling.list'>['samples'][number]): ReactElement {
  const { showRecords } = useNavigation();
  const { items, size, clean, deviations, unreviewed } = evaluation;
  const { plan, dataset, field } = draw;
  const label = `Sample of ${formatCount(size)}`;
  const open = (start?: SampleItem): void =>
    showRecords({ label, indexes: items.map(({ index }) => index), start: start?.index, isSample: true });
  const next = items.find(({ outcome }) => outcome === 'unreviewed');
  const method = plan?.finite ? 'hypergeometric' : 'binomial';
  return (
    <Card
      title={`${label} from ${plural(draw.population, 'record')}`}
      actions={
        <Button variant={next && 'primary'} icon="arrow" onClick={() => open(next)}>
          {next ? 'Review these records' : 'Show these records'}
        </Button>
      }
    >
      <Notice {...CONCLUSIONS[evaluation.conclusion]}>{evaluation.statement}</Notice>
      <Facts
        items={[
          [
            'Result',
            `${formatCount(clean)} clean, ${plural(deviations, 'deviation')}, ${formatCount(unreviewed)} not reviewed`,
          ],
          plan && [
            'Plan',
            `${plan.confidence}% confidence, ${plan.tolerable}% tolerable, ${plan.expected}% expected (${method})`,
          ],
          (dataset ?? field) && ['Population', [dataset, field].filter(Boolean).join(', ')],
          [
            'Seed',
            <code>
              <Text>{draw.seed}</Text>
            </code>,
          ],
          ['Drawn by', `${draw.reviewer}, ${formatInstant(draw.at)}`],
        ]}
      />
      <div className="sampling-items">
        <DataTable label={label} rows={items} columns={COLUMNS} onRowClick={open} />
      </div>
    </Card>
  );
}
