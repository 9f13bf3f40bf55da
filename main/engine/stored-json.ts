// The small files in which the app keeps its settings.
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { TieoutError, errorCode } from '../../core/platform/errors.js';
import { makeFolders, moveFile } from '../../core/platform/file-system.js';

export function readStored<T>(path: string): T | undefined {
  try {
    return JSON.parse(readFileSync(path, 'utf8')) as T;
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return undefined;
    if (!(error instanceof SyntaxError)) throw error;
    const remedy = 'Restore it from a backup, or move it away to start afresh.';
    throw new TieoutError('settings', 'This settings file is damaged.', { file: path, remedy });
  }
}

/** By rename, so that a crash leaves the old file or the new one. */
export function writeStored(path: string, value: unknown): void {
  makeFolders(dirname(path));
  const partial = `${path}.partial`;
  writeFileSync(partial, JSON.stringify(value, null, 2), { mode: 0o600, flush: true });
  moveFile(partial, path);
}
