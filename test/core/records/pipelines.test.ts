import { describe, expect, it } from 'vitest';
import { importFile } from '../../../core/author/import/ingest.js';
import { backfill } from '../../../core/author/records/backfill.js';
import { declareIrrecoverable, retire } from '../../../core/author/records/declare.js';
import { reconcile } from '../../../core/author/records/reconcile.js';
import { stamp } from '../../../core/author/records/stamp.js';
import { ledgerStatus } from '../../../core/author/records/status.js';
import { blobPath } from '../../../core/format/hashing/address.js';
import { PARCELS, TAXONOMY, TRANSFORM } from '../../support/evidence.js';
import { addressOf, auditRow, scenario, tokenOf } from '../../support/records.js';

const TOKEN = tokenOf(PARCELS);
const LOST = 'parcel_id,raw_value\n1,Commercial\n';
const reason = 'Never archived';

describe('import audit-rows', () => {
  it.each([
    ['verified', auditRow('007', 'C-2')],
    ['failed: mapping-mismatch', auditRow('007', 'TR')],
    ['failed: id-not-in-source', auditRow('008', 'C-2')],
    ['failed: token-mismatch', auditRow('007', 'C-2', { token: tokenOf(PARCELS, 'other@1/x') })],
    ['failed: token-mismatch', auditRow('007', 'C-2', { token: TOKEN.toUpperCase() })],
    ['failed: source-not-enclosed', auditRow('1', 'C-2', { source: LOST })],
    ['needs-review: no-mapping-table', auditRow('007', 'C-2', { version: 'taxonomy@0' })],
    ['quarantined', auditRow('007', 'C-2', { version: '' })],
    ['quarantined', auditRow('007', '')],
    ['quarantined', auditRow('007', 'C-2', { token: 'NULL' })],
    ['quarantined', auditRow('007', 'C-2', { time: '16/06/2026' })],
  ])('gives %s (%#)', async (outcome, row) => {
    const { audit, outcomes } = scenario();
    await audit([row]);
    expect(Object.values(await outcomes())).toEqual([outcome]);
  });

  it('finds a source by its structured form, and reads JSON Lines', async () => {
    const { ws, ledger, file, outcomes } = scenario();
    const canonical = '{"acres":1.0,"parcel_id":"048-217-009","zone":"Transitional-Res"}';
    ws.write(
      'archive/deep/reply.json',
      '{\n  "zone": "Transitional-Res", "parcel_id": "048-217-009", "acres": 1.00\n}',
    );
    const row = {
      lineage_id: tokenOf(canonical),
      parcel_id: '048-217-009',
      target_value: 'TR',
      source_address: addressOf(canonical),
      transform_id: TRANSFORM,
      mapping_version: 'taxonomy@1',
      recorded_at: '2026-06-16T09:30:00.123456Z',
    };
    const options = {
      sources: ws.path('archive'),
      sourceRawColumn: 'zone',
      mapping: ws.path('taxonomy.csv'),
      mappingVersion: 'taxonomy@1',
    };
    await importFile(ledger, 'audit-rows', file(`${JSON.stringify(row)}\n`, 'jsonl'), options);
    expect(await outcomes()).toEqual({ '048-217-009': 'verified' });
  });

  it('takes several mapping versions, and orders rows by their own times across zones', async () => {
    const { ws, file, audit, detail } = scenario();
    const mapping = [`taxonomy@1=${ws.path('taxonomy.csv')}`, `taxonomy@2=${file(TAXONOMY.replace('C-2', 'C-3'))}`];
    const later = auditRow('007', 'C-3', { version: 'taxonomy@2', time: '2026-06-16 03:00:00-07' });
    await audit([later, auditRow('007', 'C-2')], { mapping });
    expect(
      (await detail('007')).history.map((row) => [row.target_value, row.recorded_at, row.raw_value, row.status]),
    ).toEqual([
      ['C-2', '2026-06-16T09:30:00Z', null, 'verified'],
      ['C-3', '2026-06-16T10:00:00Z', null, 'verified'],
    ]);
  });

  it('gives a table with no version to the one version that lacks one, and never chooses between two', async () => {
    const [one, two] = [scenario(), scenario()];
    const rows = [auditRow('007', 'C-2'), auditRow('048-217-009', 'TR', { version: 'taxonomy@2' })];
    const mapping = [one.ws.path('taxonomy.csv')];
    await one.audit(rows.slice(0, 1), { mapping });
    expect((await one.audit(rows.slice(0, 1), { mapping })).appended).toBe(0);
    expect(await one.outcomes()).toEqual({ '007': 'verified' });
    await two.audit(rows, { mapping });
    expect(new Set(Object.values(await two.outcomes()))).toEqual(new Set(['needs-review: no-mapping-table']));
  });

  it('appends nothing when repeated, and stamps a mended row', async () => {
    const { audit, outcomes } = scenario();
    const rows = [
      auditRow('007', 'C-2'),
      auditRow('048-217-009', 'TR', { transform: '' }),
      auditRow('048-217-010', 'SR', { time: 'soon' }),
    ];
    await audit(rows);
    expect((await audit(rows)).appended).toBe(0);
    expect(await audit([rows[0], auditRow('048-217-009', 'TR'), auditRow('048-217-010', 'SR')])).toMatchObject({
      accepted: 2,
      repeats: 1,
    });
    expect(new Set(Object.values(await outcomes()))).toEqual(new Set(['verified']));
  });
});

