import { isDeepStrictEqual } from 'node:util';
import { TieoutError } from '../../../platform/errors.js';
import { openTable } from '../../../sources/open-table.js';
import { findColumn } from '../../../sources/table/columns.js';
import type { Table } from '../../../sources/table/table.js';
import { HEAD_BYTES, detectFormat } from '../../../sources/format.js';
import { columnOf, type InputFile } from '../input-file.js';
import { readingChoices } from '../recipe-options.js';
import type { Plan, PlanRequest } from './plan.js';

function firstCells(table: Table, names: readonly string[]): unknown {
  for (const { cells } of table.rows(names.map((name) => table.columns.indexOf(name)))) return cells;
  return [];
}

/** Whether release 1, which guesses, comes to the same reader, and to the same first thousands of cells. */
export function isReadAlike(
  file: InputFile,
  table: Table,
  expectColumns: readonly string[],
  isLookup = false,
): boolean {
  const decisions = ({ reader, columns }: Table): unknown => [
    reader.encoding,
    reader.separator,
    reader.member,
    reader.sheets?.slice(1) ?? [],
    columns,
  ];
  try {
    const guessed = openTable(file.open(), { expectColumns, isLookup, sheet: table.sheet ?? undefined });
    return (
      isDeepStrictEqual(decisions(guessed), decisions(table)) &&
      isDeepStrictEqual(firstCells(guessed, expectColumns), firstCells(table, expectColumns))
    );
  } catch (error) {
    if (error instanceof TieoutError && error.code !== 'io') return false;
    throw error;
  }
}

/** What a format has no use for is missing from its sealed reader. */
function unusedOptions({ options }: PlanRequest, { reader }: Table): string[] {
  const sealed = {
    encoding: reader.encoding,
    separator: reader.separator,
    member: reader.member,
    noQuotes: reader.quotes,
    headerRow: reader.header_row,
  };
  return Object.entries(sealed).flatMap(([name, value]) =>
    value === undefined && options[name as keyof typeof sealed] ? name : [],
  );
}

/** `opened` is the source, where it is the file of records itself. */
export async function planTable(request: PlanRequest, opened?: Table): Promise<Plan> {
  const { source, options, idColumns, rawColumns } = request;
  const expectColumns = [...idColumns, rawColumns[0]];
  const table =
    opened ?? (await source.table({ ...readingChoices(options, ''), sheet: options.sourceSheet, expectColumns }, ''));
  for (const option of unusedOptions(request, table))
    request.tally.warn({ code: 'option-unused', option, file: source.blob.name });
  const named = (name: string, option: string): string => table.columns[columnOf(table, name, option)];
  const id_columns = idColumns.map((name) => named(name, 'sourceIdColumn'));
  const raw_column = named(
    rawColumns.find((name) => findColumn(table, name) !== undefined) ?? rawColumns[0],
    'sourceRawColumn',
  );
  const key_columns = (options.keyColumns ?? []).map((name) => named(name, 'keyColumn'));
  const isAlike =
    detectFormat(source.blob.name, source.open().read(0, HEAD_BYTES)) !== 'other' &&
    isReadAlike(source, table, [...id_columns, raw_column]);
  return {
    part: { read: 'table', reader: source.sealed(table.reader), id_columns, raw_column, key_columns },
    columns: isAlike ? { id_columns, raw_column, sheet: table.sheet } : null,
    table,
  };
}
