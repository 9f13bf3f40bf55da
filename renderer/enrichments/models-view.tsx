import { useState, type ReactElement } from 'react';
import type { ModelSummary } from '../../core/format/enrichments/views.js';
import { formatCount, plural } from '../../core/platform/portable/text.js';
import { call } from '../bridge/call.js';
import { chooseSaveTarget } from '../bridge/files.js';
import { useAction } from '../bridge/use-action.js';
import { useRequest } from '../bridge/use-request.js';
import { describeCounts } from '../claims/claim-status.js';
import { ConclusionFooter } from '../claims/conclusion-footer.js';
import { ConclusionBadge } from '../conclusions/conclusion-badge.js';
import {
  ActionStatus,
  Button,
  EmptyState,
  ErrorNotice,
  Facts,
  Notice,
  Panes,
  SelectField,
  StatusBar,
  Text,
  VirtualList,
} from '../ui/index.js';

const CSV = [{ name: 'CSV', extensions: ['csv'] }];

function EnrichedRecords({ summary: { tenant, model, types } }: { summary: ModelSummary }): ReactElement {
  const [type, setType] = useState('');
  const [saved, setSaved] = useState<string>();
  const action = useAction();
  const query = { tenant, model, type: type || undefined };
  const found = useRequest('enrichments.records', { ...query, offset: 0, limit: 1 }, { live: false });
  const total = found.data?.total ?? 0;

  async function save(): Promise<void> {
    setSaved(undefined);
    const title = 'Save the records to re-process';
    const target = await chooseSaveTarget({ title, defaultName: 'records-to-reprocess.csv', filters: CSV });
    const result = target && (await action.run('enrichments.saveRecords', { ...query, target: target.handle }));
    if (result) setSaved(`Saved ${plural(result.saved, 'record')} to ${target.name}.`);
  }

  return (
    <div className="pane">
      <div className="pane-header">
        <h2>{plural(total, 'record')} enriched successfully</h2>
      </div>
      <div className="claims-filters spread">
        <SelectField
          label="Type"
          hideLabel
          value={type}
          onChange={setType}
          options={[{ value: '', label: 'All types' }, ...types]}
        />
        <Button icon="save" disabled={total === 0 || action.busy} onClick={save}>
          Save for re-processing…
        </Button>
      </div>
      <ActionStatus action={action} />
      <ErrorNotice error={found.error} />
      {saved && <Notice tone="good">{saved}</Notice>}
      <VirtualList
        label="Enriched records"
        count={total}
        rowHeight={30}
        sourceKey={JSON.stringify(query)}
        load={async (offset, limit) => (await call('enrichments.records', { ...query, offset, limit })).items}
        empty={found.data && <EmptyState icon="list" title="No successful enrichments" />}
        renderRow={({ SourceRecordId, SourceTable }) => (
          <div className="list-row">
            <div className="spread">
              <span className="mono ellipsis">
                <Text>{SourceRecordId}</Text>
              </span>
              <span className="muted ellipsis">
                <Text>{SourceTable}</Text>
              </span>
            </div>
          </div>
        )}
      />
    </div>
  );
}

function ModelDetail({ summary, onShowRows }: { summary: ModelSummary; onShowRows: () => void }): ReactElement {
  const { key, model, providers, types, counts, unsuccessful, personal } = summary;
  return (
    <div className="pane">
      <div className="pane-body stack" tabIndex={0}>
        <h2>
          <Text>{model}</Text>
        </h2>
        <Facts
          items={[
            ['Provider', providers.join(', ')],
            ['Types', types.join(', ')],
            ['Enrichments', describeCounts(counts)],
            ['Unsuccessful calls', formatCount(unsuccessful)],
          ]}
        />
        {counts['needs-review'] > 0 && (
          <Notice tone="warn">
            The text of claimed rows is not in the bundle. If you hold it, open a row and check it against the hashes.
          </Notice>
        )}
        {personal > 0 && <Notice tone="warn">{`${plural(personal, 'row')} may hold personal data.`}</Notice>}
        <div>
          <Button icon="list" onClick={onShowRows}>
            Show its enrichments
          </Button>
        </div>
      </div>
      <ConclusionFooter subject={{ type: 'group', kind: 'enrichments', key }} noun="model version" />
    </div>
  );
}

interface ModelsViewProps {
  readonly models: readonly ModelSummary[];
  readonly onShowRows: (model: string) => void;
}

export function ModelsView({ models, onShowRows }: ModelsViewProps): ReactElement {
  const [selected, setSelected] = useState(0);
  const states = useRequest('conclusions.groups', { kind: 'enrichments' }).data;
  const current = models[selected];
  return (
    <Panes id="enrichment-models" sizes={[320, 480]}>
      <VirtualList
        label="Model versions"
        count={models.length}
        rowHeight={70}
        sourceKey="models"
        load={(offset, limit) => models.slice(offset, offset + limit)}
        selected={selected}
        onSelect={setSelected}
        renderRow={({ key, model, counts }) => (
          <div className="list-row">
            <strong className="ellipsis">
              <Text>{model}</Text>
            </strong>
            <div className="spread small muted">
              <span className="ellipsis">{describeCounts(counts)}</span>
              <ConclusionBadge state={states?.get(key)} />
            </div>
            <StatusBar counts={counts} />
          </div>
        )}
      />
      <ModelDetail summary={current} onShowRows={() => onShowRows(current.model)} />
      <EnrichedRecords key={current.key} summary={current} />
    </Panes>
  );
}
