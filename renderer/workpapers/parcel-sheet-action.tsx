import './workpapers.css';
import { useState, type ReactElement } from 'react';
import type { RecordDetail } from '../../core/verifier/records/views.js';
import { useEngagement } from '../app/engagement.js';
import { call } from '../bridge/call.js';
import { Button, Dialog } from '../ui/index.js';
import { excerptOf } from './excerpts.js';
import { HeadingFields, SavingStatus, useSaving } from './saving.js';

function SheetDialog({ record, onClose }: { record: RecordDetail; onClose: () => void }): ReactElement {
  const saving = useSaving();
  const save = (): Promise<void> =>
    saving.save(`record-${record.id}`, 'pdf', async (input, options) =>
      call('workpapers.saveRecord', { ...input, record: record.index, excerpt: await excerptOf(record) }, options),
    );
  const close = (): void => {
    saving.action.cancel();
    onClose();
  };
  const actions = (
    <>
      <Button onClick={close}>{saving.saved ? 'Close' : 'Cancel'}</Button>
      <Button type="submit" variant="primary" icon="save" disabled={saving.action.busy}>
        Save as PDF…
      </Button>
    </>
  );
  return (
    <Dialog title="Save this record's sheet" onClose={close} onSubmit={save} actions={actions}>
      <p>The value, a highlighted excerpt of its source, its lineage and history, and who concluded on it.</p>
      <HeadingFields />
      <SavingStatus saving={saving} />
    </Dialog>
  );
}

export function ParcelSheetAction({ record }: { record: RecordDetail }): ReactElement | null {
  const { summary } = useEngagement();
  const [shown, setShown] = useState<RecordDetail>();
  if (summary.type === 'ledger') return null;
  return (
    <>
      <Button small icon="save" onClick={() => setShown(record)}>
        Save sheet…
      </Button>
      {shown && <SheetDialog record={shown} onClose={() => setShown(undefined)} />}
    </>
  );
}
