// The three files of a stamp, each with its sheet, columns and preview.
import type { ComponentProps, ReactElement, ReactNode } from 'react';
import { plural } from '../../core/platform/portable/text.js';
import type { PickedFile } from '../bridge/files.js';
import { useRequest, type RequestState } from '../bridge/use-request.js';
import { ErrorNotice, FileField, Loaded, Notice, ProgressBar, SelectField, Text } from '../ui/index.js';
import { ColumnField, IdColumnsField } from './column-fields.js';
import { plainWords } from './plain-words.js';
import { STAMP_LABELS as LABELS, columnsIn, type Columns, type FileChoices, type Preview } from './stamp-form.js';
import { TablePreview } from './table-preview.js';

export interface FileProps {
  readonly choices: FileChoices;
  readonly request: RequestState<Preview>;
  readonly preview: Preview | undefined;
  readonly columns: Columns;
  readonly onChange: (choices: FileChoices) => void;
}

interface ChooserProps extends FileProps {
  readonly label: string;
  readonly hint: string;
  readonly sheetLabel: string;
  /** Any file will do, not only a table. */
  readonly takesDocuments?: boolean;
  /** The fields that choose a table's columns. */
  readonly children: ReactNode;
}

function TableChooser({ label, hint, sheetLabel, takesDocuments, children, ...file }: ChooserProps): ReactElement {
  const { choices, request, preview, columns, onChange } = file;
  const table = preview?.type === 'table' ? preview : undefined;
  const roles = new Map([
    [columns.value, 'final value'],
    [columns.raw, 'raw code'],
    ...columns.ids.map((name) => [name, 'id'] as const),
  ]);
  return (
    <>
      <div className="analyst-fields">
        <div className="analyst-span">
          <FileField
            label={label}
            hint={choices.file ? undefined : hint}
            value={choices.file}
            onChange={(file) => onChange({ file })}
          />
        </div>
        {table && table.sheets.length > 1 && (
          <SelectField
            label={sheetLabel}
            value={table.sheet ?? ''}
            options={table.sheets}
            onChange={(sheet) => onChange({ file: choices.file, sheet })}
          />
        )}
      </div>
      {request.loading && <ProgressBar progress={request.progress} onCancel={() => onChange({})} />}
      <ErrorNotice error={request.error && { message: plainWords(request.error.message, LABELS) }} />
      {preview && preview.type !== 'table' && !takesDocuments && (
        <Notice tone="bad">
          {preview.type === 'other'
            ? preview.problem
            : 'This is a PDF, and a table is needed here. A PDF can be the source.'}
        </Notice>
      )}
      {table && (
        <>
          <div className="analyst-fields">{children}</div>
          <TablePreview label={`First rows: ${label}`} columns={table.columns} rows={table.rows} roles={roles} />
          {table.warnings.map((warning) => (
            <Notice key={warning}>{warning}</Notice>
          ))}
        </>
      )}
    </>
  );
}

export function usePreview(
  { file, sheet }: FileChoices,
  isUsed: boolean,
  isLookup = false,
): Pick<FileProps, 'request' | 'preview'> {
  const request = useRequest('analyst.preview', file && isUsed ? { file: file.handle, sheet, isLookup } : null, {
    live: false,
  });
  return { request, preview: request.loading ? undefined : request.data };
}

/** Ties a column field to one of the file's choices. */
function choosing(
  role: 'raw' | 'value',
  { choices, preview, columns, onChange }: FileProps,
): Pick<ComponentProps<typeof ColumnField>, 'names' | 'value' | 'onChange'> {
  return {
    names: { known: columnsIn(preview) },
    value: columns[role],
    onChange: (name) => onChange({ ...choices, [role]: name }),
  };
}

export function RecordsFile(props: FileProps): ReactElement {
  const { choices, preview, columns, onChange } = props;
  return (
    <TableChooser
      {...props}
      label="Records file"
      hint="A table with one row for each record: CSV, Excel, JSON or GeoJSON."
      sheetLabel={LABELS.sheet}
    >
      <IdColumnsField
        label={LABELS.idColumn}
        names={{ known: columnsIn(preview) }}
        value={columns.ids}
        onChange={(ids) => onChange({ ...choices, ids })}
      />
      <ColumnField label={LABELS.rawColumn} hint="The code as the source writes it." {...choosing('raw', props)} />
      <ColumnField
        label={LABELS.valueColumn}
        hint="Only if your table already has the mapped value."
        none="None: work it out from the mapping"
        {...choosing('value', props)}
      />
    </TableChooser>
  );
}

