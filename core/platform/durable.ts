import { closeSync, fsyncSync, linkSync, lstatSync, openSync } from 'node:fs';
import { dirname } from 'node:path';
import { TieoutError, errorCode } from './errors.js';
import { moveFile } from './file-system.js';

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
export function publish(built: string, target: string): void {
  if (!tryLink(built, target)) {
    refuseExisting(target);
    moveFile(built, target, () => refuseExisting(target));
  }
  syncFolder(dirname(target));
}
