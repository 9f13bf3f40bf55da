// The calls to the file system that go wrong on Windows in ways of their own. The linter allows them only here.
import { lstatSync, mkdirSync, realpathSync, renameSync, statSync, writeFileSync, type Dirent } from 'node:fs';
import { resolve } from 'node:path';
import { errorCode } from './errors.js';

const isWindows = (): boolean => process.platform === 'win32';

/** A virus scanner or the search indexer holds a new file open for a moment. */
const HELD_OPEN = ['EPERM', 'EACCES', 'EBUSY'];
const RETRY_MS = [20, 100, 400, 1000, 2000, 4000];

/** Makes a folder and its parents, and gives the first that it made. Windows refuses to "make" `E:\`, which exists. */
export function makeFolders(path: string): string | undefined {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ? undefined : mkdirSync(path, { recursive: true });
}

/** Renames, replacing a file at `target`. `beforeRetry` may throw, to give up early. */
export function moveFile(from: string, target: string, beforeRetry?: () => void): void {
  for (let attempt = 0; ; attempt++) {
    try {
      return renameSync(from, target);
    } catch (error) {
      beforeRetry?.();
      if (!isWindows() || !HELD_OPEN.includes(errorCode(error) ?? '') || attempt === RETRY_MS.length) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS[attempt]);
    }
  }
}

/** An existing path with its links followed. Some network and virtual drives cannot tell, and it then stands as given. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    if (!isWindows()) throw error;
    statSync(path);
    return resolve(path);
  }
}

export type EntryKind = Pick<Dirent, 'isFile' | 'isDirectory' | 'isSymbolicLink'>;

/** Windows' listings call every reparse point, such as a file in OneDrive, a link, and a link to a folder a folder. */
export function kindOfEntry(entry: Dirent, path: string): EntryKind {
  return isWindows() && !entry.isFile() ? lstatSync(path) : entry;
}

/** Gives a stranger's file the Mark of the Web, so that Office and PDF readers open it in their protected view. */
export function markAsFromOutside(path: string): void {
  if (!isWindows()) return;
  try {
    writeFileSync(`${path}:Zone.Identifier`, '[ZoneTransfer]\r\nZoneId=3\r\n');
  } catch {
    // Only NTFS can hold the mark.
  }
}
