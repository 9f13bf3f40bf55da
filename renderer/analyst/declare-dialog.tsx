import { useState, type ReactElement } from 'react';
import { plural } from '../../core/platform/portable/text.js';
import { useAction } from '../bridge/use-action.js';
import { ActionStatus, Button, Checkbox, Dialog, Notice, TextField } from '../ui/index.js';
import { filled, linesOf, type Announce, type Ledger } from './ledger.js';
import { troubleText, worded } from './words.js';

const LABELS = {
  id: 'Ids',
  reason: 'Reason',
  dataset: 'Dataset',
  field: 'Field',
  asOf: 'Retired from',
  missingSources: 'Every record whose source is not in the ledger',
  unstamped: 'Every live value that has no token',
};

const WORDING = {
  irrecoverable: {
    title: 'Declare irrecoverable',
    meaning:
      'Says that the source of these records was never archived. The auditor sees them as a declared gap, with your reason. It does not clear a failure.',
    done: (count: number) => `Declared ${plural(count, 'record')} irrecoverable.`,
  },
  retire: {
    title: 'Retire records',
    meaning:
      'Takes records out of the population, as when parcels are merged. Their history stays in the ledger, with your reason.',
    done: (count: number) => `Retired ${plural(count, 'record')}.`,
  },
};

export type Declaration = keyof typeof WORDING;

/** Records of one dataset and field: their ids, and the positions in the log of rows that have none. */
export interface Subjects {
  readonly dataset?: string;
  readonly field?: string;
  readonly ids: readonly string[];
  readonly entries: readonly number[];
}

interface Props {
  readonly ledger: Ledger;
  readonly type: Declaration;
  readonly subjects: Subjects;
  readonly onDone: Announce;
  readonly onClose: () => void;
}

export function DeclareDialog({ ledger, type, subjects, onDone, onClose }: Props): ReactElement {
  const action = useAction();
  const [form, setForm] = useState({
    ids: subjects.ids.join('\n'),
    reason: '',
    dataset: subjects.dataset ?? '',
    field: subjects.field ?? '',
    asOf: '',
    missingSources: false,
    unstamped: false,
  });
  const change = (part: Partial<typeof form>): void => setForm({ ...form, ...part });
  const { title, meaning, done } = WORDING[type];
  const { missingSources, unstamped } = form;
  const ids = linesOf(form.ids);
  const entries = [...subjects.entries];
  const isReady =
    filled(form.reason) && (ids.length > 0 || (type === 'retire' ? entries.length > 0 : missingSources || unstamped));

  const submit = async (): Promise<void> => {
    if (!isReady || action.busy) return;
    const shared = {
      ledger: ledger.id,
      reason: form.reason.trim(),
      ids,
      dataset: filled(form.dataset),
      field: filled(form.field),
    };
    const result = await (type === 'retire'
      ? action.run('analyst.retire', { ...shared, entries, asOf: filled(form.asOf) })
      : action.run('analyst.irrecoverable', { ...shared, missingSources, unstamped }));
    if (result)
      onDone(
        done(result.declared),
        result.notices.map((notice) => troubleText(notice, LABELS)),
      );
  };

  return (
    <Dialog
      title={title}
      onClose={action.busy ? action.cancel : onClose}
      onSubmit={() => void submit()}
      actions={
        <>
          <Button disabled={action.busy} onClick={onClose}>
            Go back
          </Button>
          <Button type="submit" variant="primary" disabled={!isReady || action.busy}>
            Record this for good
          </Button>
        </>
      }
    >
      <p className="muted">{meaning}</p>
      <TextField
        multiline
        mono
        rows={3}
        label={LABELS.id}
        hint="One a line."
        value={form.ids}
        onChange={(ids) => change({ ids })}
      />
      {entries.length > 0 && (
        <Notice>{`${plural(entries.length, 'selected row')} with a blank id ${type === 'retire' ? 'will be retired too' : 'can only be retired'}.`}</Notice>
      )}
      {type === 'irrecoverable' && (
        <div>
          <Checkbox
            label={LABELS.missingSources}
            checked={missingSources}
            onChange={(missingSources) => change({ missingSources })}
          />
          <Checkbox label={LABELS.unstamped} checked={unstamped} onChange={(unstamped) => change({ unstamped })} />
        </div>
      )}
      <TextField label={LABELS.reason} value={form.reason} onChange={(reason) => change({ reason })} />
      <div className="analyst-fields">
        <TextField
          label={LABELS.dataset}
          placeholder="parcels"
          value={form.dataset}
          onChange={(dataset) => change({ dataset })}
        />
        <TextField
          label={LABELS.field}
          placeholder="zoning_code"
          value={form.field}
          onChange={(field) => change({ field })}
        />
        {type === 'retire' && (
          <TextField type="date" label={LABELS.asOf} value={form.asOf} onChange={(asOf) => change({ asOf })} />
        )}
      </div>
      <ActionStatus action={worded(action, LABELS)} />
    </Dialog>
  );
}
