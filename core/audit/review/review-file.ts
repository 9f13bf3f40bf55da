// Appending to a review file, at a cost that does not grow with it. A writer first puts its line in a journal beside the
// file, then adds it in place, so a reader knows half a line that a crash left from damage.
//
// The journal is made in a folder beside the file, which is also the writer's claim: it goes ahead only if it sees no
// other. Removing a claim takes away its journal too, so a writer that was wrongly taken for dead fails to rename it,
// and cannot spoil what another has acknowledged.
import {
  accessSync,
  appendFileSync,
  constants,
  existsSync,
  readdirSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { sha256Hex } from '../../format/hashing/address.js';
import { MAX_REVIEW_BYTES, journalOf, readReviewFile, tooLarge } from '../../format/review/read-file.js';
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

/** Another whenever the file is written to or replaced. Undefined if there is no file. */
export function versionOf(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false, bigint: true });
  return stats && `${stats.size} ${stats.mtimeNs} ${stats.ctimeNs} ${stats.ino}`;
}

function addInPlace(target: string, claimed: string, size: number, line: Buffer): void {
  const intent = join(claimed, 'journal');
  writeFileSync(intent, Buffer.concat([Buffer.from(`${size}\n`), line]), { flag: 'wx', flush: true });
  replace(intent, journalOf(target));
  try {
    appendFileSync(target, line, { flush: true });
  } catch (error) {
    // A full disk takes part of a line.
    if (statSync(target).size > size) truncateSync(target, size);
    throw error;
  }
  removeQuietly(journalOf(target));
}

/**
 * `nextLine` runs while no other writer can, and is told the file's version. It may refuse by throwing, and the file is
 * then left alone. Returns the version with the line added.
 */
export function appendToReviewFile(path: string, nextLine: (version: string | undefined) => Buffer): string {
  let held: Scratch | undefined;
  try {
    makeFolders(dirname(resolve(path)));
    const target = existsSync(path) ? realPath(path) : resolve(path);
    held = claim(target);
    const version = versionOf(target);
    if (version) accessSync(target, constants.W_OK);
    const found = version ? statSync(target).size : 0;
    const size = version && existsSync(journalOf(target)) ? readReviewFile(target).length : found;
    const line = nextLine(version);
    if (size + line.length > MAX_REVIEW_BYTES) throw tooLarge(path);
    if (size < found && existsSync(held.path)) truncateSync(target, size);
    if (version) addInPlace(target, held.path, size, line);
    else {
      const first = join(held.path, 'review');
      writeFileSync(first, line, { flag: 'wx', flush: true });
      replace(first, target);
    }
    return versionOf(target)!;
  } catch (error) {
    const known = explainError(error);
    if (!known || error instanceof TieoutError) throw error;
    throw new TieoutError(known.code, known.problem, { file: path, remedy: known.remedy, cause: error });
  } finally {
    held?.remove();
  }
}
