import type { ByteSource } from '../platform/byte-source.js';
import { errorCode } from '../platform/errors.js';
import { HEAD_BYTES, detectFormat } from './format.js';
import { listJsonSheets } from './json/json-table.js';
import { openTable } from './open-table.js';
import type { Table, TableFormat, TableOptions } from './table/table.js';
import { listWorkbookSheets } from './xlsx/xlsx-table.js';

const PREVIEW_ROWS = 20;

export interface TablePreview {
  readonly format: TableFormat;
  readonly sheets: readonly string[];
  readonly sheet: string | null;
  readonly columns: readonly string[];
  readonly rows: string[][];
  readonly warnings: readonly string[];
}

/** A workbook's sheets that have data, or the lists of a JSON object that has several. Otherwise none. */
export function listSheets(bytes: ByteSource): string[] {
  const format = detectFormat(bytes.name, bytes.read(0, HEAD_BYTES));
  return format === 'xlsx' ? listWorkbookSheets(bytes) : format === 'json' ? listJsonSheets(bytes) : [];
}

/** The first rows, for choosing columns. Where a sheet has yet to be chosen it shows the first. */
export function previewTable(bytes: ByteSource, options: TableOptions = {}): TablePreview {
  const sheets = listSheets(bytes);
  let table: Table;
  try {
    table = openTable(bytes, options);
  } catch (error) {
    if (errorCode(error) !== 'several-sheets' || sheets.length === 0) throw error;
    table = openTable(bytes, { ...options, sheet: sheets[0] });
  }
  const rows: string[][] = [];
  for (const { count, cells } of table.rows([...table.columns.keys()])) {
    for (let at = 0; at < count && rows.length < PREVIEW_ROWS; at++) rows.push(cells.map((column) => column[at]));
    if (rows.length === PREVIEW_ROWS) break;
  }
  const { format, sheet, columns, warnings } = table;
  return { format, sheets, sheet, columns, rows, warnings };
}
