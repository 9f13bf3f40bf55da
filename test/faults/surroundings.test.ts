import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { describe, expect, it, vi } from 'vitest';
import { writeLedger } from '../../core/author/ledger/ledger.js';
import { stamp } from '../../core/author/records/stamp.js';
import { ledgerStatus } from '../../core/author/records/status.js';
import { sealed } from '../support/evidence.js';
import { STAMP, faultyWorkspace, parcels } from './support.js';

const unplugged = vi.hoisted(() => ({ path: '' }));

// A device that disappears gives its first megabyte, and then EIO.
vi.mock('node:fs/promises', async (original) => {
  const real = await original();
  const open = async (path, flags) => {
    const file = await real.open(path, flags);
    if (path !== unplugged.path) return file;
    const read = vi.spyOn(file, 'read');
    const first = read.getMockImplementation() ?? Object.getPrototypeOf(file).read;
    read
      .mockImplementationOnce((...args) => first.apply(file, args))
      .mockRejectedValue(Object.assign(new Error('i/o error'), { code: 'EIO' }));
    return file;
  };
  return { ...real, open };
});

const OPTIONS = { transform: 'zoning@1.0.0/load', identityMapping: true };
const snapshot = (folder) => [
  readdirSync(folder, { recursive: true }).sort(),
  readFileSync(`${folder}/evidence.sqlite`).toString('base64'),
];

async function withLedger(rows = 10) {
  const ws = faultyWorkspace();
  await stamp(ws.path('ledger'), ws.write('first.csv', parcels(rows, 'first')), OPTIONS);
  return ws;
}

it('lets several writers create and fill one ledger, one after another', async () => {
  const ws = faultyWorkspace();
  ws.write('broken.csv', `${parcels(5000)}"open`);
  for (const name of 'ab') ws.write(`${name}.csv`, parcels(20_000, name));
  const runs = await Promise.all(
    ['broken', 'a', 'b', 'a'].map((name) => ws.run(['stamp', 'ledger', `${name}.csv`, ...STAMP])),
  );
  expect(runs.map(({ status, stderr }) => [status, stderr])).toEqual([
    [2, expect.stringContaining('broken.csv')],
    ...Array(3).fill([0, '']),
  ]);
  const { records, tokens } = await ledgerStatus(ws.path('ledger'));
  expect([records.total, records.verified, tokens.map(({ supersededRows }) => supersededRows)]).toEqual([
    40_000,
    40_000,
    [0, 0],
  ]);
  expect(ws.litter()).toEqual([]);
});

it('stores nothing when the source is unplugged midway', async () => {
  const ws = await withLedger();
  const before = snapshot(ws.path('ledger'));
  const source = (unplugged.path = ws.write('usb.csv', parcels(120_000)));
  await expect(stamp(ws.path('ledger'), source, OPTIONS)).rejects.toThrow(/usb\.csv: The device could not be read/);
  expect(snapshot(ws.path('ledger'))).toEqual(before);
});

describe.skipIf(process.platform === 'win32')('when no more can be written', () => {
  /** Writes past this many 512-byte blocks fail, as they do on a full disk. */
  const room = (blocks) => ['sh', '-c', `trap '' XFSZ; ulimit -f ${blocks}; exec "$@"`, 'sh'];

  it.each([
    ['copying the source', 200],
    ['writing the log', 2000],
  ])('a stamp that runs out while %s changes nothing, and a rerun completes', async (_, blocks) => {
    const ws = await withLedger();
    ws.write('many.csv', parcels(30_000));
    const args = ['stamp', 'ledger', 'many.csv', ...STAMP];
    expect(await ws.run(args, room(blocks))).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/ledger.*(full|free space)/),
    });
    expect(await ledgerStatus(ws.path('ledger'))).toMatchObject({ records: { total: 10, verified: 10 } });
    expect((await ws.run(args)).status).toBe(0);
    expect([(await ledgerStatus(ws.path('ledger'))).records.verified, ws.litter()]).toEqual([30_010, []]);
  });

  it('an export leaves nothing, and a verification gives no verdict', async () => {
    const ws = await withLedger(5000);
    await ws.run(['keygen', 'key', '--name', 'analyst']);
    await sealed(ws, ws.path('ledger'), 'bundle');
    for (const args of [
      ['export', 'ledger', 'out', '--key', 'key'],
      ['verify', 'bundle'],
    ]) {
      expect(await ws.run(args, room(200))).toMatchObject({
        status: 2,
        stdout: '',
        stderr: expect.stringMatching(/full|free space/),
      });
    }
    expect([existsSync(ws.path('out')), ws.litter()]).toEqual([false, []]);
  });
});

/** Root ignores permissions, and only root can mount: so each kind of user gets the read-only folder that binds it. */
const mount = (...args) => spawnSync('mount', args).status === 0;

it.skipIf(process.platform === 'win32')(
  'reads a bundle and a ledger from a read-only place, and leaves nothing there',
  async () => {
    const ws = await withLedger();
    const { signers } = await sealed(ws, ws.path('ledger'), 'bundle');
    const disc = ws.path('disc');
    mkdirSync(disc);
    const mounted = mount('-t', 'tmpfs', '-o', 'size=2m', 'tmpfs', disc);
    for (const name of ['bundle', 'ledger']) cpSync(ws.path(name), `${disc}/${name}`, { recursive: true });
    const files = () => readdirSync(disc, { recursive: true }).sort();
    let before = files();
    const permit = (mode) => before.forEach((name) => chmodSync(`${disc}/${name}`, mode));
    try {
      if (mounted) {
        ws.write('many.csv', parcels(60_000));
        expect(await ws.run(['stamp', 'disc/ledger', 'many.csv', ...STAMP])).toMatchObject({
          status: 2,
          stderr: expect.stringContaining('disk is full'),
        });
        // A disk that fills at the commit leaves the source behind, as an orphan blob.
        before = files();
        expect(mount('-o', 'remount,ro', disc)).toBe(true);
        expect(() => writeFileSync(`${disc}/probe`, '')).toThrow('EROFS');
      } else permit(0o555);
      expect((await ws.run(['verify', 'disc/bundle', '--signers', signers])).status).toBe(0);
      expect((await ws.run(['status', 'disc/ledger'])).stdout).toContain('10: 10 verified');
      expect([files(), ws.litter()]).toEqual([before, []]);
    } finally {
      if (mounted) spawnSync('umount', [disc]);
      else permit(0o755);
      rmSync(disc, { recursive: true });
    }
  },
);

it('loses no write when first writers fail, and remove the new ledger, while others wait for it', async () => {
  const ws = faultyWorkspace();
  const write = (ledger, fails) =>
    writeLedger(ledger, async (writer) => {
      writer.append('note/1', {});
      await setTimeout(20);
      if (fails) throw new Error('Failed.');
    });
  const ends = await Promise.allSettled([true, false, true, false].map((fails) => write(ws.path('ledger'), fails)));
  expect(ends.map(({ status }) => status)).toEqual(['rejected', 'fulfilled', 'rejected', 'fulfilled']);
  expect((await ledgerStatus(ws.path('ledger'))).entries).toBe(3);
});
