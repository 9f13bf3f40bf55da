import './overview.css';
import type { ReactElement } from 'react';
import { STATUSES, STATUS_LABELS } from '../../core/format/portable/status.js';
import { formatCount, plural } from '../../core/platform/portable/text.js';
import { useEngagement } from '../app/engagement.js';
import { useNavigation } from '../app/navigation.js';
import { SCREENS } from '../app/screens.js';
import type { Output } from '../bridge/call.js';
import { useRequest } from '../bridge/use-request.js';
import { StatusCountButtons } from '../evidence/status-counts.js';
import { Card, DataTable, ErrorNotice, Page, StatusBadge, Text } from '../ui/index.js';
import { OVERVIEW_CARDS } from './cards.js';
import { CompletenessCard } from './completeness-card.js';
import { FailuresCard } from './failures-card.js';
import { GateNotice } from './gate-notice.js';
import { MattersCard } from './matters-card.js';
import { RungsCard } from './rungs-card.js';
import { SealCard } from './seal-card.js';
import { VerdictCard } from './verdict-card.js';
import { WorkDoneCard } from './work-done-card.js';

type Coverage = Output<'bundle.coverage'>;

function RecordsCard({ retired }: { retired: number }): ReactElement {
  const { finished, summary } = useEngagement();
  const { showRecords } = useNavigation();
  if (!finished) return <Card title="Records" actions={<StatusBadge status="pending" />} />;
  return (
    <Card title={plural(summary.records.total, 'record')}>
      <StatusCountButtons
        withZeros
        counts={summary.records}
        onShow={(status) => showRecords({ filter: { statuses: [status] } })}
      />
      {retired > 0 && (
        <button
          type="button"
          className="link small"
          onClick={() => showRecords({ label: 'Retired records', retired: true })}
        >
          Not counted: {plural(retired, 'retired record')}
        </button>
      )}
    </Card>
  );
}

function KindsCard({ coverage }: { coverage: Coverage }): ReactElement | null {
  const { summary } = useEngagement();
  const { showScreen } = useNavigation();
  const kinds = coverage.kinds.flatMap((kind) => {
    const screen = SCREENS.find((each) => each.kind === kind.name);
    return screen && kind.name in summary.kinds ? [{ ...kind, screen: screen.name }] : [];
  });
  if (kinds.length === 0) return null;
  return (
    <Card title="Other evidence">
      <DataTable
        label="Other kinds of evidence"
        rows={kinds}
        columns={[
          {
            header: 'Kind',
            cell: ({ title, screen }) => (
              <button type="button" className="link" onClick={() => showScreen(screen)}>
                {title}
              </button>
            ),
          },
          { header: 'Items', numeric: true, cell: ({ counts }) => counts.total },
          ...STATUSES.filter((status) => kinds.some(({ counts }) => counts[status] > 0)).map((status) => ({
            header: STATUS_LABELS[status],
            numeric: true,
            cell: ({ counts }: (typeof kinds)[number]) => formatCount(counts[status]),
          })),
        ]}
      />
    </Card>
  );
}

function Sentences({ title, sentences }: { title: string; sentences: readonly string[] }): ReactElement | null {
  if (sentences.length === 0) return null;
  return (
    <Card title={title}>
      <ul>
        {sentences.map((sentence, at) => (
          <li key={at}>
            <Text>{sentence}</Text>
          </li>
        ))}
      </ul>
    </Card>
  );
}

export function OverviewScreen(): ReactElement {
  const { finished, summary } = useEngagement();
  const { data: coverage, error } = useRequest('bundle.coverage', finished ? {} : null, { live: false });
  return (
    <Page>
      <div className="overview-top">
        <VerdictCard />
        {summary.type !== 'ledger' && <SealCard seal={summary.seal} />}
      </div>
      {finished && summary.errors > 0 && <FailuresCard errors={summary.errors} />}
      <RungsCard rungs={summary.rungs} />
      <RecordsCard retired={coverage?.retired ?? 0} />
      {finished && <WorkDoneCard />}
      {finished && <MattersCard />}
      <GateNotice />
      <ErrorNotice error={error} />
      {coverage && <CompletenessCard coverage={coverage} />}
      {finished && OVERVIEW_CARDS.map((Further, at) => <Further key={at} />)}
      {coverage && <KindsCard coverage={coverage} />}
      <div className="columns overview-pair">
        <Sentences title="Notes on the scope" sentences={summary.notes} />
        <Sentences title="What this does not prove" sentences={summary.not_proven} />
      </div>
    </Page>
  );
}
