// `npm start`: builds, seals and verifies the example, traces one parcel, and opens the window on it.
// Arguments after `--` go to the app.
import { spawnSync } from 'node:child_process';
import { mkdirSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { findElectron, hasDisplay, sandboxFlags } from './electron-runtime.mjs';
import { root } from './outputs.mjs';

const PARCEL = '048-217-009';
const INCOMPLETE = 3;

const heading = (text) => console.log(`\n== ${text}\n`);
const shown = (path) => relative(process.cwd(), path);

function tieout(args, expected) {
  console.log(`$ npx tieout ${args.join(' ')}\n`);
  const { status } = spawnSync(process.execPath, [join(root, 'dist/main/cli/tieout.js'), ...args], {
    stdio: 'inherit',
  });
  if (expected.includes(status)) return;
  console.error(`\ntieout ${args[0]} ended with code ${status}.`);
  process.exit(1);
}

/** The example is made afresh each time, in a folder that holds nothing else. */
async function sealExample() {
  const { buildExample } = await import('../dist/resources/example/build-example.js');
  const folder = join(root, '.cache/example');
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  mkdirSync(folder, { recursive: true });
  return buildExample(folder);
}

/** Gives the reason if there is no window. */
function openWindow(bundle) {
  if (!hasDisplay()) return 'This machine has no display (DISPLAY is not set).';
  const { runtime, problem } = findElectron();
  if (!runtime) return problem;
  console.log('Opening the example. Close the window to finish.');
  // Editors' terminals set this variable, which would turn Electron into plain Node.
  const { ELECTRON_RUN_AS_NODE, ...env } = process.env;
  const args = [join(root, 'dist/main/desktop/main.js'), ...sandboxFlags(), ...process.argv.slice(2), bundle];
  const { status, signal, stderr, error } = spawnSync(runtime.executable, args, {
    env,
    encoding: 'utf8',
    stdio: ['ignore', 'inherit', 'pipe'],
    maxBuffer: 1 << 28,
  });
  if (status === 0 || signal === 'SIGINT') return undefined;
  const said = error?.message ?? stderr.trim().split('\n').slice(-5).join('\n');
  const advice = /sandbox/i.test(said) ? '\ndocs/installing.md says how to let its sandbox start.' : '';
  return `Electron stopped (${signal ?? `code ${status}`}):\n${said}${advice}`;
}

console.log('Building Tieout…');
await import('./build.mjs');

heading('Sealing the example, a fictional rezoning case');
const { bundle, signers } = await sealExample();
console.log(`Sealed ${shown(bundle)}`);

heading('Verifying it (the example has gaps on purpose, so the verdict is incomplete)');
tieout(['verify', shown(bundle), '--signers', shown(signers)], [0, INCOMPLETE]);

heading(`Why does parcel ${PARCEL} have its zone?`);
tieout(['trace', shown(bundle), PARCEL, '--signers', shown(signers)], [0]);

heading('The window');
const reason = openWindow(bundle);
if (reason) console.log(`There is no window. ${reason}\nEverything above ran without it.`);
