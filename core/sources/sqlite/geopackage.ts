// What a GeoPackage (OGC 12-128) adds to SQLite: tables that describe its layers, and a header before each geometry.
import { doubtful, type Shape } from '../geometry/shape.js';
import { shapeOfWkb } from '../geometry/wkb.js';
import type { DatabaseCopy, StoredTable, StoredValue } from './database-copy.js';

/** By the envelope's code in the header's flags. */
const ENVELOPE_BYTES = [0, 32, 48, 48, 64];
const EXTENDED = 0x20;

const fold = (name: StoredValue): string => String(name).toLowerCase();

function* described(copy: DatabaseCopy, name: string, columns: readonly string[]): Generator<StoredValue[]> {
  const table = copy.tables.find((each) => fold(each.name) === name);
  if (table && columns.every((column) => table.columns.map(fold).includes(column))) yield* copy.rows(table, columns);
}

export const isGeoPackage = (copy: DatabaseCopy): boolean =>
  copy.tables.some(({ name }) => fold(name) === 'gpkg_contents');

function crsOf(copy: DatabaseCopy, id: StoredValue): string | null {
  const columns = ['srs_id', 'organization', 'organization_coordsys_id', 'definition'];
  for (const [own, authority, code, definition] of described(copy, 'gpkg_spatial_ref_sys', columns)) {
    // The standard keeps 0 and -1 for systems that are not known.
    if (own !== id || Number(id) <= 0 || /^\w+\["undefined/i.test(String(definition))) continue;
    if (String(definition).includes('[')) return String(definition);
    if (/^(epsg|esri)$/.test(fold(authority))) return `${String(authority)}:${String(code)}`;
  }
  return null;
}

export function layerOf(copy: DatabaseCopy, table: StoredTable): { column: string; crs: string | null } | undefined {
  for (const [name, stated, id] of described(copy, 'gpkg_geometry_columns', ['table_name', 'column_name', 'srs_id'])) {
    const column = table.columns.find((each) => fold(each) === fold(stated));
    if (fold(name) === fold(table.name) && column !== undefined) return { column, crs: crsOf(copy, id) };
  }
  return undefined;
}

export function shapeOfBlob(blob: StoredValue): Shape {
  if (blob === null) return doubtful('no-geometry');
  if (!(blob instanceof Uint8Array) || blob[0] !== 0x47 || blob[1] !== 0x50) return doubtful('unreadable');
  const envelope = ENVELOPE_BYTES.at((blob[3] >> 1) & 7);
  if (envelope === undefined || blob[3] & EXTENDED) return doubtful('unreadable');
  return shapeOfWkb(blob.subarray(8 + envelope));
}
