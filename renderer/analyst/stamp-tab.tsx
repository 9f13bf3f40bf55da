import type { ReactElement, ReactNode } from 'react';
import { call } from '../bridge/call.js';
import { chooseFiles } from '../bridge/files.js';
import { Button, Card, DropZone, Icon, IconButton, Page, Text, TextField } from '../ui/index.js';
import { ChoiceField } from './choice-field.js';
import type { Stamp } from './jobs/save-as-job.js';
import type { Ledger } from './ledger.js';
import { OriginFields } from './origin-fields.js';
import { ColumnField, IdColumnsField } from './recipe/column-fields.js';
import { columnsIn, tableIn, type FileChoices } from './recipe/file-choices.js';
import { FileChooser, choosing } from './recipe/file-chooser.js';
import { MappingFields } from './recipe/mapping-fields.js';
import { lackingInMapping, mappingOptions } from './recipe/mapping-form.js';
import { PdfRows, SourceFile, SourceFolder, usePdfRows } from './recipe/source-fields.js';
import { StepFields } from './recipe/step-fields.js';
import { lackingInSteps, stepOptions } from './recipe/steps-form.js';
import { TrailTable, type SourceCells } from './recipe/trail-table.js';
import { Rehearsal } from './rehearsal/rehearsal.js';
import {
  FOR_NEXT_FILES,
  firstCells,
  lackingIn,
  recordColumns,
  sourceOf,
  stampOptions,
  withDropped,
  type StampForm,
} from './stamp-form.js';
import { partOf, type FormState } from './use-form.js';
import { LABELS } from './words.js';

const SOURCE_TYPES = {
  self: 'The records file is itself the source',
  file: 'One document',
  folder: 'A folder of documents',
};
const MAPPING_TYPES = {
  table: 'A table maps each code',
  identity: LABELS.identityMapping,
  districts: 'From a zoning map',
  version: 'I have only the mapping’s version',
};

function RecordsFile(state: FormState<StampForm>): ReactElement {
  const { records, sourceType, mapping } = state.form;
  const file = { state: partOf(state, 'records'), columns: recordColumns(state.form) };
  return (
    <FileChooser
      {...file}
      role={sourceType === 'self' ? '' : 'records'}
      label="Records file"
      hint="One row for each record: CSV, Excel, JSON, a shapefile, GeoPackage, Parquet, or a zip that holds one."
    >
      <IdColumnsField
        label={LABELS.idColumn}
        names={{ known: columnsIn(records) }}
        value={file.columns.ids}
        onChange={(ids) => file.state.change({ ids })}
      />
      <ColumnField
        label={LABELS.rawColumn}
        hint="The code, before it is mapped."
        none={mapping.type === 'districts' ? 'None: work it out from the map' : undefined}
        {...choosing('raw', file)}
      />
      <ColumnField
        label={LABELS.valueColumn}
        hint="Only if your table already has the mapped value."
        none="None: work it out from the mapping"
        {...choosing('value', file)}
      />
    </FileChooser>
  );
}

function FurtherPages({ form: { file, pages = [] }, change }: FormState<FileChoices>): ReactElement {
  const choose = async (): Promise<void> => {
    const chosen = await chooseFiles({ title: 'The download’s other pages' });
    if (chosen.length > 0) change({ pages: chosen.filter(({ path }) => path !== file?.path) });
  };
  return (
    <div className="row">
      <Button small variant="quiet" icon="plus" onClick={() => void choose()}>
        The download has more pages…
      </Button>
      <span className="ellipsis">
        <Text>{pages.map(({ name }) => name).join(', ')}</Text>
      </span>
      {pages.length > 0 && (
        <IconButton small icon="cross" label="Clear the other pages" onClick={() => change({ pages: [] })} />
      )}
    </div>
  );
}

