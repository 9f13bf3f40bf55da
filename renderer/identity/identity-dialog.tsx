import { useState, type ReactElement } from 'react';
import { useAction } from '../bridge/use-action.js';
import { Button, Dialog, ErrorNotice, Facts, Hash, Notice } from '../ui/index.js';
import type { Identity } from './identity.js';

interface IdentityDialogProps {
  readonly identity: Identity;
  readonly onClose: () => void;
  readonly onRetired: () => void;
}

export function IdentityDialog({ identity, onClose, onRetired }: IdentityDialogProps): ReactElement {
  const [isReplacing, setReplacing] = useState(false);
  const action = useAction();
  const replace = async (): Promise<void> => {
    if (!isReplacing) setReplacing(true);
    else if (await action.run('identity.retire', {})) onRetired();
  };
  return (
    <Dialog
      title="My signing key"
      wide
      onClose={onClose}
      actions={
        <>
          <Button variant="danger" onClick={replace}>
            {isReplacing ? 'Set this key aside and make another' : 'Replace my key…'}
          </Button>
          <span className="grow" />
          <Button onClick={onClose}>Close</Button>
        </>
      }
    >
      <Facts
        items={[
          ['Name', identity.name],
          ['Fingerprint', <Hash full value={identity.fingerprint} label="fingerprint" />],
          ['Public key', <Hash full value={identity.allowedSignersLine} label="allowed_signers line" />],
          ['Protected by', identity.protection === 'system' ? "This computer's key store" : 'Your passphrase'],
        ]}
      />
      <p className="muted">
        Neither is secret. Give the fingerprint, or the public key for an allowed_signers file, to whoever checks your
        signature.
      </p>
      {isReplacing && (
        <Notice tone="warn" title="Others will have to trust your new key">
          What you have signed still counts, but can no longer be withdrawn. New conclusions go into a new review.
        </Notice>
      )}
      <ErrorNotice error={action.error} />
    </Dialog>
  );
}
