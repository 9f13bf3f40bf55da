// What was checked of a run: its digest, its outputs and its counts.
import type { ReactElement, ReactNode } from 'react';
import type { CheckedOutput, CheckedStage, Run } from '../../core/verifier/manifests/run.js';
import { Badge, Hash, Icon, Text } from '../ui/index.js';

const OUTCOMES: Readonly<Record<CheckedOutput['state'], ReactElement>> = {
  matches: (
    <Badge tone="good" icon="check">
      Recomputed
    </Badge>
  ),
  differs: (
    <Badge tone="bad" icon="cross">
      Differs
    </Badge>
  ),
  damaged: (
    <Badge tone="bad" icon="cross">
      File missing or altered
    </Badge>
  ),
  claimed: (
    <Badge tone="warn" icon="question">
      Only claimed
    </Badge>
  ),
};

function HashCheck(props: {
  title: ReactNode;
  outcome: ReactNode;
  claimed: string | null;
  actual: string | null;
}): ReactElement {
  const { title, outcome, claimed, actual } = props;
  return (
    <div>
      <div className="spread">
        <span className="ellipsis">{title}</span>
        {outcome}
      </div>
      {claimed !== null && (
        <div className="small muted">
          <span className="runs-hash-label">Claimed</span> <Hash value={claimed} label="claimed hash" />
        </div>
      )}
      {actual !== null && (
        <div className="small muted">
          <span className="runs-hash-label">Computed</span> <Hash value={actual} label="computed hash" />
        </div>
      )}
    </div>
  );
}

export function Hashes({ run: { digest, claimedDigest, checksums } }: { run: Run }): ReactElement {
  const unclaimed = <Badge icon="minus">None claimed</Badge>;
  const outcome = claimedDigest === null ? unclaimed : OUTCOMES[claimedDigest === digest ? 'matches' : 'differs'];
  return (
    <section className="stack tight">
      <h3>Digest and checksums</h3>
      <HashCheck title="The manifest" outcome={outcome} claimed={claimedDigest} actual={digest} />
      {checksums.length === 0 && <HashCheck title="The output" outcome={unclaimed} claimed={null} actual={null} />}
      {checksums.map(({ output, file, state, checksum, recomputed }, at) => (
        <HashCheck
          key={at}
          title={<Text>{file?.name ?? output ?? 'The output'}</Text>}
          outcome={OUTCOMES[state]}
          claimed={checksum}
          actual={state === 'matches' ? checksum : recomputed}
        />
      ))}
    </section>
  );
}

export function Stages({ stages }: { stages: readonly CheckedStage[] }): ReactElement {
  return (
    <section className="stack tight">
      <h3>Stage counts</h3>
      {stages.map(({ name, grain, balances, arithmetic }, at) => (
        <div key={at} className="runs-stage">
          <div className="spread">
            <span className="ellipsis">
              <strong>
                <Text>{name}</Text>
              </strong>{' '}
              <span className="muted">
                {grain === null ? (
                  'no grain declared'
                ) : (
                  <>
                    by <Text>{grain}</Text>
                  </>
                )}
              </span>
            </span>
            <Badge tone={balances ? 'good' : 'bad'} icon={balances ? 'check' : 'cross'}>
              {balances ? 'Balances' : 'Does not balance'}
            </Badge>
          </div>
          {arithmetic.map(({ text, holds }) => (
            <div key={text} className={holds ? undefined : 'toned tone-bad'}>
              {!holds && <Icon name="cross" size={14} />} {text}
            </div>
          ))}
        </div>
      ))}
    </section>
  );
}
