// The "Add records" form as data: what was chosen, what is guessed from the previews, and the options that result.
import type { Input, Output } from '../bridge/call.js';
import type { PickedFile } from '../bridge/files.js';
import { filled, linesOf } from './ledger.js';

export type Preview = Output<'analyst.preview'>;

/** By the command line's option names. */
export const STAMP_LABELS = {
  sheet: 'Sheet',
  idColumn: 'Id column',
  rawColumn: 'Raw code column',
  valueColumn: 'Final value column',
  source: 'Source document',
  sources: 'Folder of sources',
  sourceSheet: 'Sheet of the source',
  sourceIdColumn: 'Id column in the source',
  sourceRawColumn: 'Raw code column in the source',
  mapping: 'Mapping table',
  mappingSheet: 'Sheet of the mapping',
  mappingRawColumn: 'From raw code',
  mappingTargetColumn: 'To final value',
  mappingVersion: 'Mapping version',
  identityMapping: 'Take the codes as they stand',
  transform: 'Transform',
  origin: 'Origin of the source',
  retrievedAt: 'Retrieved on',
  retrievedBy: 'Retrieved by',
  asOf: 'In effect from',
  partial: 'Why only part of the source',
  dataset: 'Dataset',
  field: 'Field',
  null: 'Texts that mean blank',
} as const;

/** A file and what was chosen in it. What is undefined has not been chosen, and is guessed. */
export interface FileChoices {
  readonly file?: PickedFile;
  readonly sheet?: string;
  readonly ids?: readonly string[];
  readonly raw?: string;
  readonly value?: string;
}

export interface Columns {
  readonly ids: readonly string[];
  readonly raw: string;
  readonly value: string;
}

export interface MappingForm {
  /** `known`: none is named, and those that the ledger has are used. */
  readonly mappingType: 'table' | 'identity' | 'version' | 'known';
  readonly mapping: FileChoices;
  readonly mappingVersion: string;
}

export interface StampForm extends MappingForm {
  readonly records: FileChoices;
  readonly sourceType: 'self' | 'file' | 'folder';
  readonly source: FileChoices;
  readonly transform: string;
  readonly origin: string;
  readonly retrievedAt: string;
  readonly retrievedBy: string;
  readonly asOf: string;
  readonly partial: string;
  readonly dataset: string;
  readonly field: string;
  readonly nulls: string;
}

export const EMPTY_FORM: StampForm = {
  records: {},
  sourceType: 'self',
  source: {},
  mappingType: 'table',
  mapping: {},
  mappingVersion: '',
  transform: '',
  origin: '',
  retrievedAt: '',
  retrievedBy: '',
  asOf: '',
  partial: '',
  dataset: '',
  field: '',
  nulls: '',
};

export function columnsIn(preview: Preview | undefined): readonly string[] {
  if (preview?.type === 'pdf') return [...new Set(preview.headers.flat())].filter(Boolean);
  return preview?.type === 'table' ? preview.columns : [];
}

const plain = (name: string): string => name.toLowerCase().replace(/[\s_]/g, '');

function firstNamed(columns: readonly string[], wanted: readonly string[]): string {
  return wanted.map((name) => columns.find((column) => plain(column) === plain(name))).find(Boolean) ?? '';
}

/** Only unmistakable names are guessed: a plausible wrong column would verify the wrong thing. */
export function recordColumns({ ids, raw, value }: FileChoices, preview: Preview | undefined): Columns {
  const columns = columnsIn(preview);
  return {
    ids: ids ?? [firstNamed(columns, ['parcel_id', 'apn'])],
    raw: raw ?? firstNamed(columns, ['raw_value', 'raw_code']),
    value: value ?? firstNamed(columns, ['target_value']),
  };
}

export function sourceColumns({ ids, raw }: FileChoices, preview: Preview | undefined, records: Columns): Columns {
  const like = (name: string): string => firstNamed(columnsIn(preview), [name]);
  return { ids: ids ?? records.ids.map(like), raw: raw ?? like(records.raw), value: '' };
}

export function mappingColumns({ raw, value }: FileChoices, preview: Preview | undefined): Columns {
  const [first = '', second = ''] = columnsIn(preview);
  return { ids: [], raw: raw ?? first, value: value ?? second };
}

