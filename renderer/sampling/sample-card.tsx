import type { ReactElement } from 'react';
import { formatCount } from '../../core/platform/portable/text.js';
import { formatInstant } from '../../core/platform/portable/time.js';
import { deviantKeyItems, outcomeText, selectionText } from '../../core/verifier/portable/sample-words.js';
import type { SampleItem } from '../../core/verifier/sampling/views.js';
import { useNavigation } from '../app/navigation.js';
import { call, type Output } from '../bridge/call.js';
import { SigningButton } from '../reviews/signing-dialog.js';
import { Badge, Button, Card, DataTable, Facts, Notice, Text, type Column } from '../ui/index.js';

const CONCLUSIONS = {
  'within-tolerance': { tone: 'good', title: 'Within the tolerable rate' },
  'exceeds-tolerance': { tone: 'bad', title: 'Above the tolerable rate' },
  unfinished: { tone: 'info', title: undefined },
  abandoned: { tone: 'warn', title: 'Abandoned' },
  'no-plan': { tone: 'info', title: undefined },
} as const;
const APART_FROM_KEYS = { tone: 'warn', title: 'Within the tolerable rate, apart from its key items' } as const;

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
  { header: 'Picked', cell: ({ isKey }) => (isKey ? 'Key item' : 'At random') },
  { header: 'Result', cell: (item) => <Outcome item={item} /> },
];

function Abandon({ number }: { number: number }): ReactElement {
  return (
    <SigningButton
      label="Abandon…"
      title={`Abandon sample ${number}`}
      asks="Reason"
      confirm="Abandon the sample"
      sign={(signing) => call('sampling.abandon', { ...signing, number })}
    >
      <p>It will support no conclusion. The verdict and every workpaper will report it, with your reason.</p>
    </SigningButton>
  );
}

export function SampleCard({
  number,
  draw,
  evaluation,
  isOwn,
}: Output<'sampling.list'>['samples'][number]): ReactElement {
  const { showRecords } = useNavigation();
  const { items, size } = evaluation;
  const { plan, design, abandoned } = draw;
  const label = `Sample of ${formatCount(size)}`;
  const open = (start?: SampleItem): void =>
    showRecords({ label, indexes: items.map(({ index }) => index), start: start?.index, isSample: true });
  const strata =
    design?.strata.map(
      (each) => `${each.name || '(none)'}: ${formatCount(each.size)} of ${formatCount(each.population)}`,
    ) ?? [];
  const next = abandoned ? undefined : items.find(({ outcome }) => outcome === 'unreviewed');
  const look =
    evaluation.conclusion === 'within-tolerance' && deviantKeyItems(evaluation) > 0
      ? APART_FROM_KEYS
      : CONCLUSIONS[evaluation.conclusion];
  const method = plan?.finite ? 'hypergeometric' : 'binomial';
  return (
    <Card
      title={`Sample ${number}`}
      actions={
        <>
          {isOwn && next && <Abandon number={number} />}
          <Button variant={next && 'primary'} icon="arrow" onClick={() => open(next)}>
            {next ? 'Review these records' : 'Show these records'}
          </Button>
        </>
      }
    >
      <Notice {...look}>{evaluation.statement}</Notice>
      <Facts
        items={[
          ['Picked', selectionText(draw)],
          ['Result', outcomeText(evaluation)],
          plan && [
            'Plan',
            `${plan.confidence}% confidence, ${plan.tolerable}% tolerable, ${plan.expected}% expected (${method})`,
          ],
          strata.length > 0 && ['Strata', strata.join('; ')],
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
