import { closeSync, existsSync, fsyncSync, openSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { TieoutError, explainError } from '../platform/errors.js';
import { moveFile } from '../platform/file-system.js';
import { makeScratch, type Scratch } from '../platform/scratch.js';
import { throwIfCancelled, type Work } from '../platform/work.js';
import type { WriteBytes } from './workpaper/spreadsheet/list.js';

export interface Replacing extends Work {
  /** Replace a file that is already there. */
  readonly overwrite?: boolean;
}

export function requireFree(target: string, { overwrite }: Replacing): void {
  if (overwrite || !existsSync(target)) return;
  throw new TieoutError('target-exists', 'This already exists.', { file: target, remedy: 'Choose another name.' });
}

/** `build` makes a file or a folder at the path that it is given, which then appears at `target` whole or not at all. */
export async function buildWhole(
  target: string,
  options: Replacing,
  build: (path: string) => Promise<void>,
): Promise<void> {
  requireFree(target, options);
  let scratch: Scratch | undefined;
  try {
    scratch = makeScratch(dirname(resolve(target)), '.tieout-workpaper-');
    const built = join(scratch.path, 'built');
    await build(built);
    throwIfCancelled(options);
    requireFree(target, options);
    moveFile(built, target);
  } catch (error) {
    if (error instanceof TieoutError) throw error;
    const known = explainError(error);
    // The system's own message would name the temporary file.
    throw known
      ? new TieoutError(known.code, known.problem, { file: target, remedy: known.remedy, cause: error })
      : error;
  } finally {
    scratch?.remove();
  }
}

export function writeWhole(target: string, options: Replacing, render: (write: WriteBytes) => unknown): Promise<void> {
  return buildWhole(target, options, async (path) => {
    const descriptor = openSync(path, 'wx');
    try {
      await render((bytes) => writeFileSync(descriptor, bytes));
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
  });
}