function Trails({ form: { steps, mapping }, rows }: { form: StampForm; rows?: SourceCells }): ReactNode {
  if (!rows?.length || lackingInSteps(steps) || mapping.type === 'districts') return null;
  const tables = mapping.type === 'table' && !lackingInMapping(mapping) ? mappingOptions(mapping) : {};
  return <TrailTable rows={rows} options={{ ...stepOptions(steps), ...tables }} />;
}

interface Props {
  readonly ledger: Ledger;
  readonly state: FormState<StampForm>;
  readonly onStamped: (news: string, stamp: Stamp) => void;
}

export function StampTab({ ledger, state, onStamped }: Props): ReactElement {
  const { form, setForm, change, text } = state;
  const { file: sourceFile, columns } = sourceOf(form);
  const source = {
    state: partOf(state, 'source'),
    columns,
    none: 'The same name as in the records',
    hasNoCodes: form.mapping.type === 'districts',
  };
  const { pages = [] } = form.records;
  const steps = partOf(state, 'steps');
  const pdfRows = usePdfRows(form.source, columns);
  const cells = firstCells(form) ?? pdfRows.data?.rows.map(({ id, raw }) => ({ ids: [id], cell: raw, keys: [] }));
  const stamp = (): Stamp => ({
    ledger: ledger.id,
    records: pages.length > 0 ? [form.records.file!, ...pages].map(({ handle }) => handle) : form.records.file!.handle,
    options: stampOptions(form),
  });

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
          <RecordsFile {...state} />
          {(pages.length > 0 || tableIn(form.records)?.reader.format === 'json') && (
            <FurtherPages {...partOf(state, 'records')} />
          )}
        </Card>
        <Card title="2. Where they came from">
          <ChoiceField
            label="Kind of source"
            options={SOURCE_TYPES}
            value={form.sourceType}
            onChange={(sourceType) => change({ sourceType, source: {} })}
          />
          {form.sourceType === 'file' && (
            <SourceFile
              {...source}
              hint="The table, PDF, web page, Word file or scan that the codes were taken from."
            />
          )}
          {form.sourceType === 'folder' && (
            <SourceFolder
              {...source}
              hint="The records need a column named “source” that gives each row’s file name."
            />
          )}
          <PdfRows request={pdfRows} columns={columns} />
          <OriginFields text={text} />
        </Card>
        <Card title="3. How codes become values">
          <MappingFields state={partOf(state, 'mapping')} types={MAPPING_TYPES} source={sourceFile}>
            <TextField
              mono
              label={LABELS.transform}
              hint="The program or procedure that made the records, as name@version/step. For work by hand, write something like manual@1/copy-zones."
              {...text('transform')}
            />
          </MappingFields>
        </Card>
        <Card title="4. What is done to the source’s cells">
          <p className="muted">
            If ids or codes are tidied on the way, say how. The auditor sees each step, and the check repeats it.
          </p>
          <StepFields {...steps} />
          <Trails form={form} rows={cells} />
        </Card>
        <Card title="5. Optional details">
          <div className="analyst-fields">
            <TextField
              type="date"
              label={LABELS.asOf}
              hint="By default, now. A record’s latest value is its current one."
              {...text('asOf')}
            />
            <TextField label={LABELS.dataset} placeholder="parcels" hint="What the records are." {...text('dataset')} />
            <TextField label={LABELS.field} placeholder="zoning_code" hint="What the value is." {...text('field')} />
          </div>
          <TextField
            label={LABELS.partial}
            hint="If the records leave out some of the source’s ids on purpose. The auditor reads this."
            {...text('partial')}
          />
        </Card>
      </Page>
      <Rehearsal
        verb="Stamp"
        lacking={lackingIn(form)}
        ingest={async ({ dryRun, retireVanished }, options) => {
          const input = stamp();
          return call('analyst.stamp', { ...input, options: { ...input.options, retireVanished }, dryRun }, options);
        }}
        onMend={({ option, steps: more }) => steps.change({ [`${option}s`]: [...form.steps[`${option}s`], ...more] })}
        onDone={(news) => {
          change(FOR_NEXT_FILES);
          onStamped(news, stamp());
        }}
      />
    </>
  );
}
