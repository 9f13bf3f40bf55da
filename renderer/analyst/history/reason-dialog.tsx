import { useState, type ReactElement, type ReactNode } from 'react';
import type { CallOptions } from '../../bridge/call.js';
import { useAction } from '../../bridge/use-action.js';
import { ActionStatus, Button, Dialog, TextField } from '../../ui/index.js';
import { filled } from '../ledger.js';
import { worded } from '../words.js';

interface Props {
  readonly title: string;
  readonly verb: string;
  readonly label?: string;
  /** What it would do is still being worked out. */
  readonly isWaiting?: boolean;
  readonly onSubmit: (reason: string, options: CallOptions) => Promise<void>;
  readonly onClose: () => void;
  readonly children: ReactNode;
}

/** Asks for the words that go into the ledger with something that the analyst does. */
export function ReasonDialog({
  title,
  verb,
  label = 'Reason',
  isWaiting,
  onSubmit,
  onClose,
  children,
}: Props): ReactElement {
  const action = useAction();
  const [reason, setReason] = useState('');
  const isReady = filled(reason) !== undefined && !action.busy && !isWaiting;
  return (
    <Dialog
      title={title}
      onClose={action.busy ? action.cancel : onClose}
      onSubmit={() => void (isReady && action.attempt((options) => onSubmit(reason.trim(), options)))}
      actions={
        <>
          <Button disabled={action.busy} onClick={onClose}>
            Go back
          </Button>
          <Button type="submit" variant="primary" disabled={!isReady}>
            {verb}
          </Button>
        </>
      }
    >
      {children}
      <TextField
        multiline
        rows={2}
        label={label}
        hint="The auditor reads this, and it stays for good."
        value={reason}
        onChange={setReason}
      />
      <ActionStatus action={worded(action)} />
    </Dialog>
  );
}
