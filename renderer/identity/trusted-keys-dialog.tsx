import type { ReactElement } from 'react';
import { chooseFile } from '../bridge/files.js';
import { useAction, type Action } from '../bridge/use-action.js';
import { useRequest } from '../bridge/use-request.js';
import { Button, DataTable, Dialog, ErrorNotice, Hash, Loaded } from '../ui/index.js';

const ROLES = { signer: 'Sealing bundles', reviewer: 'Reviews', list: 'As the file says' };

const COMPARISONS = { same: 'Compared', none: 'Not compared' };

export function LoadSignersButton({ action }: { action: Action }): ReactElement {
  async function load(): Promise<void> {
    const file = await chooseFile({ title: 'Choose your own allowed_signers file' });
    if (file) await action.run('trust.load', { file: file.handle });
  }
  return <Button onClick={load}>Load allowed_signers…</Button>;
}

export function TrustedKeysDialog({ onClose }: { onClose: () => void }): ReactElement {
  const trusted = useRequest('trust.list', {});
  const action = useAction();
  return (
    <Dialog
      title="Trusted keys"
      wide
      onClose={onClose}
      actions={
        <>
          <LoadSignersButton action={action} />
          <span className="grow" />
          <Button onClick={onClose}>Close</Button>
        </>
      }
    >
      <p className="muted">
        A seal or a colleague's review counts only if its key is here. A bundle cannot vouch for itself.
      </p>
      <Loaded request={trusted}>
        {(entries) => (
          <DataTable
            label="Trusted keys"
            rows={entries}
            empty="You have not trusted any key yet."
            columns={[
              { header: 'Name', cell: ({ name }) => name },
              {
                header: 'Key',
                cell: ({ fingerprint }) => (fingerprint ? <Hash value={fingerprint} /> : 'A copy of this list'),
              },
              { header: 'Trusted for', cell: ({ role }) => ROLES[role] },
              { header: 'Fingerprint', cell: ({ comparison }) => (comparison ? COMPARISONS[comparison] : '') },
              { header: 'Since', cell: ({ addedAt }) => addedAt.slice(0, 10) },
              {
                header: '',
                cell: ({ id }) => (
                  <Button small variant="danger" onClick={() => action.run('trust.remove', { id })}>
                    Remove
                  </Button>
                ),
              },
            ]}
          />
        )}
      </Loaded>
      <ErrorNotice error={action.error} />
    </Dialog>
  );
}
