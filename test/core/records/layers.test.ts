// Each format that counties publish, in each role, from stamp to the verdict on a sealed bundle.
import { readFileSync, rmSync } from 'node:fs';
import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { compareOwnCopy } from '../../../core/audit/own-copy/compare-copy.js';
import { stamp } from '../../../core/author/records/stamp.js';
import { withExamination } from '../../../core/verifier/examination.js';
import { TRANSFORM, sealed } from '../../support/evidence.js';
import { box, geoJson, gisBytes, gisFixture, looseShapefile } from '../../support/layers.js';
import { scenario } from '../../support/records.js';

const PARTS = ['shp', 'shx', 'dbf', 'prj', 'cpg'];
const zipOf = (parts) => zipSync(Object.fromEntries(parts.map((each) => [`lots.${each}`, gisBytes(`lots.${each}`)])));

const FILES = {
  'a loose shapefile': (ws) => looseShapefile(ws, 'loose'),
  'a zipped shapefile': (ws) => ws.write('lots.zip', zipOf(PARTS)),
  dBASE: (ws) => looseShapefile(ws, 'bare', ['dbf', 'cpg']),
  GeoPackage: () => gisFixture('lots.gpkg'),
  GeoParquet: () => gisFixture('lots.parquet'),
  'fixed-width text': () => gisFixture('lots.txt'),
};
const OWN = { transform: TRANSFORM, identityMapping: true, idColumns: ['APN'], rawColumn: 'ZONE' };

/** By id, each record's value and status in the exported bundle, after the files that were stamped are gone. */
async function exported({ ws, ledger }) {
  for (const folder of ['loose', 'bare']) rmSync(ws.path(folder), { recursive: true, force: true });
  return withExamination((await sealed(ws, ledger)).bundle, (examination) => {
    const rows = Array.from(examination.records.select(), (handle) => examination.records.row(handle));
    expect(Array.from(examination.findings(), ({ code }) => code)).not.toContain('mapping-version-doubtful');
    return Object.fromEntries(rows.map((row) => [row.id, `${row.value} ${row.status}`]));
  });
}

describe.each(Object.keys(FILES))('%s', (name) => {
  const layout = name === 'fixed-width text' ? 'auto' : undefined;

  it('is its own source', async () => {
    const given = scenario();
    await stamp(given.ledger, FILES[name](given.ws), { ...OWN, layout });
    expect(await exported(given)).toMatchObject({ '007-01': 'R-1 verified', '007-03': 'R-10 verified' });
  });

  it("is the source of a pipeline's records, and fails a wrong one", async () => {
    const given = scenario();
    const records = given.file('APN,ZONE\n007-01,R-1\n007-03,R-1\n');
    await stamp(given.ledger, records, { ...OWN, layout, source: FILES[name](given.ws) });
    expect(await exported(given)).toEqual({ '007-01': 'R-1 verified', '007-03': 'R-1 failed' });
  });

  it('holds the records of another source', async () => {
    const given = scenario();
    const source = given.file('APN,ZONE\n007-01,R-1\n007-03,R-1\n');
    await stamp(given.ledger, FILES[name](given.ws), { ...OWN, recordsLayout: layout, source });
    expect(await exported(given)).toMatchObject({ '007-01': 'R-1 verified', '007-03': 'R-10 failed' });
  });

  it('is a mapping, and fails a value that it does not give', async () => {
    const given = scenario();
    await stamp(given.ledger, given.file('parcel_id,raw_value,target_value\na,R-1,Peña Lane\nb,R-10,Peña Lane\n'), {
      transform: TRANSFORM,
      mapping: FILES[name](given.ws),
      mappingLayout: layout,
      mappingRawColumn: 'ZONE',
      mappingTargetColumn: 'STREET',
    });
    expect(await exported(given)).toEqual({ a: 'Peña Lane verified', b: 'Peña Lane failed' });
  });
});

describe.each(['a loose shapefile', 'a zipped shapefile', 'GeoPackage', 'GeoParquet'])('%s', (name) => {
  it('is a layer of districts', async () => {
    const given = scenario();
    const parcels = given.file(geoJson('parcel_id', [['a', box(10, 10, 50, 50)]]), 'geojson');
    await stamp(given.ledger, parcels, {
      transform: TRANSFORM,
      districts: FILES[name](given.ws),
      districtColumn: 'ZONE',
    });
    expect(await exported(given)).toEqual({ a: 'R-1 verified' });
  });

  it('is a layer of parcels', async () => {
    const given = scenario();
    const districts = given.file(geoJson('CODE', [['X', box(0, 0, 400, 400)]]), 'geojson');
    const options = { transform: TRANSFORM, idColumns: ['APN'], districts, districtColumn: 'CODE' };
    await stamp(given.ledger, FILES[name](given.ws), options);
    expect(await exported(given)).toMatchObject({ '007-02': 'X verified', '007-03': 'X needs-review' });
  });
});

