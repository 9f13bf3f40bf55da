import type { ReactElement } from 'react';
import { TRUST_LABELS, signatureNote } from '../../core/verifier/portable/signature-words.js';
import { useEngagement } from '../app/engagement.js';
import { Card, Notice } from '../ui/index.js';

export function SignaturesCard(): ReactElement {
  const { signed_pdfs: signed } = useEngagement().summary.outside;
  return (
    <Card title="Publishers' signatures">
      <p className="muted">
        {signed.length === 0
          ? 'No PDF in this bundle is digitally signed.'
          : 'Whether the signer is the publisher that you expect is for you to say.'}
      </p>
      {signed.flatMap(({ address, name, signatures }) =>
        signatures.map((signature, at) => {
          const { tone, text } = signatureNote(signature);
          const label = signature.added && signature.holds ? 'Changed after signing' : TRUST_LABELS[signature.status];
          return (
            <Notice key={`${address} ${at}`} tone={tone} title={`${name}: ${label}`}>
              {text}
            </Notice>
          );
        }),
      )}
    </Card>
  );
}
