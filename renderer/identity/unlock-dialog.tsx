import { useState, type ReactElement } from 'react';
import { useAction } from '../bridge/use-action.js';
import { Button, Dialog, Spinner, Text, TextField } from '../ui/index.js';
import type { Identity } from './identity.js';

interface UnlockProps {
  readonly identity: Identity | null;
  readonly onDone: (isReady: boolean) => void;
  readonly onForgotten: () => void;
}

export function UnlockDialog({ identity, onDone, onForgotten }: UnlockProps): ReactElement {
  const [passphrase, setPassphrase] = useState('');
  const action = useAction();
  const submit = async (): Promise<void> =>
    void ((await action.run('identity.unlock', { passphrase })) && onDone(true));
  return (
    <Dialog
      title="Unlock your key"
      onClose={() => onDone(false)}
      onSubmit={submit}
      actions={
        <>
          <Button variant="quiet" onClick={onForgotten}>
            I have forgotten it
          </Button>
          <span className="grow" />
          {action.busy && <Spinner />}
          <Button onClick={() => onDone(false)}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={action.busy || passphrase === ''}>
            Unlock
          </Button>
        </>
      }
    >
      <p className="muted">
        You are signing as <Text>{identity?.name}</Text>. The key stays unlocked until you quit Tieout.
      </p>
      <TextField
        label="Passphrase"
        type="password"
        value={passphrase}
        onChange={setPassphrase}
        error={action.error?.message}
      />
    </Dialog>
  );
}
