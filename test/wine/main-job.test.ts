// The command line on Node for Windows, under Wine: a smoke test of paths and file handling, not a run on Windows.
import { spawnSync } from 'node:child_process';
import { closeSync, mkdirSync, openSync, readFileSync, readdirSync, symlinkSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { PARCELS, TAXONOMY, TRANSFORM } from '../support/evidence.js';
import { tokenOf } from '../support/records.js';
import { cliPath, workspace } from '../support/workspace.js';

const windowsNode = process.env.TIEOUT_WINDOWS_NODE;

describe.runIf(windowsNode)('under Wine', () => {
  const ws = workspace();
  const env = { ...process.env, WINEPREFIX: ws.path('wine'), WINEDEBUG: '-all', LC_ALL: 'C.UTF-8' };
  const onDriveZ = (path) => `Z:${path.replaceAll('/', '\\')}`;

  /** Node cannot write to Wine's pipes, so its output goes to files. */
  function tieout(...args) {
    const stdio = [openSync(ws.write('in', ''), 'r'), openSync(ws.path('out'), 'w'), openSync(ws.path('err'), 'w')];
    const { status } = spawnSync('wine', [windowsNode, onDriveZ(cliPath), ...args], { cwd: ws.folder, env, stdio });
    stdio.forEach((descriptor) => closeSync(descriptor));
    const [stdout, stderr] = ['out', 'err'].map((name) => readFileSync(ws.path(name), 'utf8'));
    return { status, stdout, stderr };
  }

  function succeeds(...args) {
    const { status, stdout, stderr } = tieout(...args);
    expect(status, stdout + stderr).toBe(0);
    return stdout;
  }

  beforeAll(() => {
    expect(spawnSync('wine', ['winecfg', '-v', 'win10'], { env, stdio: 'ignore' }).status).toBe(0);
    mkdirSync(ws.path('stick'));
    symlinkSync(ws.path('stick'), ws.path('wine/dosdevices/e:'));
  });
  afterAll(() => void spawnSync('wineserver', ['--kill'], { env }));

  it('stamps, seals to the root of a drive, verifies, traces and writes a workpaper', () => {
    ws.write('Año 2026/parcels.csv', PARCELS);
    ws.write('taxonomy.csv', TAXONOMY);
    const line = succeeds('keygen', 'E:\\key', '--name', 'analyst@example.org');
    // As `>` writes it in Windows PowerShell 5.
    ws.write('signers', Buffer.from(`\ufeff${line.trim()}\r\n`, 'utf16le'));
    const mapping = ['--mapping', 'taxonomy.csv', '--mapping-version', 'taxonomy@1'];
    succeeds('stamp', 'Año 2026\\ledger', 'Año 2026\\parcels.csv', '--transform', TRANSFORM, ...mapping);
    for (const bundle of ['E:\\june.zip', 'E:\\june']) {
      succeeds('export', 'Año 2026\\ledger', bundle, '--key', 'E:\\key');
      expect(succeeds('verify', bundle, '--signers', 'signers')).toContain('Verdict: PASS');
    }
    expect(succeeds('trace', 'E:\\june.zip', '007')).toContain(tokenOf(PARCELS));
    succeeds('workpaper', 'E:\\june.zip', 'E:\\paper.pdf');
    expect(readdirSync(ws.path('stick')).sort()).toEqual(['june', 'june.zip', 'key', 'key.pub', 'paper.pdf']);
    expect(ws.tieout('verify', 'stick/june.zip', '--signers', 'signers').status).toBe(0);

    ws.write('stick/june/data/extra.txt', 'added');
    expect(tieout('verify', 'E:\\june', '--signers', 'signers').status).toBe(1);
  });
});
