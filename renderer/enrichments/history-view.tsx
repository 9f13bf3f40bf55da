import { useState, type ReactElement } from 'react';
import type { CheckedEnrichment } from '../../core/format/enrichments/views.js';
import { formatCount } from '../../core/platform/portable/text.js';
import { formatInstant } from '../../core/platform/portable/time.js';
import { useClaimList } from '../claims/claim-list.js';
import { toneOf } from '../claims/claim-status.js';
import { ConclusionFooter } from '../claims/conclusion-footer.js';
import { EmptyState, Facts, Hash, Notice, Panes, SearchBox, SelectField, Text } from '../ui/index.js';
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
  const [list, selected] = useClaimList(
    'enrichments.history',
    { tenant, record: record.trim() || undefined, model: model || undefined },
    {
      label: 'Enrichments, newest first',
      filters: (
        <>
          <SearchBox label="Record id" value={record} onChange={setRecord} />
          <SelectField
            label="Model"
            hideLabel
            value={model}
            onChange={onModel}
            options={[{ value: '', label: 'All models' }, ...models]}
          />
        </>
      ),
      empty: (
        <EmptyState icon="search" title="No enrichment matches">
          Type the whole record id.
        </EmptyState>
      ),
      describe: (row) => ({
        title: (
          <Text>{`${row.SourceRecordId} · ${row.IsSuccess ? (row.ResultSummary ?? row.EnrichmentType) : 'Unsuccessful'}`}</Text>
        ),
        detail: <Text>{`${formatInstant(row.ProcessedAt)} · ${row.ModelId}`}</Text>,
        status: row.Status,
        conclusion: row.conclusion,
      }),
    },
  );
  return (
    <Panes id="enrichment-history" sizes={[420, 480]}>
      {list}
      {selected ? (
        <RowDetail row={selected} />
      ) : (
        <EmptyState icon="list" title="Select an enrichment">
          You will see which model made the label, when, and from what.
        </EmptyState>
      )}
      {selected && <TextCheck key={selected.Seq} row={selected} />}
    </Panes>
  );
}
