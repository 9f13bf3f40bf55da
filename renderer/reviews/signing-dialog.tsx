import { useState, type ComponentProps, type ReactElement, type ReactNode } from 'react';
import type { Remarks } from '../../core/verifier/review/views.js';
import { useEngagement } from '../app/engagement.js';
import { useAction } from '../bridge/use-action.js';
import { useIdentity } from '../identity/identity.js';
import { Button, Dialog, ErrorNotice, TextField } from '../ui/index.js';

/** Whether the user's review is complete, so that an addition needs a reason. */
export function useIsLate(): boolean {
  const { identity } = useIdentity();
  const { reviews } = useEngagement().summary;
  return reviews.some(({ completed, fingerprint }) => completed && fingerprint === identity?.fingerprint);
}

export function LateReasonField(props: { value: string; onChange: (text: string) => void }): ReactElement {
  const hint = 'Your review is complete. This is recorded with your name and the time.';
  return <TextField label="Reason for the late addition" hint={hint} required {...props} />;
}

export type Signing = Required<Remarks> & { readonly engagement: string };

interface SigningDialogProps {
  readonly title: string;
  /** The label of the button that signs. */
  readonly confirm: string;
  /** The label of the note, where one is needed. */
  readonly asks?: string;
  readonly isLate?: boolean;
  readonly sign: (signing: Signing) => Promise<unknown>;
  readonly onClose: () => void;
  readonly children: ReactNode;
}

/** Asks before something is added to the user's review, since nothing can be taken out again. */
export function SigningDialog({ title, confirm, asks, sign, onClose, children }: SigningDialogProps): ReactElement {
  const engagement = useEngagement().id;
  const { ensureIdentity } = useIdentity();
  const isLate = useIsLate();
  const action = useAction();
  const [note, setNote] = useState('');
  const [lateReason, setLateReason] = useState('');
  const isWaiting = action.busy || (asks !== undefined && note.trim() === '');
  const submit = async (): Promise<void> => {
    const signing = { engagement, note: note.trim(), lateReason };
    if (!isWaiting && (await action.attempt(async () => (await ensureIdentity()) && sign(signing)))) onClose();
  };
  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" variant="primary" icon="pen" disabled={isWaiting}>
        {confirm}
      </Button>
    </>
  );
  return (
    <Dialog title={title} onClose={onClose} onSubmit={submit} actions={actions}>
      {children}
      <TextField
        label={asks ?? 'Note (optional)'}
        multiline
        rows={3}
        maxLength={10_000}
        value={note}
        onChange={setNote}
      />
      {isLate && <LateReasonField value={lateReason} onChange={setLateReason} />}
      <ErrorNotice error={action.error} />
    </Dialog>
  );
}

interface SigningButtonProps extends Omit<SigningDialogProps, 'onClose'> {
  readonly label: string;
  readonly look?: Omit<ComponentProps<typeof Button>, 'children' | 'onClick'>;
}

/** A button that opens that dialog. */
export function SigningButton({ label, look, ...dialog }: SigningButtonProps): ReactElement {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button {...look} onClick={() => setOpen(true)}>
        {label}
      </Button>
      {isOpen && <SigningDialog {...dialog} onClose={() => setOpen(false)} />}
    </>
  );
}
