import './recompute.css';
import { useState, type ReactElement, type ReactNode } from 'react';
import { plural, visible } from '../../core/platform/portable/text.js';
import { useCommands } from '../app/commands.js';
import { useEngagement } from '../app/engagement.js';
import { useAction } from '../bridge/use-action.js';
import { ActionStatus, Badge, Button, CopyButton, Dialog, Facts, Notice, Text } from '../ui/index.js';
import type { SourceBytes } from '../viewers/source-target.js';
import { computeToken, sha256sumLine, type TokenInputs } from './recompute.js';

/** A token and its inputs, as sealed. */
export interface TokenClaim extends TokenInputs {
  readonly token: string;
  readonly sourceName: string;
}

interface Recomputed {
  readonly claim: TokenClaim;
  readonly address: string;
  readonly token: string;
  readonly size: number;
}

const agrees = ({ claim, address, token }: Recomputed): boolean =>
  address === claim.sourceAddress && token === claim.token;

function Step({ title, isSame, children }: { title: string; isSame?: boolean; children: ReactNode }): ReactElement {
  return (
    <section className="recompute-step stack tight">
      <div className="spread">
        <h3>{title}</h3>
        {isSame === true && (
          <Badge tone="good" icon="check">
            Same
          </Badge>
        )}
        {isSame === false && (
          <Badge tone="bad" icon="cross">
            Different
          </Badge>
        )}
      </div>
      {children}
    </section>
  );
}

function Workings({ result }: { result: Recomputed }): ReactElement {
  const { claim, address, token, size } = result;
  const isBundle = useEngagement().summary.type === 'bundle';
  const hex = address.slice('sha256:'.length);
  const file = isBundle ? `data/blobs/${hex.slice(0, 2)}/${hex}` : claim.sourceName.replace(/[^\w.-]/g, '_');
  const line = sha256sumLine(file, claim.transformId, claim.mappingVersion);
  const code = (text: string): ReactElement => (
    <code>
      <Text>{text}</Text>
    </code>
  );
  return (
    <>
      {agrees(result) ? (
        <Notice tone="good" title="The token matches">
          This window hashed the {plural(size, 'byte')} of <Text>{claim.sourceName}</Text> that it is showing. A token
          ties the source, transform and mapping together; whether a value follows from them is its record's status.
        </Notice>
      ) : (
        <Notice tone="bad" title="The token does not match">
          It was not made from this source, transform and mapping. Raise an exception.
        </Notice>
      )}
      <Step title="1. Source address" isSame={address === claim.sourceAddress}>
        <Facts
          items={[
            ['Computed here', code(address)],
            ['Sealed', code(claim.sourceAddress)],
          ]}
        />
      </Step>
      <Step title="2. The other two inputs, as sealed">
        <Facts
          items={[
            ['Transform', code(claim.transformId)],
            ['Mapping version', code(claim.mappingVersion)],
          ]}
        />
      </Step>
      <Step title="3. Token" isSame={token === claim.token}>
        <Facts
          items={[
            ['Computed here', code(token)],
            ['Sealed', code(claim.token)],
          ]}
        />
      </Step>
      <Step title="Do it yourself, without Tieout">
        <p className="muted small">
          {isBundle
            ? "Run this in the bundle's folder (unzipped)"
            : `Save a copy of the source as ${visible(file)} and run this beside it`}
          , in a POSIX shell such as bash.
        </p>
        <div className="recompute-line row">
          <pre className="grow" data-testid="sha256sum-line">
            {line}
          </pre>
          <CopyButton text={line} label="Copy the sha256sum line" />
        </div>
      </Step>
    </>
  );
}

interface RecomputeProps {
  readonly claim: TokenClaim;
  /** The bytes on screen, if they are this token's source. */
  readonly bytes: SourceBytes | null;
  readonly onResult: (claim: TokenClaim, matches: boolean) => void;
}

export function RecomputeAction({ claim, bytes, onResult }: RecomputeProps): ReactElement {
  const action = useAction();
  const [shown, setShown] = useState<{ result?: Recomputed }>();

  async function recompute(): Promise<void> {
    if (!bytes) return;
    setShown({});
    await action.attempt(async ({ signal, onProgress }) => {
      const hex = await bytes.sha256(
        (done, total) => onProgress?.({ stage: 'Hashing the source', done, total }),
        signal,
      );
      const address = `sha256:${hex}`;
      const result = {
        claim,
        address,
        size: bytes.size,
        token: await computeToken({ ...claim, sourceAddress: address }),
      };
      if (signal?.aborted) return;
      setShown({ result });
      onResult(claim, agrees(result));
    });
  }
  const close = (): void => {
    action.cancel();
    setShown(undefined);
  };
  useCommands({ recompute: () => void recompute() });

  return (
    <>
      <Button
        small
        icon="refresh"
        disabled={!bytes}
        title={bytes ? 'Recompute the token (R)' : 'Its source must be on screen'}
        onClick={recompute}
      >
        Recompute
      </Button>
      {shown && (
        <Dialog title="Recompute the token" wide onClose={close}>
          {shown.result ? <Workings result={shown.result} /> : <ActionStatus action={{ ...action, cancel: close }} />}
        </Dialog>
      )}
    </>
  );
}
