import { useState, type ReactElement, type ReactNode } from 'react';
import { formatCount } from '../../core/platform/portable/text.js';
import { formatInstant } from '../../core/platform/portable/time.js';
import type { DataRef, Run } from '../../core/verifier/manifests/run.js';
import { RUN_LABELS, intervalText, refText, runTitle, shortDigests } from '../../core/verifier/portable/run-words.js';
import { useRequest } from '../bridge/use-request.js';
import { ConclusionPanel } from '../conclusions/conclusion-panel.js';
import { capitalised } from '../ui/capitalised.js';
import { Badge, Button, Checkbox, CopyButton, Facts, Loaded, Notice, StatusBadge, Text } from '../ui/index.js';
import { Hashes, Stages } from './run-checks.js';

const MOST_REFS = 50;
const ORIGINS: Readonly<Record<Run['origin'], string>> = {
  manifest: 'A replay manifest',
  openlineage: 'OpenLineage events',
  tieout: "Tieout's own record",
};

export interface RunActions {
  readonly onTrace: (name: string) => void;
  readonly onOpenId: (id: string) => void;
}

function Link({ text, title, onClick }: { text: string; title: string; onClick: () => void }): ReactElement {
  return (
    <button type="button" className="runs-link" title={title} onClick={onClick}>
      <Text>{shortDigests(text)}</Text>
    </button>
  );
}

function Refs({ refs, onTrace }: { refs: readonly DataRef[]; onTrace: RunActions['onTrace'] }): ReactNode {
  if (refs.length === 0) return <span className="muted">Nothing named</span>;
  return (
    <>
      {refs.slice(0, MOST_REFS).map((ref, at) => (
        <div key={at}>
          <Link text={refText(ref)} title="Show its impact" onClick={() => onTrace(refText(ref))} />{' '}
          <span className="small muted">
            <Text>{ref.role ?? ref.namespace}</Text>
          </span>
        </div>
      ))}
      {refs.length > MOST_REFS && <div className="muted">and {formatCount(refs.length - MOST_REFS)} more</div>}
    </>
  );
}

function RunFacts({ run, onTrace, onOpenId }: { run: Run } & RunActions): ReactElement {
  const links = (ids: readonly string[]): ReactNode =>
    ids.map((id, at) => (
      <div key={at}>
        <Link text={id} title="Open this run" onClick={() => onOpenId(id)} />
      </div>
    ));
  const lines = (texts: readonly string[]): string => texts.join('\n');
  return (
    <Facts
      items={[
        ['From', ORIGINS[run.origin]],
        run.interval && ['Interval', intervalText(run.interval)],
        ['Read', <Refs refs={run.inputs} onTrace={onTrace} />],
        ['Wrote', <Refs refs={run.outputs} onTrace={onTrace} />],
        run.consumers.length > 0 && ['Consumers', run.consumers.join(', ')],
        ...run.versions
          .slice(0, MOST_REFS)
          .map(
            ([key, version]) =>
              [
                capitalised(key.replaceAll('_', ' ')),
                <Link text={version} title="Show its impact" onClick={() => onTrace(version)} />,
              ] as const,
          ),
        run.retention.length > 0 && [
          'Retained',
          <Text lines>
            {lines(run.retention.map(({ input, until }) => `${input ?? 'All inputs'} until ${formatInstant(until)}`))}
          </Text>,
        ],
        run.supersedes.length > 0 && ['Supersedes', links(run.supersedes)],
        run.supersededBy.length > 0 && ['Superseded by', links(run.supersededBy)],
        run.parent !== null && ['Started by', links([run.parent])],
        run.events.length > 0 && [
          'Events',
          <Text lines>
            {lines(run.events.slice(-MOST_REFS).map(({ type, time }) => `${formatInstant(time)}  ${type}`))}
          </Text>,
        ],
      ]}
    />
  );
}

function Outcome({ run }: { run: Run }): ReactElement {
  const problems = run.findings.map(({ severity, message }) => {
    const problem = shortDigests(message.replace(`Run ${runTitle(run)}: `, ''));
    return { severity, text: capitalised(problem) };
  });
  const errors = problems.filter(({ severity }) => severity === 'error').map(({ text }) => text);
  const others = [
    ...new Set([...run.doubts, ...problems.filter(({ severity }) => severity !== 'error').map(({ text }) => text)]),
  ];
  const list = (texts: readonly string[]): ReactNode =>
    texts.map((text, at) => (
      <p key={at}>
        <Text>{text}</Text>
      </p>
    ));
  return (
    <>
      {errors.length > 0 && <Notice tone="bad">{list(errors)}</Notice>}
      {run.status === 'verified' && (
        <Notice tone={run.origin === 'tieout' ? 'neutral' : 'good'}>
          {run.origin === 'tieout'
            ? 'Bookkeeping: only its arithmetic is checked, with repeated rows counted as deleted. What it stored is verified by itself.'
            : "Its digest and its outputs' checksums were recomputed. That it read these inputs is the pipeline's own claim."}
        </Notice>
      )}
      {others.length > 0 && <Notice tone="warn">{list(others)}</Notice>}
    </>
  );
}

export function RunDetail({ seq, ...actions }: { seq: number } & RunActions): ReactElement {
  const request = useRequest('runs.detail', { seq }, { live: false });
  const [wholeJobAt, setWholeJobAt] = useState<number>();
  const isWholeJob = wholeJobAt === seq;
  return (
    <Loaded request={request}>
      {({ run, group }) => (
        <div className="runs-detail">
          <div className="pane-body stack" role="region" aria-label="The run" tabIndex={0} aria-busy={request.loading}>
            <div className="row wrap">
              <h2>
                <Text>{runTitle(run)}</Text>
              </h2>
              <StatusBadge status={run.status} />
              {run.label !== 'run' && <Badge tone="info">{RUN_LABELS[run.label]}</Badge>}
              {run.supersededBy.length > 0 && <Badge>Superseded</Badge>}
              <span className="grow" />
              <Button small icon="graph" onClick={() => actions.onTrace(run.id)}>
                Impact
              </Button>
            </div>
            <Outcome run={run} />
            {run.stages.length > 0 && <Stages stages={run.stages} />}
            <RunFacts run={run} {...actions} />
            {run.manifest !== null && (
              <details>
                <summary>The manifest, exactly as it is hashed</summary>
                <div className="row runs-manifest">
                  <pre className="grow">
                    <Text>{run.manifest}</Text>
                  </pre>
                  <CopyButton text={run.manifest} label="Copy the manifest" />
                </div>
              </details>
            )}
          </div>
          <div className="pane-body stack runs-side" role="region" aria-label="Checks and conclusion" tabIndex={0}>
            {run.origin === 'manifest' && <Hashes run={run} />}
            {group.size > 1 && (
              <Checkbox
                label={`Conclude on all ${formatCount(group.size)} ${run.origin === 'tieout' ? "of Tieout's own runs" : 'runs of this job'}`}
                checked={isWholeJob}
                onChange={(checked) => setWholeJobAt(checked ? seq : undefined)}
              />
            )}
            <ConclusionPanel
              subject={
                isWholeJob ? { type: 'group', kind: 'manifests', key: group.key } : { type: 'entry', seq: run.seq }
              }
              noun={isWholeJob ? 'job' : 'run'}
              ready={!request.loading}
            />
          </div>
        </div>
      )}
    </Loaded>
  );
}
