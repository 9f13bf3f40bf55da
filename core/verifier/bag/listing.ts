import { fileError } from '../../format/bundle/layout.js';
import type { Finding } from '../../format/portable/status.js';
import { TieoutError } from '../../platform/errors.js';
import type { Work } from '../../platform/work.js';
import type { Member } from './read-member.js';

/** What a folder or a zip holds, before any of it is read. */
export interface Listing {
  /** The ordinary files, by their path in the bag. */
  readonly members: ReadonlyMap<string, Member>;
  /** Paths that are there but will not be read. A finding says why, so they are not also called missing. */
  readonly refused: ReadonlySet<string>;
  readonly findings: readonly Finding[];
  /** The checks of a zip that can wait until its files are checked. */
  checkRest?(work: Work): Promise<Finding[]>;
}

export function linkFinding(path: string): Finding {
  return fileError('file-link', path, 'is a link. A bundle holds only ordinary files, so it was not followed.');
}

export function specialFinding(path: string): Finding {
  return fileError('file-special', path, 'is not an ordinary file, so it was not read.');
}

export function notABundle(file: string, problem: string, remedy?: string): TieoutError {
  return new TieoutError('not-a-bundle', problem, {
    file,
    remedy: remedy ?? 'Name the folder or the zip that `tieout export` made.',
  });
}
