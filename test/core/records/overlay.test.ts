// Zones from a layer of districts, through stamp and the verifier. Shares are those of rectangles, worked by hand.
import { describe, expect, it } from 'vitest';
import { stamp } from '../../../core/author/records/stamp.js';
import { TRANSFORM } from '../../support/evidence.js';
import { box, esriJson, geoJson, ogr2ogr, ring } from '../../support/layers.js';
import { scenario } from '../../support/records.js';
import { lacksProgram } from '../../support/workspace.js';

/** R lies west of 1000, and C east of it. */
const DISTRICTS = [
  ['R', box(0, 0, 1000, 1000)],
  ['C', box(1000, 0, 2000, 1000)],
];
/** A parcel with this percentage in R, and the rest in C. */
const across = (percent) => box(1000 - percent, 100, 1100 - percent, 200);
const IN_R = box(100, 100, 200, 200);
const IN_C = box(1500, 100, 1600, 200);
const UNDECIDED = 'needs-review: overlay-undecided';
const FAILED = expect.stringMatching(/^failed/);

/** `claims` are lines of an id and a value; with none, the zones are worked out. Layers are features, or a file's text. */
async function overlay(parcels, claims, { districts = DISTRICTS, given = scenario(), ...options } = {}) {
  const layer = (column, features) =>
    given.file(typeof features === 'string' ? features : geoJson(column, features), 'json');
  const source = layer('parcel_id', parcels);
  const records = claims ? given.file(['parcel_id,target_value', ...claims].join('\n')) : source;
  const result = await stamp(given.ledger, records, {
    transform: TRANSFORM,
    source: claims && source,
    districts: layer('ZONE', districts),
    districtColumn: 'ZONE',
    ...options,
  });
  const rows = await given.look(({ records }) => Array.from(records.select(), (handle) => records.row(handle)));
  const by = (key) => Object.fromEntries(rows.map((row) => [row.id, row[key]]));
  return { ...given, result, outcomes: await given.outcomes(), values: by('value'), reasons: by('reason') };
}

describe('a claimed zone', () => {
  it.each([
    [100, 'verified', null],
    [96, 'verified', null],
    [95.05, UNDECIDED, /too near the tolerance/],
    [94.95, UNDECIDED, /too near the tolerance/],
    [60, UNDECIDED, /60% in "R", 40% in "C"/],
    [2, UNDECIDED, /split/],
    [1, UNDECIDED, /too near the tolerance/],
    [0.5, FAILED, /"C"/],
    [0, FAILED, /lies under the district "C"/],
  ])('that covers %s%% is %s', async (percent, outcome, reason) => {
    const { outcomes, reasons } = await overlay([['a', across(percent)]], ['a,R']);
    expect(outcomes).toEqual({ a: outcome });
    if (reason) expect(reasons.a).toMatch(reason);
  });

  it('follows the sealed tolerance', async () => {
    const at = async (tolerance) => (await overlay([['a', across(92)]], ['a,R'], { tolerance })).outcomes.a;
    expect([await at(0.1), await at(0.05)]).toEqual(['verified', UNDECIDED]);
  });

  it('fails in no district, as a near spelling, and for a parcel that the layer lacks', async () => {
    const parcels = [
      ['a', IN_R],
      ['b', box(0, 2000, 100, 2100)],
      ['c', IN_R],
    ];
    const { outcomes } = await overlay(parcels, ['a,R', 'b,R', 'c,R1', 'd,R']);
    expect(outcomes).toEqual({ a: 'verified', b: FAILED, c: FAILED, d: FAILED });
  });

  it('goes through a mapping, under which two districts can be one zone', async () => {
    const parcels = [
      ['a', IN_R],
      ['b', IN_C],
      ['c', across(50)],
    ];
    const mapped = async (table, claims) => {
      const given = scenario();
      return (await overlay(parcels, claims, { given, mapping: given.file(`raw,target\n${table}`) })).outcomes;
    };
    expect(await mapped('R,Homes\nC,Shops', ['a,Homes', 'b,C', 'c,Homes'])).toEqual({
      a: 'verified',
      b: FAILED,
      c: UNDECIDED,
    });
    expect((await mapped('R,Town\nC,Town', ['c,Town'])).c).toBe('verified');
  });

  it('verifies as a set only if the set is whole and has nothing more', async () => {
    const parcels = [...'abcd'].map((id) => [id, across(60)]);
    const { outcomes } = await overlay(parcels, ['a,C; R', 'b,R', 'c,C; R; X', 'd,C', 'd,R'], { severalValues: true });
    expect(outcomes).toEqual({ a: 'verified', b: UNDECIDED, c: FAILED, d: 'verified' });
  });
});

