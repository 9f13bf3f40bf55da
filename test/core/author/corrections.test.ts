import { existsSync, readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { blobPath } from '../../../core/format/hashing/address.js';
import * as tieout from '../../../core/index.js';
import { addressOf, scenario } from '../../support/records.js';

const table = (...rows) => ['parcel_id,raw_value', ...rows].join('\n');
const [JUNE, WRONG] = [table('A,R1', 'B,R2'), table('A,C9', 'B,R2', 'Z,C9')];
const reason = 'It was the wrong town.';
const signer = tieout.loadSigner(tieout.generateKey('analyst').privateKey);

function ledgerWith() {
  const { ws, ledger, ...others } = scenario();
  const stamp = (name, content, options = {}) =>
    tieout.stamp(ledger, ws.write(name, content), {
      transform: 'z@1.0.0/load',
      identityMapping: true,
      origin: 'County',
      ...options,
    });
  const values = async (path = ledger) =>
    Object.fromEntries((await tieout.listRecords(path)).map(({ id, value, status }) => [id, `${value} ${status}`]));
  const seal = async (name) => {
    const { allowedSignersLine } = await tieout.exportBundle(ledger, ws.path(name), { signer });
    return tieout.verify(ws.path(name), { signers: ws.write('signers', allowedSignersLine) });
  };
  return { ...others, ws, ledger, stamp, values, seal };
}

describe('void', () => {
  it('brings back the earlier values, and holds back pass', async () => {
    const { ledger, stamp, values, seal } = ledgerWith();
    await stamp('june.csv', JUNE, { asOf: '2026-06-01' });
    expect((await seal('june')).verdict).toBe('pass');
    const { run } = await stamp('wrong.csv', WRONG, { asOf: '2062-07-01' });
    const expected = { runs: [run], rows: 3, restored: 1, removed: 1, warnings: [] };
    expect(await tieout.voidRun(ledger, run, { reason }, { dryRun: true })).toMatchObject(expected);
    expect((await values()).A).toBe('C9 verified');
    expect((await tieout.voidRun(ledger, run, { reason })).changeList).toMatchObject([
      { id: 'A', before: 'C9', after: 'R1' },
      { id: 'Z', before: 'C9', after: null },
    ]);
    expect(await values()).toEqual({ A: 'R1 verified', B: 'R2 verified' });
    const { verdict, findings } = await seal('july');
    expect([verdict, findings.map(({ code }) => code)]).toEqual(['incomplete', ['run-voided']]);
    expect((await tieout.ledgerRuns(ledger)).at(-1)).toMatchObject({
      run,
      inputs: ['wrong.csv'],
      voidable: false,
      voided: { reason },
    });
  });

  it('lets the next stamp count against what stands, and the same file be stamped again', async () => {
    const { ledger, stamp, values } = ledgerWith();
    await stamp('june.csv', JUNE, { asOf: '2026-06-01' });
    const { run } = await stamp('wrong.csv', WRONG, { asOf: '2026-07-01' });
    await tieout.voidRun(ledger, run, { reason });
    const { changes } = await stamp('wrong.csv', WRONG, { asOf: '2026-07-01' });
    expect(changes).toEqual({ new: 1, changed: 1, unchanged: 1, vanished: 0, outranked: 0 });
    expect((await values()).Z).toBe('C9 verified');
  });

  it('appends nothing twice, and refuses what is no run of records', async () => {
    const { ledger, stamp } = ledgerWith();
    const { run } = await stamp('june.csv', JUNE);
    const other = await tieout.recordProvenance(ledger, [{ id: 'row', events: [1] }], { sql: 'SELECT 1' });
    await expect(tieout.voidRun(ledger, [run, 2], { reason })).rejects.toThrow(
      `can be voided: ${run} (stamp of june.csv)`,
    );
    await expect(tieout.voidRun(ledger, other.run, { reason })).rejects.toThrow('holds no records');
    await expect(tieout.voidRun(ledger, run, { reason: ' ' })).rejects.toMatchObject({ code: 'bad-option' });
    expect((await tieout.voidRun(ledger, run, { reason })).runs).toEqual([run]);
    expect(await tieout.voidRun(ledger, run, { reason })).toMatchObject({
      runs: [],
      warnings: [expect.stringContaining('already')],
    });
  });

  it('says when a correction still rests on the voided file', async () => {
    const { ledger, stamp } = ledgerWith();
    const { run } = await stamp('wrong.csv', WRONG);
    await tieout.backfill(ledger, { transform: 'z@2.0.0/load' });
    expect((await tieout.voidRun(ledger, run, { reason })).warnings.join()).toContain(
      '3 current records of another run still rest on wrong.csv',
    );
  });
});

describe('retire', () => {
  it('counts apart what it retired, what was retired, and what a later row keeps', async () => {
    const { ledger, stamp, values } = ledgerWith();
    await stamp('june.csv', JUNE, { asOf: '2026-06-01' });
    const early = { ids: ['A'], reason, asOf: '2026-01-01' };
    expect(await tieout.retire(ledger, early)).toMatchObject({
      declared: 0,
      outranked: 1,
      notices: [{ code: 'not-retired', id: 'A' }],
    });
    expect(await tieout.retire(ledger, early)).toMatchObject({ declared: 0, outranked: 1, run: null });
    const { run, ...counts } = await tieout.retire(ledger, { ids: ['A'], reason });
    expect(counts).toMatchObject({ declared: 1, already: 0, outranked: 0 });
    expect(await tieout.retire(ledger, { ids: ['A', 'B'], reason }, { dryRun: true })).toMatchObject({
      declared: 1,
      already: 1,
    });
    expect(await values()).toEqual({ B: 'R2 verified' });
    expect(await tieout.listRecords(ledger, { statuses: ['retired'] })).toMatchObject([{ id: 'A', status: 'retired' }]);
    expect(await tieout.voidRun(ledger, run, { reason })).toMatchObject({ restored: 1 });
    expect((await values()).A).toBe('R1 verified');
  });
});

describe('withhold', () => {
  it('leaves the file out of bundles, and nothing that rests on it verifies until it is restored', async () => {
    const { ws, ledger, stamp, values, seal } = ledgerWith();
    await stamp('june.csv', JUNE);
    await stamp('owners.csv', table('C,R3'));
    const member = `data/${blobPath(addressOf(table('C,R3')))}`;
    expect(await tieout.withholdSource(ledger, 'owners.csv', { reason })).toMatchObject({
      records: 1,
      sources: [{ name: 'owners.csv' }],
    });
    const again = await stamp('owners.csv', table('C,R3'), { origin: 'Elsewhere', asOf: '2026-01-01' });
    expect(again.warnings.join()).toContain('owners.csv is withheld');
    expect(again.forecast).toMatchObject({ verified: 0, reasons: [{ code: 'source-withheld' }] });
    expect(await seal('without')).toMatchObject({ verdict: 'incomplete', errors: 0 });
    expect(existsSync(ws.path('without', member))).toBe(false);
    expect(await values(ws.path('without'))).toEqual({ A: 'R1 verified', B: 'R2 verified', C: 'R3 needs-review' });
    expect((await tieout.ledgerSources(ledger)).map(({ withheld }) => withheld)).toEqual([null, reason]);

    await tieout.restoreSource(ledger, ws.path('owners.csv'));
    expect((await seal('with')).verdict).toBe('pass');
    expect(existsSync(ws.path('with', member))).toBe(true);
  });

  it('asks which of two files of one name, and takes only sources of records', async () => {
    const { ledger, stamp } = ledgerWith();
    await stamp('roll.csv', JUNE);
    await stamp('roll.csv', WRONG);
    await tieout.recordProvenance(ledger, [{ id: 'row', events: [1] }], { sql: 'SELECT 1' });
    const start = addressOf(JUNE).slice(7, 19);
    await expect(tieout.withholdSource(ledger, 'roll.csv', { reason })).rejects.toThrow(start);
    await expect(tieout.withholdSource(ledger, 'query.sql', { reason })).rejects.toThrow('not a source of records');
    expect((await tieout.withholdSource(ledger, start, { reason })).sources).toEqual([
      { name: 'roll.csv', address: addressOf(JUNE) },
    ]);
  });
});

it('says that an export named like an archive is a folder', async () => {
  const { ws, ledger, stamp } = ledgerWith();
  await stamp('june.csv', JUNE);
  const warningsOf = async (name) => (await tieout.exportBundle(ledger, ws.path(name), { signer })).warnings;
  expect(await warningsOf('june.tar.gz')).toEqual([expect.stringContaining('june.tar.gz is a folder')]);
  expect(readdirSync(ws.path('june.tar.gz'))).toContain('seal.json');
  expect([await warningsOf('june.zip'), await warningsOf('2026.06')]).toEqual([[], []]);
});
