// A file on a form: what was chosen in it, what Tieout saw there, and the options that result.
import { STAMP_OPTIONS, keyOf, prefixed, type FileRole } from '../../../core/author/portable/options.js';
import type { Input, Output } from '../../bridge/call.js';
import type { PickedFile } from '../../bridge/files.js';

export type Preview = Output<'analyst.preview'>;
export type Options = Input<'analyst.trails'>['options'];

export type Reading = Pick<
  Options,
  | 'member'
  | 'sheet'
  | 'moreSheets'
  | 'format'
  | 'encoding'
  | 'separator'
  | 'noQuotes'
  | 'escapes'
  | 'headerRow'
  | 'layout'
>;

/** What is undefined has not been chosen, and is guessed. */
export interface FileChoices extends Pick<Options, 'read' | 'sourcePages' | 'tableCaption' | 'tableBoxes'> {
  readonly file?: PickedFile;
  /** The further pages of a download, of which `file` is the first. */
  readonly pages?: readonly PickedFile[];
  readonly reading?: Reading;
  readonly ids?: readonly string[];
  readonly raw?: string;
  readonly value?: string;
  /** While `isLoading`, it is the preview under the choices before. */
  readonly preview?: Preview;
  readonly isLoading?: boolean;
}

export interface Columns {
  readonly ids: readonly string[];
  readonly raw: string;
  readonly value: string;
}

/** How a form names a first column that has no header, since '' is no choice. */
export const NO_HEADER = '(first column, no header)';

export const shownColumns = (columns: readonly string[]): string[] =>
  columns.map((name, at) => (at === 0 && name === '' ? NO_HEADER : name));

export const columnName = (shown: string): string => (shown === NO_HEADER ? '' : shown);

export function tableIn({ preview }: FileChoices): Extract<Preview, { type: 'table' }> | undefined {
  return preview?.type === 'table' ? preview : undefined;
}

export function columnsIn({ preview, tableBoxes }: FileChoices): readonly string[] {
  if (preview?.type !== 'pdf') return preview?.type === 'table' ? shownColumns(preview.columns).filter(Boolean) : [];
  const named = preview.tables.filter(({ boxes }) => boxes.join() === tableBoxes?.join());
  const headers = (named.length > 0 ? named : preview.tables).flatMap(({ columns }) => shownColumns(columns));
  return [...new Set(headers)].filter(Boolean);
}

const plain = (name: string): string => name.toLowerCase().replace(/[\s_]/g, '');

export function firstNamed(choices: FileChoices, wanted: readonly string[]): string {
  const columns = columnsIn(choices);
  return wanted.map((name) => columns.find((column) => plain(column) === plain(name))).find(Boolean) ?? '';
}

/** The chosen columns, or else the guessed. One that the table has lost, as to another header row, is no choice. */
export function chosenColumns(choices: FileChoices, guessed: Columns): Columns {
  const { ids = guessed.ids, raw = guessed.raw, value = guessed.value } = choices;
  const kept = (name: string): string => (!tableIn(choices) || columnsIn(choices).includes(name) ? name : '');
  return { ids: ids.map(kept), raw: kept(raw), value: kept(value) };
}

const KEYS = new Set(STAMP_OPTIONS.map(keyOf));

/** Whether a file in this role can be told how to be read in this respect. */
export const takes = (role: FileRole, name: keyof Reading): boolean => KEYS.has(prefixed(role, name));

const SHEET_KEYS = { '': 'sourceSheet', records: 'sheet', mapping: 'mappingSheet', districts: 'districtsSheet' };

/** The sheet and the file of a zip are always named, so that what is stamped is what was shown. */
export function readingOptions(choices: FileChoices, role: FileRole): Options {
  const table = tableIn(choices);
  const { sheet, ...reading } = { ...choices.reading, member: table?.reader.member ?? choices.reading?.member };
  const given = Object.entries(reading).filter(([name]) => takes(role, name as keyof Reading));
  return {
    ...Object.fromEntries(given.map(([name, choice]) => [prefixed(role, name), choice])),
    [SHEET_KEYS[role]]: table?.sheet || sheet,
  };
}

export const isTableName = (name: string): boolean =>
  /\.(csv|tsv|tab|psv|txt|dat|prn|copy|rpt|xl[st][xm]|json|jsonl|ndjson|geojson[ls]?|zip|shp|dbf|gpkg|sqlite3?|db|(geo)?parquet)$/i.test(
    name,
  );

/** A loose shapefile is dropped with its parts, which its reader finds for itself. */
export function withoutParts(files: readonly PickedFile[]): PickedFile[] {
  const names = new Set(files.map(({ name }) => name.toLowerCase()));
  const isPart = (name: string): boolean => {
    const stem = /^(.*)\.(?:dbf|shx|prj|cpg|sb[nx]|qix|shp\.xml)$/.exec(name.toLowerCase())?.[1];
    return stem !== undefined && names.has(`${stem}.shp`);
  };
  return files.filter(({ name }) => !isPart(name));
}
