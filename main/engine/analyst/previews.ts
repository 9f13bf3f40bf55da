// A first look at a file, for choosing how it is read and which of its columns.
import { readingChoices, type RecipeOptions } from '../../../core/author/records/recipe-options.js';
import { namedTable } from '../../../core/author/records/readings/pdf-table.js';
import { rulesOf } from '../../../core/author/records/readings/plan-source.js';
import type { SealedReader } from '../../../core/format/records/reader.js';
import type { ByteSource } from '../../../core/platform/byte-source.js';
import { TieoutError } from '../../../core/platform/errors.js';
import type { Work } from '../../../core/platform/work.js';
import { guessProseReader } from '../../../core/sources/passages/registry.js';
import type { ParsedPdf, PdfColumns, PdfTable, PdfTableRow } from '../../../core/sources/pdf/reading.js';
import { listSheets } from '../../../core/sources/preview.js';
import { guessTable, holdsTable, listMembers } from '../../../core/sources/registry.js';
import { SeveralSheets } from '../../../core/sources/table/sheet-choice.js';
import type { Siblings } from '../../../core/sources/table/table-reader.js';
import type { Table, TableChoices } from '../../../core/sources/table/table.js';
import type { Failure } from '../../ipc/messages.js';
import { failure } from '../../ipc/reply.js';
import { lastReading, withFile } from './user-file.js';

const ROWS_SHOWN = 20;
const MOST_DRAWN = 256 << 20;

interface Parts {
  /** The tables of a zip, and the sheets or layers of a file. */
  readonly members: readonly string[];
  readonly sheets: readonly string[];
  /** It is plain text, and so may be a document instead. */
  readonly mayBeProse: boolean;
}

interface TableLook extends Pick<Table, 'columns' | 'sheet' | 'warnings'> {
  readonly reader: SealedReader;
  readonly rows: readonly (readonly string[])[];
  /** Null where the rows have no outlines. */
  readonly outlines: { readonly hasCrs: boolean } | null;
}

export type FilePreview =
  | ({ readonly type: 'table' } & TableLook & Parts)
  | ({ readonly type: 'unreadable'; readonly failure: Failure } & Parts)
  | { readonly type: 'prose'; readonly format: string }
  | {
      readonly type: 'pdf';
      /** `boxes` are as `tableBoxes` takes them. */
      readonly tables: readonly (Pick<PdfTable, 'page' | 'caption' | 'columns'> & { readonly boxes: string[] })[];
      /** Most of its pages have a row of one. */
      readonly isMostlyTables: boolean;
      readonly problem: string | null;
    };

const lastPdf = lastReading<ParsedPdf>();

function parsed(path: string, work: Work): Promise<ParsedPdf> {
  return lastPdf(path, null, async () => {
    const { parsePdf } = await import('../../../core/sources/pdf/parse.js');
    return withFile(path, (bytes) => parsePdf(bytes, work));
  });
}

/** Where a file of a zip, or a sheet, has yet to be chosen, the first is opened. `sheets` takes the other candidates. */
async function openFirst(
  bytes: ByteSource,
  choices: TableChoices,
  siblings: Siblings,
  sheets: Set<string>,
): Promise<Table> {
  try {
    return await guessTable(bytes, choices, siblings);
  } catch (error) {
    if (error instanceof TieoutError && error.code === 'several-members' && choices.member === undefined)
      return openFirst(bytes, { ...choices, member: listMembers(bytes)[0] }, siblings, sheets);
    if (!(error instanceof SeveralSheets) || choices.sheet !== undefined) throw error;
    for (const name of error.names) sheets.add(name);
    return guessTable(bytes, { ...choices, sheet: error.names[0] }, siblings);
  }
}

async function lookAt(table: Table): Promise<TableLook> {
  const rows: string[][] = [];
  for (const { count, cells } of table.rows([...table.columns.keys()])) {
    for (let at = 0; at < count && rows.length < ROWS_SHOWN; at++) rows.push(cells.map((column) => column[at]));
    if (rows.length === ROWS_SHOWN) break;
  }
  const layers = table.geometry && (await import('../../../core/sources/overlay/layers.js'));
  const { columns, sheet, warnings, reader } = table;
  return {
    columns,
    sheet,
    warnings,
    reader,
    rows,
    outlines: layers ? { hasCrs: layers.statedCrs(table) !== null } : null,
  };
}

export function previewFile(
  path: string,
  reading: RecipeOptions & { readonly sheet?: string },
  isLookup: boolean,
  work: Work,
): Promise<FilePreview> {
  return withFile(path, async (bytes, siblings): Promise<FilePreview> => {
    const choices = readingChoices(reading, '');
    const sheets = new Set<string>();
    const parts = { members: [] as string[], mayBeProse: /\.(txt|text|md)$/i.test(bytes.name) };
    try {
      const format = holdsTable(bytes) || choices.format ? undefined : guessProseReader(bytes)?.format;
      if (format === 'pdf') {
        const pdf = await parsed(path, work);
        const found = pdf.tables();
        const pages = new Set(found.flatMap((table) => table.rows().map(({ page }) => page)));
        const tables = found.map(({ page, caption, columns, boxes }) => ({
          ...{ page, caption, columns },
          boxes: boxes.map((each) => `${each.page}:${each.box.join()}`),
        }));
        return { type: 'pdf', tables, isMostlyTables: pages.size > pdf.pageCount / 2, problem: pdf.problem };
      }
      if (format !== undefined && format !== 'text') return { type: 'prose', format };
      parts.mayBeProse ||= format === 'text' && !/\.(dat|prn)$/i.test(bytes.name);
      parts.members = listMembers(bytes);
      for (const name of listSheets(bytes)) sheets.add(name);
      const table = await openFirst(bytes, { ...choices, sheet: reading.sheet, isLookup }, siblings, sheets);
      const look = await lookAt(table);
      if (table.sheet) sheets.add(table.sheet);
      for (const other of table.unread) if (other.code === 'sheet' || other.code === 'table') sheets.add(other.name);
      return { type: 'table', ...look, ...parts, sheets: [...sheets] };
    } catch (error) {
      if (!(error instanceof TieoutError) || error.code === 'cancelled') throw error;
      return { type: 'unreadable', failure: failure(error), ...parts, sheets: [...sheets] };
    }
  });
}

export function pdfColumns(options: RecipeOptions): PdfColumns {
  const { sourceIdColumns: idColumns = [], sourceRawColumn: rawColumn = '', sourcePages: pages } = options;
  return { idColumns, rawColumn, pages, table: namedTable(options) };
}

export async function previewPdfRows(
  path: string,
  options: RecipeOptions,
  work: Work,
): Promise<{ count: number; rows: PdfTableRow[] }> {
  rulesOf(options);
  const { rows } = (await parsed(path, work)).read(pdfColumns(options));
  return { count: rows.length, rows: rows.slice(0, ROWS_SHOWN).map(({ id, raw, page }) => ({ id, raw, page })) };
}

/** A PDF or a picture, for the window to draw. */
export function bytesToDraw(path: string): Promise<Uint8Array<ArrayBuffer>> {
  return withFile(path, (bytes) => {
    if (bytes.size <= MOST_DRAWN) return new Uint8Array(bytes.read(0, bytes.size));
    throw new TieoutError('too-large', 'This file is too large to show here.', { file: bytes.name });
  });
}
