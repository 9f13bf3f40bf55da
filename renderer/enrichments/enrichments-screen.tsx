import './enrichments.css';
import { useState, type ReactElement } from 'react';
import { plural } from '../../core/platform/portable/text.js';
import type { Output } from '../bridge/call.js';
import { useRequest } from '../bridge/use-request.js';
import { describeCounts } from '../claims/claim-status.js';
import { QuarantinePane } from '../claims/quarantine-pane.js';
import { EmptyState, Loaded, SelectField, Tabs } from '../ui/index.js';
import { HistoryView } from './history-view.js';
import { ModelsView } from './models-view.js';
import { UsageView } from './usage-view.js';

type Tab = 'usage' | 'models' | 'history' | 'quarantine';

function Enrichments({ overview }: { overview: Output<'enrichments.overview'> }): ReactElement {
  const { counts, tenants, quarantine } = overview;
  const [tenant, setTenant] = useState(tenants[0] ?? '');
  const [tab, setTab] = useState<Tab>(tenants.length > 0 ? 'usage' : 'quarantine');
  const [model, setModel] = useState('');
  const models = overview.models.filter((summary) => summary.tenant === tenant);
  const tabs: { id: Tab; label: string; count?: number }[] = [];
  if (tenants.length > 0) {
    tabs.push(
      { id: 'usage', label: 'Usage' },
      { id: 'models', label: 'Models', count: models.length },
      { id: 'history', label: 'History', count: models.reduce((sum, { counts }) => sum + counts.total, 0) },
    );
  }
  if (quarantine.total > 0) tabs.push({ id: 'quarantine', label: 'Quarantined, all tenants', count: quarantine.total });
  if (tabs.length === 0) return <EmptyState title="No enrichments">This bundle encloses no rows.</EmptyState>;

  function showRows(ofModel: string): void {
    setModel(ofModel);
    setTab('history');
  }

  function chooseTenant(chosen: string): void {
    setTenant(chosen);
    setModel('');
  }

  return (
    <div className="pane enrichments-screen">
      <div className="claims-head spread enrichments-tenant">
        <div className="row">
          <h1>AI enrichment</h1>
          <span className="muted">
            {describeCounts(counts)}
            {tenants.length > 1 && `, in ${plural(tenants.length, 'tenant')}`}
          </span>
        </div>
        {tenants.length > 0 && <SelectField label="Tenant" value={tenant} onChange={chooseTenant} options={tenants} />}
      </div>
      <Tabs key={tenant} label="Views of the enrichments" tabs={tabs} selected={tab} onSelect={setTab}>
        {tab === 'usage' && <UsageView tenant={tenant} />}
        {tab === 'models' && <ModelsView models={models} onShowRows={showRows} />}
        {tab === 'history' && (
          <HistoryView tenant={tenant} models={models.map((each) => each.model)} model={model} onModel={setModel} />
        )}
        {tab === 'quarantine' && <QuarantinePane kind="enrichments" list={quarantine} />}
      </Tabs>
    </div>
  );
}

export function EnrichmentsScreen(): ReactElement {
  const overview = useRequest('enrichments.overview', {}, { live: false });
  return <Loaded request={overview}>{(data) => <Enrichments overview={data} />}</Loaded>;
}
