// The document that the codes were taken from, or a folder of them.
import type { ReactElement, ReactNode } from 'react';
import { plural } from '../../../core/platform/portable/text.js';
import type { Output } from '../../bridge/call.js';
import { useRequest, type RequestState } from '../../bridge/use-request.js';
import { FileField, Loaded, Notice } from '../../ui/index.js';
import { ChoiceField } from '../choice-field.js';
import type { FormState } from '../use-form.js';
import { LABELS, worded } from '../words.js';
import { ColumnField, IdColumnsField } from './column-fields.js';
import { columnsIn, tableIn, type Columns, type FileChoices } from './file-choices.js';
import { FileChooser, type FileProps } from './file-chooser.js';
import { PagesField, PdfTableFields } from './pdf-table-fields.js';
import { EncodingField } from './reading-fields.js';
import { READ_AS, READ_MEANINGS, isProse, readOf, readingsOf, sourceOptions } from './source-form.js';
import { TablePreview } from './table-preview.js';

interface Props extends FileProps {
  /** What a column that is not named is taken to be. */
  readonly none?: string;
  /** It is a layer of parcels, whose codes the districts give. */
  readonly hasNoCodes?: boolean;
}

export function ColumnFields({ state: { form, change }, columns, hasNoCodes, none: unnamed }: Props): ReactElement {
  const names = tableIn(form) ? { known: columnsIn(form) } : { suggested: columnsIn(form) };
  const none = tableIn(form) ? undefined : form.preview?.type === 'pdf' ? 'Pick or type a header' : unnamed;
  return (
    <>
      <IdColumnsField
        label={LABELS.sourceIdColumn}
        {...{ names, none }}
        value={columns.ids}
        onChange={(ids) => change({ ids })}
      />
      {!hasNoCodes && (
        <ColumnField
          label={LABELS.sourceRawColumn}
          {...{ names, none }}
          value={columns.raw}
          onChange={(raw) => change({ raw })}
        />
      )}
    </>
  );
}

function ReadAs({ form, change, ways }: FormState<FileChoices> & { ways: readonly string[] }): ReactElement {
  const read = readOf(form) ?? 'table';
  const options = Object.fromEntries(Object.entries(READ_AS).filter(([way]) => ways.includes(way)));
  return (
    <div>
      <div className="row">
        <span className="field-label">{LABELS.read}</span>
        <ChoiceField label={LABELS.read} options={options} value={read} onChange={(read) => change({ read })} />
      </div>
      <div className="field-hint">{READ_MEANINGS[read]}</div>
    </div>
  );
}

export type PdfRowsRequest = RequestState<Output<'analyst.pdfRows'>>;

/** Asks nothing unless the source is a PDF's table whose columns are named. */
export function usePdfRows(source: FileChoices, columns: Columns): PdfRowsRequest {
  const isNamed = source.preview?.type === 'pdf' && !isProse(source) && ![...columns.ids, columns.raw].includes('');
  const input = isNamed ? { file: source.file!.handle, options: sourceOptions(source, columns) } : null;
  return worded(useRequest('analyst.pdfRows', input, { live: false }));
}

export function PdfRows({ request, columns: { ids, raw } }: { request: PdfRowsRequest; columns: Columns }): ReactNode {
  const id = ids.join(' + ');
  return (
    <Loaded request={request}>
      {({ count, rows }) =>
        count === 0 ? (
          <Notice tone="warn">
            No table here has these headers. Records can still be stamped from it, and a person will have to review each
            one.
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

export function SourceFile({ hint, ...props }: Props & { hint: string }): ReactElement {
  const { state } = props;
  const { form, change } = state;
  const { preview } = form;
  const ways = readingsOf(form);
  const isText = preview && (preview.type === 'prose' ? preview.format === 'html' : preview.type !== 'pdf');
  return (
    <>
      <FileChooser
        {...props}
        role=""
        label={LABELS.source}
        hint={hint}
        sheetLabel={LABELS.sourceSheet}
        takesDocuments
        hidesTable={isProse(form)}
      >
        <ColumnFields {...props} />
      </FileChooser>
      {preview?.type === 'pdf' && preview.problem && (
        <Notice tone="warn">{`${preview.problem} It will be enclosed, and a person will have to review its records.`}</Notice>
      )}
      {ways.length > 1 && <ReadAs {...state} ways={ways} />}
      {isProse(form) && (isText || preview?.type === 'pdf') && (
        <div className="analyst-fields">
          {isText ? (
            <EncodingField value={form.reading?.encoding} onChange={(encoding) => change({ reading: { encoding } })} />
          ) : (
            <PagesField {...state} />
          )}
        </div>
      )}
      {preview?.type === 'pdf' && !isProse(form) && (
        <>
          <PdfTableFields {...state} pdf={preview} />
          <div className="analyst-fields">
            <ColumnFields {...props} />
          </div>
        </>
      )}
    </>
  );
}

export function SourceFolder({ hint, ...props }: Props & { hint: string }): ReactElement {
  const { form, change } = props.state;
  return (
    <>
      <FileField
        kind="folder"
        label={LABELS.sources}
        hint={hint}
        value={form.file}
        onChange={(file) => change({ file })}
      />
      <div className="row">
        <span className="field-label">{LABELS.read}</span>
        <ChoiceField
          label={LABELS.read}
          options={{ guessed: 'Whatever each is', ...READ_AS }}
          value={form.read ?? 'guessed'}
          onChange={(read) => change({ read: read === 'guessed' ? undefined : read })}
        />
      </div>
      {!isProse(form) && (
        <div className="analyst-fields">
          <ColumnFields {...props} />
        </div>
      )}
    </>
  );
}
