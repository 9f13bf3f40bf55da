import { useState, type ReactElement } from 'react';
import { ORDER_LABELS } from '../../core/portable/provenance-words.js';
import { formatCount, plural, visible } from '../../core/portable/text.js';
import { formatInstant } from '../../core/portable/time.js';
import type { ProvenanceRowView, RunSummary } from '../../core/provenance/views.js';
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
  Loaded,
  Notice,
  Panes,
  SearchBox,
  SelectField,
  Text,
  VirtualList,
} from '../ui/index.js';

const FILTERS = [
  { value: '', label: 'All' },
  { value: 'verified', label: 'Verified' },
  { value: 'needs-review', label: 'Claimed' },
  { value: 'failed', label: 'Failed' },
] as const;

function RowDetail({ row }: { row: ProvenanceRowView }): ReactElement {
  const events = useRequest('provenance.events', { seq: row.seq }, { live: false });
  return (
    <div className="pane">
      <div className="pane-body stack" tabIndex={0}>
        <Notice tone={toneOf(row.status)}>{row.reason}</Notice>
        <Facts
          items={[
            ['Output row', <Hash value={row.id} full label="output row id" />],
            ['Produced', formatInstant(row.producedAt)],
            ['SQL fingerprint', <Hash value={row.fingerprint} label="fingerprint" />],
            ['Event count', formatCount(row.count)],
            ['Set hash', <Hash value={row.setHash} full label="set hash" />],
            ['Checksum', <Hash value={row.checksum} full label="checksum" />],
            row.order && ['Order', ORDER_LABELS[row.order]],
          ]}
        />
        <Loaded request={events}>
          {({ ids }) =>
            ids?.length ? (
              <section className="stack tight">
                <h2>{ids.length < row.count ? `The first ${plural(ids.length, 'event id')}` : 'Event ids'}</h2>
                <pre className="claims-text">{visible(ids.join(', '))}</pre>
              </section>
            ) : null
          }
        </Loaded>
      </div>
      <ConclusionFooter subject={{ type: 'entry', seq: row.seq }} noun="row" ready={!events.loading} />
    </div>
  );
}

export function RowsView({ run }: { run: RunSummary }): ReactElement {
  const [search, setSearch] = useState('');
  const [status, setStatus] = useState<(typeof FILTERS)[number]['value']>('');
  const [chosen, setChosen] = useState<{ sourceKey: string; index: number; row: ProvenanceRowView }>();
  const revision = useRevision();
  const query = { key: run.key, search, status: status || undefined };
  const sourceKey = JSON.stringify(query);
  const found = useRequest('provenance.rows', { ...query, offset: 0, limit: 1 }, { live: false });
  const selected = chosen?.sourceKey === sourceKey ? chosen : undefined;
  return (
    <Panes id="provenance-rows" sizes={[440]}>
      <div className="pane">
        <div className="claims-filters">
          <SearchBox label="Find an output row id" value={search} onChange={setSearch} />
          <SelectField label="Status" hideLabel value={status} onChange={setStatus} options={FILTERS} />
        </div>
        <ErrorNotice error={found.error} />
        <VirtualList
          label="Output rows"
          count={found.data?.total ?? 0}
          rowHeight={48}
          sourceKey={sourceKey}
          revision={revision}
          load={async (offset, limit) => (await call('provenance.rows', { ...query, offset, limit })).items}
          selected={selected?.index}
          onSelect={(index, row) => setChosen({ sourceKey, index, row })}
          empty={found.data && <EmptyState icon="search" title="No row matches" />}
          renderRow={(row) => (
            <div className="list-row">
              <div className="spread">
                <span className="mono ellipsis">
                  <Text>{row.id}</Text>
                </span>
                <ClaimBadge status={row.status} />
              </div>
              <div className="spread small muted">
                <span>{plural(row.count, 'event')}</span>
                <ConclusionBadge state={row.conclusion} />
              </div>
            </div>
          )}
        />
      </div>
      {selected ? (
        <RowDetail key={selected.row.seq} row={selected.row} />
      ) : (
        <EmptyState icon="list" title="Select a row">
          You will see its hashes, and the input events that made it.
        </EmptyState>
      )}
    </Panes>
  );
}
