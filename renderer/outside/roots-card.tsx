import type { ReactElement } from 'react';
import { chooseFiles, type PickedFile } from '../bridge/files.js';
import { useAction } from '../bridge/use-action.js';
import { useRequest } from '../bridge/use-request.js';
import { ActionStatus, Button, Card, DataTable, DropZone, Hash, IconButton, Loaded } from '../ui/index.js';

export function RootsCard(): ReactElement {
  const request = useRequest('outside.roots', {});
  const action = useAction();
  const add = (files: PickedFile[]): void =>
    void (files.length > 0 && action.run('outside.addRoots', { files: files.map(({ handle }) => handle) }));
  const choose = (
    <Button icon="plus" onClick={async () => add(await chooseFiles({ title: 'Choose root certificates' }))}>
      Add roots…
    </Button>
  );
  return (
    <DropZone onDrop={add}>
      <Card title="Your roots" actions={choose}>
        <p className="muted">
          A signature or a timestamp is trusted only if it leads to one of these certificates, which serve for every
          bundle. Get each from its authority, never from the client, and drop it here (.pem, .crt or .cer).
        </p>
        <ActionStatus action={action} />
        <Loaded request={request}>
          {(roots) => (
            <DataTable
              label="Your roots"
              rows={roots}
              empty="You have added none."
              columns={[
                {
                  header: 'Name',
                  cell: ({ name, isRoot }) => (isRoot ? name : `${name} (not a root: add its issuer too)`),
                },
                { header: 'Valid until', cell: ({ expires }) => expires.slice(0, 10) },
                {
                  header: 'SHA-256',
                  cell: ({ fingerprint }) => (
                    <Hash value={fingerprint.replaceAll(':', '').toLowerCase()} label="fingerprint" />
                  ),
                },
                {
                  header: '',
                  cell: ({ name, fingerprint }) => (
                    <IconButton
                      small
                      icon="trash"
                      label={`Remove ${name}`}
                      onClick={() => action.run('outside.removeRoot', { fingerprint })}
                    />
                  ),
                },
              ]}
            />
          )}
        </Loaded>
      </Card>
    </DropZone>
  );
}
