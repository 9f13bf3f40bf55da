import { useState, type ReactElement, type ReactNode } from 'react';
import type { Remarks } from '../../core/verifier/review/views.js';
import { useAction } from '../bridge/use-action.js';
import { useIdentity } from '../identity/identity.js';
import { Button, Dialog, ErrorNotice, TextField } from '../ui/index.js';

export function LateReasonField(props: { value: string; onChange: (text: string) => void }): ReactElement {
  const hint = 'Your review is complete. This is recorded with your name and the time.';
  return <TextField label="Reason for the late addition" hint={hint} required {...props} />;
}

interface SigningDialogProps {
  readonly title: string;
  /** The label of the button that signs. */
  readonly confirm: string;
  readonly isLate?: boolean;
  readonly sign: (remarks: Remarks) => Promise<unknown>;
  readonly onClose: () => void;
  readonly children: ReactNode;
}

/** Asks before something is added to the user's review, since nothing can be taken out again. */
export function SigningDialog({ title, confirm, isLate, sign, onClose, children }: SigningDialogProps): ReactElement {
  const { ensureIdentity } = useIdentity();
  const action = useAction();
  const [note, setNote] = useState('');
  const [lateReason, setLateReason] = useState('');
  const submit = async (): Promise<void> => {
    if (await action.attempt(async () => (await ensureIdentity()) && sign({ note, lateReason }))) onClose();
  };
  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" variant="primary" icon="pen" disabled={action.busy}>
        {confirm}
      </Button>
    </>
  );
  return (
    <Dialog title={title} onClose={onClose} onSubmit={submit} actions={actions}>
      {children}
      <TextField label="Note (optional)" multiline rows={3} value={note} onChange={setNote} />
      {isLate && <LateReasonField value={lateReason} onChange={setLateReason} />}
      <ErrorNotice error={action.error} />
    </Dialog>
  );
}
