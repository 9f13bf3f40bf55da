import { describe, expect, it } from 'vitest';
import { stampRows } from '../../../core/author/records/stamp.js';
import { payloadBytes } from '../../../core/format/hashing/python-json.js';
import { PARCELS, TAXONOMY, TRANSFORM } from '../../support/evidence.js';
import { addressOf, scenario, tokenOf } from '../../support/records.js';

const csv = (header, ...rows) => [header, ...rows, ''].join('\n');
const raws = (...rows) => csv('parcel_id,raw_value', ...rows);
const claims = (...rows) => csv('parcel_id,raw_value,target_value', ...rows);
const IDENTITY = { mapping: undefined, mappingVersion: undefined, identityMapping: true };

it('verifies values that follow from their source, and says from where', async () => {
  const { stamp, outcomes, detail } = scenario();
  expect(await stamp(PARCELS)).toMatchObject({ read: 3, accepted: 3, tokens: [tokenOf(PARCELS)] });
  expect(await outcomes()).toEqual({ '048-217-009': 'verified', '048-217-010': 'verified', '007': 'verified' });
  expect((await detail('007')).history).toMatchObject([
    {
      target_value: 'C-2',
      source_says: 'Commercial',
      place: { unit: 'line', number: 4, confirmed: true },
      mapping_row: { line: 4 },
    },
  ]);
});

describe('a claim against a separate source', () => {
  it.each([
    ['007,Commercial,C-2', 'verified'],
    ['007,Commercial,TR', 'failed: mapping-mismatch'],
    ['007,Commercial,c-2', 'failed: mapping-mismatch'],
    ['007,Suburban Ranch,SR', 'failed: source-mismatch'],
    ['7,Commercial,C-2', 'failed: id-not-in-source'],
    ['007 ,Commercial,C-2', 'failed: id-not-in-source'],
    ['blank,Commercial,C-2', 'failed: source-mismatch'],
    ['twice,Commercial,C-2', 'verified'],
    ['both,Commercial,C-2', 'needs-review: several-values'],
    ['both,Transitional-Res,TR', 'failed: source-mismatch'],
    ['half,Commercial,C-2', 'needs-review: several-values'],
  ])('%s is %s', async (row, outcome) => {
    const { stamp, outcomes } = scenario();
    const extra = [
      'blank,',
      'twice,Commercial',
      'twice,Commercial',
      'both,Commercial',
      'both,Suburban Ranch',
      'half,',
      'half,Commercial',
    ];
    await stamp(claims(row), { source: PARCELS + extra.join('\n') });
    expect(Object.values(await outcomes())).toEqual([outcome]);
  });

  it('needs review without a mapping table, and still fails where the source disagrees', async () => {
    const { stamp, outcomes } = scenario();
    await stamp(claims('007,Commercial,C-2', '048-217-009,Commercial,C-2'), { source: PARCELS, mapping: undefined });
    expect(await outcomes()).toEqual({
      '007': 'needs-review: no-mapping-table',
      '048-217-009': 'failed: source-mismatch',
    });
  });

  it('needs review in a file that is no table, and still fails where the mapping disagrees', async () => {
    const { ws, ledger, outcomes } = scenario();
    const source = { name: 'letter.docx', bytes: Buffer.from('PK\x03\x04 007 Commercial') };
    const rows = [
      { id: '007', raw: 'Commercial' },
      { id: '008', raw: 'Commercial', value: 'TR' },
    ];
    await stampRows(ledger, rows, { source, transform: TRANSFORM, mapping: ws.path('taxonomy.csv') });
    expect(await outcomes()).toEqual({ '007': 'needs-review: source-unreadable', '008': 'failed: mapping-mismatch' });
  });

  it('needs review in a table that is malformed further down, and says where', async () => {
    const { stamp, detail } = scenario();
    const { warnings } = await stamp(raws('007,Commercial'), { source: `${PARCELS}9,"open\n` });
    expect(warnings.join()).toMatch(/line 5/);
    expect(await detail('007')).toMatchObject({ status: 'needs-review', reason: expect.stringMatching(/line 5/) });
  });

  it('reads a structured payload', async () => {
    const { ws, ledger, outcomes, detail } = scenario();
    const bytes = payloadBytes('{"zone": "Transitional-Res", "parcel_id": "048-217-009"}');
    const options = {
      source: { name: 'reply.json', bytes },
      sourceRawColumn: 'zone',
      transform: TRANSFORM,
      mapping: ws.path('taxonomy.csv'),
    };
    await stampRows(ledger, [{ id: '048-217-009', raw: 'Transitional-Res' }], options);
    expect(await outcomes()).toEqual({ '048-217-009': 'verified' });
    expect((await detail('048-217-009')).history[0].source_address).toBe(
      'sha256:6260b65ef287498f4ffe5d22cae65b931c2aae48efcf83e50e8c49f6ab5fe8a5',
    );
  });
});

