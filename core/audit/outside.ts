import { existsSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { TieoutError } from '../platform/errors.js';
import { realPath } from '../platform/file-system.js';
import type { Evidence } from '../verifier/evidence.js';

/** The real place of a path that may not exist yet. */
function realPlace(path: string): string {
  if (existsSync(path)) return realPath(path);
  return dirname(path) === path ? path : join(realPlace(dirname(path)), basename(path));
}

/** One more file in a bundle would make it fail. */
export function requireOutside(evidence: Pick<Evidence, 'path'>, target: string): void {
  const way = relative(realPlace(resolve(evidence.path)), realPlace(resolve(target)));
  if (way.split(sep)[0] === '..' || isAbsolute(way)) return;
  throw new TieoutError('inside-bundle', 'Nothing may be written into a bundle.', {
    file: target,
    remedy: 'Choose a place outside it.',
  });
}
