// One table of an SQLite database or a GeoPackage.
import type { ByteSource } from '../../platform/byte-source.js';
import { TieoutError } from '../../platform/errors.js';
import { quoted } from '../../platform/portable/text.js';
import { inChunks, type FeatureRow } from '../geometry/feature-rows.js';
import { binaryCell } from '../table/binary-cell.js';
import { countExpected } from '../table/columns.js';
import { Notes } from '../table/notes.js';
import { plainNumber } from '../table/plain-number.js';
import { checkDecisions, unknownReader } from '../table/sealed.js';
import { bestCandidates, onlyCandidate, sheetNamed } from '../table/sheet-choice.js';
import type { TableReader } from '../table/table-reader.js';
import type { Table } from '../table/table.js';
import { copyOf, type DatabaseCopy, type StoredTable, type StoredValue } from './database-copy.js';
import { isGeoPackage, layerOf, shapeOfBlob } from './geopackage.js';

/** What SQLite, GeoPackage, SpatiaLite and QGIS keep for themselves. */
const HOUSEKEEPING =
  /^((sqlite|gpkg|gpkgext|rtree|idx|spatialite|(views_|virts_)?geometry_columns|spatial_ref_sys)(_.*)?|sql_statements_log|data_licenses|layer_styles)$/i;

function cellOf(value: StoredValue): string {
  if (typeof value === 'number') return plainNumber(value);
  return value instanceof Uint8Array ? binaryCell(value) : String(value ?? '');
}

function tableOf(bytes: ByteSource, copy: DatabaseCopy, stored: StoredTable): Table {
  const format = isGeoPackage(copy) ? 'geopackage' : 'sqlite';
  const layer = layerOf(copy, stored);
  const columns = stored.columns.filter((column) => column !== layer?.column);
  const { warnings, unread, leave } = new Notes(bytes.name);
  for (const other of copy.tables) {
    const looksLikeRows = countExpected(other.columns, columns) === columns.length;
    const isListed = other !== stored && (looksLikeRows || !HOUSEKEEPING.test(other.name));
    if (isListed) leave({ code: 'table', name: other.name, looksLikeRows });
  }

  function* rows(wanted: readonly number[], outline?: string): Generator<FeatureRow> {
    const names = [...wanted.map((column) => columns[column]), ...(outline === undefined ? [] : [outline])];
    const fields: string[] = [];
    let line = 0;
    for (const row of copy.rows(stored, names)) {
      for (let at = 0; at < wanted.length; at++) fields[wanted[at]] = cellOf(row[at]);
      // Counting the rows first would read the table twice, so this supposes some 300 bytes to each.
      const progress = ++line / (line + bytes.size / 300);
      yield { fields, line, progress, shape: outline === undefined ? undefined : shapeOfBlob(row[wanted.length]) };
    }
  }

  return {
    name: bytes.name,
    format,
    columns,
    headerPlace: null,
    sheet: stored.name,
    lineUnit: layer ? 'feature' : 'row',
    warnings,
    reader: { format, version: 1, sheets: [stored.name] },
    unread,
    continuation: null,
    rows: (wanted) => inChunks(wanted, rows(wanted)),
    geometry: layer && { crs: layer.crs, features: (wanted) => inChunks(wanted, rows(wanted, layer.column)) },
  };
}

const VIEW_REMEDY = "A view is not read, since that would run the file's own SQL: save its rows as a table.";

export const sqliteReader: TableReader = {
  guess(bytes, { sheet, expectColumns = [] }, siblings) {
    const extension = /\.([^./\\]+)$/.exec(bytes.name)?.[1];
    if (extension && siblings(`${extension}-wal`)?.size) {
      throw new TieoutError('missing-part', 'Some changes to this database are still in its -wal file.', {
        file: bytes.name,
        remedy: 'Close the program that has it open (or open and close it once), and try again.',
      });
    }
    const copy = copyOf(bytes);
    if (sheet !== undefined) return tableOf(bytes, copy, sheetNamed(bytes.name, copy.tables, sheet));
    const own = copy.tables.filter(({ name }) => !HOUSEKEEPING.test(name));
    if (own.length === 0) {
      throw new TieoutError('empty-table', 'This database has no table.', { file: bytes.name, remedy: VIEW_REMEDY });
    }
    return tableOf(bytes, copy, onlyCandidate(bytes.name, bestCandidates(own, expectColumns), 'tables'));
  },
  open(bytes, reader) {
    checkDecisions(bytes.name, { ...reader, parts: undefined }, ['sheets']);
    const [name = '', ...more] = reader.sheets!;
    if (more.length > 0) throw unknownReader(bytes.name, 'reader of several tables as one');
    const copy = copyOf(bytes);
    const stored = copy.tables.find((table) => table.name === name);
    if (stored) return tableOf(bytes, copy, stored);
    throw new TieoutError('missing-sheet', `There is no table ${quoted(name)}.`, { file: bytes.name });
  },
};
