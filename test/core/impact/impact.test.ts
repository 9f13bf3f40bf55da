import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { drawRuns } from '../../../core/audit/impact/graph.js';
import { impactOf } from '../../../core/audit/impact/impact.js';
import { joinIntervals } from '../../../core/audit/impact/intervals.js';
import { stamp } from '../../../core/author/records/stamp.js';
import { PARCELS, TAXONOMY, TRANSFORM, sealed } from '../../support/evidence.js';
import { BILLING, BILLING_DIGEST, hex, pipeline } from '../manifests/support.js';

describe('through manifests', () => {
  const { ws, ledger, add } = pipeline();
  beforeAll(() =>
    add([
      { run_id: 'mail', job: 'mail', inputs: ['report'] },
      {
        run_id: 'report',
        job: 'report',
        inputs: [{ name: 'invoices', version: 'snap-42' }, 'fx@1'],
        outputs: ['report@1'],
        consumers: ['CFO'],
      },
      BILLING,
      { ...BILLING, run_id: 'next', interval: [48, 49], source_snapshot: 'snap-50', output_snapshot: 'snap-51' },
      { ...BILLING, run_id: 'other', interval: [60, 61], rate_snapshot: 'rates-13', output_snapshot: 'snap-61' },
      { run_id: 'loop', job: 'loop', inputs: ['fx@2', 'totals'], outputs: ['totals'], config_version: 'c9' },
    ]),
  );

  it('reaches every run, output and consumer, in the order of replay', async () => {
    expect(await impactOf(ledger, 'rates-12')).toMatchObject({
      runs: [BILLING_DIGEST, 'report', 'mail', 'next'],
      outputs: ['snap-42', 'report', 'snap-51'],
      consumers: ['CFO', 'mail'],
      replay: [{ job: 'billing-v3', intervals: [['47', '49']] }, { job: 'report' }, { job: 'mail' }],
    });
  });

  it.each([
    ['snap-42', ['report', 'mail']],
    ['snap-61', []],
    ['fx', ['report', 'mail', 'loop']],
    ['fx@2', ['loop']],
    ['report@7', ['mail']],
    ['c9', ['loop']],
    ['next', ['next']],
    [BILLING_DIGEST.slice(0, 12), [BILLING_DIGEST, 'report', 'mail']],
    ['billing-v3', [BILLING_DIGEST, 'report', 'mail', 'next', 'other']],
    ['rate_snapshot', [BILLING_DIGEST, 'report', 'mail', 'next', 'other']],
  ])('starts from %s', async (name, runs) => expect((await impactOf(ledger, name)).runs).toEqual(runs));

  it('answers on the command line, and refuses a name that means nothing', () => {
    expect(ws.tieout('impact', ledger, 'rates-13', '--json').json()).toMatchObject({
      runs: ['other'],
      outputs: ['snap-61'],
    });
    expect(ws.tieout('impact', ledger, 'rates-12').stdout).toMatch(/billing-v3 +47 to 49/);
    expect(ws.tieout('impact', ledger, 'Rates_12')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('Did you mean "rates-12"?'),
    });
  });

  it('gives no answer from a damaged bundle', async () => {
    await sealed(ws, ledger, 'damaged');
    ws.write('damaged/bagit.txt', 'changed');
    await expect(impactOf(ws.path('damaged'), 'rates-12')).rejects.toMatchObject({ damaged: true });
  });
});

