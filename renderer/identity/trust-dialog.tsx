import { useState, type ReactElement } from 'react';
import { useAction } from '../bridge/use-action.js';
import { Term } from '../help/term.js';
import { Button, Dialog, ErrorNotice, SelectField, TextField } from '../ui/index.js';
import { GivenField, contradicts, isSame } from './given-field.js';

const UNPASTED = [
  { value: '', label: 'Choose…' },
  { value: 'by-eye', label: 'I compared the whole fingerprint by eye, or heard it read out' },
  { value: 'none', label: 'I made no comparison: record that' },
] as const;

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
  const [unpasted, setUnpasted] = useState<(typeof UNPASTED)[number]['value']>('');
  const action = useAction();
  const differs = contradicts(given, fingerprint) || contradicts(givenDigest, digest ?? '');
  const comparison = isSame(given, fingerprint) ? 'pasted' : unpasted;
  const canTrust = name.trim() !== '' && !differs && comparison !== '';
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
        <SelectField
          label="If you paste no fingerprint"
          value={unpasted}
          onChange={setUnpasted}
          options={UNPASTED}
          hint="Your answer is kept with the key."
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
