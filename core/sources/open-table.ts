import type { ByteSource } from '../platform/byte-source.js';
import { TieoutError } from '../platform/errors.js';
import { headText } from '../platform/portable/default-encoding.js';
import { openDelimited } from './delimited/delimited.js';
import { HEAD_BYTES, detectFormat } from './format.js';
import { openJson } from './json/json-table.js';
import type { Table, TableOptions } from './table/table.js';
import { openWorkbook } from './xlsx/xlsx-table.js';

const COMPOUND_FILE = 'd0cf11e0a1b11ae1';

/** Why a file of no known format cannot be tried as delimited text, if it cannot. */
function obstacle(head: Buffer): readonly [problem: string, remedy: string] | undefined {
  const signature = head.toString('hex', 0, 8);
  if (signature === COMPOUND_FILE) {
    return [
      'This is an old Excel file (.xls), or a workbook with a password.',
      'Save it as .xlsx, without a password.',
    ];
  }
  if (/^(504b0304|1f8b)/.test(signature)) {
    return [
      'This is an archive, or a document that is not an Excel workbook.',
      'Unpack it, or save it as CSV or .xlsx.',
    ];
  }
  const text = headText(head);
  if (/^\s*<[!?a-z]/i.test(text ?? ''))
    return ['This is a web page or XML, not a table.', 'Save the table as CSV or .xlsx.'];
  if (text === undefined)
    return [
      'This is not a table.',
      'Give CSV, TSV, xlsx, JSON, GeoJSON, a GeoPackage, Parquet, or the .shp of a shapefile.',
    ];
  return undefined;
}

/** Throws if the file cannot even be tried as delimited text. */
export function refuseIfNoText(bytes: ByteSource): void {
  const head = bytes.read(0, HEAD_BYTES);
  const format = detectFormat(bytes.name, head);
  const refusal =
    format === 'pdf'
      ? ['This is a PDF, and a table is needed here.', 'Give a CSV, xlsx or JSON file; a PDF can be its source.']
      : format === 'other' && obstacle(head);
  if (refusal) throw new TieoutError('not-a-table', refusal[0], { file: bytes.name, remedy: refusal[1] });
}

/** Opens a table as release 1 did, for a batch that has no recipe. `bytes` must stay open while its rows are read, and is not closed. */
export function openTable(bytes: ByteSource, options: TableOptions = {}): Table {
  const format = detectFormat(bytes.name, bytes.read(0, HEAD_BYTES));
  if (format === 'xlsx') return openWorkbook(bytes, options);
  if (format === 'json' || format === 'jsonl' || format === 'geojson') return openJson(bytes, options);
  refuseIfNoText(bytes);
  return openDelimited(bytes, options);
}
