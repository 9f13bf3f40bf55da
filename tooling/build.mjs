// Builds dist/. `--no-window` leaves out the desktop app; `--release` starts afresh and adds the library's types.
import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { build } from 'esbuild';
import { root, writeOutputs } from './outputs.mjs';

const flags = new Set(process.argv.slice(2));
const dist = join(root, 'dist');
const cli = join(root, 'main/cli');

const sources = ['core', 'main', 'resources'].flatMap((folder) =>
  readdirSync(join(root, folder), { recursive: true })
    .filter((name) => name.endsWith('.ts') && !name.endsWith('.d.ts'))
    .map((name) => join(root, folder, name)),
);
const isWorker = (path) => path.endsWith('-worker.ts');
const bundledWithWindow = ['main/desktop/main.ts', 'main/engine/engine.ts'].map((name) => join(root, name));

async function emit(entryPoints, options = {}) {
  const common = { outdir: dist, outbase: root, platform: 'node', format: 'esm', target: 'node20.19', write: false };
  writeOutputs((await build({ ...common, entryPoints, ...options })).outputFiles);
}

if (flags.has('--release')) rmSync(dist, { recursive: true, force: true, maxRetries: 3 });

// Loading a few hundred modules takes longer than checking a small bundle, so whatever starts often is bundled.
const bundled = { bundle: true, packages: 'external', external: ['#vendor/*'] };
await Promise.all([
  emit(sources.filter((path) => !isWorker(path) && !path.startsWith(cli) && !bundledWithWindow.includes(path))),
  emit(sources.filter(isWorker), bundled),
  emit([join(cli, 'tieout.ts')], { ...bundled, splitting: true, chunkNames: 'main/cli/chunks/[name]-[hash]' }),
]);
chmodSync(join(dist, 'main/cli/tieout.js'), 0o755);

await import('./vendor.mjs');
await import('./coordinate-systems.mjs');
if (!flags.has('--no-window')) await import('./build-window.mjs');

if (flags.has('--release')) {
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  execFileSync(process.execPath, [tsc, '-p', join(root, 'tooling/tsconfig.types.json')], { stdio: 'inherit' });
}
