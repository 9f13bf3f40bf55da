import { existsSync, readFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { writeLedger } from '../../../core/author/ledger/ledger.js';
import { stampRows } from '../../../core/author/records/stamp.js';
import { ledgerStatus } from '../../../core/author/records/status.js';
import { blobPath } from '../../../core/format/hashing/address.js';
import { loadSqlite } from '../../../core/platform/node20.js';
import { PARCELS, TRANSFORM, sealed } from '../../support/evidence.js';
import { addressOf, scenario, tokenOf } from '../../support/records.js';

const plain = (ledger) => new (loadSqlite())(join(ledger, 'evidence.sqlite'));

describe('with a plain SQLite connection', () => {
  it.each([
    "UPDATE entries SET body = '[]' WHERE seq = 3",
    'DELETE FROM entries WHERE seq = 3',
    'DELETE FROM entries',
    "INSERT OR REPLACE INTO entries VALUES (3, 'value/1', randomblob(16), '[]')",
    "REPLACE INTO entries SELECT max(seq), 'value/1', randomblob(16), '[]' FROM entries",
    "INSERT INTO entries VALUES (3, 'value/1', randomblob(16), '[]') ON CONFLICT DO UPDATE SET body = '[]'",
    "INSERT INTO entries VALUES (999, 'value/1', randomblob(16), '[]')",
  ])('rejects %s', async (sql) => {
    const { ledger, stamp } = scenario();
    await stamp(PARCELS);
    const db = plain(ledger);
    const before = db.prepare('SELECT * FROM entries').all();
    expect(() => db.exec(sql)).toThrow('append-only');
    expect(db.prepare('SELECT * FROM entries').all()).toEqual(before);
    db.close();
  });

  it('shows the seven audit columns, and a salt of its own on each entry', async () => {
    const { ledger, stamp } = scenario();
    await stamp(PARCELS);
    const db = plain(ledger);
    expect(db.prepare('SELECT * FROM audit_rows').all()[2]).toEqual({
      lineage_id: tokenOf(PARCELS),
      parcel_id: '007',
      target_value: 'C-2',
      source_address: addressOf(PARCELS),
      transform_id: TRANSFORM,
      mapping_version: 'taxonomy@1',
      recorded_at: expect.stringMatching(/^\d{4}-.*Z$/),
    });
    expect(
      db.prepare('SELECT count(DISTINCT salt) = count(*) FROM entries WHERE length(salt) = 16').pluck().get(),
    ).toBe(1);
    db.close();
  });
});

it('gives each of many entries its own salt, and is as guarded afterwards', async () => {
  const { ledger } = scenario();
  await writeLedger(ledger, async (writer) => Array.from({ length: 1000 }, () => writer.append('note/1', {})));
  const db = plain(ledger);
  expect(db.prepare('SELECT count(DISTINCT salt) FROM entries').pluck().get()).toBe(1001);
  expect(() => db.exec("REPLACE INTO entries VALUES (3, 'note/1', randomblob(16), '[]')")).toThrow('append-only');
  db.close();
});

it('copies its inputs and leaves them as they were', async () => {
  const { ledger, file } = scenario();
  const source = file(PARCELS);
  const { mtimeMs } = statSync(source);
  await stampRows(ledger, [{ id: '007', raw: 'Commercial' }], { source, transform: TRANSFORM, identityMapping: true });
  expect(readFileSync(join(ledger, blobPath(addressOf(PARCELS))), 'utf8')).toBe(PARCELS);
  expect([readFileSync(source, 'utf8'), statSync(source).mtimeMs]).toEqual([PARCELS, mtimeMs]);
  expect(readdirSync(ledger).sort()).toEqual(['blobs', 'evidence.sqlite']);
});

it('leaves no ledger when the first write fails, and no trace when a later one does', async () => {
  const { ledger, stamp } = scenario();
  const broken = `${PARCELS}9,"Commercial\n`;
  await expect(stamp(broken)).rejects.toThrow(/line 5/);
  expect(existsSync(ledger)).toBe(false);
  await stamp(PARCELS);
  const state = () => [readdirSync(ledger, { recursive: true }).sort(), readFileSync(join(ledger, 'evidence.sqlite'))];
  const before = state();
  await expect(stamp(broken)).rejects.toThrow(/line 5/);
  await stamp(`${PARCELS}9,Commercial\n`, {}, { dryRun: true });
  await expect(stamp(`${PARCELS}9,Commercial\n`, {}, { signal: AbortSignal.abort() })).rejects.toThrow('Cancelled');
  expect(state()).toEqual(before);
});

it('stores nothing when a pipeline throws midway', async () => {
  const { ledger } = scenario();
  async function* rows() {
    for (let id = 0; id < 1000; id++) yield { id: String(id), raw: 'R1' };
    throw new Error('The pipeline broke.');
  }
  const options = {
    source: { name: 'a.csv', bytes: Buffer.from(PARCELS) },
    transform: TRANSFORM,
    identityMapping: true,
  };
  await expect(stampRows(ledger, rows(), options)).rejects.toThrow('The pipeline broke.');
  expect(existsSync(ledger)).toBe(false);
});

it('mends a damaged blob when its source is stamped again, and exports nothing until then', async () => {
  const { ws, ledger, stamp, outcomes } = scenario();
  await stamp(PARCELS);
  writeFileSync(join(ledger, blobPath(addressOf(PARCELS))), 'rot');
  expect((await outcomes())['007']).toBe('failed: source-altered');
  await expect(sealed(ws, ledger, 'out')).rejects.toMatchObject({ damaged: true });
  expect(existsSync(ws.path('out'))).toBe(false);
  expect((await stamp(PARCELS)).appended).toBe(0);
  expect((await outcomes())['007']).toBe('verified');
});

it('keeps an orphan blob, and leaves it out of the bundle', async () => {
  const { ws, ledger, stamp } = scenario();
  await stamp(PARCELS);
  const orphan = blobPath(addressOf('orphan'));
  ws.write(`ledger/${orphan}`, 'orphan');
  const { bundle } = await sealed(ws, ledger);
  expect([existsSync(join(ledger, orphan)), existsSync(join(bundle, 'data', orphan))]).toEqual([true, false]);
  expect((await ledgerStatus(ledger)).orphanBlobs).toBe(1);
});

it('never writes into a bundle', async () => {
  const { ws, ledger, stamp } = scenario();
  await stamp(PARCELS);
  const { bundle } = await sealed(ws, ledger);
  for (const folder of [bundle, join(bundle, 'data')]) {
    await expect(writeLedger(folder, async () => {})).rejects.toMatchObject({ code: 'inside-bundle' });
  }
  await expect(sealed(ws, ledger, join(bundle, 'inner'))).rejects.toMatchObject({ code: 'inside-bundle' });
});

it('refuses a ledger of a newer format', async () => {
  const { ledger, stamp } = scenario();
  await stamp(PARCELS);
  plain(ledger).exec('PRAGMA user_version = 2').close();
  await expect(stamp(PARCELS)).rejects.toThrow(/format 2.*newer Tieout/);
  await expect(ledgerStatus(ledger)).rejects.toMatchObject({ code: 'unknown-format', damaged: false });
});
