// Which columns of a source to seal as the ones that were read.
import type { BatchBody } from '../../format/records/entries.js';
import type { ByteSource } from '../../platform/byte-source.js';
import { TieoutError } from '../../platform/errors.js';
import { HEAD_BYTES, detectFormat } from '../../sources/format.js';
import { openTable } from '../../sources/open-table.js';
import { findColumn, listNames, requireColumn } from '../../sources/table/columns.js';
import type { Tally } from '../import/tally.js';

export const USUAL = {
  id: 'parcel_id',
  raw: 'raw_value',
  value: 'target_value',
  source: 'source',
  page: 'page',
} as const;

export interface WantedColumns {
  readonly idColumns: readonly string[];
  /** The names to try for the raw column, in order. */
  readonly rawColumns: readonly string[];
  readonly sheet?: string;
  readonly nulls: readonly string[];
}

/** Errors that the user can mend with an option, as opposed to faults in a file that may be someone else's. */
const isChoice = ({ code }: TieoutError): boolean => /column|sheet/.test(code);

function asWanted({ idColumns, rawColumns, sheet, nulls }: WantedColumns): BatchBody['read'] {
  return { id_columns: [...idColumns], raw_column: rawColumns[0], sheet: sheet ?? null, nulls: [...nulls] };
}

/**
 * Null for a file that is neither a table nor a PDF. A table that lacks the columns is an error, or with `lenient` a
 * warning and null. A malformed table is still evidence, so it only gives a warning.
 */
export function resolveColumns(
  bytes: ByteSource,
  wanted: WantedColumns,
  tally: Tally,
  lenient = false,
): BatchBody['read'] {
  const format = detectFormat(bytes.name, bytes.read(0, HEAD_BYTES));
  if (format === 'other') return null;
  if (format === 'pdf') {
    if (wanted.rawColumns[0] === USUAL.raw) {
      tally.warn(
        `A PDF verifies only under its table's own headers, which are taken to be ${listNames([...wanted.idColumns, USUAL.raw])}. Name others with --source-id-column and --source-raw-column.`,
      );
    }
    return asWanted(wanted);
  }
  try {
    const table = openTable(bytes, { sheet: wanted.sheet, expectColumns: [...wanted.idColumns, wanted.rawColumns[0]] });
    const ids = wanted.idColumns.map((name) => requireColumn(table, name, '--source-id-column'));
    const rawName = wanted.rawColumns.find((name) => findColumn(table, name) !== undefined) ?? wanted.rawColumns[0];
    const raw = requireColumn(table, rawName, '--source-raw-column');
    const read = { id_columns: ids.map((index) => table.columns[index]), raw_column: table.columns[raw] };
    // Reading it through shows a fault now, while the analyst can still get a better copy.
    for (const chunk of table.rows([raw])) void chunk;
    tally.warn(...table.warnings);
    return { ...read, sheet: table.sheet, nulls: [...wanted.nulls] };
  } catch (error) {
    if (!(error instanceof TieoutError) || error.code === 'io' || (isChoice(error) && !lenient)) throw error;
    tally.warn(`${error.message} Records from it will need review.`);
    return isChoice(error) ? null : asWanted(wanted);
  }
}
