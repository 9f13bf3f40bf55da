import type { ReactElement, ReactNode } from 'react';
import { formatCount, plural } from '../../core/platform/portable/text.js';
import { intervalText, shortDigests } from '../../core/verifier/portable/run-words.js';
import { useNavigation } from '../app/navigation.js';
import type { Output } from '../bridge/call.js';
import { useAction } from '../bridge/use-action.js';
import { ActionStatus, Button, Notice, Text } from '../ui/index.js';

const MOST_LISTED = 100;

function Listing({
  title,
  items,
  ordered,
}: {
  title: string;
  items: readonly ReactNode[];
  ordered?: boolean;
}): ReactNode {
  const List = ordered ? 'ol' : 'ul';
  return (
    items.length > 0 && (
      <section className="stack tight">
        <h3>{title}</h3>
        <List aria-label={title}>
          {items.slice(0, MOST_LISTED).map((item, at) => (
            <li key={at}>{typeof item === 'string' ? <Text>{item}</Text> : item}</li>
          ))}
        </List>
        {items.length > MOST_LISTED && <p className="muted">and {formatCount(items.length - MOST_LISTED)} more</p>}
      </section>
    )
  );
}

export function ImpactSummary({ impact, records }: Output<'runs.impact'>): ReactElement {
  const { showRecords } = useNavigation();
  const action = useAction();
  const { name, run_details, outputs, consumers, replay } = impact;
  const counts = [
    plural(run_details.length, 'run'),
    plural(outputs.length, 'output'),
    plural(consumers.length, 'consumer'),
  ];

  async function openRecords(): Promise<void> {
    const indexes = await action.run('runs.affectedRecords', { name });
    if (indexes) showRecords({ label: `Affected by ${shortDigests(name)}`, indexes });
  }

  return (
    <div className="pane-body stack" role="region" aria-label="What is affected" tabIndex={0}>
      <h2>
        If <Text>{shortDigests(name)}</Text> is bad
      </h2>
      {run_details.length + records === 0 ? (
        <Notice tone="neutral">No run or record in this evidence is downstream of it.</Notice>
      ) : (
        <p>
          It affects {counts.join(', ')} and {plural(records, 'record')}.
        </p>
      )}
      {records > 0 && (
        <div>
          <Button small icon="list" onClick={() => void openRecords()}>
            Show {plural(records, 'record')}
          </Button>
        </div>
      )}
      <ActionStatus action={action} />
      <Listing
        ordered
        title="To replay, in this order"
        items={replay.map(({ job, intervals }, at) => (
          <span key={at}>
            <Text>{shortDigests(job)}</Text>
            <div className="small muted">
              <Text>{intervals.map(intervalText).join('; ')}</Text>
            </div>
          </span>
        ))}
      />
      <Listing title="Outputs" items={outputs} />
      <Listing title="Consumers to tell" items={consumers} />
    </div>
  );
}