describe('import live-values', () => {
  it.each([
    [`007,C-2,${TOKEN},`, 'verified'],
    [`007,TR,${TOKEN},`, 'failed: live-value-differs'],
    [`007,,${TOKEN},`, 'failed: live-value-differs'],
    ['007,TR,,', 'failed: live-value-differs'],
    [`007,C-2,${tokenOf(PARCELS, 'old@1/x')},`, 'failed: live-token-differs'],
    ['007,C-2,lin:unknown,', 'failed: live-token-unknown'],
    ['007,C-2,,', 'unstamped'],
    ['007,C-2,\\N,\\N', 'unstamped'],
    ['007,C-2,NULL,NULL', 'unstamped'],
    [`007,C-2,${TOKEN},\n007,TR,${TOKEN},`, 'failed: live-value-differs'],
  ])('%s is %s', async (row, outcome) => {
    const { audit, live, outcomes } = scenario();
    await audit([auditRow('007', 'C-2', { transform: 'old@1/x', time: '2026-01-01' }), auditRow('007', 'C-2')]);
    await live([row]);
    expect(await outcomes()).toEqual({ '007': outcome });
  });

  it('counts unstamped rows before and after the cutover, and makes an error of those after', async () => {
    const { live, look, findings, summary } = scenario();
    await live(['1,R1,,2026-02-28 23:59:59+00', '2,R1,,', '3,,,'], { cutover: '2026-03-01' });
    expect(await summary()).toMatchObject({ errors: 0, records: { total: 2, unstamped: 2 } });
    await live(['1,R1,,2026-02-28 23:59:59+00', '2,R1,,', '4,R1,,2026-03-01 00:00:00+00']);
    expect(await look(({ records }) => records.snapshots())).toMatchObject([
      { unstamped: { before: 1, after: 1, undated: 1 } },
    ]);
    expect((await findings()).filter(({ severity }) => severity === 'error')).toMatchObject([
      { code: 'unstamped-after-cutover', id: '4' },
    ]);
  });

  it('compares only the latest snapshot, and says when there is none', async () => {
    const { stamp, live, outcomes, summary, findings } = scenario();
    await stamp(PARCELS);
    expect((await summary()).notes.join()).toContain('No snapshot');
    await live([`007,TR,${TOKEN},`, '9,R1,,']);
    await live([`007,C-2,${TOKEN},`]);
    expect((await live([`007,C-2,${TOKEN},`])).appended).toBe(0);
    expect(Object.values(await outcomes())).toEqual(['verified', 'verified', 'verified']);
    expect((await summary()).notes.join()).not.toContain('No snapshot');
    expect((await findings()).filter(({ code }) => code === 'live-missing')).toHaveLength(2);
  });

  it('refuses a time that can be read two ways', async () => {
    await expect(scenario().live(['1,R1,,01/02/2026'])).rejects.toThrow(/line 2.*01\/02\/2026/);
  });
});