export function MappingFile(props: FileProps): ReactElement {
  return (
    <TableChooser
      {...props}
      label={LABELS.mapping}
      hint="Two columns: each raw code, and the value that it becomes."
      sheetLabel={LABELS.mappingSheet}
    >
      <ColumnField label={LABELS.mappingRawColumn} {...choosing('raw', props)} />
      <ColumnField label={LABELS.mappingTargetColumn} {...choosing('value', props)} />
    </TableChooser>
  );
}

function SourceColumnFields({ choices, preview, columns, onChange }: FileProps): ReactElement {
  const names = preview?.type === 'table' ? { known: preview.columns } : { suggested: columnsIn(preview) };
  const none = preview?.type === 'table' ? undefined : 'The same name as in the records';
  return (
    <>
      <IdColumnsField
        label={LABELS.sourceIdColumn}
        none={none}
        names={names}
        value={columns.ids}
        onChange={(ids) => onChange({ ...choices, ids })}
      />
      <ColumnField
        label={LABELS.sourceRawColumn}
        none={none}
        names={names}
        value={columns.raw}
        onChange={(raw) => onChange({ ...choices, raw })}
      />
    </>
  );
}

function PdfRows({ file, columns: { ids, raw } }: { file: PickedFile; columns: Columns }): ReactElement {
  const request = useRequest(
    'analyst.pdfRows',
    { file: file.handle, idColumns: [...ids], rawColumn: raw },
    { live: false },
  );
  const id = ids.join(' + ');
  return (
    <Loaded request={request}>
      {({ count, rows }) =>
        count === 0 ? (
          <Notice tone="warn">
            No table in this PDF has these headers. Records can still be stamped from it, and a person will have to
            review each one.
          </Notice>
        ) : (
          <>
            <p className="muted">Tieout reads {plural(count, 'row')} under these headers.</p>
            <TablePreview
              label="First rows of the PDF’s table"
              columns={[id, raw, 'On page']}
              rows={rows.map((row) => [row.id, row.raw, String(row.page)])}
              roles={
                new Map([
                  [id, 'id'],
                  [raw, 'raw code'],
                ])
              }
            />
          </>
        )
      }
    </Loaded>
  );
}

export function SourceFile(props: FileProps): ReactElement {
  const { choices, preview, columns } = props;
  return (
    <>
      <TableChooser
        {...props}
        label={LABELS.source}
        hint="The PDF, table or other file that the codes were taken from."
        sheetLabel={LABELS.sourceSheet}
        takesDocuments
      >
        <SourceColumnFields {...props} />
      </TableChooser>
      {preview?.type === 'other' && (
        <Notice>
          Tieout cannot read this kind of file. It will be enclosed, and a person will have to review its records.
        </Notice>
      )}
      {preview?.type === 'pdf' && preview.problem && (
        <Notice tone="warn">{`${preview.problem} It will be enclosed, and a person will have to review its records.`}</Notice>
      )}
      {preview?.type === 'pdf' && !preview.problem && (
        <>
          <p className="muted">
            A PDF of {plural(preview.pageCount, 'page')}. If the codes are in a table, pick or type its headers, and
            each record is checked against its cell. Prose and scans are left for a person to review.
          </p>
          {preview.headers.length > 0 && (
            <p>
              <span className="muted">Headers found: </span>
              <Text>{preview.headers[0].join(' · ')}</Text>
            </p>
          )}
          <div className="analyst-fields">
            <SourceColumnFields {...props} />
          </div>
          {choices.file && ![...columns.ids, columns.raw].includes('') && (
            <PdfRows file={choices.file} columns={columns} />
          )}
        </>
      )}
    </>
  );
}

export function SourceFolder(props: FileProps): ReactElement {
  return (
    <>
      <FileField
        kind="folder"
        label={LABELS.sources}
        hint="The records need a column named “source” that gives each row’s file name."
        value={props.choices.file}
        onChange={(file) => props.onChange({ ...props.choices, file })}
      />
      <div className="analyst-fields">
        <SourceColumnFields {...props} />
      </div>
    </>
  );
}
