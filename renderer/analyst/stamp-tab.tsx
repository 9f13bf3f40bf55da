import type { ReactElement } from 'react';
import { call } from '../bridge/call.js';
import { Card, DropZone, Icon, Page, TextField } from '../ui/index.js';
import { ChoiceField } from './choice-field.js';
import type { Announce, Ledger } from './ledger.js';
import { Rehearsal } from './rehearsal.js';
import { MappingFile, RecordsFile, SourceFile, SourceFolder, usePreview, type FileProps } from './stamp-files.js';
import {
  EMPTY_FORM,
  STAMP_LABELS as LABELS,
  lackingIn,
  mappingColumns,
  recordColumns,
  sourceColumns,
  stampOptions,
  withDropped,
} from './stamp-form.js';
import { useForm } from './use-form.js';

const SOURCE_TYPES = {
  self: 'The records file is itself the source',
  file: 'One document',
  folder: 'A folder of documents',
};
const MAPPING_TYPES = {
  table: 'A table maps each code',
  identity: LABELS.identityMapping,
  version: 'I have only the mapping’s version',
};

export function StampTab({ ledger, onChanged }: { ledger: Ledger; onChanged: Announce }): ReactElement {
  const { form, setForm, change, text } = useForm(EMPTY_FORM);
  const choices = (key: 'records' | 'source' | 'mapping'): Pick<FileProps, 'choices' | 'onChange'> => ({
    choices: form[key],
    onChange: (next) => change({ [key]: next }),
  });

  const recordsFile = usePreview(form.records, true);
  const sourceFile = usePreview(form.source, form.sourceType === 'file');
  const mappingFile = usePreview(form.mapping, form.mappingType === 'table', true);
  const records = { ...choices('records'), ...recordsFile, columns: recordColumns(form.records, recordsFile.preview) };
  const source = {
    ...choices('source'),
    ...sourceFile,
    columns: sourceColumns(form.source, sourceFile.preview, records.columns),
  };
  const mapping = { ...choices('mapping'), ...mappingFile, columns: mappingColumns(form.mapping, mappingFile.preview) };
  const chosen = { records, source, mapping };

  return (
    <>
      <Page
        className="analyst-narrow"
        title="Add records"
        lead="Each record is stamped with its source, transform and mapping. Your files are copied, never changed."
      >
        <DropZone className="analyst-drop row muted" onDrop={(files) => setForm((old) => withDropped(old, files))}>
          <Icon name="file" />
          Drop the records, their source and the mapping here together, or choose them below.
        </DropZone>
        <Card title="1. The records">
          <RecordsFile {...records} />
        </Card>
        <Card title="2. Where they came from">
          <ChoiceField
            label="Kind of source"
            options={SOURCE_TYPES}
            value={form.sourceType}
            onChange={(sourceType) => change({ sourceType, source: {} })}
          />
          {form.sourceType === 'file' && <SourceFile {...source} />}
          {form.sourceType === 'folder' && <SourceFolder {...source} />}
          <div className="analyst-fields">
            <TextField
              label={LABELS.origin}
              hint="A web address, an office or a request number. Without one the auditor sees a warning."
              {...text('origin')}
            />
            <TextField
              type="date"
              label={LABELS.retrievedAt}
              hint="When you got it. By default, now."
              {...text('retrievedAt')}
            />
            <TextField label={LABELS.retrievedBy} hint="By default, your login name." {...text('retrievedBy')} />
          </div>
        </Card>
        <Card title="3. How codes become values">
          <ChoiceField
            label="Kind of mapping"
            options={MAPPING_TYPES}
            value={form.mappingType}
            onChange={(mappingType) => change({ mappingType })}
          />
          {form.mappingType === 'table' && <MappingFile {...mapping} />}
          <div className="analyst-fields two">
            <TextField
              mono
              label={LABELS.transform}
              hint="The program or procedure that made the records, as name@version/step. For work by hand, write something like manual@1/copy-zones."
              {...text('transform')}
            />
            {form.mappingType !== 'identity' && (
              <TextField
                mono
                label={LABELS.mappingVersion}
                hint={
                  form.mappingType === 'table'
                    ? 'Optional: by default it is made from the table’s name and content.'
                    : 'Without the table, a person must review each record.'
                }
                {...text('mappingVersion')}
              />
            )}
          </div>
        </Card>
        <Card title="4. Optional details">
          <div className="analyst-fields">
            <TextField
              type="date"
              label={LABELS.asOf}
              hint="By default, now. A record’s latest value is its current one."
              {...text('asOf')}
            />
            <div className="analyst-span">
              <TextField
                label={LABELS.partial}
                hint="If the records leave out some of the source’s ids on purpose. The auditor reads this."
                {...text('partial')}
              />
            </div>
            <TextField multiline rows={2} label={LABELS.null} hint="One a line, such as NA." {...text('nulls')} />
            <TextField label={LABELS.dataset} placeholder="parcels" hint="What the records are." {...text('dataset')} />
            <TextField label={LABELS.field} placeholder="zoning_code" hint="What the value is." {...text('field')} />
          </div>
        </Card>
      </Page>
      <Rehearsal
        verb="Stamp"
        labels={LABELS}
        lacking={lackingIn(form, chosen)}
        ingest={(dryRun, options) =>
          call(
            'analyst.stamp',
            { ledger: ledger.id, records: form.records.file!.handle, options: stampOptions(form, chosen), dryRun },
            options,
          )
        }
        onDone={(news) => {
          // What belongs to these files must not be carried over to the next ones unnoticed.
          change({ records: {}, source: {}, origin: '', retrievedAt: '', asOf: '', partial: '' });
          onChanged(news);
        }}
      />
    </>
  );
}
