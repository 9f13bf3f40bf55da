// The "Add records" form as data: what was chosen, what is guessed from the previews, and the options that result.
import type { Input } from '../bridge/call.js';
import type { PickedFile } from '../bridge/files.js';
import { filled } from './ledger.js';
import {
  chosenColumns,
  columnName,
  firstNamed,
  isTableName,
  readingOptions,
  tableIn,
  withoutParts,
  type Columns,
  type FileChoices,
  type Options,
} from './recipe/file-choices.js';
import { emptyMapping, lackingInMapping, mappingOptions, type MappingForm } from './recipe/mapping-form.js';
import { isProse, lackingInSource, sourceColumns, sourceOptions } from './recipe/source-form.js';
import { NO_STEPS, lackingInSteps, stepOptions, type StepsForm } from './recipe/steps-form.js';
import type { SourceCells } from './recipe/trail-table.js';

const NO_DETAILS = { origin: '', retrievedAt: '', retrievedBy: '', asOf: '', partial: '', dataset: '', field: '' };

export interface StampForm extends Readonly<typeof NO_DETAILS> {
  readonly records: FileChoices;
  readonly sourceType: 'self' | 'file' | 'folder';
  readonly source: FileChoices;
  readonly steps: StepsForm;
  readonly mapping: MappingForm;
  readonly transform: string;
}

export const EMPTY_FORM: StampForm = {
  records: {},
  sourceType: 'self',
  source: {},
  steps: NO_STEPS,
  mapping: emptyMapping('table'),
  transform: '',
  ...NO_DETAILS,
};

/** What belongs to one stamp's files must not be carried over to the next ones unnoticed. */
export const FOR_NEXT_FILES = {
  records: {},
  source: {},
  origin: '',
  retrievedAt: '',
  asOf: '',
  partial: '',
};

/** Only unmistakable names are guessed: a plausible wrong column would verify the wrong thing. */
export function recordColumns({ records }: StampForm): Columns {
  return chosenColumns(records, {
    ids: [firstNamed(records, ['parcel_id', 'apn'])],
    raw: firstNamed(records, ['raw_value', 'raw_code']),
    value: firstNamed(records, ['target_value']),
  });
}

/** The file whose cells go through the steps, and its columns. */
export function sourceOf(form: StampForm): { readonly file: FileChoices; readonly columns: Columns } {
  const own = recordColumns(form);
  if (form.sourceType === 'self') return { file: form.records, columns: { ...own, raw: own.raw || own.value } };
  return { file: form.source, columns: sourceColumns(form.source, own) };
}

/** The cells of the source's first rows, if it is a table whose columns are chosen. */
export function firstCells(form: StampForm): SourceCells | undefined {
  const { file, columns } = sourceOf(form);
  const table = tableIn(file);
  const keys = form.mapping.type === 'table' ? form.mapping.keys.map(({ source }) => source) : [];
  if (!table || isProse(form.source) || [...columns.ids, columns.raw].includes('')) return undefined;
  return table.rows.map((row) => {
    const cell = (name: string): string => row[table.columns.indexOf(columnName(name))] ?? '';
    return { ids: columns.ids.map(cell), cell: cell(columns.raw), keys: keys.map(cell) };
  });
}

/** Puts dropped files where they most likely belong. The form shows where each went. */
export function withDropped(form: StampForm, files: readonly PickedFile[]): StampForm {
  const isRecords = ({ name }: PickedFile): number => Number(/record/i.test(name)) * 2 - Number(/\.txt$/i.test(name));
  const recordsFirst = withoutParts(files).sort((a, b) => isRecords(b) - isRecords(a));
  const layers = recordsFirst.filter(({ name }) => /\.(zip|shp|gpkg|geojson|(geo)?parquet)$/i.test(name));
  return recordsFirst.reduce((next, file): StampForm => {
    const { name } = file;
    const { mapping } = next;
    if (file.isFolder) return { ...next, sourceType: 'folder', source: { file } };
    if (isTableName(name) && /mapping|lookup|taxonomy|crosswalk/i.test(name))
      return {
        ...next,
        mapping: { ...mapping, type: mapping.districts.file ? 'districts' : 'table', table: { file } },
      };
    if (layers.length > 1 && layers.includes(file) && /district|zoning/i.test(name) && !/parcel/i.test(name))
      return { ...next, mapping: { ...mapping, type: 'districts', districts: { file } } };
    if (isTableName(name) && !next.records.file) return { ...next, records: { file } };
    return { ...next, sourceType: 'file', source: { file } };
  }, form);
}

/** The first thing that must still be filled in. */
export function lackingIn(form: StampForm): string | undefined {
  const { records, sourceType, source, mapping } = form;
  const own = recordColumns(form);
  const hasCodes = mapping.type !== 'districts';
  if (records.isLoading || source.isLoading) return 'Reading the files…';
  if (!tableIn(records)) return 'Choose a table of records.';
  if (own.ids.includes('')) return 'Choose the records’ id column.';
  if (hasCodes && !own.raw && !own.value) return 'Choose the records’ raw code column.';
  if (sourceType !== 'self' && !source.file) return 'Choose the source.';
  return (
    lackingInSource(source, sourceColumns(source, own), hasCodes) ??
    lackingInSteps(form.steps) ??
    lackingInMapping(mapping) ??
    (filled(form.transform) ? undefined : 'Enter the transform.')
  );
}

/** Each of these texts of a form that is filled in. */
export function filledIn<Key extends keyof Options>(form: Record<Key, string>, keys: readonly Key[]): Options {
  return Object.fromEntries(keys.map((key) => [key, filled(form[key])]));
}

export function stampOptions(form: StampForm): Input<'analyst.stamp'>['options'] {
  const { records, sourceType, source } = form;
  const own = recordColumns(form);
  const { sourceSheet: sheet, ...asSource } = readingOptions(records, '');
  return {
    transform: form.transform.trim(),
    ...filledIn(form, Object.keys(NO_DETAILS) as (keyof typeof NO_DETAILS)[]),
    idColumns: own.ids.map(columnName),
    rawColumn: own.raw ? columnName(own.raw) : undefined,
    valueColumn: own.value ? columnName(own.value) : undefined,
    ...(sourceType === 'self'
      ? { sheet, ...asSource }
      : {
          ...readingOptions(records, 'records'),
          [sourceType === 'file' ? 'source' : 'sources']: source.file?.handle,
          ...sourceOptions(source, sourceColumns(source, own)),
        }),
    ...stepOptions(form.steps),
    ...mappingOptions(form.mapping),
  };
}