describe('declarations', () => {
  it('counts rows whose source is gone as irrecoverable, until it turns up', async () => {
    const { audit, outcomes } = scenario();
    const rows = [auditRow('1', 'C-2', { source: LOST })];
    await audit(rows, { irrecoverable: reason });
    expect(await outcomes()).toEqual({ 1: 'irrecoverable' });
    expect((await audit(rows, { irrecoverable: reason })).appended).toBe(0);
    await audit(rows, { archive: [LOST] });
    expect(await outcomes()).toEqual({ 1: 'verified' });
  });

  it('declares unstamped values and missing sources, but nothing whose source is there', async () => {
    const { ledger, audit, live, outcomes } = scenario();
    await audit([auditRow('1', 'C-2', { source: LOST }), auditRow('007', 'C-2')]);
    await live(['2,R1,,']);
    expect(await declareIrrecoverable(ledger, { reason, missingSources: true, unstamped: true })).toMatchObject({
      declared: 2,
    });
    expect(await outcomes()).toEqual({ 1: 'irrecoverable', 2: 'irrecoverable', '007': 'verified' });
    await expect(declareIrrecoverable(ledger, { reason, ids: ['007'] })).rejects.toThrow('not irrecoverable');
    await live(['2,C-2,,']);
    expect((await outcomes())[2]).toBe('failed: live-value-differs');
  });

  it.each([
    ['irrecoverable', ({ ledger }) => declareIrrecoverable(ledger, { reason, ids: ['007', '1'] })],
    ['retired', ({ ledger }) => retire(ledger, { reason, ids: ['007', '1'] })],
    ['quarantined', ({ stamp }) => stamp('parcel_id,raw_value\n007,\n1,\n')],
  ])('clears no failure by calling it %s', async (_, declare) => {
    const ledger = scenario();
    await ledger.audit([auditRow('007', 'TR'), auditRow('1', 'C-2', { source: LOST, token: 'lin:forged' })]);
    await declare(ledger);
    expect(await ledger.outcomes()).toEqual({ '007': 'failed: mapping-mismatch', 1: 'failed: token-mismatch' });
  });

  it('retires a mistaken id and a row with no id, and fails a retired parcel that is still live', async () => {
    const { ledger, stamp, live, outcomes } = scenario();
    await stamp('parcel_id,raw_value\n007,Commercial\n7,Commercial\n,Commercial\n', { source: PARCELS });
    const [{ seq }] = (await ledgerStatus(ledger)).quarantine;
    expect(await retire(ledger, { reason, ids: ['7', '007'], entries: [seq] })).toMatchObject({
      declared: 3,
      warnings: [],
    });
    expect(await retire(ledger, { reason, ids: ['7'] })).toMatchObject({ declared: 0 });
    expect(await outcomes()).toEqual({});
    await live([`007,C-2,${TOKEN},`]);
    expect(await outcomes()).toEqual({ '007': 'failed: live-but-retired' });
  });
});

describe('reconcile', () => {
  it('re-stamps from the source what can be reproduced, and marks it', async () => {
    const { ws, ledger, audit, live, outcomes, detail } = scenario();
    await audit([auditRow('007', 'C-2')]);
    ws.write(`ledger/${blobPath(addressOf(LOST))}`, LOST);
    await live([
      `048-217-009,TR,${TOKEN},`,
      `048-217-010,C-2,${TOKEN},`,
      `1,C-2,${tokenOf(LOST, 'new@2/x')},`,
      '2,C-2,lin:unknown,',
    ]);
    expect(await reconcile(ledger, { transform: ['new@2/x'] })).toMatchObject({ accepted: 3, unreproduced: 1 });
    expect(await outcomes()).toEqual({
      '007': 'verified',
      '048-217-009': 'verified',
      '048-217-010': 'failed: live-value-differs',
      1: 'verified',
      2: 'failed: live-token-unknown',
    });
    expect((await detail('048-217-009')).history).toMatchObject([{ via: 'reconcile', raw_value: 'Transitional-Res' }]);
    expect((await reconcile(ledger)).appended).toBe(0);
  });
});

describe('backfill', () => {
  it('appends under the new transform, leaves old rows, and declares what is lost', async () => {
    const { ledger, file, audit, outcomes, detail } = scenario();
    await audit([auditRow('007', 'C-2'), auditRow('048-217-009', 'SR'), auditRow('1', 'C-2', { source: LOST })]);
    const [before] = (await detail('007')).history;
    const options = {
      transform: 'zoning@2.0.0/load',
      mapping: file(TAXONOMY.replace('C-2', 'C-3')),
      irrecoverable: reason,
    };
    expect(await backfill(ledger, options)).toMatchObject({ accepted: 2 });
    expect(await outcomes()).toEqual({ '007': 'verified', '048-217-009': 'verified', 1: 'irrecoverable' });
    expect((await detail('007')).history).toMatchObject([
      { ...before, current: false },
      { target_value: 'C-3', via: 'backfill', changed: ['value', 'transform', 'mapping'] },
    ]);
    expect((await backfill(ledger, options)).appended).toBe(0);
  });

  it('reads each record from its own column, where two stamps share a token', async () => {
    const { ledger, file, look } = scenario();
    const path = file('parcel_id,zone,use\n007,R-1,Farm\n');
    await stamp(ledger, path, { transform: TRANSFORM, identityMapping: true, rawColumn: 'zone' });
    await stamp(ledger, path, { transform: TRANSFORM, identityMapping: true, rawColumn: 'use', field: 'land_use' });
    await backfill(ledger, { transform: 'zoning@2.0.0/load' });
    const [history] = await look(({ records }) =>
      records.find('007', { field: 'zoning_code' }).map((handle) => records.detail(handle).history),
    );
    expect(history.map(({ target_value, via }) => `${via} ${target_value}`)).toEqual(['stamp R-1', 'backfill R-1']);
  });

  it('touches only the transform that is named', async () => {
    const { ledger, audit } = scenario();
    await audit([auditRow('007', 'C-2'), auditRow('048-217-009', 'TR', { transform: 'other@1/x' })]);
    expect(await backfill(ledger, { transform: 'zoning@2.0.0/load', fromTransform: 'other@1/x' })).toMatchObject({
      read: 1,
      accepted: 1,
    });
  });
});
