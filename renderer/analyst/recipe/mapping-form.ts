// The part of a form that says how codes become values, as data, and the options that result.
import { filled } from '../ledger.js';
import {
  NO_HEADER,
  chosenColumns,
  columnName,
  columnsIn,
  readingOptions,
  tableIn,
  type Columns,
  type FileChoices,
  type Options,
} from './file-choices.js';

export interface MappingForm {
  /** `known`: none is named, and those that the ledger has are used. */
  readonly type: 'table' | 'identity' | 'districts' | 'version' | 'known';
  readonly table: FileChoices;
  readonly version: string;
  /** Further columns that must match as the code does. */
  readonly keys: readonly { readonly source: string; readonly mapping: string }[];
  /** Each maps the results of the table before it. */
  readonly further: readonly FileChoices[];
  readonly districts: FileChoices;
  /** Percentages. */
  readonly tolerance: string;
  readonly sliver: string;
  readonly sourceCrs: string;
  readonly districtsCrs: string;
}

export function emptyMapping(type: MappingForm['type']): MappingForm {
  const texts = { version: '', tolerance: '', sliver: '', sourceCrs: '', districtsCrs: '' };
  return { type, table: {}, keys: [], further: [], districts: {}, ...texts };
}

export function mappingColumns(table: FileChoices, keys: MappingForm['keys'] = []): Columns {
  const free = columnsIn(table).filter((name) => !keys.some(({ mapping }) => mapping === name));
  // A first column with no name, before two others, is a data frame's index.
  const [raw = '', value = ''] = free.slice(Number(free.length > 2 && [NO_HEADER, 'Unnamed: 0'].includes(free[0])));
  return chosenColumns(table, { ids: [], raw, value });
}

export const districtColumns = (districts: FileChoices): Columns =>
  chosenColumns(districts, { ids: [], raw: '', value: '' });

const hasTables = ({ type, table }: MappingForm): boolean => type === 'table' || (type === 'districts' && !!table.file);

/** The first thing that must still be filled in. */
export function lackingInMapping(form: MappingForm): string | undefined {
  const { type, table, keys, further, districts } = form;
  if (type === 'version' && !filled(form.version)) return 'Enter the mapping version.';
  if (type === 'districts' && !tableIn(districts)?.outlines) return 'Choose a map of districts.';
  if (type === 'districts' && !districtColumns(districts).raw) return 'Choose the districts’ column of zone codes.';
  if (!hasTables(form)) return undefined;
  if (!tableIn(table)) return 'Choose a mapping table, or another kind of mapping.';
  if (further.some((each) => !tableIn(each))) return 'Choose the further table, or remove it.';
  const columns = [mappingColumns(table, keys), ...further.map((each) => mappingColumns(each))];
  const names = [...columns.flatMap(({ raw, value }) => [raw, value]), ...keys.flatMap(Object.values)];
  return names.includes('') ? 'Choose the mapping’s columns.' : undefined;
}

export const listed = <Item>(items: readonly Item[]): readonly Item[] | undefined =>
  items.length > 0 ? items : undefined;

function tableOptions({ table, keys, further }: MappingForm): Options {
  const { raw, value } = mappingColumns(table, keys);
  return {
    mapping: table.file?.handle,
    ...readingOptions(table, 'mapping'),
    mappingRawColumn: columnName(raw),
    mappingTargetColumn: columnName(value),
    keyColumns: listed(keys.map(({ source }) => columnName(source))),
    mappingKeyColumns: listed(keys.map(({ mapping }) => columnName(mapping))),
    thenMappings: listed(further.map(({ file }) => file!.handle)),
    thenRawColumns: listed(further.map((each) => columnName(mappingColumns(each).raw))),
    thenTargetColumns: listed(further.map((each) => columnName(mappingColumns(each).value))),
  };
}

function districtOptions(form: MappingForm): Options {
  const share = (percent: string): number | undefined =>
    filled(percent) ? Number((Number(percent) / 100).toPrecision(12)) : undefined;
  return {
    districts: form.districts.file?.handle,
    ...readingOptions(form.districts, 'districts'),
    districtColumn: districtColumns(form.districts).raw,
    tolerance: share(form.tolerance),
    sliver: share(form.sliver),
    sourceCrs: filled(form.sourceCrs),
    districtsCrs: filled(form.districtsCrs),
  };
}

/** For a form that lacks nothing. */
export function mappingOptions(form: MappingForm): Options {
  if (form.type === 'known') return {};
  if (form.type === 'identity') return { identityMapping: true };
  return {
    mappingVersion: filled(form.version),
    ...(form.type === 'districts' && districtOptions(form)),
    ...(hasTables(form) && tableOptions(form)),
  };
}