describe('through records', () => {
  const { ws, ledger, add } = pipeline();
  const ALL = ['048-217-009', '048-217-010', '007'];
  let tokens;
  beforeAll(async () => {
    await add({ run_id: 'extract', inputs: ['gis@4'], outputs: ['export'], output_checksum: hex(PARCELS) });
    const mapping = ws.write('taxonomy.csv', TAXONOMY);
    ({ tokens } = await stamp(ledger, ws.write('parcels.csv', PARCELS), {
      transform: TRANSFORM,
      mapping,
      mappingVersion: 'tax@1',
    }));
    ws.write('archive/a.csv', 'parcel_id,raw_value\n1,A\n');
    ws.write('archive/b.csv', 'parcel_id,raw_value\n2,B\n');
    const records = ws.write('roads.csv', 'parcel_id,raw_value,source\n1,A,a.csv\n2,B,b.csv\n');
    await stamp(ledger, records, {
      transform: 'roads@2/load',
      identityMapping: true,
      dataset: 'roads',
      sources: ws.path('archive'),
    });
    await add({ run_id: 'roll', inputs: ['parcels@june'], outputs: ['roll@1'] });
  });

  it.each(['parcels.csv', `sha256:${hex(PARCELS)}`, TRANSFORM, 'zoning', 'tax@1', 'taxonomy.csv', 'gis'])(
    'starts from %s',
    async (name) => {
      const impact = await impactOf(ledger, name);
      expect(impact).toMatchObject({ records: ALL, tokens });
      expect(impact.outputs.slice(-2)).toEqual(['parcels.zoning_code', 'roll']);
      expect(impact.run_details.slice(-2)).toMatchObject([{ job: 'tieout stamp' }, { id: 'roll' }]);
    },
  );

  it('starts from a token', async () => expect((await impactOf(ledger, tokens[0])).records).toEqual(ALL));

  it('keeps to the one bad source of a stamp, unless its records file is bad', async () => {
    expect(await impactOf(ledger, 'b.csv')).toMatchObject({ records: ['2'], outputs: ['roads.zoning_code'] });
    expect((await impactOf(ledger, 'roads.csv')).records).toEqual(['1', '2']);
  });
});

it('agrees with a plain fixed point on random pipelines', async () => {
  const ref = fc
    .tuple(fc.constantFrom(...'abcdefghij'), fc.constantFrom('', '@1', '@2', '@3'))
    .map((parts) => parts.join(''));
  const run = fc.record({
    inputs: fc.array(ref, { minLength: 1, maxLength: 2 }),
    outputs: fc.array(ref, { maxLength: 2 }),
  });
  const feeds = (output, input) =>
    output[0] === input[0] && (output.length === 1 || input.length === 1 || output === input);
  const property = fc.asyncProperty(fc.array(run, { minLength: 8, maxLength: 14 }), async (runs) => {
    const { ledger, add } = pipeline();
    await add(runs.map((one, at) => ({ ...one, run_id: `r${at}` })));
    const bad = [runs[0].inputs[0]];
    const expected = new Set();
    for (const data of bad) {
      runs.forEach(({ inputs, outputs }, at) => {
        if (expected.has(`r${at}`) || !inputs.some((input) => feeds(data, input))) return;
        expected.add(`r${at}`);
        bad.push(...outputs);
      });
    }
    expect(new Set((await impactOf(ledger, bad[0])).runs)).toEqual(expected);
  });
  await fc.assert(property, { seed: 12, numRuns: process.env.TIEOUT_LONG ? 500 : 10 });
});

it('follows a long chain, and draws its runs as one job', async () => {
  const { ledger, add, check } = pipeline();
  const days = process.env.TIEOUT_LONG ? 20_000 : 300;
  await add(
    Array.from({ length: days }, (_, day) => ({
      ...BILLING,
      interval: [day, day + 1],
      source_snapshot: `s${day}`,
      output_snapshot: `s${day + 1}`,
    })),
  );
  expect((await impactOf(ledger, 's100')).replay).toEqual([{ job: 'billing-v3', intervals: [['100', String(days)]] }]);
  const { nodes, byJob } = drawRuns((await check()).runs);
  expect([byJob, nodes.map(({ label }) => label)]).toEqual([
    true,
    ['billing-v3', 'output_snapshot', 'rate_snapshot', 'source_snapshot'],
  ]);
});

it('joins only intervals that touch', () => {
  const intervals = [
    ['10', '11'],
    ['Q2', 'Q2'],
    ['8', '10'],
    ['12', '13'],
    ['Q2', 'Q2'],
    ['8', '9'],
  ];
  expect(joinIntervals(intervals)).toEqual([
    ['8', '11'],
    ['12', '13'],
    ['Q2', 'Q2'],
  ]);
  expect(
    joinIntervals([
      ['2026-07-01', '2026-08-01'],
      ['2026-06-01', '2026-07-01T00:00:00Z'],
    ]),
  ).toEqual([['2026-06-01', '2026-08-01']]);
});
