import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { stamp } from '../../core/author/records/stamp.js';
import { withExamination } from '../../core/verifier/examination.js';
import { TRANSFORM, sealed } from '../support/evidence.js';
import { ogr2ogr } from '../support/layers.js';
import { lacksProgram, lacksShared, shared, workspace } from '../support/workspace.js';

const gis = (name) => shared('data/gis', name);
const [PARCELS, ZONING] = [gis('cambridge-parcels-2014.gpkg'), gis('cambridge-zoning-2014.geojson')];

/** The records of the sealed bundle, by id. */
async function verified(records, options) {
  const ws = workspace();
  await stamp(ws.path('ledger'), records, { transform: TRANSFORM, ...options });
  return withExamination((await sealed(ws, ws.path('ledger'))).bundle, ({ records: view }) => {
    const rows = Array.from(view.select(), (handle) => view.row(handle));
    return new Map(rows.map((row) => [row.id, row]));
  });
}

const count = (rows, status) => [...rows.values()].filter((row) => row.status === status).length;

describe.skipIf(lacksShared())('public layers', () => {
  it("Windsor's zipped shapefile gives what its CSV does", async () => {
    const options = { idColumns: ['APN'], rawColumn: 'gnrl_p_', identityMapping: true, nulls: ['NA'] };
    const ours = await verified(gis('windsor-parcels.shp.zip'), options);
    const plain = await verified(shared('data/tables/windsor-parcels.csv'), options);
    const shown = (rows) => Array.from(rows.values(), ({ id, value, status }) => `${id} ${value} ${status}`).sort();
    expect(count(ours, 'verified')).toBe(8870);
    expect(shown(ours)).toEqual(shown(plain));
  });

  it("the GeoParquet specification's example is read, and each country lies in itself", async () => {
    const file = gis('geoparquet-example.parquet');
    const rows = await verified(file, {
      idColumns: ['name'],
      rawColumn: 'iso_a3',
      districts: file,
      districtColumn: 'iso_a3',
    });
    expect([rows.size, count(rows, 'verified'), rows.get('Canada').value]).toEqual([5, 5, 'CAN']);
  });
});

describe.skipIf(lacksShared() || lacksProgram('ogr2ogr'))("Cambridge, against GEOS's shares", () => {
  const ws = workspace();
  const geos = () => parse(readFileSync(gis('cambridge-zones-2014.csv')), { columns: true }).filter(({ zone }) => zone);
  const claiming = (zoneOf, source = PARCELS, districts = ZONING) => {
    const lines = geos().map((row) => `"${row.ML}","${zoneOf(row)}"`);
    const records = ws.write('claims.csv', ['ML,target_value', ...lines].join('\n'));
    return verified(records, { idColumns: ['ML'], source, districts, districtColumn: 'ZONE_TYPE' });
  };
  const converted = (name, from, system) => (ogr2ogr(ws.path(name), from, '-t_srs', system), ws.path(name));

  function expectLikeGeos(rows) {
    const isVerified = ({ ML }) => rows.get(ML)?.status === 'verified';
    const whole = geos().filter(({ share }) => share >= 0.98);
    expect(whole).toHaveLength(11_931);
    expect(whole.filter(isVerified).length / whole.length).toBeGreaterThanOrEqual(0.995);
    expect(geos().filter((row) => isVerified(row) && (row.share < 0.9 || rows.get(row.ML).value !== row.zone))).toEqual(
      [],
    );
    expect(geos().filter(({ ML, share }) => share > 0.02 && rows.get(ML)?.status === 'failed')).toEqual([]);
  }

  it('works out the same zones', async () => {
    expectLikeGeos(await verified(PARCELS, { idColumns: ['ML'], districts: ZONING, districtColumn: 'ZONE_TYPE' }));
  });

  it.each([
    ['parcels.shp', 'EPSG:26986', 'zoning.gpkg', 'EPSG:3857'],
    ['parcels.geojson', 'EPSG:4326', 'zoning.shp.zip', 'EPSG:32619'],
  ])('verifies its zones from %s in %s under %s in %s', async (parcels, system, districts, theirs) => {
    expectLikeGeos(
      await claiming(({ zone }) => zone, converted(parcels, PARCELS, system), converted(districts, ZONING, theirs)),
    );
  });

  it('gives a split parcel the set of its zones', async () => {
    const rows = await verified(PARCELS, {
      idColumns: ['ML'],
      districts: ZONING,
      districtColumn: 'ZONE_TYPE',
      severalValues: true,
    });
    const halved = geos().filter((row) => row.share < 0.9 && Number(row.share) + Number(row.second_share) > 0.98);
    const unlike = halved.filter(({ ML, zone, second_zone: second }) => {
      const { status, value } = rows.get(ML);
      return status !== 'verified' || value !== [zone, second].sort().join('; ');
    });
    expect(halved.length).toBeGreaterThan(400);
    expect(unlike).toEqual([]);
  });

  it('verifies no wrong zone', async () => {
    const rows = await claiming(({ zone, second_zone: second }) => second || (zone === 'C-1' ? 'C-1A' : 'C-1'));
    expect(count(rows, 'verified')).toBe(0);
    expect(count(rows, 'failed')).toBeGreaterThan(11_000);
  });
});
