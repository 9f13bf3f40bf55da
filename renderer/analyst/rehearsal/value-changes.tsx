import { useState, type ReactElement } from 'react';
import { formatCount } from '../../../core/platform/portable/text.js';
import type { Output } from '../../bridge/call.js';
import { DataTable } from '../../ui/index.js';

type Stamped = Pick<Output<'analyst.stamp'>, 'changes' | 'changeList'>;
type Listed = keyof Stamped['changeList'];

interface ListProps {
  readonly label: string;
  readonly rows: readonly Stamped['changeList'][Listed][number][];
  /** How many there are in all. */
  readonly count: number;
  /** The heads of the values before and after; null leaves one out. */
  readonly heads?: readonly [string | null, string | null];
}

export function ChangeTable({ label, rows, count, heads = ['Now', 'Afterwards'] }: ListProps): ReactElement {
  const values = (['before', 'after'] as const).flatMap((key, at) =>
    heads[at] === null ? [] : { header: heads[at], cell: (row: (typeof rows)[number]) => row[key] ?? '(none)' },
  );
  return (
    <div className="analyst-list">
      <DataTable label={label} rows={rows} columns={[{ header: 'Id', cell: ({ id }) => id, mono: true }, ...values]} />
      {rows.length < count && <p className="muted small">The first {formatCount(rows.length)} are listed.</p>}
    </div>
  );
}

const KINDS: Readonly<Record<Listed, { title: string; meaning: string; heads?: ListProps['heads'] }>> = {
  changed: { title: 'Changed', meaning: 'These get another value. The old one stays as history.' },
  new: { title: 'New', meaning: 'The ledger has no value for these yet.', heads: [null, 'Value'] },
  vanished: {
    title: 'Vanished',
    meaning: 'An earlier edition of the source had these, and this one has not.',
    heads: ['Last value', null],
  },
  outranked: {
    title: 'Outranked',
    meaning: 'The ledger has a later row for these, so the value in this file will not be the current one.',
    heads: ['Stays', 'In this file'],
  },
};

/** What a stamp does to the ledger's current values: the counts, and the records behind the one that is chosen. */
export function ValueChanges({ changes, changeList }: Stamped): ReactElement {
  const [shown, setShown] = useState(
    (['outranked', 'changed', 'vanished'] as const).find((kind) => changes[kind] > 0) as Listed | undefined,
  );
  const figure = (kind: Listed): ReactElement => (
    <button
      type="button"
      disabled={changes[kind] === 0}
      aria-pressed={kind === shown}
      onClick={() => setShown(kind === shown ? undefined : kind)}
    >
      <span className="muted small">{KINDS[kind].title}</span> <strong>{formatCount(changes[kind])}</strong>
    </button>
  );
  return (
    <section className="stack tight">
      <h3>What changes in the ledger</h3>
      <div className="analyst-figures" role="group" aria-label="Changes">
        {figure('new')}
        {figure('changed')}
        <div>
          <span className="muted small">Unchanged</span> <strong>{formatCount(changes.unchanged)}</strong>
        </div>
        {figure('vanished')}
        {figure('outranked')}
      </div>
      {shown && (
        <>
          <p className="muted">{KINDS[shown].meaning}</p>
          <ChangeTable
            key={shown}
            label={`${KINDS[shown].title} records`}
            rows={changeList[shown]}
            count={changes[shown]}
            heads={KINDS[shown].heads}
          />
        </>
      )}
    </section>
  );
}
