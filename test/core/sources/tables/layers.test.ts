// One fictional layer, which ogr2ogr wrote in each format. These cells are version 1 of each reader.
import { parse } from 'csv-parse/sync';
import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { parseCrs } from '../../../../core/sources/geometry/crs.js';
import { signedArea } from '../../../../core/sources/geometry/shape.js';
import { gisBytes, gisFixture, isSameCell, ogr2ogr, readLayer, rowsByOgr } from '../../../support/layers.js';
import { lacksProgram, workspace } from '../../../support/workspace.js';
import { readFileSync } from 'node:fs';

const COLUMNS = ['APN', 'ZONE', 'STREET', 'UNITS', 'ACRES', 'SINCE'];
const ROWS = [
  ['007-01', 'R-1', 'Peña Lane', '2', '0.25', '2026-06-03'],
  ['007-02', 'C, "2"', '', '', '12', ''],
  ['007-03', 'R-10', 'Côte Road', '-1', '1234.5', '1969-12-31'],
  ['007-04', 'OS', '', '0', '0.000001', ''],
];
const AREAS = [10_000, 37_500, 6250, 0];

const files = (...extensions) =>
  Object.fromEntries(extensions.map((each) => [`lots.${each}`, gisBytes(`lots.${each}`)]));
const shapefile = () => files('shp', 'shx', 'dbf', 'prj', 'cpg');
const areaOf = ({ rings }) => rings.reduce((sum, ring) => sum + signedArea(ring), 0);
const named = ({ columns, rows }) => rows.map((row) => COLUMNS.map((name) => row[columns.indexOf(name)]));

function expectSame(layer, theirs) {
  expect(theirs).toHaveLength(layer.rows.length);
  named(layer).forEach((row, at) => {
    expect(COLUMNS.filter((name, column) => !isSameCell(row[column], theirs[at][name]))).toEqual([]);
  });
}

describe('a layer of parcels', () => {
  it.each([
    ['shapefile', shapefile()],
    ['shapefile', { 'lots.zip': zipSync({ county: shapefile() }) }],
    ['geopackage', files('gpkg')],
    ['geopackage', { 'lots.zip': zipSync(files('gpkg')) }],
    ['parquet', files('parquet')],
    ['geojson', files('geojson')],
  ])('gives the same cells, outlines and coordinate system as a %s', async (format, given) => {
    const layer = await readLayer(given);
    expect(layer).toMatchObject({ format, warnings: [], unread: [] });
    expect(named(layer)).toEqual(ROWS);
    expect(layer.shapes.map(areaOf)).toEqual(AREAS);
    expect(layer.shapes.map(({ doubt }) => doubt)).toEqual([undefined, undefined, undefined, 'no-geometry']);
    expect(parseCrs(layer.crs)).toMatchObject({ datum: 'world', metres: expect.closeTo(1200 / 3937, 12) });
  });

  it('gives its cells as a bare dBASE table', async () => {
    expect(await readLayer(files('dbf'))).toMatchObject({ format: 'dbase', columns: COLUMNS, rows: ROWS });
  });

  it('is read from Parquet as ogr2ogr read it', async () => {
    expectSame(await readLayer(files('parquet')), parse(gisBytes('lots.parquet.csv'), { columns: true }));
  });

  it.each([
    [
      'parcels.gdb.zip',
      zipSync({ 'parcels.gdb': { 'a00000001.gdbtable': Buffer.alloc(9), gdb: Buffer.alloc(4) } }),
      /ogr2ogr -f GPKG/,
    ],
    ['parcels.mdb', Buffer.from('\0\x01\0\0Standard Jet DB\0\0\0\0'), /Access.*CSV/],
    ['parcels.accdb', Buffer.from('\0\x01\0\0Standard ACE DB\0\0\0\0'), /Access.*CSV/],
  ])('in %s is refused, with the way to convert it', async (name, bytes, words) => {
    await expect(readLayer({ [name]: bytes })).rejects.toThrow(words);
  });
});

describe.skipIf(lacksProgram('ogr2ogr'))('beside ogr2ogr', () => {
  const { path, write } = workspace();

  it.each([
    ['lots.shp', shapefile(), 'geometry'],
    ['lots.gpkg', files('gpkg'), 'geom'],
  ])('%s has the same cells and areas', async (name, given, geometry) => {
    const [layer, theirs] = [await readLayer(given), rowsByOgr(gisFixture(name), 'lots', geometry)];
    expectSame(layer, theirs);
    expect(layer.shapes.map(areaOf)).toEqual(theirs.map((row) => Number(row.area_by_geos)));
  });

  it('a plain SQLite table has the same cells', async () => {
    ogr2ogr('-f', 'SQLite', path('lots.db'), gisFixture('lots.geojson'), '-nlt', 'NONE', '-lco', 'LAUNDER=NO');
    const layer = await readLayer({ 'lots.db': readFileSync(path('lots.db')) });
    expect(layer.format).toBe('sqlite');
    expectSame(layer, parse(ogr2ogr('-f', 'CSV', '/vsistdout/', path('lots.db'), 'lots'), { columns: true }));
  });

  it('heights and measures change no outline', async () => {
    for (const name of ['high.shp', 'high.gpkg']) ogr2ogr(path(name), gisFixture('lots.geojson'), '-dim', 'XYZM');
    for (const extensions of [['shp', 'shx', 'dbf'], ['gpkg']]) {
      const given = extensions.map((each) => [`high.${each}`, readFileSync(path(`high.${each}`))]);
      expect((await readLayer(Object.fromEntries(given))).shapes.map(areaOf)).toEqual(AREAS);
    }
  });

  it("a GeoPackage's arcs enclose their true area", async () => {
    write('round.csv', 'APN,WKT\n1,"CURVEPOLYGON(COMPOUNDCURVE(CIRCULARSTRING(0 0,100 100,200 0),(200 0,0 0)))"\n');
    ogr2ogr(path('round.gpkg'), path('round.csv'));
    const { shapes, crs } = await readLayer({ 'round.gpkg': readFileSync(path('round.gpkg')) });
    expect(areaOf(shapes[0]) / (5000 * Math.PI)).toBeCloseTo(1, 4);
    expect(crs).toBeNull();
  });
});

describe('a file that is cut off or damaged', () => {
  it.each(['shp', 'shx', 'dbf', 'gpkg', 'parquet'])('is named when it is a .%s', async (extension) => {
    const given = extension.length === 3 ? shapefile() : files(extension);
    const name = `lots.${extension}`;
    given[name] = given[name].subarray(0, -10);
    await expect(readLayer(given)).rejects.toMatchObject({ file: name, problem: expect.stringContaining('cut off') });
  });

  it.each(['shp', 'shx', 'dbf', 'gpkg', 'parquet'])(
    'gives rows or an error for the user, as a .%s',
    async (extension) => {
      const name = `lots.${extension}`;
      const { length } = gisBytes(name);
      let refused = 0;
      for (let trial = 0; trial < (process.env.TIEOUT_LONG ? 3000 : 60); trial++) {
        const given = extension.length === 3 ? shapefile() : files(extension);
        given[name][(trial * 7919) % (trial % 2 ? length : Math.min(length, 120))] ^= 0xff;
        await readLayer(given).catch((error) => {
          expect(error.name, error.stack).toBe('TieoutError');
          refused++;
        });
      }
      expect(refused).toBeGreaterThan(0);
    },
  );
});
