// A source document on a form: what it is read as, and the options that result.
import { filled } from '../ledger.js';
import {
  chosenColumns,
  columnName,
  firstNamed,
  readingOptions,
  type Columns,
  type FileChoices,
  type Options,
} from './file-choices.js';
import { listed } from './mapping-form.js';

export type Read = NonNullable<Options['read']>;

export const READ_AS = {
  table: 'A table',
  rezoning: 'An adopted rezoning, in prose',
  passage: 'Other prose',
} as const;

export const READ_MEANINGS: Readonly<Partial<Record<Read, string>>> = {
  rezoning:
    'A record is verified only if the document itself enacts this zone for the whole parcel. Otherwise a person reads the quotation.',
  passage: 'Tieout finds and grades each record’s passage, and a person reads the quotation.',
};

/** The ways in which a file can be read, the likeliest first. */
export function readingsOf({ preview }: FileChoices): readonly (keyof typeof READ_AS)[] {
  const [asTable, asProse] = [['table'], ['rezoning', 'passage']] as const;
  if (!preview) return [];
  if (preview.type === 'prose') return asProse;
  if (preview.type !== 'pdf' && !preview.mayBeProse) return asTable;
  const hasTable =
    preview.type === 'pdf' ? preview.isMostlyTables : preview.type === 'table' && preview.columns.length > 1;
  return hasTable ? [...asTable, ...asProse] : [...asProse, ...asTable];
}

/** The stricter reading is the analyst's to choose, and is never guessed. */
export function readOf(source: FileChoices): Read | undefined {
  const [likeliest] = readingsOf(source);
  return source.read ?? (likeliest === 'rezoning' ? 'passage' : likeliest);
}

export const isProse = (source: FileChoices): boolean => (readOf(source) ?? 'table') !== 'table';

export function sourceColumns(source: FileChoices, records?: Columns): Columns {
  const like = (name = ''): string => firstNamed(source, [name]);
  return chosenColumns(source, { ids: records?.ids.map(like) ?? [''], raw: like(records?.raw), value: '' });
}

export function lackingInSource(source: FileChoices, { ids, raw }: Columns, hasCodes: boolean): string | undefined {
  if (isProse(source) || !(ids.includes('') || (hasCodes && !raw))) return undefined;
  if (source.preview?.type === 'pdf') return 'Name the headers of the PDF’s table, or read it as prose.';
  return source.preview?.type === 'table' ? 'Choose the source’s columns.' : undefined;
}

export function sourceOptions(source: FileChoices, { ids, raw }: Columns): Options {
  const isPdf = source.preview?.type === 'pdf';
  const read = readingsOf(source).length > 1 ? readOf(source) : source.read;
  const sourcePages = isPdf ? filled(source.sourcePages?.replaceAll(' ', '') ?? '') : undefined;
  if (isProse(source)) return { read, sourcePages, encoding: source.reading?.encoding };
  return {
    read,
    sourcePages,
    ...readingOptions(source, ''),
    tableCaption: filled(source.tableCaption ?? ''),
    tableBoxes: listed(source.tableBoxes ?? []),
    sourceIdColumns: listed(ids.filter(Boolean).map(columnName)),
    sourceRawColumn: raw ? columnName(raw) : undefined,
  };
}
