// Packages the desktop app for this system. Usage: node tooling/package.mjs [--dir] [--output FOLDER]
// With --dir it makes only the unpacked app, from whichever Electron is at hand.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { build } from 'electron-builder';
import { findElectron } from './electron-runtime.mjs';
import { root } from './outputs.mjs';

const { values } = parseArgs({ options: { dir: { type: 'boolean' }, output: { type: 'string' } } });

/** Optional packages serve only Node 20 (the older SQLite driver and its installer) and drawing PDFs outside a window. */
function optionalPackages() {
  const locked = Object.entries(JSON.parse(readFileSync(join(root, 'package-lock.json'), 'utf8')).packages);
  const namesWhere = (test) =>
    locked.filter(([, entry]) => test(entry)).map(([path]) => path.split('node_modules/').at(-1));
  const required = namesWhere(({ dev, optional, devOptional }) => !dev && !optional && !devOptional);
  return namesWhere(({ dev }) => !dev).filter((name) => !required.includes(name));
}

const config = { files: optionalPackages().map((name) => `!**/node_modules/${name}/**`) };
if (values.output) config.directories = { output: values.output };

// Installers never use the fallback: electron-builder fetches the release that package.json names.
if (values.dir) {
  const { runtime, problem } = findElectron();
  if (!runtime) {
    console.error(problem);
    process.exit(1);
  }
  Object.assign(config, { electronDist: runtime.folder }, runtime.version && { electronVersion: runtime.version });
}

await import('./build.mjs');
await build({ projectDir: root, dir: values.dir, publish: 'never', config });
