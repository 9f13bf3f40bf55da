import { useState, type ReactElement } from 'react';
import type { CheckedEnrichment } from '../../core/enrichments/views.js';
import { formatCount } from '../../core/portable/text.js';
import { formatInstant } from '../../core/portable/time.js';
import { call } from '../bridge/call.js';
import { useRevision } from '../bridge/revision.js';
import { useRequest } from '../bridge/use-request.js';
import { ClaimBadge, toneOf } from '../claims/claim-status.js';
import { ConclusionBadge } from '../conclusions/conclusion-badge.js';
import { ConclusionFooter } from '../claims/conclusion-footer.js';
import {
  EmptyState,
  ErrorNotice,
  Facts,
  Hash,
  Notice,
  Panes,
  SearchBox,
  SelectField,
  Text,
  VirtualList,
} from '../ui/index.js';
import { TextCheck } from './text-check.js';

function RowDetail({ row }: { row: CheckedEnrichment }): ReactElement {
  const hash = (value: string | null, label: string): ReactElement | string =>
    value === null ? 'None' : <Hash value={value} label={label} />;
  return (
    <div className="pane">
      <div className="pane-body stack" tabIndex={0}>
        <Notice tone={toneOf(row.Status)}>{row.Reason}</Notice>
        <Facts
          items={[
            ['Record', `${row.SourceRecordId} in ${row.SourceTable}`],
            ['Type', row.EnrichmentType],
            row.ResultSummary && ['Result', row.ResultSummary],
            !row.IsSuccess && ['Unsuccessful', row.ErrorMessage ?? 'No error was recorded.'],
            ['Model', `${row.ModelId} (${row.ModelProvider})`],
            ['Processed', formatInstant(row.ProcessedAt)],
            ['Tokens', row.TokensUsed === null ? 'Not recorded' : formatCount(row.TokensUsed)],
            ['Input hash', hash(row.InputHash, 'input hash')],
            ['Output hash', hash(row.OutputHash, 'output hash')],
            ['Workflow', row.WorkflowId],
            ['Execution', row.WorkflowExecutionId],
            ['Data source', row.DatasourceId],
            ['Lineage id', row.LineageId],
          ]}
        />
      </div>
      <ConclusionFooter subject={{ type: 'entry', seq: row.Seq }} noun="enrichment" />
    </div>
  );
}

interface HistoryViewProps {
  readonly tenant: string;
  readonly models: readonly string[];
  /** '' for all. */
  readonly model: string;
  readonly onModel: (model: string) => void;
}

export function HistoryView({ tenant, models, model, onModel }: HistoryViewProps): ReactElement {
  const [record, setRecord] = useState('');
  const [chosen, setChosen] = useState<{ sourceKey: string; index: number; row: CheckedEnrichment }>();
  const revision = useRevision();
  const query = { tenant, record: record.trim() || undefined, model: model || undefined };
  const sourceKey = JSON.stringify(query);
  const found = useRequest('enrichments.history', { ...query, offset: 0, limit: 1 }, { live: false });
  const selected = chosen?.sourceKey === sourceKey ? chosen : undefined;
  const modelOptions = [{ value: '', label: 'All models' }, ...models];
  return (
    <Panes id="enrichment-history" sizes={[420, 480]}>
      <div className="pane">
        <div className="claims-filters">
          <SearchBox label="Record id" value={record} onChange={setRecord} />
          <SelectField label="Model" hideLabel value={model} onChange={onModel} options={modelOptions} />
        </div>
        <ErrorNotice error={found.error} />
        <VirtualList
          label="Enrichments, newest first"
          count={found.data?.total ?? 0}
          rowHeight={52}
          sourceKey={sourceKey}
          revision={revision}
          load={async (offset, limit) => (await call('enrichments.history', { ...query, offset, limit })).items}
          selected={selected?.index}
          onSelect={(index, row) => setChosen({ sourceKey, index, row })}
          empty={
            found.data && (
              <EmptyState icon="search" title="No enrichment matches">
                Type the whole record id.
              </EmptyState>
            )
          }
          renderRow={(row) => (
            <div className="list-row">
              <div className="spread">
                <span className="ellipsis">
                  <Text>{row.SourceRecordId}</Text> ·{' '}
                  <Text>{row.IsSuccess ? (row.ResultSummary ?? row.EnrichmentType) : 'Unsuccessful'}</Text>
                </span>
                <ClaimBadge status={row.Status} />
              </div>
              <div className="spread small muted">
                <span className="ellipsis">
                  {formatInstant(row.ProcessedAt)} · <Text>{row.ModelId}</Text>
                </span>
                <ConclusionBadge state={row.conclusion} />
              </div>
            </div>
          )}
        />
      </div>
      {selected ? (
        <RowDetail row={selected.row} />
      ) : (
        <EmptyState icon="list" title="Select an enrichment">
          You will see which model made the label, when, and from what.
        </EmptyState>
      )}
      {selected && <TextCheck key={selected.row.Seq} row={selected.row} />}
    </Panes>
  );
}
