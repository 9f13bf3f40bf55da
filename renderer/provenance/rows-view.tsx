import { useState, type ReactElement } from 'react';
import { formatCount, plural, visible } from '../../core/platform/portable/text.js';
import { formatInstant } from '../../core/platform/portable/time.js';
import { ORDER_LABELS } from '../../core/verifier/portable/provenance-words.js';
import type { ProvenanceRowView, RunSummary } from '../../core/verifier/provenance/views.js';
import { useRequest } from '../bridge/use-request.js';
import { useClaimList } from '../claims/claim-list.js';
import { toneOf } from '../claims/claim-status.js';
import { ConclusionFooter } from '../claims/conclusion-footer.js';
import { EmptyState, Facts, Hash, Loaded, Notice, Panes, SearchBox, SelectField, Text } from '../ui/index.js';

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
  const [list, selected] = useClaimList(
    'provenance.rows',
    { key: run.key, search, status: status || undefined },
    {
      label: 'Output rows',
      filters: (
        <>
          <SearchBox label="Find an output row id" value={search} onChange={setSearch} />
          <SelectField label="Status" hideLabel value={status} onChange={setStatus} options={FILTERS} />
        </>
      ),
      empty: <EmptyState icon="search" title="No row matches" />,
      describe: (row) => ({
        ...row,
        title: (
          <span className="mono">
            <Text>{row.id}</Text>
          </span>
        ),
        detail: plural(row.count, 'event'),
      }),
    },
  );
  return (
    <Panes id="provenance-rows" sizes={[440]}>
      {list}
      {selected ? (
        <RowDetail key={selected.seq} row={selected} />
      ) : (
        <EmptyState icon="list" title="Select a row">
          You will see its hashes, and the input events that made it.
        </EmptyState>
      )}
    </Panes>
  );
}
