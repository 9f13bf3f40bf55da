import { useState, type ReactElement } from 'react';
import { USAGE_COLUMNS, describeWindow, usageCells } from '../../core/verifier/portable/enrichment-words.js';
import { useRequest } from '../bridge/use-request.js';
import { DataTable, EmptyState, Loaded, SelectField } from '../ui/index.js';
import { UsageChart } from './usage-chart.js';

const ALL_TIME = '36500';
const WINDOWS = [
  ...['7', '30', '90', '365'].map((value) => ({ value, label: `The last ${value} days` })),
  { value: ALL_TIME, label: 'All time' },
];
const MEASURES = [
  { value: 'tokens', label: 'Chart tokens' },
  { value: 'count', label: 'Chart enrichments' },
] as const;

const TABLE_COLUMNS = USAGE_COLUMNS.map((header, at) => ({
  header,
  cell: (cells: readonly string[]) => cells[at],
  numeric: at >= 2 && at <= 4,
}));

export function UsageView({ tenant }: { tenant: string }): ReactElement {
  const [days, setDays] = useState('30');
  const [measure, setMeasure] = useState<'tokens' | 'count'>('tokens');
  const request = useRequest('enrichments.usage', { tenant, days: Number(days) }, { live: false });
  const isAllTime = days === ALL_TIME;
  return (
    <div className="pane">
      <div className="claims-filters row">
        <SelectField label="Window" hideLabel value={days} onChange={setDays} options={WINDOWS} />
        <SelectField label="Measure" hideLabel value={measure} onChange={setMeasure} options={MEASURES} />
      </div>
      <div className="pane-body stack" tabIndex={0} aria-busy={request.loading}>
        <Loaded request={request}>
          {(usage) =>
            usage.rows.length === 0 ? (
              <EmptyState icon="chart" title="No successful enrichments in this window">
                {isAllTime ? undefined : 'Choose a longer one.'}
              </EmptyState>
            ) : (
              <>
                <h2 className="enrichments-window">
                  {isAllTime ? 'All successful enrichments' : describeWindow(usage)}
                </h2>
                <UsageChart usage={usage} measure={measure} trimmed={isAllTime} />
                <DataTable label="Usage by model and type" rows={usage.rows.map(usageCells)} columns={TABLE_COLUMNS} />
              </>
            )
          }
        </Loaded>
      </div>
    </div>
  );
}