describe('with no value column', () => {
  const parcels = [['a', IN_R], ['b', IN_C], ['c', across(60)], ['d', box(0, 2000, 100, 2100)], ['e']];

  it('the largest zone is recorded, and a parcel with none is quarantined', async () => {
    const { values, outcomes } = await overlay(parcels);
    expect(values).toMatchObject({ a: 'R', b: 'C', c: 'R' });
    expect(outcomes).toEqual({ a: 'verified', b: 'verified', c: UNDECIDED, d: 'quarantined', e: 'quarantined' });
  });

  it('a split parcel gets its set, mapped', async () => {
    const given = scenario();
    const mapping = given.file('raw,target\nR,Homes\nC,Shops');
    const { values, outcomes } = await overlay(parcels, undefined, { given, mapping, severalValues: true });
    expect([values.a, values.c, outcomes.c]).toEqual(['Homes', 'Homes; Shops', 'verified']);
  });

  it('the token changes when the districts do', async () => {
    const given = scenario();
    const first = await overlay([['a', IN_R]], undefined, { given, asOf: '2026-01-01' });
    const districts = [['C', box(0, 0, 2000, 1000)]];
    const second = await overlay([['a', IN_R]], undefined, { given, districts, asOf: '2026-06-01' });
    expect(second.result.tokens).not.toEqual(first.result.tokens);
    expect([second.values, second.outcomes]).toEqual([{ a: 'C' }, { a: 'verified' }]);
  });
});

describe('completeness', () => {
  const parcels = [
    ['a', IN_R],
    ['b', IN_C],
  ];
  const doubts = async (made) => (await made.findings()).filter(({ code }) => code !== 'source-without-origin');

  it('lists the parcels that the ledger lacks', async () => {
    expect(await doubts(await overlay(parcels, ['a,R', 'b,C']))).toEqual([]);
    const short = await overlay(parcels, ['a,R']);
    expect((await short.summary()).omitted).toBe(1);
  });

  it('holds one page of parcels against the ledger, and refuses one page of districts', async () => {
    const cut = { exceededTransferLimit: true };
    expect(await doubts(await overlay(esriJson('parcel_id', parcels)))).toEqual([]);
    const paged = await overlay(esriJson('parcel_id', parcels, cut));
    expect((await doubts(paged)).map(({ code }) => code)).toContain('source-cut-short');
    await expect(overlay(parcels, undefined, { districts: esriJson('ZONE', DISTRICTS, cut) })).rejects.toThrow(
      /cut short.*all the districts/s,
    );
  });
});

