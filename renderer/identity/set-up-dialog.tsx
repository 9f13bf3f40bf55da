import { useState, type ReactElement } from 'react';
import type { PickedFile } from '../bridge/files.js';
import { useAction } from '../bridge/use-action.js';
import { useRequest } from '../bridge/use-request.js';
import { Button, Checkbox, Dialog, ErrorNotice, FileField, Spinner, TextField } from '../ui/index.js';

export function SetUpDialog({ onDone }: { onDone: (isReady: boolean) => void }): ReactElement {
  const hasKeyStore = useRequest('identity.hasKeyStore', {}, { live: false }).data;
  const [name, setName] = useState('');
  const [passphrase, setPassphrase] = useState('');
  const [repeated, setRepeated] = useState('');
  const [hasKey, setHasKey] = useState(false);
  const [keyFile, setKeyFile] = useState<PickedFile>();
  const [wasTried, setTried] = useState(false);
  const action = useAction();
  const differs = !hasKey && passphrase !== repeated;
  const canSubmit = name.trim() !== '' && (!hasKey || keyFile !== undefined) && !action.busy;

  async function submit(): Promise<void> {
    setTried(true);
    if (!canSubmit || differs) return;
    if (await action.run('identity.create', { name, passphrase, keyFile: hasKey ? keyFile?.handle : undefined }))
      onDone(true);
  }

  return (
    <Dialog
      title="Set up your signature"
      onClose={() => onDone(false)}
      onSubmit={submit}
      actions={
        <>
          {action.busy && <Spinner />}
          <Button onClick={() => onDone(false)}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={!canSubmit}>
            {hasKey ? 'Use this key' : 'Create my key'}
          </Button>
        </>
      }
    >
      <p className="muted">
        Tieout signs what you conclude or seal with a key of your own, which stays on this computer. You set it up once.
      </p>
      <TextField
        label="Your name"
        value={name}
        onChange={setName}
        maxLength={200}
        hint="As it should appear on sign-offs and workpapers."
      />
      <Checkbox label="I already have an OpenSSH key" checked={hasKey} onChange={setHasKey} />
      {hasKey && (
        <>
          <FileField
            label="Private key file"
            value={keyFile}
            onChange={setKeyFile}
            hint="Ed25519. Tieout keeps a copy."
          />
          <TextField
            label="Passphrase"
            type="password"
            value={passphrase}
            onChange={setPassphrase}
            hint="The key's own, if it has one."
          />
        </>
      )}
      {!hasKey && hasKeyStore && (
        <p className="muted">Your account's key store on this computer will protect the key.</p>
      )}
      {!hasKey && hasKeyStore === false && (
        <>
          <TextField
            label="Passphrase"
            type="password"
            value={passphrase}
            onChange={setPassphrase}
            hint="At least 8 characters. It protects the key on disk, and cannot be recovered."
          />
          <TextField
            label="Repeat the passphrase"
            type="password"
            value={repeated}
            onChange={setRepeated}
            error={wasTried && differs && 'The two differ.'}
          />
        </>
      )}
      <ErrorNotice error={action.error} />
    </Dialog>
  );
}
