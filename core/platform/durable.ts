import { closeSync, fsyncSync, linkSync, lstatSync, openSync, renameSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { TieoutError, errorCode } from './errors.js';

/** On Windows a virus scanner may hold a new file open for a moment. */
const RETRY_MS = process.platform === 'win32' ? [50, 200, 800, 2000] : [];

/** Makes a folder's list of names durable. Windows and some network drives cannot, and do not need to. */
export function syncFolder(path: string): void {
  let descriptor: number | undefined;
  try {
    fsyncSync((descriptor = openSync(path, 'r')));
  } catch (error) {
    if (!['EISDIR', 'EPERM', 'EACCES', 'EINVAL', 'ENOTSUP'].includes(errorCode(error) ?? '')) throw error;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

export function refuseExisting(target: string): void {
  if (!lstatSync(target, { throwIfNoEntry: false })) return;
  const problem = 'This already exists, and a bundle never replaces anything.';
  throw new TieoutError('exists', problem, { file: target, remedy: 'Choose another name.' });
}

/** A link fails if its name is taken, where a rename would replace. Folders, and some drives, cannot be linked. */
function tryLink(built: string, target: string): boolean {
  try {
    linkSync(built, target);
    return true;
  } catch {
    return false;
  }
}

/** Gives a finished file or folder its name, in one step. The caller removes whatever is left at `built`. */
export async function publish(built: string, target: string): Promise<void> {
  for (let attempt = 0; !tryLink(built, target); attempt++) {
    refuseExisting(target);
    try {
      renameSync(built, target);
      break;
    } catch (error) {
      refuseExisting(target);
      if (attempt === RETRY_MS.length) throw error;
      await setTimeout(RETRY_MS[attempt]);
    }
  }
  syncFolder(dirname(target));
}