describe('hard geometry', () => {
  const judged = async (features, districts) => {
    const parcels = ['r', 'c'].flatMap((id) => features.map((rings) => [id, ...rings]));
    const { outcomes, reasons } = await overlay([...parcels, ['far', box(1900, 900, 1950, 950)]], ['r,R', 'c,C'], {
      districts,
    });
    return [outcomes.r, outcomes.c, reasons.r ?? ''];
  };
  const ISLAND = box(300, 300, 600, 600);
  const HOLED = [['R', box(0, 0, 1000, 1000), ISLAND], ['C', ISLAND], DISTRICTS[1]];

  it('a hole in a district is no part of it', async () => {
    expect(await judged([[box(400, 400, 500, 500)]], HOLED)).toEqual([FAILED, 'verified', expect.any(String)]);
  });

  it('a hole in a parcel is no part of it', async () => {
    expect(await judged([[box(250, 250, 650, 650), ISLAND]], HOLED)).toEqual(['verified', FAILED, '']);
  });

  it("a parcel's features are measured together, and shared land once", async () => {
    expect((await judged([[IN_R], [IN_R], [IN_R], [IN_C]]))[2]).toMatch(/50% in "C", 50% in "R"/);
    expect(await judged([[IN_R], [box(300, 100, 400, 200)]])).toEqual(['verified', FAILED, '']);
  });

  it('districts of two zones that overlap decide nothing, and those of one zone do', async () => {
    expect(await judged([[IN_R]], [...DISTRICTS, ['C', box(0, 0, 500, 500)]])).toEqual([
      UNDECIDED,
      UNDECIDED,
      expect.stringMatching(/overlap/),
    ]);
    expect(await judged([[IN_R]], [...DISTRICTS, ['R', box(0, 0, 500, 500)]])).toEqual(['verified', FAILED, '']);
  });

  it.each([
    ['crosses itself', [ring([100, 100], [200, 200], [200, 100], [100, 200])]],
    ['does not close', [IN_R.slice(0, -1)]],
    ['no area', [ring([100, 100], [200, 200], [150, 150])]],
    ['no outline', []],
    ['damaged', [[...IN_R.slice(0, 2), [1e300, 0], IN_R[0]]]],
  ])('a parcel needs review with the reason "%s"', async (reason, rings) => {
    expect(await judged([rings])).toEqual([UNDECIDED, UNDECIDED, expect.stringContaining(reason)]);
  });

  it('a knot too small to matter is passed over', async () => {
    const knotted = ring([100, 100], [200, 100], [200, 201], [201, 200], [100, 200]);
    expect(await judged([[knotted]])).toEqual(['verified', FAILED, '']);
  });

  it('a district that crosses itself, or has no outline, neither verifies nor accuses', async () => {
    const bow = [['R', ring([0, 0], [1000, 1000], [1000, 0], [0, 400])], DISTRICTS[1]];
    expect(await judged([[box(10, 150, 50, 200)]], bow)).toEqual([
      UNDECIDED,
      UNDECIDED,
      expect.stringMatching(/district/),
    ]);
    expect((await judged([[IN_C]], [['R'], DISTRICTS[1]])).slice(0, 2)).toEqual([UNDECIDED, 'verified']);
  });

  it('a shape of 50,000 corners is measured', async () => {
    const turn = (at) => (2 * Math.PI * at) / 50_000;
    const corners = Array.from({ length: 50_000 }, (_, at) => [
      1000 + 400 * Math.cos(turn(at)),
      500 + 400 * Math.sin(turn(at)),
    ]);
    expect((await judged([[ring(...corners)]]))[2]).toMatch(/50% in "C", 50% in "R"/);
  });
});

describe('coordinate systems', () => {
  const parcels = [
    ['a', IN_R],
    ['b', IN_C],
    ['c', across(60)],
    ['d', box(900, 400, 990, 500)],
  ];
  const claims = ['a,R', 'b,R', 'c,R', 'd,R'];
  const converted = (system) => {
    const path = scenario().file(geoJson('ZONE', DISTRICTS), 'geojson');
    return ogr2ogr('-f', 'GeoJSON', '/vsistdout/', path, '-t_srs', system);
  };

  describe.skipIf(lacksProgram('ogr2ogr'))('as ogr2ogr converts them', () => {
    it.each(['EPSG:4326', 'EPSG:3857', 'EPSG:26986', 'EPSG:32619', 'EPSG:5070'])(
      '%s gives the same',
      async (system) => {
        const { outcomes, reasons } = await overlay(parcels, claims, { districts: converted(system) });
        expect(outcomes).toEqual({ a: 'verified', b: FAILED, c: UNDECIDED, d: 'verified' });
        expect(Number(/([\d.]+)% in "R"/.exec(reasons.c)[1])).toBeCloseTo(60, 0);
      },
    );

    it('another datum leaves parcels near a border to a person', async () => {
      const far = [['a', box(400, 400, 500, 500)], ...parcels.slice(3)];
      const { outcomes, reasons } = await overlay(far, ['a,R', 'd,R'], { districts: converted('EPSG:26786') });
      expect([outcomes, reasons.d]).toEqual([{ a: 'verified', d: UNDECIDED }, expect.stringMatching(/datums/)]);
    });
  });

  it('one that is not stated must be named, and one that is cannot be overruled', async () => {
    const districts = geoJson('ZONE', DISTRICTS, null);
    await expect(overlay(parcels, claims, { districts })).rejects.toThrow(/--districts-crs/);
    expect((await overlay(parcels, claims, { districts, districtsCrs: 'EPSG:2249' })).outcomes.a).toBe('verified');
    await expect(overlay(parcels, claims, { districtsCrs: 'EPSG:26986' })).rejects.toThrow(/overruled/);
  });

  it('layers that lie apart accuse nobody', async () => {
    const districts = geoJson('ZONE', DISTRICTS, 'EPSG:26986');
    const { outcomes } = await overlay(parcels, claims, { districts });
    expect(new Set(Object.values(outcomes))).toEqual(new Set([UNDECIDED]));
    await expect(overlay(parcels, undefined, { districts })).rejects.toThrow(/No parcel lies under any district/);
  });
});
