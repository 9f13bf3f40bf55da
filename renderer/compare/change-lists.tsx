import { useState, type ReactElement } from 'react';
import { plural } from '../../core/platform/portable/text.js';
import { formatInstant } from '../../core/platform/portable/time.js';
import type { EarlierConclusion, RecordChange } from '../../core/verifier/compare/views.js';
import { describeChange } from '../../core/verifier/portable/record-change.js';
import { useNavigation } from '../app/navigation.js';
import { call, type Input, type Output } from '../bridge/call.js';
import { useAction } from '../bridge/use-action.js';
import { Button, DataTable, ErrorNotice, StatusBadge, Tabs, Text, VirtualList, type Column } from '../ui/index.js';

export type ComparisonSummary = NonNullable<Output<'compare.summary'>>;
type List = Input<'compare.changes'>['list'];

const TITLES = {
  value_changed: 'Values changed',
  added: 'Added',
  retired: 'Retired',
  removed: 'Removed',
  restamped: 'Only stamped again',
  concluded: 'Concluded before',
} as const;

const CONCLUSION_COLUMNS: Column<EarlierConclusion>[] = [
  { header: 'Subject', cell: ({ label }) => <Text>{label}</Text> },
  { header: 'Conclusion', cell: ({ how }) => how },
  { header: 'By', cell: ({ reviewer, at }) => `${reviewer}, ${formatInstant(at)}` },
  { header: 'Note', cell: ({ note }) => note },
  { header: 'Records', numeric: true, cell: ({ records }) => records },
];

function ShowRecords({ list, count }: { list: Input<'compare.entries'>['list']; count: number }): ReactElement {
  const { showRecords } = useNavigation();
  const action = useAction();
  const show = async (): Promise<void> => {
    const seqs = await action.run('compare.entries', { list });
    if (seqs)
      showRecords({ label: list === 'concluded' ? TITLES[list] : `${TITLES[list]} since the earlier bundle`, seqs });
  };
  return (
    <div className="row">
      <Button small icon="arrow" disabled={count === 0 || action.busy} onClick={show}>
        Show {plural(count, 'record')}
      </Button>
      <ErrorNotice error={action.error} />
    </div>
  );
}

function Changes({ list, comparison }: { list: List; comparison: ComparisonSummary }): ReactElement {
  const [selected, setSelected] = useState<number | null>(null);
  const count = list === 'restamped' ? comparison.restamped : comparison.counts[list];
  if (count === 0) return <p className="muted">None.</p>;
  const row = (change: RecordChange): ReactElement => (
    <div className="compare-row">
      <span className="mono ellipsis">
        <Text>{change.id || '(blank id)'}</Text>
      </span>
      <span className="muted ellipsis">
        <Text>{`${change.dataset}, ${change.field}`}</Text>
      </span>
      <span className="ellipsis">
        <Text>{describeChange(change)}</Text>
      </span>
      <span>{change.after && <StatusBadge status={change.after.status} />}</span>
    </div>
  );
  return (
    <>
      {list !== 'retired' && list !== 'removed' && <ShowRecords list={list} count={count} />}
      <div className="compare-list">
        <div className="compare-row compare-head" aria-hidden="true">
          <span>Record</span>
          <span>Dataset and field</span>
          <span>{list === 'value_changed' ? 'Before → after' : 'Value'}</span>
          <span>Status now</span>
        </div>
        <VirtualList
          label={`${TITLES[list]} records`}
          count={count}
          rowHeight={34}
          sourceKey={`${comparison.earlier.digest} ${list}`}
          load={(offset, limit) => call('compare.changes', { list, offset, limit })}
          renderRow={row}
          selected={selected}
          onSelect={setSelected}
        />
      </div>
    </>
  );
}

function ConcludedBefore({
  comparison: { reliable: count, conclusions },
}: {
  comparison: ComparisonSummary;
}): ReactElement {
  const empty = 'No trusted review of the earlier bundle was found. Add its review files above.';
  return (
    <>
      <div className="spread">
        <p className="muted">
          Records that were concluded on before and have not changed. Earlier conclusions count here only once you roll
          forward.
        </p>
        <ShowRecords list="concluded" count={count} />
      </div>
      <DataTable label="Earlier conclusions" rows={conclusions} columns={CONCLUSION_COLUMNS} empty={empty} />
    </>
  );
}

export function ChangeLists({ comparison }: { comparison: ComparisonSummary }): ReactElement {
  const counts = { ...comparison.counts, restamped: comparison.restamped, concluded: comparison.reliable };
  const tabs = (Object.keys(TITLES) as (keyof typeof TITLES)[])
    .map((id) => ({ id, label: TITLES[id], count: counts[id] }))
    .filter(({ id, count }) => id !== 'removed' || count > 0);
  const [tab, setTab] = useState((tabs.find(({ count }) => count > 0) ?? tabs[0]).id);
  return (
    <Tabs label="What changed" tabs={tabs} selected={tab} onSelect={setTab}>
      <div className="compare-panel stack tight">
        {tab === 'concluded' ? (
          <ConcludedBefore comparison={comparison} />
        ) : (
          <Changes key={tab} list={tab} comparison={comparison} />
        )}
      </div>
    </Tabs>
  );
}
