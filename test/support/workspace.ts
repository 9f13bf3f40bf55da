import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { afterAll } from 'vitest';

export const projectRoot = resolve(import.meta.dirname, '../..');
export const cliPath = join(projectRoot, 'dist/main/cli/tieout.js');

/** The public files and vectors, which are kept outside the project. */
export const sharedRoot = process.env.TIEOUT_SHARED ?? resolve(projectRoot, '../shared');
export const shared = (...parts) => join(sharedRoot, ...parts);

/** For `describe.skipIf`: says aloud what is skipped. What is required, as the window is in any CI, is never skipped. */
export function lacks(what, isPresent, isRequired = Boolean(process.env.CI)) {
  if (isPresent) return false;
  if (isRequired) throw new Error(`CI must have ${what}.`);
  console.warn(`Skipped: these tests need ${what}.`);
  return true;
}
/** Files and programs from outside the project are required only by .ci/run, which provides them. */
export const lacksPeer = (what, isPresent) => lacks(what, isPresent, Boolean(process.env.TIEOUT_NO_SKIP));
export const lacksShared = () => lacksPeer(`the public files in ${sharedRoot}`, existsSync(shared('data')));
export const lacksProgram = (name) => lacksPeer(`the program ${name}`, !spawnSync(name, ['--help']).error);

const folders = [];
afterAll(() => folders.splice(0).forEach((folder) => rmSync(folder, { recursive: true, force: true })));

/** A temporary folder, removed after the test file, in which to write files and run the built command line. */
export function workspace() {
  const folder = mkdtempSync(join(tmpdir(), 'tieout-test-'));
  folders.push(folder);
  const path = (...parts) => join(folder, ...parts);
  return {
    folder,
    path,
    write(name, content) {
      mkdirSync(dirname(path(name)), { recursive: true });
      writeFileSync(path(name), content);
      return path(name);
    },
    tieout(...args) {
      const options = { cwd: folder, encoding: 'utf8', maxBuffer: 1 << 28 };
      const { status, stdout, stderr } = spawnSync(process.execPath, [cliPath, ...args], options);
      return { status, stdout, stderr, json: () => JSON.parse(stdout) };
    },
  };
}
