// Kills each writing command at seeded moments: 200 in the long run, 12 otherwise.
import { cpSync, existsSync, rmSync } from 'node:fs';
import { beforeAll, expect, it } from 'vitest';
import { ledgerStatus } from '../../core/author/records/status.js';
import { verify } from '../../core/verifier/verify.js';
import { AUDIT_HEADER, auditRow } from '../support/records.js';
import { STAMP, faultyWorkspace, parcels, seededRandom } from './support.js';

const KILLS = process.env.TIEOUT_LONG ? 50 : 3;
const TIMEOUT = KILLS * 60_000;
/** Enough for SQLite to spill pages into the database before it commits. */
const ROWS = 80_000;
const ws = faultyWorkspace();

beforeAll(async () => {
  ws.write('first.csv', parcels(10, 'first'));
  const source = parcels(ROWS);
  ws.write('archive/many.csv', source);
  const row = auditRow('ID', 'VALUE', { source, version: 'identity@1' });
  const rows = Array.from({ length: ROWS }, (_, at) => row.replace('ID,VALUE', `p-${at},R${at % 7}`));
  ws.write('audit.csv', [AUDIT_HEADER, ...rows].join('\n'));
  ws.write(
    'signers',
    (await ws.run(['keygen', 'key', '--name', 'analyst'])).stdout +
      (await ws.run(['keygen', 'auditor', '--name', 'auditor'])).stdout,
  );
  await ws.run(['stamp', 'small', 'first.csv', ...STAMP]);
  await ws.run(['stamp', 'large', 'archive/many.csv', ...STAMP]);
  await ws.run(['export', 'small', 'bundle', '--key', 'key']);
});

/** `reset` and `check` run around each kill; `check` is told whether the command had reported success. */
async function killRepeatedly(seed, args, reset, check) {
  reset();
  const started = performance.now();
  expect((await ws.run(args)).status).toBe(0);
  const duration = performance.now() - started;
  const random = seededRandom(seed);
  for (let kill = 0; kill < KILLS; kill++) {
    reset();
    const { child, ended } = ws.start(args);
    const timer = setTimeout(() => child.kill('SIGKILL'), duration * (0.3 + 0.75 * random()));
    const { stdout } = await ended;
    clearTimeout(timer);
    await check(stdout !== '');
    expect(ws.litter()).toEqual([]);
  }
}

const remove = (name) => rmSync(ws.path(name), { recursive: true, force: true });

it.each([
  ['stamp', ['stamp', 'ledger', 'archive/many.csv', ...STAMP]],
  ['import', ['import', 'ledger', 'audit-rows', 'audit.csv', '--sources', 'archive']],
])('a killed %s stores all or nothing, and a rerun completes it', { timeout: TIMEOUT }, async (_, args) => {
  const reset = () => {
    remove('ledger');
    cpSync(ws.path('small'), ws.path('ledger'), { recursive: true });
  };
  await killRepeatedly(args.length, args, reset, async (acknowledged) => {
    const { records, errors } = await ledgerStatus(ws.path('ledger'));
    expect(acknowledged ? [10 + ROWS] : [10, 10 + ROWS]).toContain(records.total);
    expect([records.verified, errors]).toEqual([records.total, 0]);
    const rerun = await ws.run([...args, '--json']);
    expect([rerun.status, JSON.parse(rerun.stdout).accepted]).toEqual([0, 10 + ROWS - records.total]);
  });
});

it('a killed export leaves a whole bundle or none', { timeout: TIMEOUT }, async () => {
  const args = ['export', 'large', 'out.zip', '--key', 'key'];
  await killRepeatedly(
    3,
    args,
    () => remove('out.zip'),
    async (acknowledged) => {
      const exists = existsSync(ws.path('out.zip'));
      expect(exists || !acknowledged).toBe(true);
      expect((await ws.run(exists ? args.with(2, 'again.zip') : args)).status).toBe(0);
      remove('again.zip');
      expect(await verify(ws.path('out.zip'), { signers: ws.path('signers') })).toMatchObject({
        verdict: 'pass',
        records: { verified: ROWS },
      });
    },
  );
});

it('a killed sign-off loses no earlier conclusion, and leaves no half of one', { timeout: TIMEOUT }, async () => {
  const args = ['review', 'sign-off', 'bundle', 'review', '--key', 'auditor', '--id', 'first-1', '--note', 'Agreed'];
  const conclusions = async () => {
    const { verdict, reviews } = await verify(ws.path('bundle'), {
      signers: ws.path('signers'),
      reviews: [ws.path('review')],
    });
    expect(verdict).toBe('pass');
    return reviews[0].conclusions;
  };
  let before = 1;
  await killRepeatedly(
    4,
    args,
    () => {},
    async (acknowledged) => {
      const after = await conclusions();
      expect(acknowledged ? [before + 1] : [before, before + 1]).toContain(after);
      expect((await ws.run(args)).status).toBe(0);
      expect((before = await conclusions())).toBe(after + 1);
    },
  );
});
