// Builds Linux's tar.gz, unpacks it and drives the very program that would be shipped.
import { execFile } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, describe, expect, it } from 'vitest';
import { stampRows } from '../../core/author/records/stamp.js';
import { TRANSFORM, sealed } from '../support/evidence.js';
import { NOTICE, scanOf } from '../support/scans.js';
import { projectRoot, workspace } from '../support/workspace.js';
import { lacksWindow, launchApp } from './support/app.js';
import { createKey, goToEvidence, inkOn, showRecord } from './support/auditor.js';
import { jbig2Pdf } from './support/documents.js';

const FUSE_MARKER = 'dL7pKGdnNz796PbbjQWNKmHXBZaB9tsX';
/** In the order in which Electron's binary holds them, after the marker, a version byte and a count. */
const SAFE_FUSES = {
  runAsNode: false,
  cookieEncryption: false,
  nodeOptions: false,
  nodeInspector: false,
  asarIntegrity: true,
  onlyLoadFromAsar: true,
  ownV8Snapshot: false,
  fileProtocolPrivileges: false,
};

function isNotAskedFor() {
  const isAsked = process.platform === 'linux' && (process.env.CI || process.env.TIEOUT_PACKAGED === '1');
  if (!isAsked) console.warn('Skipped: the packaged app is tested on Linux, with TIEOUT_PACKAGED=1.');
  return !isAsked;
}

describe.skipIf(isNotAskedFor() || lacksWindow())('the packaged app', () => {
  const ws = workspace();
  let folder, executable;

  beforeAll(async () => {
    const run = promisify(execFile);
    // Otherwise electron-builder downloads a 7-Zip of its own.
    const sevenZip = (await run('sh', ['-c', 'command -v 7zz || true'])).stdout.trim();
    const env = { ...process.env, ELECTRON_BUILDER_7ZIP_PATH: sevenZip, ELECTRON_BUILDER_COMPRESSION_LEVEL: '1' };
    await run(process.execPath, [join(projectRoot, 'tooling/package.mjs'), '--tar', '--output', ws.path('release')], {
      env,
    });
    const archive = readdirSync(ws.path('release')).find((name) => name.endsWith('.tar.gz'));
    await run('tar', ['xzf', ws.path('release', archive)], { cwd: ws.folder });
    folder = ws.path(archive.replace('.tar.gz', ''));
    executable = join(folder, 'tieout-desktop');
  }, 600_000);

  it('has the safe fuses', () => {
    const program = readFileSync(executable);
    const first = program.indexOf(FUSE_MARKER) + FUSE_MARKER.length + 2;
    const states = Object.keys(SAFE_FUSES).map((name, at) => [name, { 48: false, 49: true }[program[first + at]]]);
    expect(Object.fromEntries(states)).toEqual(SAFE_FUSES);
  });

  it('holds one native module, and nothing that only Node 20 or a PDF’s scripts would use', () => {
    const archive = readFileSync(join(folder, 'resources/app.asar'));
    const listing = archive.toString('utf8', 16, 16 + archive.readUInt32LE(12));
    expect(listing.match(/[\w.-]+\.node(?=")/g)).toEqual([`linux-${process.arch}.node`]);
    expect(listing).not.toMatch(/photostructure|quickjs|pdf\.sandbox/);
  });

  it('opens a bundle, draws its scanned page, recomputes the token and signs off', async () => {
    const source = { name: 'scan.pdf', bytes: await jbig2Pdf() };
    await stampRows(ws.path('ledger'), [{ id: 'scanned', raw: 'TR', page: 1 }], {
      transform: TRANSFORM,
      identityMapping: true,
      source,
    });
    const { bundle } = await sealed(ws, ws.path('ledger'), 'bundle.zip');
    const app = await launchApp({ executable, args: [bundle] });
    const { page } = app;
    const click = (name) => page.getByRole('button', { name, exact: true }).click();

    await goToEvidence(page);
    expect(await showRecord(page, 'scanned')).toBe('drawn');
    expect(await inkOn(page, 1)).toBeCloseTo(0.5, 1);
    await click('Recompute');
    await page.getByText('The token matches').waitFor();
    await click('Close');
    await page.getByLabel('Note').fill('Read on the scan');
    await click('Sign off');
    await createKey(page, 'reviewer@example.org');
    await page.getByRole('listbox').getByRole('option', { name: 'Signed off' }).waitFor();
    expect(
      readdirSync(join(app.userData, 'reviews'), { recursive: true }).filter((name) => name.endsWith('.tieout-review')),
    ).toHaveLength(1);
    expect(app.errors).toEqual([]);
    await app.close();
  });

  it('reads a scan by OCR', async () => {
    const source = { name: 'notice.pdf', bytes: scanOf(NOTICE) };
    await stampRows(ws.path('scans'), [{ id: '048-217-009', raw: 'TR' }], {
      transform: TRANSFORM,
      identityMapping: true,
      source,
    });
    const app = await launchApp({ executable, args: [(await sealed(ws, ws.path('scans'))).bundle] });
    await goToEvidence(app.page);
    await showRecord(app.page, '048-217-009');
    await app.page.getByRole('button', { name: 'Read by OCR' }).click();
    await app.page.getByText('read by OCR, which never verifies. The passage gives this id this value').waitFor();
    await app.close();
  });

  it('makes the example, and verifies its ordinance in a worker thread', async () => {
    const app = await launchApp({ executable });
    await app.page.getByRole('button', { name: 'Open the example' }).click();
    await goToEvidence(app.page);
    await showRecord(app.page, '048-217-009');
    await app.page.getByText('passage that verifies this record').waitFor();
    expect(app.errors).toEqual([]);
  });
});
