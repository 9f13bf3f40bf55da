import { spawn } from 'node:child_process';
import { mkdirSync, readdirSync } from 'node:fs';
import { cliPath, workspace } from '../support/workspace.js';

export const STAMP = ['--transform', 'zoning@1.0.0/load', '--identity-mapping'];

export const parcels = (count, prefix = 'p') =>
  ['parcel_id,raw_value', ...Array.from({ length: count }, (_, row) => `${prefix}-${row},R${row % 7}`), ''].join('\n');

/** A workspace whose commands keep their temporary files where the test can see them. */
export function faultyWorkspace() {
  const ws = workspace();
  mkdirSync(ws.path('tmp'));
  const env = { ...process.env, TMPDIR: ws.path('tmp'), TEMP: ws.path('tmp'), TMP: ws.path('tmp') };
  function start(args, prefix = []) {
    const [program, ...rest] = [...prefix, process.execPath, cliPath, ...args];
    const child = spawn(program, rest, { cwd: ws.folder, env });
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr']) child[name].on('data', (data) => (output[name] += data));
    return { child, ended: new Promise((resolve) => child.on('close', (status) => resolve({ status, ...output }))) };
  }
  const litter = () =>
    readdirSync(ws.folder, { recursive: true }).filter((name) => /tieout-|\.staging|-journal$/.test(name));
  return { ...ws, start, run: (args, prefix) => start(args, prefix).ended, litter };
}

/** Numbers from 0 to 1, the same on every run. */
export function seededRandom(seed) {
  let state = seed;
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}
