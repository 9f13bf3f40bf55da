import { useState, type ReactElement } from 'react';
import type { RecordDetail } from '../../core/verifier/records/views.js';
import { useEngagement } from '../app/engagement.js';
import { chooseSaveTarget } from '../bridge/files.js';
import { useAction } from '../bridge/use-action.js';
import { useRequest } from '../bridge/use-request.js';
import { ActionStatus, Button, Dialog, Loaded, Notice, Text } from '../ui/index.js';
import './proof.css';

const FILTERS = [{ name: 'Tieout proofs', extensions: ['tieout-proof'] }];

function ProofDialog({ record: { index, id }, onClose }: { record: RecordDetail; onClose: () => void }): ReactElement {
  const disclosure = useRequest('proof.disclosure', { index }, { live: false });
  const action = useAction();
  const [savedAs, setSavedAs] = useState<string>();
  const save = async (): Promise<void> => {
    const defaultName = `${id.slice(0, 100).replace(/[^\p{L}\p{N}-]+/gu, '_')}.tieout-proof`;
    const target = await chooseSaveTarget({ title: 'Save a proof', defaultName, filters: FILTERS });
    if (target) setSavedAs((await action.run('proof.save', { index, target: target.handle }))?.path);
  };
  const close = (): void => {
    action.cancel();
    onClose();
  };
  const actions = (
    <>
      <Button onClick={close}>{savedAs ? 'Close' : 'Cancel'}</Button>
      {!savedAs && (
        <Button type="submit" variant="primary" icon="save" disabled={!disclosure.data || action.busy}>
          Save…
        </Button>
      )}
    </>
  );
  return (
    <Dialog title="Save a proof" onClose={close} onSubmit={save} actions={actions}>
      <Loaded request={disclosure}>
        {({ summary, caveat }) => (
          <>
            <p>One file that verifies without the bundle. Whoever receives it will see:</p>
            <ul className="proof-disclosure">
              {summary.map((line, at) => (
                <li key={at}>
                  <Text>{line}</Text>
                </li>
              ))}
            </ul>
            <p className="muted">{caveat}</p>
          </>
        )}
      </Loaded>
      <ActionStatus action={action} />
      {savedAs && <Notice tone="good">{`Verified on its own, and saved as ${savedAs}`}</Notice>}
    </Dialog>
  );
}

export function SaveProofAction({ record }: { record: RecordDetail }): ReactElement | null {
  const { finished, summary } = useEngagement();
  const [shown, setShown] = useState<RecordDetail>();
  if (summary.type !== 'bundle' || record.retired) return null;
  return (
    <>
      <Button small icon="shield" disabled={!finished} onClick={() => setShown(record)}>
        Save a proof…
      </Button>
      {shown && <ProofDialog record={shown} onClose={() => setShown(undefined)} />}
    </>
  );
}