it('takes one id with several values, a blank among them or not, for one record that needs review', async () => {
  const { stamp, outcomes, summary } = scenario();
  await stamp(raws('1,R1', '1,R2', '2,R1', '2,', '3,', '3,R1', '4,', '4,NA', '5,R1', '5,R1'), {
    ...IDENTITY,
    nulls: ['NA'],
  });
  const several = 'needs-review: several-values';
  expect(await outcomes()).toEqual({ 1: several, 2: several, 3: several, 4: 'quarantined', 5: 'verified' });
  expect(await summary()).toMatchObject({ omitted: 0, errors: 0 });
});

it('quarantines each row that cannot be stamped, with its line and reason', async () => {
  const { stamp, file, summary } = scenario();
  const mapping = file(`${TAXONOMY}Mixed,M-1\nMixed,M-2\nUnset,\n`);
  const { refusals } = await stamp(
    raws(',Commercial', ' ,Commercial', '2,', '3,Farm', '4,Mixed', '5,Unset', '6,Commercial'),
    { mapping },
  );
  expect(refusals.map(({ place, id, reason }) => [place, id, reason])).toEqual([
    ['line 2', null, 'Its id is blank.'],
    ['line 3', null, 'Its id is blank.'],
    ['line 4', '2', 'Its code is blank.'],
    ['line 5', '3', 'Mapping taxonomy@1 has no value for the code "Farm".'],
    [
      'line 6',
      '4',
      'Mapping taxonomy@1 maps the code "Mixed" in more than one way: "M-1" (line 5) and "M-2" (line 6).',
    ],
    ['line 7', '5', 'Mapping taxonomy@1 has no value for the code "Unset".'],
  ]);
  expect(await summary()).toMatchObject({ records: { total: 7, verified: 1, quarantined: 6 }, omitted: 0 });
});

it('never guesses at a code that is nearly in the mapping, but points to it', async () => {
  const { refusals } = await scenario().stamp(raws('1,commercial '));
  expect(refusals[0].reason).toContain('no value for the code "commercial ". It has "Commercial", but');
});

it('quarantines a NUL, which two readers would take differently', async () => {
  const { ledger, summary } = scenario();
  const source = { name: 'a.csv', bytes: Buffer.from(PARCELS) };
  const rows = [
    { id: '007\0x', raw: 'A' },
    { id: '8', raw: 'A\ud800' },
  ];
  await stampRows(ledger, rows, { source, transform: TRANSFORM, identityMapping: true });
  expect(await summary()).toMatchObject({ records: { total: 2, quarantined: 2 }, errors: 0 });
});

it('stamps a quarantined row later, once its mapping is mended', async () => {
  const { stamp, file, outcomes, detail } = scenario();
  await stamp(raws('3,Farm'));
  await stamp(raws('3,Farm'), { mapping: file(`${TAXONOMY}Farm,AG\n`), mappingVersion: 'taxonomy@2' });
  expect(await outcomes()).toEqual({ 3: 'verified' });
  expect((await detail('3')).history.map(({ type }) => type)).toEqual(['quarantined', 'value']);
});

it('appends nothing when it is repeated, and only what is new when the records grow', async () => {
  const { stamp } = scenario();
  const source = `${PARCELS},Commercial\n9,\n`;
  await stamp(raws('007,Commercial', ',Commercial', '9,'), { source });
  expect(await stamp(raws('007,Commercial', ',Commercial', '9,'), { source })).toMatchObject({
    appended: 0,
    repeats: 1,
    quarantined: 2,
  });
  expect(
    await stamp(raws('007,Commercial', ',Commercial', '9,', '048-217-010,Suburban Ranch'), { source }),
  ).toMatchObject({ accepted: 1 });
});

it('makes the latest as-of date current, whatever the order of stamping', async () => {
  const { stamp, detail } = scenario();
  await stamp(raws('1,Commercial'), { asOf: '2026-06-16' });
  await stamp(raws('1,Suburban Ranch'), { asOf: '2026-01-15' });
  const { value, history } = await detail('1');
  expect([value, history.map(({ target_value, changed }) => [target_value, changed])]).toEqual([
    'C-2',
    [
      ['SR', []],
      ['C-2', ['value', 'source']],
    ],
  ]);
});

it('fails a value that changed while its token did not, until a new transform stamps it', async () => {
  const { stamp, outcomes, findings } = scenario();
  const options = { source: PARCELS, partial: 'One parcel' };
  await stamp(claims('007,Commercial,TR'), options);
  await stamp(claims('007,Commercial,C-2'), options);
  expect(await outcomes()).toEqual({ '007': 'failed: value-changed-same-token' });
  await stamp(claims('007,Commercial,C-2'), { ...options, transform: 'zoning@1.0.1/load' });
  expect(await outcomes()).toEqual({ '007': 'verified' });
  expect(await findings()).toContainEqual(
    expect.objectContaining({ code: 'superseded-row-failed', severity: 'warning', id: '007' }),
  );
});

