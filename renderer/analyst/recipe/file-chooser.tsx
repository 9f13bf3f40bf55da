// One file of a form, with its sheet, how it is read, its columns and its first rows.
import { useEffect, useEffectEvent, type ComponentProps, type ReactElement, type ReactNode } from 'react';
import type { FileRole } from '../../../core/author/portable/options.js';
import { useRequest } from '../../bridge/use-request.js';
import { ErrorNotice, FileField, Notice, ProgressBar, SelectField } from '../../ui/index.js';
import type { FormState } from '../use-form.js';
import { LABELS, failureText, worded } from '../words.js';
import type { ColumnField } from './column-fields.js';
import { columnsIn, shownColumns, tableIn, type Columns, type FileChoices } from './file-choices.js';
import { ReadingFields } from './reading-fields.js';
import { TablePreview } from './table-preview.js';

export interface FileProps {
  readonly state: FormState<FileChoices>;
  readonly columns: Columns;
}

interface Props extends FileProps {
  readonly label: string;
  readonly hint: string;
  /** With none, the file is read just as Tieout guesses. */
  readonly role?: FileRole;
  readonly sheetLabel?: string;
  /** Any file will do, not only a table. */
  readonly takesDocuments?: boolean;
  readonly hidesTable?: boolean;
  /** The fields that choose a table's columns. */
  readonly children: ReactNode;
}

/** Keeps the form's preview of the file in step with its choices. */
function Previewer({ state: { form, setForm }, isLookup }: Pick<Props, 'state'> & { isLookup: boolean }): ReactNode {
  const { file, reading = {} } = form;
  const request = useRequest('analyst.preview', { file: file!.handle, reading, isLookup }, { live: false });
  const { data: preview, loading: isLoading } = request;
  const store = useEffectEvent(() => setForm((old) => (old.file === file ? { ...old, preview, isLoading } : old)));
  const isStored = form.preview === preview && form.isLoading === isLoading;
  useEffect(() => (isStored ? undefined : store()), [isStored, preview, isLoading]);
  if (isLoading && !preview) return <ProgressBar progress={request.progress} onCancel={() => setForm(() => ({}))} />;
  return <ErrorNotice error={worded(request).error} />;
}

export function FileChooser(props: Props): ReactElement {
  const { label, hint, role, sheetLabel = LABELS.sheet, takesDocuments, hidesTable, state, columns, children } = props;
  const { form, change, setForm } = state;
  const { file, preview, reading } = form;
  const table = tableIn(form);
  const parts = preview && 'members' in preview && !hidesTable ? preview : undefined;
  const roles = new Map([
    [columns.value, 'final value'],
    [columns.raw, 'raw code'],
    ...columns.ids.map((name) => [name, 'id'] as const),
  ]);
  roles.delete('');
  const choose = (
    label: string,
    names: readonly string[],
    value: string,
    onChange: (name: string) => void,
  ): ReactNode =>
    role !== undefined &&
    names.length > 1 && (
      <SelectField
        {...{ label, value, onChange }}
        options={value === '' ? [{ value, label: 'Choose one' }, ...names] : names}
      />
    );
  return (
    <>
      <div className="analyst-fields">
        <div className={parts && parts.members.length > 1 && parts.sheets.length > 1 ? undefined : 'analyst-span'}>
          <FileField label={label} hint={!file && hint} value={file} onChange={(file) => setForm(() => ({ file }))} />
        </div>
        {choose(LABELS.member, parts?.members ?? [], table?.reader.member ?? reading?.member ?? '', (member) =>
          change({ reading: { member } }),
        )}
        {choose(sheetLabel, parts?.sheets ?? [], table?.sheet ?? reading?.sheet ?? '', (sheet) =>
          change({ reading: { ...reading, sheet, moreSheets: undefined } }),
        )}
      </div>
      {file && <Previewer key={file.handle} state={state} isLookup={role === 'mapping' || role === undefined} />}
      {parts?.type === 'unreadable' && (
        <Notice tone={takesDocuments ? 'warn' : 'bad'}>
          {failureText(parts.failure) +
            (takesDocuments ? ' As it is, it can be enclosed, and a person will have to review its records.' : '')}
        </Notice>
      )}
      {(preview?.type === 'pdf' || preview?.type === 'prose') && !takesDocuments && (
        <Notice tone="bad">
          This is a document, and a table is needed here. It can be the source, or give its own records under “From a
          document”.
        </Notice>
      )}
      {parts && role !== undefined && <ReadingFields {...state} role={role} />}
      {table && !hidesTable && (
        <>
          <div className="analyst-fields">{children}</div>
          <TablePreview
            label={`First rows: ${label}`}
            columns={shownColumns(table.columns)}
            rows={table.rows}
            roles={roles}
          />
          {table.warnings.map((warning) => (
            <Notice key={warning}>{warning}</Notice>
          ))}
        </>
      )}
    </>
  );
}

/** Ties a column field to one of the file's choices. */
export function choosing(
  role: 'raw' | 'value',
  { state: { form, change }, columns }: FileProps,
): Pick<ComponentProps<typeof ColumnField>, 'names' | 'value' | 'onChange'> {
  return { names: { known: columnsIn(form) }, value: columns[role], onChange: (name) => change({ [role]: name }) };
}
