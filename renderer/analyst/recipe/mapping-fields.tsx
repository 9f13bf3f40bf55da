// How codes become values: a table, a chain of tables, a map of districts, or nothing. Stamping and correcting share it.
import type { ReactElement, ReactNode } from 'react';
import { Button, IconButton, Notice, TextField } from '../../ui/index.js';
import { ChoiceField } from '../choice-field.js';
import { formState, partOf, type FormState } from '../use-form.js';
import { LABELS } from '../words.js';
import { ColumnField, type ColumnNames } from './column-fields.js';
import { columnsIn, tableIn, type FileChoices } from './file-choices.js';
import { FileChooser, choosing } from './file-chooser.js';
import { districtColumns, mappingColumns, type MappingForm } from './mapping-form.js';

interface Props {
  readonly state: FormState<MappingForm>;
  readonly types: Readonly<Partial<Record<MappingForm['type'], string>>>;
  /** The source, where the form has it. */
  readonly source?: FileChoices;
  /** Fields to go beside the version. */
  readonly children?: ReactNode;
}

function KeyFields({ state: { form, change }, source }: Props): ReactNode {
  const { keys, table } = form;
  const sourceNames: ColumnNames = source && tableIn(source) ? { known: columnsIn(source) } : { suggested: [] };
  return keys.map((key, at) => (
    <div key={at} className="analyst-part">
      <ColumnField
        label={LABELS.keyColumn}
        names={sourceNames}
        value={key.source}
        onChange={(source) => change({ keys: keys.with(at, { ...key, source }) })}
      />
      <ColumnField
        label={LABELS.mappingKeyColumn}
        names={{ known: columnsIn(table) }}
        value={key.mapping}
        onChange={(mapping) => change({ keys: keys.with(at, { ...key, mapping }) })}
      />
      <IconButton
        icon="cross"
        label="Match this column no more"
        onClick={() => change({ keys: keys.toSpliced(at, 1) })}
      />
    </div>
  ));
}

function FurtherTable({ state: { form, setForm, change }, at }: Pick<Props, 'state'> & { at: number }): ReactElement {
  const state = formState(form.further[at], (next) =>
    setForm((old) => ({ ...old, further: old.further.map((each, index) => (index === at ? next(each) : each)) })),
  );
  const file = { state, columns: mappingColumns(state.form) };
  return (
    <div className="analyst-further stack">
      <FileChooser {...file} label={`Mapping table ${at + 2}`} hint="It maps the results of the table before it.">
        <ColumnField label={`From, in table ${at + 2}`} {...choosing('raw', file)} />
        <ColumnField label={`To, in table ${at + 2}`} {...choosing('value', file)} />
      </FileChooser>
      <div>
        <Button small variant="quiet" icon="cross" onClick={() => change({ further: form.further.toSpliced(at, 1) })}>
          Remove table {at + 2}
        </Button>
      </div>
    </div>
  );
}

function Tables(props: Props): ReactElement {
  const { form, change } = props.state;
  const { type, table, keys, further } = form;
  const file = { state: partOf(props.state, 'table'), columns: mappingColumns(table, keys) };
  const hint =
    type === 'table'
      ? 'Two columns: each raw code, and the value that it becomes.'
      : 'Optional: a table that maps the districts’ codes to your own.';
  return (
    <>
      <FileChooser {...file} role="mapping" label={LABELS.mapping} hint={hint} sheetLabel={LABELS.mappingSheet}>
        <ColumnField label={LABELS.mappingRawColumn} {...choosing('raw', file)} />
        <ColumnField label={LABELS.mappingTargetColumn} {...choosing('value', file)} />
      </FileChooser>
      <KeyFields {...props} />
      {further.map((_, at) => (
        <FurtherTable key={at} state={props.state} at={at} />
      ))}
      {tableIn(table) && (
        <div className="row wrap">
          {type === 'table' && (
            <Button
              small
              variant="quiet"
              icon="plus"
              onClick={() => change({ keys: [...keys, { source: '', mapping: '' }] })}
            >
              Match a second column, such as the town
            </Button>
          )}
          <Button small variant="quiet" icon="plus" onClick={() => change({ further: [...further, {}] })}>
            Then map through another table
          </Button>
        </div>
      )}
    </>
  );
}

function Districts({ state, source }: Props): ReactElement {
  const { form, text } = state;
  const file = { state: partOf(state, 'districts'), columns: districtColumns(form.districts) };
  const layer = tableIn(form.districts);
  const parcels = source && tableIn(source);
  const crsField = (name: 'sourceCrs' | 'districtsCrs', hasCrs: boolean | undefined): ReactNode =>
    (hasCrs === false || form[name] !== '') && (
      <TextField label={LABELS[name]} hint="Only if its file names none. As in EPSG:2249." {...text(name)} />
    );
  const percent = { type: 'number', min: 0, max: 50, step: 'any' };
  return (
    <>
      {parcels && !parcels.outlines && (
        <Notice tone="warn">The source has no outlines. It must be the parcels’ own layer, such as a shapefile.</Notice>
      )}
      <FileChooser
        {...file}
        role="districts"
        label={LABELS.districts}
        hint="A shapefile, GeoPackage, GeoJSON or GeoParquet file. Each parcel is laid over it."
        sheetLabel={LABELS.districtsSheet}
      >
        <ColumnField label={LABELS.districtColumn} {...choosing('raw', file)} />
        <TextField
          {...percent}
          label="Tolerance, in %"
          placeholder="5"
          hint="How much of a parcel may lie outside its zone."
          {...text('tolerance')}
        />
        <TextField
          {...percent}
          label="Sliver, in %"
          placeholder="1"
          hint="A share this small is no zone of the parcel."
          {...text('sliver')}
        />
        {crsField('sourceCrs', source ? parcels?.outlines?.hasCrs : false)}
        {crsField('districtsCrs', layer?.outlines?.hasCrs)}
      </FileChooser>
      {layer && !layer.outlines && <Notice tone="bad">This file has no outlines, so it is no map.</Notice>}
    </>
  );
}

export function MappingFields(props: Props): ReactElement {
  const { state, types, children } = props;
  const { type } = state.form;
  const hint =
    type === 'version'
      ? 'Coverage lists those that the ledger has. Under any other, a person must review each record.'
      : 'Optional: by default it is made from the file’s name and content.';
  return (
    <>
      <ChoiceField label="Kind of mapping" options={types} value={type} onChange={(type) => state.change({ type })} />
      {type === 'districts' && <Districts {...props} />}
      {(type === 'table' || type === 'districts') && <Tables {...props} />}
      <div className="analyst-fields two">
        {children}
        {type !== 'identity' && type !== 'known' && (
          <TextField mono label={LABELS.mappingVersion} hint={hint} {...state.text('version')} />
        )}
      </div>
    </>
  );
}
