// Private temporary folders. Each carries its owner's process id, so that one left by a killed process is swept later.
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { errorCode } from './errors.js';

const PREFIX = 'tieout-scratch-';
const open = new Set<string>();
let started = false;

export interface Scratch {
  readonly path: string;
  remove(): void;
}

export function removeQuietly(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true, maxRetries: 3 });
  } catch {
    // Windows refuses while a file is open; the next sweep gets it.
  }
}

function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return true;
  } catch (error) {
    return errorCode(error) !== 'ESRCH';
  }
}

/** Removes what dead processes left in `parent` under names of the form `<prefix><pid>-…`. */
export function sweepAbandoned(parent: string = tmpdir(), prefix: string = PREFIX): void {
  for (const name of readdirSync(parent)) {
    const pid = name.startsWith(prefix) ? /^(\d+)-/.exec(name.slice(prefix.length))?.[1] : undefined;
    if (pid !== undefined && !isRunning(Number(pid))) removeQuietly(join(parent, name));
  }
}

/** A folder that only this user can read, removed at the latest when the process exits. */
export function makeScratch(parent: string = tmpdir(), prefix: string = PREFIX): Scratch {
  if (!started) process.once('exit', () => open.forEach(removeQuietly));
  started = true;
  sweepAbandoned(parent, prefix);
  const path = mkdtempSync(join(parent, `${prefix}${process.pid}-`));
  open.add(path);
  return {
    path,
    remove: () => {
      open.delete(path);
      removeQuietly(path);
    },
  };
}
