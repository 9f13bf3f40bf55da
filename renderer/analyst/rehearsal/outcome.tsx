// What a stamp, an import or a correction would do.
import type { ReactElement, ReactNode } from 'react';
import { formatCount, plural } from '../../../core/platform/portable/text.js';
import type { Output } from '../../bridge/call.js';
import { Button, CopyButton, DataTable, Notice, StatusBadge, Text } from '../../ui/index.js';
import { QuarantineGroups } from '../quarantine-groups.js';
import { stepTitle } from '../recipe/step-fields.js';
import { CountsByStatus } from '../status-counts.js';
import { LABELS, troubleText, type FieldLabels } from '../words.js';
import { ChangeTable, ValueChanges } from './value-changes.js';

const MOST_IDS_SHOWN = 30;
const IF_SEVERAL = `If that is right, go back and tick “${LABELS.severalValues}”.`;

export type Result = Output<'analyst.import'> & Partial<Output<'analyst.stamp'>>;
type Forecast = NonNullable<Result['forecast']>;
export type Mend = Forecast['mends'][number];

interface Props {
  readonly verb: string;
  readonly result: Result;
  readonly labels: FieldLabels;
  /** Adds the steps to the form. */
  readonly onMend?: (mend: Mend) => void;
  /** Goes under the changes. */
  readonly children?: ReactNode;
}

function MendOffer({ mend, onMend }: { mend: Mend; onMend: (mend: Mend) => void }): ReactElement {
  const { option, mended, steps } = mend;
  const what =
    option === 'idStep' ? plural(mended, 'id matches', 'ids match') : plural(mended, 'value matches', 'values match');
  return (
    <Notice title={`${what} after ${steps.map((step) => `“${stepTitle(step)}”`).join(', then ')}`}>
      <div className="spread">
        If that is what was done to them, say so, and the auditor will see it.
        <Button small onClick={() => onMend(mend)}>
          Add {steps.length === 1 ? 'this step' : 'these steps'}
        </Button>
      </div>
    </Notice>
  );
}

function Reasons({ reasons, failed, 'needs-review': undecided }: Forecast): ReactNode {
  if (reasons.length === 0) return null;
  return (
    <section className="stack tight">
      <h3>Why {formatCount(failed + undecided)} of these records would not verify</h3>
      <DataTable
        label="Why records would not verify"
        rows={reasons}
        columns={[
          { header: 'Records', cell: ({ count }) => count, numeric: true },
          { header: 'Status', cell: ({ status }) => <StatusBadge status={status} /> },
          { header: 'First', cell: ({ id }) => id, mono: true },
          {
            header: 'Why',
            cell: ({ code, reason }) => (code === 'several-values' ? `${reason} ${IF_SEVERAL}` : reason),
          },
        ]}
      />
    </section>
  );
}

export function Outcome({ verb, result, labels, onMend, children }: Props): ReactElement {
  const { read, accepted, repeats, quarantined, quarantine, refusals, notices, preview, forecast } = result;
  const { changes, changeList } = result;
  const omitted = preview?.omitted ?? forecast?.omitted;
  const figures = [
    ['Rows read', read],
    [`Rows to ${verb.toLowerCase()}`, accepted],
    ['Exact repeats', repeats],
    ['To quarantine', quarantined],
    ...(omitted === undefined ? [] : [['Ids omitted', omitted] as const]),
  ] as const;
  const failed = forecast?.failed ?? preview?.counts.failed ?? 0;
  const corrected = result.appended > 0 && preview?.changes;
  return (
    <>
      <dl className="analyst-figures">
        {figures.map(([label, count]) => (
          <div key={label}>
            <dt className="muted small">{label}</dt>
            <dd>{formatCount(count)}</dd>
          </div>
        ))}
      </dl>
      {failed > 0 && (
        <Notice tone="bad" title={`${plural(failed, 'record')} would fail`}>
          Check the columns, the source and the mapping before you go on. What is stamped stays in the ledger for good.
        </Notice>
      )}
      {notices.map((notice, at) =>
        notice.code === 'mend' && onMend ? (
          <MendOffer key={at} mend={notice as Mend} onMend={onMend} />
        ) : (
          <Notice key={at} tone="warn">
            {troubleText(notice, labels)}
          </Notice>
        ),
      )}
      {changes && changeList && <ValueChanges changes={changes} changeList={changeList} />}
      {children}
      {corrected && corrected.count === 0 && <Notice>No value would change.</Notice>}
      {corrected && corrected.count > 0 && (
        <section className="stack tight">
          <h3>{plural(corrected.count, 'value')} would change</h3>
          <ChangeTable label="Values that would change" rows={corrected.first} count={corrected.count} />
        </section>
      )}
      {forecast && <Reasons {...forecast} />}
      {quarantine.length > 0 && (
        <section className="stack tight">
          <h3>What goes to quarantine</h3>
          <QuarantineGroups groups={quarantine} labels={labels} />
          <details>
            <summary>
              {refusals.length < quarantined ? `The first ${refusals.length} rows` : 'Each row'}, with its place
            </summary>
            <DataTable
              label="Rows that go to quarantine"
              rows={refusals}
              columns={[
                { header: 'Where', cell: ({ place }) => place },
                { header: 'Id', cell: ({ id }) => id || '(blank)', mono: true },
                { header: 'Reason', cell: ({ reason }) => reason },
              ]}
            />
          </details>
        </section>
      )}
    </>
  );
}

export function WholeLedger({
  counts,
  omitted,
  omittedIds,
  labels,
}: NonNullable<Result['preview']> & { labels: FieldLabels }): ReactElement {
  const unlisted = omitted - Math.min(MOST_IDS_SHOWN, omittedIds.length);
  return (
    <section className="stack tight">
      <h3>What the auditor’s check would then say of the whole ledger</h3>
      <CountsByStatus counts={counts} />
      {omitted > 0 && (
        <Notice tone="warn" title={`${plural(omitted, 'id')} in a source would have no record`}>
          <span className="mono">
            <Text>{omittedIds.slice(0, MOST_IDS_SHOWN).join(', ')}</Text>
          </span>
          {unlisted > 0 && ` and ${formatCount(unlisted)} more`}.{' '}
          {labels.partial && `If that is intended, go back and fill in “${labels.partial}”. `}
          <CopyButton text={omittedIds.join('\n')} label={`Copy ${plural(omittedIds.length, 'omitted id')}`} />
        </Notice>
      )}
    </section>
  );
}
