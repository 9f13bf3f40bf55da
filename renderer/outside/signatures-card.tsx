import type { ReactElement } from 'react';
import { signatureLabel, signatureNote } from '../../core/verifier/portable/signature-words.js';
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
          return (
            <Notice key={`${address} ${at}`} tone={tone} title={`${name}: ${signatureLabel(signature)}`}>
              {text}
            </Notice>
          );
        }),
      )}
    </Card>
  );
}
