import { useCallback, useMemo, useState, type ReactElement } from 'react';
import { STATUS_LABELS } from '../../core/format/portable/status.js';
import { formatInstant } from '../../core/platform/portable/time.js';
import { RUN_LABELS, intervalText, shortDigests } from '../../core/verifier/portable/run-words.js';
import type { Output } from '../bridge/call.js';
import { ConclusionBadge } from '../conclusions/conclusion-badge.js';
import { EmptyState, Panes, SearchBox, SelectField, StatusBadge, Text, VirtualList } from '../ui/index.js';
import { RunDetail } from './run-detail.js';

type ListedRun = Output<'runs.list'>['runs'][number];

const FILTERS = {
  all: { label: 'All', keeps: () => true },
  failed: { label: STATUS_LABELS.failed, keeps: ({ status }) => status === 'failed' },
  'needs-review': { label: STATUS_LABELS['needs-review'], keeps: ({ status }) => status === 'needs-review' },
  verified: { label: STATUS_LABELS.verified, keeps: ({ status }) => status === 'verified' },
  unreviewed: { label: 'Unreviewed', keeps: ({ conclusion }) => conclusion === 'unreviewed' },
} satisfies Record<string, { label: string; keeps: (run: ListedRun) => boolean }>;
type Filter = keyof typeof FILTERS;

/** Failures first, and Tieout's own bookkeeping last. */
const precedence = ({ status, origin }: ListedRun): number => (status === 'failed' ? 0 : origin === 'tieout' ? 2 : 1);

function RunRow({ origin, job, id, interval, time, status, label, superseded, conclusion }: ListedRun): ReactElement {
  const remark =
    origin === 'tieout' ? 'Bookkeeping' : superseded ? 'Superseded' : label === 'run' ? '' : RUN_LABELS[label];
  return (
    <div className="list-row" title={shortDigests(id)}>
      <div className="spread">
        <strong className="ellipsis">
          <Text>{shortDigests(job)}</Text>
        </strong>
        <StatusBadge status={status} />
      </div>
      <div className="spread">
        <span className="ellipsis small muted">
          <Text>{[remark, interval ? intervalText(interval) : formatInstant(time)].filter(Boolean).join(', ')}</Text>
        </span>
        <ConclusionBadge state={conclusion} />
      </div>
    </div>
  );
}

interface RunsTabProps {
  readonly runs: readonly ListedRun[];
  readonly seq: number | null;
  readonly onOpenRun: (seq: number) => void;
  readonly onTrace: (name: string) => void;
}

export function RunsTab({ runs, seq, onOpenRun, onTrace }: RunsTabProps): ReactElement {
  const [search, setSearch] = useState('');
  const [filter, setFilter] = useState<Filter>('all');
  const listed = useMemo(() => {
    const sought = search.trim().toLowerCase();
    return runs
      .filter((run) => FILTERS[filter].keeps(run) && `${run.job} ${run.id}`.toLowerCase().includes(sought))
      .sort((a, b) => precedence(a) - precedence(b));
  }, [runs, search, filter]);
  const load = useCallback((offset: number, limit: number) => listed.slice(offset, offset + limit), [listed]);
  const shown = seq ?? listed[0]?.seq;
  const selected = listed.findIndex((run) => run.seq === shown);

  function openId(id: string): void {
    const run = runs.find((other) => other.id === id && other.seq !== shown);
    if (run) onOpenRun(run.seq);
  }

  return (
    <Panes id="runs" sizes={[320]}>
      <div className="pane">
        <div className="pane-header">
          <SearchBox className="grow" label="Find a run" value={search} onChange={setSearch} />
          <SelectField
            hideLabel
            label="Show"
            value={filter}
            onChange={setFilter}
            options={Object.entries(FILTERS).map(([value, { label }]) => ({ value: value as Filter, label }))}
          />
        </div>
        <VirtualList
          label="Runs"
          count={listed.length}
          rowHeight={52}
          load={load}
          sourceKey={`${filter} ${search}`}
          revision={listed}
          renderRow={RunRow}
          selected={selected < 0 ? null : selected}
          onSelect={(_, run) => onOpenRun(run.seq)}
          empty={
            <EmptyState icon="search" title="No run matches">
              Change the search or the filter.
            </EmptyState>
          }
        />
      </div>
      {shown === undefined ? (
        <EmptyState icon="list" title="No run is selected" />
      ) : (
        <RunDetail seq={shown} onTrace={onTrace} onOpenId={openId} />
      )}
    </Panes>
  );
}
