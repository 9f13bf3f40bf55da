// Fictional layers of parcels and districts, and a way to read any table whole.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { bytesSource } from '../../core/platform/byte-source.js';
import { guessTable, openSealedTable } from '../../core/sources/registry.js';
import { projectRoot } from './workspace.js';

export const gisFixture = (name) => join(projectRoot, 'test/fixtures/gis', name);
export const gisBytes = (name) => readFileSync(gisFixture(name));

function whole(table) {
  const columns = [...table.columns.keys()];
  const [rows, lines, shapes] = [[], [], []];
  for (const chunk of table.geometry?.features(columns) ?? table.rows(columns)) {
    for (let at = 0; at < chunk.count; at++) rows.push(chunk.cells.map((column) => column[at]));
    lines.push(...chunk.lines);
    shapes.push(...(chunk.shapes ?? []));
  }
  const { format, reader, warnings, unread } = table;
  return { format, reader, warnings, unread, columns: table.columns, rows, lines, shapes, crs: table.geometry?.crs };
}

/** `files` holds the main file first, and then its siblings. Throws unless the sealed reader gives the same rows. */
export async function readLayer(files, choices = {}) {
  const [main] = Object.keys(files);
  const bytesOf = (name) => (name in files ? bytesSource(name, Buffer.from(files[name])) : undefined);
  const siblings = (extension) => bytesOf(main.replace(/[^.]+$/, extension));
  const guessed = whole(await guessTable(bytesOf(main), choices, siblings));
  const sealed = whole(await openSealedTable(bytesOf(main), JSON.parse(JSON.stringify(guessed.reader)), siblings));
  if (JSON.stringify([sealed.rows, sealed.shapes]) !== JSON.stringify([guessed.rows, guessed.shapes])) {
    throw new Error('The sealed reader gives other rows.');
  }
  return guessed;
}

export const ogr2ogr = (...args) =>
  execFileSync('ogr2ogr', args, { encoding: 'utf8', maxBuffer: 1 << 28, stdio: 'pipe' });

/** Rows as ogr2ogr reads them, with GEOS's area of each outline last. */
export function rowsByOgr(path, layer, geometry = 'geometry') {
  const sql = `SELECT *, ST_Area(${geometry}) AS area_by_geos FROM "${layer}"`;
  return parse(ogr2ogr('-f', 'CSV', '/vsistdout/', path, '-dialect', 'sqlite', '-sql', sql), { columns: true });
}

/** Whether two programs' spellings are one text, number or date. */
export const isSameCell = (ours, theirs) =>
  ours === theirs ||
  ours === theirs.replaceAll('/', '-') ||
  (/^-?\d+\.?\d*$/.test(ours) && /[.e]/.test(theirs) && Math.abs(ours - theirs) <= 1e-13 * Math.abs(ours));

/** A place in Massachusetts' state plane, in feet. */
const [EAST, NORTH] = [760_000, 2_960_000];
export const ring = (...points) => [...points, points[0]].map(([x, y]) => [EAST + x, NORTH + y]);
export const box = (west, south, east, north) => ring([west, south], [east, south], [east, north], [west, north]);

/** Each feature is a name and then the rings of one polygon; with no rings it has no geometry. */
export function geoJson(column, features, crs = 'EPSG:2249') {
  return JSON.stringify({
    type: 'FeatureCollection',
    ...(crs && { crs: { type: 'name', properties: { name: crs } } }),
    features: features.map(([name, ...rings]) => ({
      type: 'Feature',
      properties: { [column]: name },
      geometry: rings.length > 0 ? { type: 'Polygon', coordinates: rings } : null,
    })),
  });
}

/** An ArcGIS reply in the same plane. Its shells run clockwise. */
export function esriJson(column, features, more = {}) {
  return JSON.stringify({
    geometryType: 'esriGeometryPolygon',
    spatialReference: { wkid: 102686, latestWkid: 2249 },
    features: features.map(([name, ...rings]) => ({
      attributes: { [column]: name },
      geometry: { rings: rings.map((points) => points.toReversed()) },
    })),
    ...more,
  });
}

/** Writes the parts of the fictional shapefile into a folder of the workspace, and gives the .shp. */
export function looseShapefile(ws, folder, parts = ['shp', 'shx', 'dbf', 'prj', 'cpg']) {
  return parts.map((extension) => ws.write(`${folder}/lots.${extension}`, gisBytes(`lots.${extension}`)))[0];
}
