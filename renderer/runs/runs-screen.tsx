import { useState, type ReactElement } from 'react';
import { useRequest } from '../bridge/use-request.js';
import { QuarantinePane } from '../claims/quarantine-pane.js';
import { Loaded, Tabs } from '../ui/index.js';
import { ImpactTab } from './impact-tab.js';
import { RunsTab } from './runs-tab.js';
import './runs.css';

type Tab = 'runs' | 'impact' | 'quarantine';

export function RunsScreen(): ReactElement {
  const request = useRequest('runs.list', {});
  const [tab, setTab] = useState<Tab>('runs');
  const [seq, setSeq] = useState<number | null>(null);
  const [traced, setTraced] = useState<string | null>(null);

  function onOpenRun(at: number): void {
    setSeq(at);
    setTab('runs');
  }
  function onTrace(name: string | null): void {
    setTraced(name);
    setTab('impact');
  }

  return (
    <div className="pane runs-screen">
      <h1 className="sr-only">Runs</h1>
      <Loaded request={request}>
        {({ runs, quarantine }) => (
          <Tabs<Tab>
            label="Runs and their impact"
            selected={tab}
            onSelect={setTab}
            tabs={[
              { id: 'runs', label: 'Manifests', count: runs.length },
              { id: 'impact', label: 'Impact graph' },
              ...(quarantine.total > 0
                ? [{ id: 'quarantine', label: 'Quarantined', count: quarantine.total } as const]
                : []),
            ]}
          >
            <div className="pane" hidden={tab !== 'runs'}>
              <RunsTab runs={runs} seq={seq} onOpenRun={onOpenRun} onTrace={onTrace} />
            </div>
            {tab === 'impact' && <ImpactTab name={traced} onTrace={onTrace} onOpenRun={onOpenRun} />}
            {tab === 'quarantine' && quarantine.total > 0 && <QuarantinePane kind="manifests" list={quarantine} />}
          </Tabs>
        )}
      </Loaded>
    </div>
  );
}
