// Appending to a review file. A writer copies the bytes that are there, adds its line, syncs the copy and renames it
// over the file, so a reader or a crash sees the old chain or the new one and never half a line.
//
// The copy is made in a folder beside the file, which is also the writer's claim: it goes ahead only if it sees no
// other. Removing a claim takes away its copy too, so a writer that was wrongly taken for dead fails to rename, and
// cannot overwrite what another has acknowledged.
import { accessSync, constants, existsSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { sha256Hex } from '../../format/hashing/address.js';
import { MAX_REVIEW_BYTES, tooLarge, readReviewFile } from '../../format/review/read-file.js';
import { syncFolder } from '../../platform/durable.js';
import { TieoutError, errorCode, explainError } from '../../platform/errors.js';
import { makeFolders, moveFile, realPath } from '../../platform/file-system.js';
import { makeScratch, removeQuietly, type Scratch } from '../../platform/scratch.js';
/** A claim this old has outlived its writer, whose process id another program may now have. */
const STALE_MS = 30_000;
const PATIENCE_MS = 45_000;
const RENAME_ATTEMPTS = 20;

function pause(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

function claim(path: string): Scratch {
  const folder = dirname(path);
  const prefix = `.tieout-writing-${sha256Hex(basename(path).toLowerCase()).slice(0, 8)}-`;
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; pause(2 + Math.random() * 20)) {
    const own = makeScratch(folder, prefix);
    const rivals = readdirSync(folder).filter((name) => name.startsWith(prefix) && name !== basename(own.path));
    if (rivals.length === 0) return own;
    own.remove();
    for (const rival of rivals.map((name) => join(folder, name))) {
      const touched = statSync(rival, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
      if (Date.now() - touched > STALE_MS) removeQuietly(rival);
    }
  }
  throw new TieoutError('review-busy', 'Another program is writing to this review.', {
    file: path,
    remedy: 'Wait for it to finish and try again.',
  });
}

function replace(copy: string, path: string): void {
  for (let attempt = 1; ; attempt++) {
    try {
      moveFile(copy, path);
      break;
    } catch (error) {
      // Windows refuses while a reader or a virus scanner has the file open.
      const isHeld = process.platform === 'win32' && ['EPERM', 'EBUSY', 'EACCES'].includes(errorCode(error) ?? '');
      if (!isHeld || attempt === RENAME_ATTEMPTS) throw error;
      pause(10 * attempt);
    }
  }
  syncFolder(dirname(path));
}

/** `nextLine` is given the file as it now is (undefined if there is none). Returns the file as it then is. */
export function appendToReviewFile(path: string, nextLine: (existing: Buffer | undefined) => Buffer): Buffer {
  let held: Scratch | undefined;
  try {
    makeFolders(dirname(resolve(path)));
    const target = existsSync(path) ? realPath(path) : resolve(path);
    held = claim(target);
    const stats = statSync(target, { throwIfNoEntry: false });
    // Renaming would replace a file that the user has made read-only.
    if (stats) accessSync(target, constants.W_OK);
    const existing = stats && readReviewFile(path);
    const line = nextLine(existing);
    const whole = existing ? Buffer.concat([existing, line]) : line;
    if (whole.length > MAX_REVIEW_BYTES) throw tooLarge(path);
    const copy = join(held.path, 'review');
    writeFileSync(copy, whole, { flag: 'wx', mode: stats?.mode, flush: true });
    replace(copy, target);
    return whole;
  } catch (error) {
    const known = explainError(error);
    if (!known || error instanceof TieoutError) throw error;
    throw new TieoutError(known.code, known.problem, { file: path, remedy: known.remedy, cause: error });
  } finally {
    held?.remove();
  }
}
