import { useState, type ReactElement } from 'react';
import { formatCount, plural } from '../../core/platform/portable/text.js';
import type { CallOptions, Output } from '../bridge/call.js';
import { useAction } from '../bridge/use-action.js';
import { ActionStatus, Button, CopyButton, DataTable, Dialog, Notice, Text } from '../ui/index.js';
import { inPlainWords, plainWords, type FieldLabels } from './plain-words.js';
import { CountsByStatus } from './status-counts.js';

const MOST_IDS_SHOWN = 30;

type Result = Output<'analyst.import'> & Partial<Output<'analyst.stamp'>>;
type Preview = NonNullable<Result['preview']>;
type Ingest = (dryRun: boolean, options: CallOptions) => Promise<Result>;

interface Props {
  readonly verb: 'Stamp' | 'Import' | 'Re-stamp';
  /** What the form still lacks, as a sentence. */
  readonly lacking: string | undefined;
  readonly labels: FieldLabels;
  readonly ingest: Ingest;
  readonly onDone: (news: string) => void;
  /** What it means if the job would add nothing. */
  readonly ifNothing?: string;
}

function ValueChanges({ count, first }: NonNullable<Preview['changes']>): ReactElement {
  if (count === 0) return <Notice>No value would change.</Notice>;
  return (
    <section className="stack tight">
      <h3>
        {plural(count, 'value')} would change{first.length < count && `; these are the first ${first.length}`}
      </h3>
      <DataTable
        label="Values that would change"
        rows={first}
        columns={[
          { header: 'Id', cell: ({ id }) => id, mono: true },
          { header: 'Now', cell: ({ before }) => before ?? '(none)' },
          { header: 'Afterwards', cell: ({ after }) => after ?? '(none)' },
        ]}
      />
    </section>
  );
}

function Forecast({
  verb,
  result,
  labels,
  ifNothing,
}: Pick<Props, 'verb' | 'labels' | 'ifNothing'> & { result: Result }): ReactElement {
  const { read, accepted, repeats, quarantined, refusals, warnings, preview, appended } = result;
  const figures = [
    ['Rows read', read],
    [`Rows to ${verb.toLowerCase()}`, accepted],
    ['Exact repeats', repeats],
    ['To quarantine', quarantined],
    ...(preview ? [['Ids omitted', preview.omitted] as const] : []),
  ] as const;
  const unlisted = preview ? preview.omitted - Math.min(MOST_IDS_SHOWN, preview.omittedIds.length) : 0;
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
      {appended === 0 && (
        <Notice>{ifNothing ?? 'The ledger already has all of this, so there is nothing to add.'}</Notice>
      )}
      {preview && preview.counts.failed > 0 && (
        <Notice tone="bad" title={`${plural(preview.counts.failed, 'record')} would fail`}>
          Check the columns, the source and the mapping before you go on. What is stamped stays in the ledger for good.
        </Notice>
      )}
      {preview && (
        <section className="stack tight">
          <h3>What the auditor’s check would then say of the whole ledger</h3>
          <CountsByStatus counts={preview.counts} />
        </section>
      )}
      {preview && preview.omitted > 0 && (
        <Notice tone="warn" title={`${plural(preview.omitted, 'id')} in a source would have no record`}>
          <span className="mono">
            <Text>{preview.omittedIds.slice(0, MOST_IDS_SHOWN).join(', ')}</Text>
          </span>
          {unlisted > 0 && ` and ${formatCount(unlisted)} more`}.{' '}
          {labels.partial && `If that is intended, go back and fill in “${labels.partial}”. `}
          <CopyButton
            text={preview.omittedIds.join('\n')}
            label={`Copy ${plural(preview.omittedIds.length, 'omitted id')}`}
          />
        </Notice>
      )}
      {warnings.map((warning) => (
        <Notice key={warning} tone="warn">
          {plainWords(warning, labels)}
        </Notice>
      ))}
      {preview?.changes && appended > 0 && <ValueChanges {...preview.changes} />}
      {refusals.length > 0 && (
        <section className="stack tight">
          <h3>{refusals.length < quarantined ? `The first ${refusals.length} rows` : 'Rows'} that go to quarantine</h3>
          <DataTable
            label="Rows that go to quarantine"
            rows={refusals}
            columns={[
              { header: 'Where', cell: ({ place }) => place },
              { header: 'Id', cell: ({ id }) => id || '(blank)', mono: true },
              { header: 'Reason', cell: ({ reason }) => reason },
            ]}
          />
        </section>
      )}
    </>
  );
}

/** The foot of a form: does the whole job without storing it, shows the outcome, and only then offers to commit. */
export function Rehearsal({ verb, lacking, labels, ingest, onDone, ifNothing }: Props): ReactElement {
  const rehearsing = useAction();
  const committing = useAction();
  // What is committed is what was rehearsed, even if the form was edited meanwhile.
  const [rehearsed, setRehearsed] = useState<{ result: Result; ingest: Ingest }>();

  const rehearse = async (): Promise<void> => {
    committing.reset();
    const result = await rehearsing.attempt((options) => ingest(true, options));
    if (result) setRehearsed({ result, ingest });
  };
  const commit = async (): Promise<void> => {
    const result = await committing.attempt((options) => rehearsed!.ingest(false, options));
    if (!result) return;
    setRehearsed(undefined);
    const refused = result.quarantined > 0 ? ` and quarantined ${formatCount(result.quarantined)}` : '';
    onDone(`${verb}ed ${plural(result.accepted, 'row')}${refused}.`);
  };
  const close = (): void => (committing.busy ? committing.cancel() : setRehearsed(undefined));

  return (
    <div className="analyst-foot">
      <div className="analyst-narrow row">
        <div className="grow">
          {rehearsing.busy || rehearsing.error ? (
            <ActionStatus action={inPlainWords(rehearsing, labels)} />
          ) : (
            <span className="muted">{lacking ?? 'Nothing is stored until you have seen the preview.'}</span>
          )}
        </div>
        <Button variant="primary" disabled={lacking !== undefined || rehearsing.busy} onClick={() => void rehearse()}>
          Preview…
        </Button>
      </div>
      {rehearsed && (
        <Dialog
          wide
          title="Preview: nothing is stored yet"
          onClose={close}
          actions={
            <>
              <div className="grow">
                <ActionStatus action={inPlainWords(committing, labels)} />
              </div>
              <Button disabled={committing.busy} onClick={close}>
                Go back
              </Button>
              <Button
                variant="primary"
                disabled={committing.busy || rehearsed.result.appended === 0}
                onClick={() => void commit()}
              >
                {verb} into the ledger
              </Button>
            </>
          }
        >
          <Forecast verb={verb} result={rehearsed.result} labels={labels} ifNothing={ifNothing} />
        </Dialog>
      )}
    </div>
  );
}
