import type { ReactElement } from 'react';
import { useNavigation } from '../app/navigation.js';
import type { Output } from '../bridge/call.js';
import { revealFile, type PickedFile } from '../bridge/files.js';
import { Button, Card, CopyButton, Facts, Hash, Notice, Text } from '../ui/index.js';

export interface Exported extends Output<'analyst.export'> {
  readonly file: PickedFile;
}

export function ExportResult({ file, digest, fingerprint, allowedSignersLine, summary }: Exported): ReactElement {
  const { openBundle } = useNavigation();
  const message = [
    `Bundle: ${file.name}`,
    `Key fingerprint: ${fingerprint}`,
    `Seal digest: ${digest}`,
    'Line for your allowed_signers file:',
    allowedSignersLine,
  ].join('\n');
  return (
    <>
      <Notice tone="good" title="Sealed, signed and read back">
        <Text>{file.path}</Text>
      </Notice>
      {summary.verdict === 'fail' && (
        <Notice tone="bad" title="The auditor’s verdict will be “fail”">
          The bundle is intact, but some of what it holds is contradicted by its own evidence. Open it to see what.
        </Notice>
      )}
      <Card
        title="Send these by another channel"
        actions={
          <span className="row muted small">
            Copy all three <CopyButton text={message} label="Copy all three" />
          </span>
        }
      >
        <p className="muted">
          A bundle cannot vouch for itself. Read these out by phone, or send them by a different route from the bundle,
          so that the auditor knows that it is yours and has not been swapped.
        </p>
        <Facts
          items={[
            ['Key fingerprint', <Hash full value={fingerprint} label="fingerprint" />],
            ['Seal digest', <Hash full value={digest} label="seal digest" />],
            ['allowed_signers line', <Hash full value={allowedSignersLine} label="allowed_signers line" />],
          ]}
        />
      </Card>
      <div className="row">
        <Button icon="folder" onClick={() => void revealFile(file.handle)}>
          Show in its folder
        </Button>
        <Button icon="shield" onClick={() => openBundle(file.handle)}>
          Open it as the auditor will
        </Button>
      </div>
    </>
  );
}
