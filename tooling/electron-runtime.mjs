// Finds an Electron to run: the override variable, Electron's own download, then conda-forge's copy.
// Run as a script, it prints the program's path, or why there is none.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CONDA_ELECTRON_VERSION, condaElectronFolder, installCondaElectron } from './conda-electron.mjs';

const PROGRAM =
  { darwin: 'Electron.app/Contents/MacOS/Electron', win32: 'electron.exe' }[process.platform] ?? 'electron';
const DOWNLOAD_LIMIT_MS = 600_000;

function runtimeIn(folder, origin, knownVersion) {
  const executable = join(folder, PROGRAM);
  if (!existsSync(executable)) return undefined;
  const versionFile = join(folder, 'version');
  const version = existsSync(versionFile) ? readFileSync(versionFile, 'utf8').trim().replace(/^v/, '') : knownVersion;
  return { executable, folder, version, origin };
}

function electronPackage() {
  try {
    return dirname(createRequire(import.meta.url).resolve('electron/package.json'));
  } catch {
    return undefined;
  }
}

// Electron's installer writes path.txt last.
const downloaded = (folder) =>
  folder && existsSync(join(folder, 'path.txt')) ? runtimeIn(join(folder, 'dist'), 'download') : undefined;
const cachedFallback = () => runtimeIn(condaElectronFolder(), 'conda-forge', CONDA_ELECTRON_VERSION);

/** Electron's installer unpacks in place, so only one process may run it. A lock left by a killed one expires. */
function withLock(lock, job) {
  while (mkdirSync(lock, { recursive: true }) === undefined) {
    const age = Date.now() - (statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Date.now());
    if (age > DOWNLOAD_LIMIT_MS) rmSync(lock, { recursive: true, force: true });
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 250);
  }
  try {
    return job();
  } finally {
    rmSync(lock, { recursive: true, force: true });
  }
}

const firstLine = (text) => String(text).trim().split('\n')[0];

/**
 * Gives `{ runtime: { executable, folder, version, origin } }`, or `{ problem }` in words for the user.
 * A fallback that is already cached is used without trying the download again.
 */
export function findElectron(tell = console.error) {
  const override = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  if (override) {
    const runtime = runtimeIn(override, 'override');
    return runtime
      ? { runtime }
      : { problem: `ELECTRON_OVERRIDE_DIST_PATH names ${override}, which has no ${PROGRAM}.` };
  }

  const own = electronPackage();
  const present = () => downloaded(own) ?? cachedFallback();
  const reasons = own ? [] : ['the electron package is not installed'];
  if (own && !present()) {
    withLock(join(own, 'download.lock'), () => {
      if (present()) return;
      tell('Downloading Electron…');
      const options = { encoding: 'utf8', timeout: DOWNLOAD_LIMIT_MS };
      const { status, stderr, error } = spawnSync(process.execPath, [join(own, 'install.js')], options);
      if (status !== 0) reasons.push(`its download failed (${firstLine(error?.message ?? stderr)})`);
    });
  }

  const hasFallback = () =>
    process.platform === 'linux' && process.arch === 'x64' && !spawnSync('micromamba', ['--version']).error;
  if (!present() && hasFallback()) {
    tell(`Taking Electron ${CONDA_ELECTRON_VERSION} from conda-forge instead…`);
    try {
      installCondaElectron();
    } catch (error) {
      reasons.push(`conda-forge's copy could not be installed (${firstLine(error.stderr || error.message)})`);
    }
  }

  const runtime = present();
  const remedy = 'Unpack an Electron release and set ELECTRON_OVERRIDE_DIST_PATH to its folder.';
  return runtime ? { runtime } : { problem: `Electron is not available: ${reasons.join(', and ')}. ${remedy}` };
}

/** Chromium refuses to start its sandbox as root. */
export const sandboxFlags = () => (process.getuid?.() === 0 ? ['--no-sandbox'] : []);

export const hasDisplay = () =>
  process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { runtime, problem } = findElectron();
  if (runtime) console.log(runtime.executable);
  else console.error(problem);
  process.exitCode = runtime ? 0 : 1;
}