describe('a loose shapefile', () => {
  const rezone = (ws) =>
    ws.write('loose/lots.dbf', Buffer.from(gisBytes('lots.dbf').toString('latin1').replace('R-1 ', 'R-2 '), 'latin1'));

  it('can change in its .dbf alone from one period to the next', async () => {
    const given = scenario();
    const shp = looseShapefile(given.ws, 'loose');
    await stamp(given.ledger, shp, { ...OWN, asOf: '2026-01-01' });
    rezone(given.ws);
    const { changes } = await stamp(given.ledger, shp, { ...OWN, asOf: '2026-06-01' });
    expect([changes.changed, (await exported(given))['007-01']]).toEqual([1, 'R-2 verified']);
  });

  it('is not taken for another that has the same outlines', async () => {
    const given = scenario();
    const [records, source] = [looseShapefile(given.ws, 'loose'), looseShapefile(given.ws, 'bare')];
    rezone(given.ws);
    await stamp(given.ledger, records, { ...OWN, source });
    expect(await exported(given)).toMatchObject({ '007-01': 'R-2 failed', '007-03': 'R-10 verified' });
  });

  it("is compared with an auditor's copy part by part", async () => {
    const given = scenario();
    await stamp(given.ledger, looseShapefile(given.ws, 'bare'), OWN);
    const own = looseShapefile(given.ws, 'loose');
    await withExamination((await sealed(given.ws, given.ledger)).bundle, async (examination) => {
      const compare = (request) => compareOwnCopy(examination, own, request);
      expect((await compare({ of: 'source' })).result).toBe('identical');
      expect((await compare({ of: 'population', idColumns: ['APN'] })).result).toBe('agrees');
      rezone(given.ws);
      expect(await compare({ of: 'source' })).toMatchObject({
        result: 'differs',
        differences: [{ key: '007-01', own: 'R-2' }],
      });
      rmSync(given.ws.path('loose/lots.dbf'));
      await expect(compare({ of: 'source' })).rejects.toThrow(/lacks its \.dbf/);
    });
  });

  it('verifies nothing once its sealed .dbf is altered', async () => {
    const given = scenario();
    await stamp(given.ledger, looseShapefile(given.ws, 'loose'), OWN);
    const { bundle, signers } = await sealed(given.ws, given.ledger, 'bundle');
    const manifest = readFileSync(`${bundle}/manifest-sha256.txt`, 'utf8').split('\n');
    const paths = manifest.filter(Boolean).map((line) => line.slice(64).trim());
    const dbf = paths.find((path) => readFileSync(`${bundle}/${path}`).equals(gisBytes('lots.dbf')));
    rmSync(`${bundle}/${dbf}`);
    given.ws.write(`bundle/${dbf}`, readFileSync(rezone(given.ws)));
    const { verdict, records } = given.ws.tieout('verify', bundle, '--signers', signers, '--json').json();
    expect([verdict, records.verified]).toEqual(['fail', 0]);
  });
});

describe('a file that cannot be read', () => {
  it.each([
    ['a shapefile with no .dbf', (ws) => looseShapefile(ws, 'loose', ['shp', 'shx']), /lacks its \.dbf/],
    ['a zip with no .shx', (ws) => ws.write('lots.zip', zipOf(['shp', 'dbf'])), /lacks its \.shx/],
    ['a cut-off GeoPackage', (ws) => ws.write('lots.gpkg', gisBytes('lots.gpkg').subarray(0, 50_000)), /cut off/],
    ['a geodatabase', (ws) => ws.write('lots.gdb/a00000001.gdbtable', '\x03\0\0\0').replace(/.a0+1.*/, ''), /ogr2ogr/],
    [
      'a zipped geodatabase',
      (ws) =>
        ws.write(
          'lots.zip',
          zipSync({ 'lots.gdb/a00000001.gdbtable': Buffer.alloc(40), 'lots.gdb/gdb': Buffer.alloc(4) }),
        ),
      /ogr2ogr/,
    ],
    ['an Access database', (ws) => ws.write('lots.accdb', '\0\x01\0\0Standard ACE DB\0'), /Access.*CSV/s],
  ])('is named with its remedy: %s', async (_, make, words) => {
    const { ws, ledger, file } = scenario();
    const [path, records] = [make(ws), file('APN,ZONE\n007-01,R-1\n')];
    await expect(stamp(ledger, path, OWN)).rejects.toThrow(words);
    await expect(stamp(ledger, records, { ...OWN, identityMapping: false, mapping: path })).rejects.toThrow(words);
    // A damaged source is still evidence, and its records need review.
    const told = await stamp(ledger, records, { ...OWN, source: path }).then(({ warnings }) => warnings.join(), String);
    expect(told).toMatch(words);
  });

  it('fixed-width text with no layout asks for one', async () => {
    await expect(stamp(scenario().ledger, gisFixture('lots.txt'), OWN)).rejects.toThrow(/--layout/);
  });

  it('a missing .prj stops an overlay only', async () => {
    const given = scenario();
    const shp = looseShapefile(given.ws, 'loose', ['shp', 'shx', 'dbf', 'cpg']);
    expect((await stamp(given.ledger, shp, OWN)).warnings.join()).toMatch(/no \.prj/);
    const laid = {
      ...OWN,
      field: 'laid',
      identityMapping: false,
      districts: gisFixture('lots.gpkg'),
      districtColumn: 'ZONE',
    };
    await expect(stamp(given.ledger, shp, laid)).rejects.toThrow(/no \.prj.*--source-crs/s);
    expect((await stamp(given.ledger, shp, { ...laid, sourceCrs: 'EPSG:2249' })).forecast.verified).toBe(3);
  });
});
