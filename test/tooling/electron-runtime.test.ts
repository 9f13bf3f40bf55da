import { execFile } from 'node:child_process';
import { chmodSync, cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { projectRoot, workspace } from '../support/workspace.js';

const FAILING_INSTALLER = 'console.error("no route"); process.exit(1);';
const WORKING_INSTALLER = `
  const fs = require('node:fs');
  fs.appendFileSync(__dirname + '/runs', 'x');
  setTimeout(() => {
    fs.mkdirSync(__dirname + '/dist');
    fs.writeFileSync(__dirname + '/dist/electron', '');
    fs.writeFileSync(__dirname + '/path.txt', 'electron');
  }, 300);`;

/** A checkout whose `electron` package has the given installer, with nothing on PATH but its own bin/. */
function checkout(installer) {
  const ws = workspace();
  for (const name of ['electron-runtime.mjs', 'conda-electron.mjs'])
    cpSync(join(projectRoot, 'tooling', name), ws.path('tooling', name));
  ws.write('node_modules/electron/package.json', '{}');
  ws.write('node_modules/electron/install.js', installer);
  const find = (env = {}) =>
    new Promise((resolve) => {
      const options = { env: { PATH: ws.path('bin'), XDG_CACHE_HOME: ws.path('cache'), ...env } };
      execFile(process.execPath, [ws.path('tooling/electron-runtime.mjs')], options, (error, stdout, stderr) =>
        resolve({ status: error?.code ?? 0, found: stdout.trim(), stderr }),
      );
    });
  return { ws, find };
}

describe.skipIf(process.platform !== 'linux' || process.arch !== 'x64')('finding Electron', () => {
  it('takes the override first, and does not pass over a wrong one', async () => {
    const { ws, find } = checkout(WORKING_INSTALLER);
    const own = ws.write('own/electron', '');
    expect((await find({ ELECTRON_OVERRIDE_DIST_PATH: ws.path('own') })).found).toBe(own);
    expect(await find({ ELECTRON_OVERRIDE_DIST_PATH: ws.path('none') })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('which has no electron'),
    });
  });

  it('downloads once when two processes ask at once', async () => {
    const { ws, find } = checkout(WORKING_INSTALLER);
    const program = ws.path('node_modules/electron/dist/electron');
    expect(await Promise.all([find(), find()])).toMatchObject([{ found: program }, { found: program }]);
    expect(readFileSync(ws.path('node_modules/electron/runs'), 'utf8')).toBe('x');
  });

  it('uses a cached fallback without trying the download again', async () => {
    const { ws, find } = checkout(FAILING_INSTALLER);
    const cached = ws.write('cache/tieout/electron-41.1.0/electron', '');
    expect(await find()).toEqual({ status: 0, found: cached, stderr: '' });
  });

  it('says why there is none, and what to do', async () => {
    const { status, stderr } = await checkout(FAILING_INSTALLER).find();
    expect(status).toBe(1);
    expect(stderr).toMatch(/download failed \(no route\).*ELECTRON_OVERRIDE_DIST_PATH/);
  });

  it('refuses a fallback package whose bytes are not the expected ones', async () => {
    const { ws, find } = checkout(FAILING_INSTALLER);
    const [sha256] = /[0-9a-f]{64}/.exec(readFileSync(ws.path('tooling/conda-electron.mjs'), 'utf8'));
    const micromamba = `#!${process.execPath}
      const fs = require('node:fs');
      if (process.argv[2] === 'search') console.log('${JSON.stringify({ result: { pkgs: [{ sha256, url: 'local/desktop.conda' }] } })}');
      if (process.argv[2] === 'create') {
        fs.mkdirSync(process.env.CONDA_PKGS_DIRS);
        fs.writeFileSync(process.env.CONDA_PKGS_DIRS + '/desktop.conda', 'other bytes');
      }`;
    chmodSync(ws.write('bin/micromamba', micromamba), 0o755);
    expect(await find()).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('does not have the expected SHA-256'),
    });
    expect(existsSync(ws.path('cache/tieout/electron-41.1.0'))).toBe(false);
  });
});
