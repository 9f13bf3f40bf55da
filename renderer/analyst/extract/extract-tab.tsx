// Takes records from a document, and hands them to "Add records" with the document as their source.
import type { ReactElement } from 'react';
import { plural } from '../../../core/platform/portable/text.js';
import { chooseSaveTarget } from '../../bridge/files.js';
import { useAction } from '../../bridge/use-action.js';
import { useRequest } from '../../bridge/use-request.js';
import { ActionStatus, Button, Card, Loaded, Notice, Page } from '../../ui/index.js';
import { tableIn, type FileChoices } from '../recipe/file-choices.js';
import { SourceFile } from '../recipe/source-fields.js';
import { isProse, sourceColumns, sourceOptions } from '../recipe/source-form.js';
import { NO_STEPS } from '../recipe/steps-form.js';
import { FOR_NEXT_FILES, type StampForm } from '../stamp-form.js';
import { formState, useForm } from '../use-form.js';
import { worded } from '../words.js';
import { FoundRecords } from './found-records.js';
import { useTaking } from './use-taking.js';

export function ExtractTab({ onTaken }: { onTaken: (form: Partial<StampForm>) => void }): ReactElement {
  const { form, setForm } = useForm<FileChoices>({});
  const source: FileChoices = { ...form, read: form.read ?? (isProse(form) ? 'rezoning' : undefined) };
  const { file, preview } = source;
  const columns = sourceColumns(source);
  const options = sourceOptions(source, columns);
  const isNamed = preview?.type === 'pdf' && ![...columns.ids, columns.raw].includes('');
  const input = file && preview && (isProse(source) || isNamed) ? { file: file.handle, options } : null;
  const request = useRequest('analyst.extract', input, { live: false });
  const extracted = request.loading ? undefined : request.data;
  const taking = useTaking(file?.handle, input, extracted);
  const taken = taking.rows.filter(taking.isTaken);
  const saving = useAction();

  const goOn = async (): Promise<void> => {
    const defaultName = `${file!.name.replace(/\.\w+$/, '')} records.xlsx`;
    const filters = [{ name: 'Excel', extensions: ['xlsx'] }];
    const target = await chooseSaveTarget({ title: 'Save the records', defaultName, filters });
    if (!target) return;
    const rows = taken.map(({ id, value, page }) => ({ id, value, page }));
    if ((await saving.run('analyst.saveTaken', { target: target.handle, rows })) === undefined) return;
    const files = { records: { file: target }, sourceType: 'file', source } as const;
    onTaken({ ...FOR_NEXT_FILES, ...files, steps: NO_STEPS, transform: 'manual@1/take-from-document' });
    setForm(() => ({}));
  };
  const count = taken.length;

  return (
    <>
      <Page
        className="analyst-narrow"
        title="From a document"
        lead="Take records from an ordinance or from a table in a PDF, or type them beside the page. Each is checked at once."
      >
        <Card title="1. The document">
          <SourceFile
            state={formState(source, setForm)}
            columns={columns}
            hint="A PDF, a Word file, a web page, plain text or a scan."
          />
          {tableIn(source) && !isProse(source) && (
            <Notice>This is a table already. Stamp it under “Add records”.</Notice>
          )}
        </Card>
        {input && (
          <Card title="2. Its records">
            <Loaded request={worded({ ...request, data: extracted })}>
              {(of) => <FoundRecords {...taking} file={file!} options={options} extracted={of} />}
            </Loaded>
          </Card>
        )}
      </Page>
      <div className="analyst-foot">
        <div className="analyst-narrow row">
          <div className="grow">
            {saving.busy || saving.error ? (
              <ActionStatus action={saving} />
            ) : (
              <span className="muted">
                {count > 0
                  ? `${plural(count, 'record')} taken. They are saved as a table of your own, and then stamped like any other.`
                  : !file
                    ? 'Choose a document.'
                    : input
                      ? 'Take or type a record.'
                      : 'Name the table’s columns, or read it as prose.'}
              </span>
            )}
          </div>
          <Button variant="primary" disabled={count === 0 || taking.isBusy || saving.busy} onClick={() => void goOn()}>
            Save and go on to stamp…
          </Button>
        </div>
      </div>
    </>
  );
}
