import { useState, type ReactElement } from 'react';
import { plural, visible } from '../../../core/platform/portable/text.js';
import { call, type Output } from '../../bridge/call.js';
import { useAction } from '../../bridge/use-action.js';
import { useRequest } from '../../bridge/use-request.js';
import { ActionStatus, Button, Card, DataTable, Hash, Loaded, Text } from '../../ui/index.js';
import type { Announce, Ledger } from '../ledger.js';
import { ReasonDialog } from './reason-dialog.js';

type Source = Output<'analyst.sources'>[number];

export function SourcesCard({ ledger, onChanged }: { ledger: Ledger; onChanged: Announce }): ReactElement {
  const request = useRequest('analyst.sources', { ledger: ledger.id }, { live: false });
  const restoring = useAction();
  const [withholding, setWithholding] = useState<Source>();
  const restore = async ({ address, name }: Source): Promise<void> => {
    const result = await restoring.run('analyst.restore', { ledger: ledger.id, address });
    if (result) onChanged(`${name} will be sent again.`, result.warnings);
  };
  const action = (source: Source): ReactElement =>
    source.withheld === null ? (
      <Button small icon="lock" aria-label={`Withhold ${visible(source.name)}…`} onClick={() => setWithholding(source)}>
        Withhold…
      </Button>
    ) : (
      <Button small disabled={restoring.busy} onClick={() => void restore(source)}>
        Send it after all
      </Button>
    );
  return (
    <Card title="Files that the ledger holds">
      <ActionStatus action={restoring} />
      <Loaded request={request}>
        {(sources) => (
          <DataTable
            label="Enclosed files"
            rows={sources.toReversed()}
            columns={[
              { header: 'File', cell: ({ name }) => name },
              { header: 'Origin', cell: ({ origin }) => origin },
              { header: 'Address', cell: ({ address }) => <Hash value={address} /> },
              { header: 'In a bundle', cell: ({ withheld }) => (withheld === null ? 'Sent' : `Withheld: ${withheld}`) },
              { header: '', cell: action },
            ]}
          />
        )}
      </Loaded>
      {withholding && (
        <ReasonDialog
          title="Withhold a file"
          verb="Withhold this file"
          onClose={() => setWithholding(undefined)}
          onSubmit={async (reason, options) => {
            const { address, name } = withholding;
            const { records, warnings } = await call(
              'analyst.withhold',
              { ledger: ledger.id, address, reason },
              options,
            );
            onChanged(
              `${name} is withheld. ${plural(records, 'record rests', 'records rest')} on a withheld file.`,
              warnings,
            );
          }}
        >
          <p>
            <Text>{withholding.name}</Text> is left out of every bundle from now on. The auditor still sees its name,
            its address and the records taken from it, and none of those can verify. The ledger keeps its copy.
          </p>
        </ReasonDialog>
      )}
    </Card>
  );
}
