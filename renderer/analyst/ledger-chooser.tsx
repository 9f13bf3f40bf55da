import type { ReactElement } from 'react';
import { call, type CallOptions } from '../bridge/call.js';
import { chooseFile, chooseSaveTarget } from '../bridge/files.js';
import { useAction } from '../bridge/use-action.js';
import { useRequest } from '../bridge/use-request.js';
import { Button, Card, DropZone, ErrorNotice, Icon, Page, Text } from '../ui/index.js';
import type { Ledger } from './ledger.js';

const STEPS = [
  [
    'Add evidence',
    'Put your records in a ledger, with the documents they came from and the table that maps their codes.',
  ],
  ['Check the coverage', 'See what follows from its source, what a person must review, and what is missing.'],
  ['Export and sign', 'Seal the ledger into one bundle that an auditor can check offline.'],
];

export function LedgerChooser({ onOpen }: { onOpen: (ledger: Ledger) => void }): ReactElement {
  const recent = useRequest('analyst.recent', {}, { live: false });
  const opening = useAction();
  const open = async (job: (options: CallOptions) => Promise<Ledger | undefined>): Promise<void> => {
    const ledger = await opening.attempt(job);
    if (ledger) onOpen(ledger);
  };
  const create = async (): Promise<Ledger | undefined> => {
    const target = await chooseSaveTarget({
      title: 'Name the new ledger, a folder that Tieout makes',
      defaultName: 'Ledger',
    });
    return target && call('analyst.create', { target: target.handle });
  };
  const choose = async (): Promise<Ledger | undefined> => {
    const folder = await chooseFile({ title: 'Open a ledger', kind: 'folder' });
    return folder && call('analyst.open', { folder: folder.handle });
  };

  return (
    <Page
      className="analyst-narrow"
      title="Prepare a bundle"
      lead="A ledger is a folder that keeps your records and their evidence. It is only ever added to, so one ledger can serve for years."
    >
      <ol className="analyst-steps">
        {STEPS.map(([title, text]) => (
          <li key={title}>
            <strong>{title}</strong>
            <span className="muted">{text}</span>
          </li>
        ))}
      </ol>
      <DropZone
        className="analyst-drop row"
        onDrop={([folder]) => void open(() => call('analyst.open', { folder: folder.handle }))}
      >
        <Button variant="primary" icon="plus" disabled={opening.busy} onClick={() => void open(create)}>
          New ledger…
        </Button>
        <Button icon="folder" disabled={opening.busy} onClick={() => void open(choose)}>
          Open a ledger…
        </Button>
        <span className="muted">or drop a ledger’s folder here</span>
      </DropZone>
      <ErrorNotice error={opening.error ?? recent.error} />
      {recent.data && recent.data.length > 0 && (
        <Card title="Your ledgers">
          <div>
            {recent.data.map((ledger) => (
              <button
                key={ledger.id}
                type="button"
                className="analyst-recent row"
                disabled={!ledger.exists}
                onClick={() => onOpen(ledger)}
              >
                <Icon name="folder" />
                <strong>
                  <Text>{ledger.name}</Text>
                </strong>
                <span className="muted ellipsis">
                  <Text>{ledger.exists ? ledger.path : `No longer at ${ledger.path}`}</Text>
                </span>
              </button>
            ))}
          </div>
        </Card>
      )}
    </Page>
  );
}