it('keeps datasets and fields apart, and joins several id columns', async () => {
  const { stamp, look } = scenario();
  const table = csv('Block,Lot,zone,use', '12,007,R1,Home');
  await stamp(table, { ...IDENTITY, idColumns: ['block', 'lot'], rawColumn: 'zone' });
  await stamp(table, { ...IDENTITY, idColumns: ['block', 'lot'], rawColumn: 'use', field: 'use' });
  const rows = await look(({ records }) => records.find('12-007').map((handle) => records.row(handle)));
  expect(rows.map(({ field, value, status }) => [field, value, status])).toEqual([
    ['zoning_code', 'R1', 'verified'],
    ['use', 'Home', 'verified'],
  ]);
});

it('takes each row’s source from a folder, and nothing from outside it', async () => {
  const { ws, stamp, outcomes, look } = scenario();
  ws.write('docs/año 100%.csv', raws('1,Commercial'));
  ws.write('docs/sub/b.json', '[{"parcel_id": 2, "raw_value": "Commercial"}]');
  const outside = ws.write('outside.csv', raws('3,Commercial'));
  const names = ['año 100%.csv', 'sub\\b.json', '../outside.csv', outside, 'absent.csv', ''];
  await stamp(csv('parcel_id,raw_value,source', ...names.map((name, at) => `${at + 1},Commercial,${name}`)), {
    sources: ws.path('docs'),
  });
  expect(Object.values(await outcomes())).toEqual(['verified', 'verified', ...Array(4).fill('quarantined')]);
  expect(await look(({ sources }) => sources.has(addressOf(raws('3,Commercial'))))).toBe(false);
});

it('lets one version name one table for ever', async () => {
  const { stamp, file, outcomes } = scenario();
  await stamp(PARCELS);
  await expect(stamp(PARCELS, { mapping: file(`${TAXONOMY}Farm,AG\n`) })).rejects.toMatchObject({
    code: 'mapping-conflict',
  });
  await expect(stamp(PARCELS, { mappingVersion: 'identity@1' })).rejects.toMatchObject({ code: 'mapping-conflict' });
  await stamp(raws('9,Commercial'), { mapping: undefined });
  expect((await outcomes())[9]).toBe('verified');
});

it('reads a JSON object as a mapping from its keys to its values', async () => {
  const { stamp, file, outcomes } = scenario();
  await stamp(raws('1,Trans', '2,TR'), { mapping: file('{"Trans": "TR", "Comm": "C-2"}', 'json') });
  expect(await outcomes()).toEqual({ 1: 'verified', 2: 'quarantined' });
});

it('names a mapping by its file and hash unless told otherwise', async () => {
  const { stamp, detail } = scenario();
  await stamp(PARCELS, { mappingVersion: undefined });
  expect((await detail('007')).history[0].mapping_version).toBe(`taxonomy@${addressOf(TAXONOMY).slice(7, 19)}`);
});

it.each([
  [csv('apn,zone', '1,R1'), {}, /no column "parcel_id".*"apn", "zone".*--id-column/],
  [PARCELS, { source: csv('apn,zone', '1,R1') }, /"apn", "zone".*--source-id-column/],
  [PARCELS, { transform: ' ' }, /--transform/],
  [PARCELS, { asOf: '01/02/2026' }, /--as-of.*2026-06-16/],
  [PARCELS, { identityMapping: true }, /--identity-mapping/],
  [PARCELS, { mapping: undefined, mappingVersion: 'unknown@1' }, /target_value.*--value-column/],
])('says what is wrong with its input (%#)', async (records, options, message) => {
  await expect(scenario().stamp(records, options)).rejects.toThrow(message);
});

it('previews what verification would say', async () => {
  const { preview } = await scenario().stamp(claims('007,Commercial,TR', '9,,'), { source: PARCELS }, { dryRun: true });
  expect(preview).toMatchObject({
    counts: { failed: 1, quarantined: 1 },
    omitted: 2,
    omittedIds: ['048-217-009', '048-217-010'],
  });
});

it('warns of an unversioned transform and of a source with no origin, and only then', async () => {
  const [careless, careful] = [scenario(), scenario()];
  await careless.stamp(PARCELS, { transform: 'zoning@0.0.0-dev/load' });
  await careful.stamp(PARCELS, { origin: 'A fictional county' });
  expect((await careless.findings()).map(({ code }) => code)).toEqual([
    'source-without-origin',
    'transform-unversioned',
  ]);
  expect(await careful.findings()).toEqual([]);
});
