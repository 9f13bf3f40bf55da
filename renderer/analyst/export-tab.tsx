import { useState, type ReactElement } from 'react';
import { plural } from '../../core/platform/portable/text.js';
import { call } from '../bridge/call.js';
import { chooseSaveTarget, type PickedFile } from '../bridge/files.js';
import { useAction } from '../bridge/use-action.js';
import { useIdentity } from '../identity/identity.js';
import { ActionStatus, Button, Card, Facts, Notice, Page, TextField } from '../ui/index.js';
import { ChoiceField } from './choice-field.js';
import { ExportResult, type Exported } from './export-result.js';
import { filled, isEmpty, type Ledger, type LedgerStatus } from './ledger.js';
import { worded } from './words.js';

const FORMS = { zip: 'Save as one zip file, to send', folder: 'Save as a folder' };
const LABELS = { override: 'Reason for exporting anyway', tenant: 'Only this tenant' };

/** `status` is undefined while the ledger is being checked; exporting checks it again in any case. */
export function ExportTab({ ledger, status }: { ledger: Ledger; status: LedgerStatus | undefined }): ReactElement {
  const { identity, ensureIdentity } = useIdentity();
  const action = useAction();
  const [form, setForm] = useState<keyof typeof FORMS>('zip');
  const [tenant, setTenant] = useState('');
  const [override, setOverride] = useState('');
  const [target, setTarget] = useState<PickedFile>();
  const [exported, setExported] = useState<Exported>();

  const seal = (file: PickedFile, override?: string): Promise<void> =>
    action.attempt(async (options) => {
      const result = await call(
        'analyst.export',
        { ledger: ledger.id, target: file.handle, override, tenant: filled(tenant) },
        options,
      );
      setExported({ ...result, file });
    });
  const start = async (): Promise<void> => {
    if (!(await ensureIdentity())) return;
    const name = `${ledger.name} ${new Date().toLocaleDateString('sv')}`;
    const shape =
      form === 'zip'
        ? { defaultName: `${name}.zip`, filters: [{ name: 'Zipped bundle', extensions: ['zip'] }] }
        : { defaultName: name };
    const file = await chooseSaveTarget({ title: 'Export the bundle', ...shape });
    setTarget(file);
    if (file) await seal(file);
  };

  if (exported) {
    return (
      <Page
        className="analyst-narrow"
        title="Export and sign"
        actions={<Button onClick={() => setExported(undefined)}>Export again</Button>}
      >
        <ExportResult {...exported} />
      </Page>
    );
  }

  const hasNothing = status !== undefined && isEmpty(status);
  const failed = status ? status.kinds.reduce((sum, { counts }) => sum + counts.failed, status.records.failed) : 0;
  return (
    <Page
      className="analyst-narrow"
      title="Export and sign"
      lead="Seals all that the ledger holds into a bundle, and signs it with your key. The ledger stays as it is."
    >
      {hasNothing && <Notice>The ledger is empty, so there is nothing to export yet.</Notice>}
      {failed > 0 && (
        <Notice tone="warn">{`${plural(failed, 'item')} in this ledger would fail the auditor’s check. A later, correct entry can take a record’s place.`}</Notice>
      )}
      <Card>
        <Facts
          items={[
            status && [
              'Holds',
              [
                plural(status.records.total, 'record'),
                ...status.kinds.map(({ title, counts }) => `${title}: ${plural(counts.total, 'item')}`),
              ].join(' · '),
            ],
            [
              'Discloses',
              'Every source document and mapping table in full, unless it is withheld, and each record’s history.',
            ],
            [
              'Signed by',
              identity ? identity.name : 'You will be asked for your name, and a key will be made for you.',
            ],
          ]}
        />
        <ChoiceField label="Save as" options={FORMS} value={form} onChange={setForm} />
        {status?.kinds.some(({ name }) => name === 'enrichments') && (
          <TextField
            label={LABELS.tenant}
            hint="Optional. The bundle then holds this tenant’s AI enrichment rows and nothing else."
            value={tenant}
            onChange={setTenant}
          />
        )}
        <div>
          <Button variant="primary" icon="pen" disabled={hasNothing || action.busy} onClick={() => void start()}>
            Export and sign…
          </Button>
        </div>
        <ActionStatus action={worded(action, LABELS)} />
        {action.error?.code === 'export-refused' && target && (
          <>
            <TextField
              label={LABELS.override}
              hint="The reason is sealed into the bundle, and the auditor’s check still fails these runs."
              value={override}
              onChange={setOverride}
            />
            <div>
              <Button variant="danger" disabled={!filled(override)} onClick={() => void seal(target, override.trim())}>
                Export anyway
              </Button>
            </div>
          </>
        )}
      </Card>
    </Page>
  );
}
