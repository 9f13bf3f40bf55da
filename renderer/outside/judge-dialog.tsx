import { useState, type ReactElement } from 'react';
import type { CopyJudgement } from '../../core/format/outside/own-copy.js';
import type { OwnCopySummary } from '../../core/verifier/outside/views.js';
import { resultText } from '../../core/verifier/portable/copy-words.js';
import { useEngagement } from '../app/engagement.js';
import { call } from '../bridge/call.js';
import { useAction } from '../bridge/use-action.js';
import { useIdentity } from '../identity/identity.js';
import { LateReasonField } from '../reviews/signing-dialog.js';
import { Button, Dialog, ErrorNotice, SelectField, Text, TextField } from '../ui/index.js';

const JUDGEMENTS: readonly { value: CopyJudgement; label: string }[] = [
  { value: 'exception', label: 'An exception: the bundle cannot pass while it stands' },
  { value: 'explained', label: 'Explained: such as a change made since the source was fetched' },
  { value: 'withdrawn', label: 'Withdrawn: I compared the wrong file' },
];

interface JudgeDialogProps {
  readonly copy: OwnCopySummary;
  readonly isLate: boolean;
  readonly onClose: () => void;
}

export function JudgeDialog({ copy, isLate, onClose }: JudgeDialogProps): ReactElement {
  const { id: engagement } = useEngagement();
  const { ensureIdentity } = useIdentity();
  const action = useAction();
  const [verdict, setVerdict] = useState<CopyJudgement>('exception');
  const [note, setNote] = useState('');
  const [lateReason, setLateReason] = useState('');
  const sign = async (): Promise<void> => {
    const input = { engagement, line: copy.line, verdict, note, lateReason };
    if (await action.attempt(async () => (await ensureIdentity()) && call('outside.judge', input))) onClose();
  };
  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" variant="primary" icon="pen" disabled={action.busy}>
        Sign my judgement
      </Button>
    </>
  );
  return (
    <Dialog title="Judge this comparison" onClose={onClose} onSubmit={sign} actions={actions}>
      <p>
        <Text>{resultText(copy)}</Text>
      </p>
      <SelectField label="Judgement" value={verdict} options={JUDGEMENTS} onChange={setVerdict} />
      <TextField label="Why" multiline rows={3} required value={note} onChange={setNote} />
      {isLate && <LateReasonField value={lateReason} onChange={setLateReason} />}
      <ErrorNotice error={action.error} />
    </Dialog>
  );
}
