import './provenance.css';
import { useState, type ReactElement } from 'react';
import { plural } from '../../core/platform/portable/text.js';
import { formatInstant } from '../../core/platform/portable/time.js';
import { describeOrders } from '../../core/verifier/portable/provenance-words.js';
import type { RunSummary } from '../../core/verifier/provenance/views.js';
import type { Output } from '../bridge/call.js';
import { useRequest } from '../bridge/use-request.js';
import { describeCounts } from '../claims/claim-status.js';
import { ConclusionFooter } from '../claims/conclusion-footer.js';
import { QuarantinePane } from '../claims/quarantine-pane.js';
import { ConclusionBadge } from '../conclusions/conclusion-badge.js';
import { Badge, EmptyState, Loaded, Panes, StatusBar, Tabs, Text, VirtualList } from '../ui/index.js';
import { GateView } from './gate-view.js';
import { RowsView } from './rows-view.js';
import { SqlView } from './sql-view.js';

const KIND = 'row-provenance';

type Tab = 'gate' | 'rows' | 'sql';

function GoodBadge({ run }: { run: RunSummary }): ReactElement | null {
  return run.good && <Badge icon="target">Marked good</Badge>;
}

function GateFailsBadge(): ReactElement {
  return (
    <Badge tone="bad" icon="cross">
      Fails gate
    </Badge>
  );
}

function RunPane({ run, runs }: { run: RunSummary; runs: readonly RunSummary[] }): ReactElement {
  const [tab, setTab] = useState<Tab>(run.run === null ? 'sql' : 'gate');
  const [baseline, setBaseline] = useState('');
  const question = run.run === null ? null : { run: run.run, baseline: baseline || undefined };
  const gate = useRequest('provenance.gate', question, { live: false });
  const tabs = [
    ...(question ? [{ id: 'gate', label: 'Gate' } as const] : []),
    { id: 'rows', label: 'Rows', count: run.counts.total - run.counts.unstamped },
    { id: 'sql', label: 'SQL', count: run.sql.length },
  ] as const;
  const facts = [
    describeCounts(run.counts),
    describeOrders(run.orders) && `event order: ${describeOrders(run.orders)}`,
    run.lastProduced && `produced ${formatInstant(run.lastProduced)}`,
    run.good?.note && `the analyst's note: ${run.good.note}`,
  ];
  return (
    <div className="pane">
      <div className="claims-head">
        <div className="row">
          <h2>
            <Text>{run.label}</Text>
          </h2>
          <GoodBadge run={run} />
        </div>
        <p className="muted">
          <Text>{facts.filter(Boolean).join(' · ')}</Text>
        </p>
      </div>
      <Tabs label="Views of the run" tabs={tabs} selected={tab} onSelect={setTab}>
        {tab === 'gate' && (
          <GateView
            gate={gate}
            others={runs.filter((other) => other !== run)}
            {...{ baseline }}
            onBaseline={setBaseline}
          />
        )}
        {tab === 'sql' && <SqlView run={run} />}
        {tab === 'rows' ? (
          <RowsView run={run} />
        ) : (
          <ConclusionFooter
            subject={{ type: 'group', kind: KIND, key: run.key }}
            noun={question ? 'run' : 'set of rows'}
            ready={!gate.loading}
          />
        )}
      </Tabs>
    </div>
  );
}

function Runs({ overview: { runs, counts, quarantine } }: { overview: Output<'provenance.overview'> }): ReactElement {
  const [selected, setSelected] = useState(0);
  const states = useRequest('conclusions.groups', { kind: KIND }).data;
  const failing = useRequest('provenance.failingRuns', {}, { live: false }).data;
  const items = quarantine.total > 0 ? [...runs, null] : runs;
  const current = items[selected];
  if (items.length === 0) return <EmptyState title="No row provenance">This bundle encloses no rows.</EmptyState>;
  return (
    <Panes id="provenance" sizes={[280]}>
      <div className="pane">
        <div className="pane-header spread">
          <h1 className="provenance-title">Row provenance</h1>
          <span className="muted small">{plural(counts.total, 'row')}</span>
        </div>
        <VirtualList
          label="Runs"
          count={items.length}
          rowHeight={76}
          sourceKey="runs"
          load={(offset, limit) => items.slice(offset, offset + limit)}
          selected={selected}
          onSelect={setSelected}
          renderRow={(run) => (
            <div className="list-row">
              <div className="spread">
                <strong className="ellipsis">
                  <Text>{run ? (run.run ?? run.label) : 'Quarantined rows'}</Text>
                </strong>
                {run && (failing?.includes(run.key) ? <GateFailsBadge /> : <GoodBadge run={run} />)}
              </div>
              <div className="spread small muted">
                <span className="ellipsis">{run ? describeCounts(run.counts) : plural(quarantine.total, 'row')}</span>
                <ConclusionBadge state={states?.get(run?.key ?? quarantine.groupKey)} />
              </div>
              {run && <StatusBar counts={run.counts} />}
            </div>
          )}
        />
      </div>
      {current ? (
        <RunPane key={current.key} run={current} runs={runs} />
      ) : (
        <QuarantinePane kind={KIND} list={quarantine} />
      )}
    </Panes>
  );
}

export function ProvenanceScreen(): ReactElement {
  const overview = useRequest('provenance.overview', {}, { live: false });
  return <Loaded request={overview}>{(data) => <Runs overview={data} />}</Loaded>;
}
