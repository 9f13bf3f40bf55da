import { useState, type ReactElement } from 'react';
import { plural } from '../../../core/platform/portable/text.js';
import { formatInstant } from '../../../core/platform/portable/time.js';
import { call, type Output } from '../../bridge/call.js';
import { useRequest } from '../../bridge/use-request.js';
import { Button, Card, DataTable, Loaded, Notice, Text } from '../../ui/index.js';
import type { Announce, Ledger } from '../ledger.js';
import { ChangeTable } from '../rehearsal/value-changes.js';
import { asSentence } from '../words.js';
import { ReasonDialog } from './reason-dialog.js';

type Run = Output<'analyst.runs'>[number];

interface Props {
  readonly ledger: Ledger;
  readonly onChanged: Announce;
}

const whatItDid = ({ command, inputs }: Run): string =>
  `${command}${inputs.length > 0 ? ` of ${inputs.join(', ')}` : ''}`;

function VoidDialog({ ledger, run, onChanged, onClose }: Props & { run: Run; onClose: () => void }): ReactElement {
  const named = { ledger: ledger.id, run: run.run };
  const request = useRequest('analyst.void', { ...named, reason: 'A preview', dryRun: true }, { live: false });
  return (
    <ReasonDialog
      title={`Void run ${run.run}`}
      verb="Void this run"
      isWaiting={request.loading}
      onClose={onClose}
      onSubmit={async (reason, options) => {
        const { rows, warnings } = await call('analyst.void', { ...named, reason, dryRun: false }, options);
        onChanged(`Voided run ${run.run}: ${plural(rows, 'row counts', 'rows count')} no more.`, warnings);
      }}
    >
      <p>
        The <Text>{whatItDid(run)}</Text> stays in the ledger, and stops counting. The auditor must accept that before
        the bundle can pass.
      </p>
      <Loaded request={request}>
        {({ restored, removed, changeList, warnings }) => (
          <>
            <p>
              {plural(restored, 'record goes', 'records go')} back to an earlier value, and{' '}
              {plural(removed, 'leaves', 'leave')} the ledger’s current records.
            </p>
            {changeList.length > 0 && (
              <ChangeTable label="Values that would change" rows={changeList} count={restored + removed} />
            )}
            {warnings.map((warning) => (
              <Notice key={warning} tone="warn">
                {warning}
              </Notice>
            ))}
          </>
        )}
      </Loaded>
    </ReasonDialog>
  );
}

export function RunsCard(props: Props): ReactElement {
  const request = useRequest('analyst.runs', { ledger: props.ledger.id }, { live: false });
  const [voiding, setVoiding] = useState<Run>();
  const action = (run: Run): ReactElement | string | false =>
    run.voided
      ? `Voided: ${run.voided.reason}`
      : run.voidable && (
          <Button small icon="undo" aria-label={`Void run ${run.run}…`} onClick={() => setVoiding(run)}>
            Void…
          </Button>
        );
  return (
    <Card title="Runs, the latest first">
      <Loaded request={request}>
        {(runs) => (
          <DataTable
            label="Runs"
            rows={runs.toReversed()}
            empty="Nothing has been stamped or imported yet."
            columns={[
              { header: 'Run', cell: ({ run }) => String(run) },
              { header: 'When', cell: ({ recordedAt }) => formatInstant(recordedAt) },
              { header: 'What', cell: (run) => asSentence(whatItDid(run)).slice(0, -1) },
              { header: 'In effect from', cell: ({ asOf }) => asOf && formatInstant(asOf) },
              { header: 'Rows', cell: ({ accepted }) => accepted, numeric: true },
              { header: 'Quarantined', cell: ({ quarantined }) => quarantined, numeric: true },
              { header: '', cell: action },
            ]}
          />
        )}
      </Loaded>
      {voiding && <VoidDialog {...props} run={voiding} onClose={() => setVoiding(undefined)} />}
    </Card>
  );
}
