// Packages the desktop app for this system. Usage: node tooling/package.mjs [--dir | --tar] [--output FOLDER]
// With --dir it makes only the unpacked app, and with --tar only Linux's tar.gz, from whichever Electron is at hand.
import { parseArgs } from 'node:util';
import { build } from 'electron-builder';
import { findElectron } from './electron-runtime.mjs';
import { root } from './outputs.mjs';

const { values } = parseArgs({
  options: { dir: { type: 'boolean' }, tar: { type: 'boolean' }, output: { type: 'string' } },
});

const config = {};
if (values.output) config.directories = { output: values.output };

// Installers never use the fallback: electron-builder fetches the release that package.json names.
if (values.dir || values.tar) {
  const { runtime, problem } = findElectron();
  if (!runtime) {
    console.error(problem);
    process.exit(1);
  }
  Object.assign(config, { electronDist: runtime.folder }, runtime.version && { electronVersion: runtime.version });
}

await import('./build.mjs');
await build({ projectDir: root, dir: values.dir, linux: values.tar && ['tar.gz'], publish: 'never', config });
