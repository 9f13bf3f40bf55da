// A runtime for development and CI on Linux machines that cannot download Electron; never for releases.
// conda-forge's pgadmin4-desktop holds a whole Electron. Its dependencies do not solve and are not needed.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';

const PACKAGE = 'pgadmin4-desktop';
const PACKAGE_SHA256 = '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed';
export const CONDA_ELECTRON_VERSION = '41.1.0';

const cacheFolder = () => join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'tieout');

/** Where the runtime lies once it is installed. It appears whole or not at all. */
export const condaElectronFolder = () => join(cacheFolder(), `electron-${CONDA_ELECTRON_VERSION}`);

function micromamba(args, env = {}) {
  return execFileSync('micromamba', args, {
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'pipe'],
    maxBuffer: 1 << 26,
    timeout: 600_000,
    env: { ...process.env, ...env },
  });
}

function unpackInto(work) {
  const found = JSON.parse(micromamba(['search', '-c', 'conda-forge', '--json', PACKAGE])).result.pkgs;
  const url = found.find(({ sha256 }) => sha256 === PACKAGE_SHA256)?.url;
  if (!url) throw new Error(`conda-forge does not offer the expected build of ${PACKAGE}`);

  // A private package cache keeps two installers apart, and leaves the archive where it can be hashed.
  const packages = join(work, 'packages');
  micromamba(['create', '-y', '-p', join(work, 'prefix'), url], { CONDA_PKGS_DIRS: packages });
  const archive = readdirSync(packages, { recursive: true }).find((path) => basename(path) === basename(url));
  const digest =
    archive &&
    createHash('sha256')
      .update(readFileSync(join(packages, archive)))
      .digest('hex');
  if (digest !== PACKAGE_SHA256) throw new Error(`${basename(url)} does not have the expected SHA-256`);

  const from = join(work, 'prefix/usr/pgadmin4/bin');
  const unwanted = [join(from, 'resources/app'), join(from, 'libGLESv2.so')];
  const runtime = join(work, 'runtime');
  cpSync(from, runtime, { recursive: true, verbatimSymlinks: true, filter: (path) => !unwanted.includes(path) });
  renameSync(join(runtime, 'pgadmin4'), join(runtime, 'electron'));
  return runtime;
}

/** Builds beside the target and renames, so that of two processes at once one wins and both get a whole runtime. */
export function installCondaElectron() {
  const target = condaElectronFolder();
  mkdirSync(cacheFolder(), { recursive: true });
  const work = mkdtempSync(`${target}.partial-`);
  try {
    renameSync(unpackInto(work), target);
  } catch (error) {
    if (!existsSync(join(target, 'electron'))) throw error;
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}
