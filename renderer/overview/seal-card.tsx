import { useState, type ReactElement } from 'react';
import { plural } from '../../core/platform/portable/text.js';
import { formatInstant } from '../../core/platform/portable/time.js';
import type { SealReport } from '../../core/verifier/report-types.js';
import { useAction } from '../bridge/use-action.js';
import { useRequest } from '../bridge/use-request.js';
import { TrustDialog } from '../identity/trust-dialog.js';
import { LoadSignersButton } from '../identity/trusted-keys-dialog.js';
import { Badge, Button, Card, ErrorNotice, Facts, Hash, Notice } from '../ui/index.js';

const LOOKS = {
  trusted: { tone: 'good', icon: 'check', children: 'Trusted key' },
  'signer-unchecked': { tone: 'warn', icon: 'question', children: 'Key not yet trusted' },
  untrusted: { tone: 'bad', icon: 'cross', children: 'Key not on your list' },
  invalid: { tone: 'bad', icon: 'cross', children: 'Seal not valid' },
} as const;

export function SealCard({ seal }: { seal: SealReport }): ReactElement {
  const [isAsking, setAsking] = useState(false);
  const loading = useAction();
  const { status, signer, trusted_as: trustedAs, fingerprint, public_key: publicKey } = seal;
  const canTrust = (status === 'signer-unchecked' || status === 'untrusted') && publicKey && fingerprint;
  const known = useRequest('trust.list', {}).data;
  const comparison = known?.find((key) => key.role === 'signer' && key.fingerprint === fingerprint)?.comparison;
  const hasNamesake = canTrust && known?.some(({ role, name }) => role === 'signer' && name === signer);
  return (
    <Card title="Seal" actions={<Badge {...LOOKS[status]} />}>
      <Facts
        items={[
          trustedAs !== null && ['Sealed by', trustedAs],
          signer !== null && signer !== trustedAs && ['Name claimed', signer],
          seal.sealed_at !== null && ['Sealed at', formatInstant(seal.sealed_at)],
          fingerprint !== null && ['Fingerprint', <Hash full value={fingerprint} label="fingerprint" />],
          comparison === 'same' && ['Compared', 'It is the one that you were given'],
          [
            'Seal digest',
            seal.digest === null ? 'There is no seal.' : <Hash full value={seal.digest} label="seal digest" />,
          ],
          seal.log_size !== null && ['Log', plural(seal.log_size, 'entry', 'entries')],
        ]}
      />
      {comparison === 'none' && <Notice tone="warn">You trusted this key without comparing its fingerprint.</Notice>}
      {hasNamesake && (
        <Notice tone="warn" title="The key has changed">
          You trust another key under this name. Ask the signer why, by another channel.
        </Notice>
      )}
      {(canTrust || comparison === 'none') && (
        <div className="row wrap">
          <Button icon="key" onClick={() => setAsking(true)}>
            {canTrust ? 'Trust this signer…' : 'Compare it now…'}
          </Button>
          <LoadSignersButton action={loading} />
        </div>
      )}
      <ErrorNotice error={loading.error} />
      {isAsking && publicKey && fingerprint && (
        <TrustDialog
          claimedName={signer ?? ''}
          publicKey={publicKey}
          fingerprint={fingerprint}
          digest={seal.digest!}
          onClose={() => setAsking(false)}
        />
      )}
    </Card>
  );
}
