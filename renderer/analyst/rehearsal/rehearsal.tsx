import { useEffect, useEffectEvent, useState, type ReactElement } from 'react';
import { formatCount, plural } from '../../../core/platform/portable/text.js';
import type { CallOptions } from '../../bridge/call.js';
import { useAction } from '../../bridge/use-action.js';
import { ActionStatus, Button, Checkbox, Dialog, Notice, Text, TextField } from '../../ui/index.js';
import { filled } from '../ledger.js';
import { LABELS, worded, type FieldLabels } from '../words.js';
import { Outcome, WholeLedger, type Mend, type Result } from './outcome.js';

/** A job has several stamps, and warnings of its own. */
interface Results extends Pick<Result, 'appended' | 'preview' | 'warnings'> {
  readonly stamps: readonly (Result & { readonly name?: string })[];
}

type Ingest = (how: { dryRun: boolean; retireVanished?: string }, options: CallOptions) => Promise<Result | Results>;

interface Props {
  readonly verb: 'Stamp' | 'Import' | 'Re-stamp';
  /** What the form still lacks, as a sentence. */
  readonly lacking: string | undefined;
  readonly labels?: FieldLabels;
  readonly ingest: Ingest;
  readonly onDone: (news: string) => void;
  readonly onMend?: (mend: Mend) => void;
  /** What it means if the job would add nothing. */
  readonly ifNothing?: string;
}

const asResults = (result: Result | Results): Results =>
  'stamps' in result ? result : { ...result, stamps: [result], warnings: [] };

const total = ({ stamps }: Results, count: (stamp: Result) => number | undefined): number =>
  stamps.reduce((sum, stamp) => sum + (count(stamp) ?? 0), 0);

function newsOf(verb: string, results: Results): string {
  const [quarantined, retired] = [total(results, (each) => each.quarantined), total(results, (each) => each.retired)];
  const rows = plural(
    total(results, (each) => each.accepted),
    'row',
  );
  const refused = quarantined > 0 ? ` and quarantined ${formatCount(quarantined)}` : '';
  return `${verb}ed ${rows}${refused}.${retired > 0 ? ` Retired ${plural(retired, 'record')}.` : ''}`;
}

interface DialogProps extends Props {
  readonly results: Results;
  readonly onClose: () => void;
}

function PreviewDialog({
  verb,
  results,
  labels = LABELS,
  ingest,
  ifNothing,
  onDone,
  onMend,
  onClose,
}: DialogProps): ReactElement {
  const action = useAction();
  const [isRetiring, setRetiring] = useState(false);
  const [reason, setReason] = useState('No longer in the source');
  const { stamps, appended, preview, warnings } = results;
  const vanished = total(results, ({ changes }) => changes?.vanished);
  const retireVanished = isRetiring ? filled(reason) : undefined;
  const commit = async (): Promise<void> => {
    const result = await action.attempt((options) => ingest({ dryRun: false, retireVanished }, options));
    if (!result) return;
    onClose();
    onDone(newsOf(verb, asResults(result)));
  };
  const retirement = vanished > 0 && (
    <div className="analyst-retire row">
      <Checkbox
        label={`Retire the ${plural(vanished, 'record')} that vanished`}
        checked={isRetiring}
        onChange={setRetiring}
      />
      {isRetiring ? (
        <TextField hideLabel label={LABELS.retireVanished} value={reason} onChange={setReason} />
      ) : (
        <span className="muted">Otherwise each keeps its last value.</span>
      )}
    </div>
  );
  return (
    <Dialog
      wide
      title="Preview: nothing is stored yet"
      onClose={action.busy ? action.cancel : onClose}
      actions={
        <>
          <div className="grow">
            <ActionStatus action={worded(action, labels)} />
          </div>
          <Button disabled={action.busy} onClick={onClose}>
            Go back
          </Button>
          <Button
            variant="primary"
            disabled={action.busy || (isRetiring ? !retireVanished : appended === 0)}
            onClick={() => void commit()}
          >
            {verb} into the ledger
          </Button>
        </>
      }
    >
      {appended === 0 && (
        <Notice>{ifNothing ?? 'The ledger already has all of this, so there is nothing to add.'}</Notice>
      )}
      {warnings.map((warning) => (
        <Notice key={warning} tone="warn">
          {warning}
        </Notice>
      ))}
      {stamps.map((result, at) => (
        <div key={at} className="stack">
          {stamps.length > 1 && (
            <h2>
              <Text>{result.name ?? ''}</Text>
            </h2>
          )}
          <Outcome {...{ verb, result, labels, onMend }}>{stamps.length === 1 && retirement}</Outcome>
        </div>
      ))}
      {stamps.length > 1 && retirement}
      {preview && <WholeLedger {...preview} labels={labels} />}
    </Dialog>
  );
}

/** The foot of a form: does the whole job without storing it, shows the outcome, and only then offers to commit. */
export function Rehearsal(props: Props): ReactElement {
  const { lacking, labels, ingest, onDone, onMend } = props;
  const action = useAction();
  // What is committed is what was rehearsed, even if the form was edited meanwhile.
  const [rehearsed, setRehearsed] = useState<Pick<DialogProps, 'results' | 'ingest' | 'onDone'>>();
  const [mends, setMends] = useState(0);

  const rehearse = async (): Promise<void> => {
    const result = await action.attempt((options) => ingest({ dryRun: true }, options));
    if (result) setRehearsed({ results: asResults(result), ingest, onDone });
  };
  const rehearseMended = useEffectEvent(() => void rehearse());
  useEffect(() => (mends > 0 ? rehearseMended() : undefined), [mends]);
  const mend = (steps: Mend): void => {
    setRehearsed(undefined);
    onMend!(steps);
    setMends(mends + 1);
  };

  return (
    <div className="analyst-foot">
      <div className="analyst-narrow row">
        <div className="grow">
          {action.busy || action.error ? (
            <ActionStatus action={worded(action, labels)} />
          ) : (
            <span className="muted">{lacking ?? 'Nothing is stored until you have seen the preview.'}</span>
          )}
        </div>
        <Button variant="primary" disabled={lacking !== undefined || action.busy} onClick={() => void rehearse()}>
          Preview…
        </Button>
      </div>
      {rehearsed && (
        <PreviewDialog {...props} {...rehearsed} onMend={onMend && mend} onClose={() => setRehearsed(undefined)} />
      )}
    </div>
  );
}
