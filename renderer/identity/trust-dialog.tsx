import { useState, type ReactElement } from 'react';
import { useAction } from '../bridge/use-action.js';
import { Term } from '../help/term.js';
import { Button, Checkbox, Dialog, ErrorNotice, TextField } from '../ui/index.js';
import { GivenField, contradicts, isSame } from './given-field.js';

interface TrustDialogProps {
  readonly claimedName: string;
  readonly publicKey: string;
  readonly fingerprint: string;
  /** The seal's, if the key is a signer's; a reviewer's has none. */
  readonly digest?: string;
  readonly onClose: () => void;
}

export function TrustDialog({ claimedName, publicKey, fingerprint, digest, onClose }: TrustDialogProps): ReactElement {
  const role = digest === undefined ? 'reviewer' : 'signer';
  const [name, setName] = useState(claimedName.slice(0, 200));
  const [given, setGiven] = useState('');
  const [givenDigest, setGivenDigest] = useState('');
  const [isUncompared, setUncompared] = useState(false);
  const action = useAction();
  const differs = contradicts(given, fingerprint) || contradicts(givenDigest, digest ?? '');
  const comparison = isSame(given, fingerprint) ? 'same' : 'none';
  const canTrust = name.trim() !== '' && !differs && (comparison === 'same' || isUncompared);
  const trust = async (): Promise<void> => {
    if (canTrust && (await action.run('trust.add', { name, publicKey, role, comparison }))) onClose();
  };
  return (
    <Dialog
      title={`Trust the ${role}'s key`}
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
        Anyone can make a key under any name. Get the <Term>fingerprint</Term> from the {role} by another channel, such
        as a call: it shows whose key this is.
        {digest !== undefined && ' The seal digest shows that this is the bundle they meant to send.'}
      </p>
      <GivenField
        noun="fingerprint"
        actual={fingerprint}
        value={given}
        onChange={setGiven}
        mismatch={`This is not the key that ${role === 'signer' ? 'sealed the bundle' : 'signed the review'}.`}
      />
      {given.trim() === '' && (
        <Checkbox
          label="Trust it without comparing, and record that I made no comparison"
          checked={isUncompared}
          onChange={setUncompared}
        />
      )}
      {digest !== undefined && (
        <GivenField
          noun="seal digest"
          actual={digest}
          value={givenDigest}
          onChange={setGivenDigest}
          mismatch="This is the digest of another bundle. Ask the signer which one you should have."
        />
      )}
      <TextField
        label="Whose key it is"
        value={name}
        onChange={setName}
        maxLength={200}
        hint={`Later ${role === 'signer' ? 'bundles sealed' : 'reviews signed'} with this key will be trusted too.`}
      />
      <ErrorNotice error={action.error} />
    </Dialog>
  );
}