/** Puts dropped files where they most likely belong. The form shows where each went. */
export function withDropped(form: StampForm, files: readonly PickedFile[]): StampForm {
  const isTable = ({ name }: PickedFile): boolean => /\.(csv|tsv|txt|xlsx|json|jsonl|ndjson|geojson)$/i.test(name);
  const isNamed = (pattern: RegExp, { name }: PickedFile): boolean => pattern.test(name);
  const recordsFirst = files.toSorted((a, b) => Number(isNamed(/record/i, b)) - Number(isNamed(/record/i, a)));
  return recordsFirst.reduce((next, file): StampForm => {
    if (file.isFolder) return { ...next, sourceType: 'folder', source: { file } };
    if (isTable(file) && isNamed(/mapping|lookup|taxonomy|crosswalk/i, file))
      return { ...next, mappingType: 'table', mapping: { file } };
    if (isTable(file) && !next.records.file) return { ...next, records: { file } };
    return { ...next, sourceType: 'file', source: { file } };
  }, form);
}

export interface Chosen {
  readonly preview: Preview | undefined;
  readonly columns: Columns;
}

type ChosenFiles = Readonly<Record<'records' | 'source' | 'mapping', Chosen>>;

/** The first thing that must still be filled in. */
export function lackingIn(form: StampForm, { records, source, mapping }: ChosenFiles): string | undefined {
  const lacksColumns = ({ ids, raw }: Columns): boolean => [...ids, raw].includes('');
  if (records.preview?.type !== 'table') return 'Choose a table of records.';
  if (records.columns.ids.includes('')) return 'Choose the records’ id column.';
  if (!records.columns.raw && !records.columns.value) return 'Choose the records’ raw code column.';
  if (form.sourceType !== 'self' && !form.source.file) return 'Choose the source.';
  if (source.preview?.type === 'table' && lacksColumns(source.columns)) return 'Choose the source’s columns.';
  return lackingInMapping(form, mapping) ?? (filled(form.transform) ? undefined : 'Enter the transform.');
}

export function lackingInMapping(
  { mappingType, mappingVersion }: MappingForm,
  { preview }: Chosen,
): string | undefined {
  if (mappingType === 'table' && preview?.type !== 'table')
    return 'Choose a mapping table, or another kind of mapping.';
  return mappingType === 'version' && !filled(mappingVersion) ? 'Enter the mapping version.' : undefined;
}

type StampOptions = Input<'analyst.stamp'>['options'];

const sheetOf = ({ preview }: Chosen): string | undefined => (preview?.type === 'table' && preview.sheet) || undefined;

export function mappingOptions(
  form: MappingForm,
  mapping: Chosen,
): Pick<StampOptions, Extract<keyof StampOptions, `mapping${string}`> | 'identityMapping'> {
  const mappingVersion = filled(form.mappingVersion);
  switch (form.mappingType) {
    case 'known':
      return {};
    case 'identity':
      return { identityMapping: true };
    case 'version':
      return { mappingVersion };
    case 'table':
      return {
        mappingVersion,
        mapping: form.mapping.file?.handle,
        mappingSheet: sheetOf(mapping),
        mappingRawColumn: mapping.columns.raw || undefined,
        mappingTargetColumn: mapping.columns.value || undefined,
      };
  }
}

export function stampOptions(form: StampForm, { records, source, mapping }: ChosenFiles): StampOptions {
  const sourceIds = source.columns.ids.filter(Boolean);
  return {
    transform: form.transform.trim(),
    origin: filled(form.origin),
    retrievedAt: filled(form.retrievedAt),
    retrievedBy: filled(form.retrievedBy),
    asOf: filled(form.asOf),
    partial: filled(form.partial),
    dataset: filled(form.dataset),
    field: filled(form.field),
    nulls: linesOf(form.nulls),
    sheet: sheetOf(records),
    idColumns: [...records.columns.ids],
    rawColumn: records.columns.raw || undefined,
    valueColumn: records.columns.value || undefined,
    ...(form.sourceType !== 'self' && {
      [form.sourceType === 'file' ? 'source' : 'sources']: form.source.file?.handle,
      sourceSheet: sheetOf(source),
      sourceIdColumns: sourceIds.length > 0 ? sourceIds : undefined,
      sourceRawColumn: source.columns.raw || undefined,
    }),
    ...mappingOptions(form, mapping),
  };
}
