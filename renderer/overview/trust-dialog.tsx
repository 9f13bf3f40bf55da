import { useState, type ReactElement } from 'react';
import { useAction } from '../bridge/use-action.js';
import { GivenField, contradicts } from '../identity/given-field.js';
import { Button, Dialog, ErrorNotice, TextField } from '../ui/index.js';

interface TrustDialogProps {
  readonly claimedName: string;
  readonly publicKey: string;
  readonly fingerprint: string;
  readonly digest: string;
  readonly onClose: () => void;
}

export function TrustDialog({ claimedName, publicKey, fingerprint, digest, onClose }: TrustDialogProps): ReactElement {
  const [name, setName] = useState(claimedName.slice(0, 200));
  const [given, setGiven] = useState('');
  const [givenDigest, setGivenDigest] = useState('');
  const action = useAction();
  const canTrust = name.trim() !== '' && !contradicts(given, fingerprint) && !contradicts(givenDigest, digest);
  const trust = async (): Promise<void> => {
    if (canTrust && (await action.run('trust.add', { name, publicKey, role: 'signer' }))) onClose();
  };
  return (
    <Dialog
      title="Trust the signer's key"
      onClose={onClose}
      onSubmit={trust}
      actions={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={!canTrust}>
            Trust this key
          </Button>
        </>
      }
    >
      <p>
        Anyone can seal a bundle under any name. Get these two from the signer by another channel, such as a call: the
        fingerprint shows whose key it is, and the digest that this is the bundle they meant to send.
      </p>
      <GivenField
        noun="fingerprint"
        actual={fingerprint}
        value={given}
        onChange={setGiven}
        mismatch="This is not the key that sealed the bundle."
      />
      <GivenField
        noun="seal digest"
        actual={digest}
        value={givenDigest}
        onChange={setGivenDigest}
        mismatch="This is the digest of another bundle. Ask the signer which one you should have."
      />
      <TextField
        label="Whose key it is"
        value={name}
        onChange={setName}
        maxLength={200}
        hint="Later bundles sealed with this key will be trusted too."
      />
      <ErrorNotice error={action.error} />
    </Dialog>
  );
}
