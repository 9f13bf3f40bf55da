export interface ErrorPlace {
  readonly file?: string;
  /** Where in the file, in words: "line 12", "sheet Zones, row 4". */
  readonly place?: string;
  /** What the user can do about it, as a sentence. */
  readonly remedy?: string;
  /** The evidence itself is damaged (exit 1), as opposed to a command that could not run (exit 2). */
  readonly damaged?: boolean;
  readonly cause?: unknown;
}

/** A failure that the user can act on. Anything else that is thrown is a bug or an I/O error. */
export class TieoutError extends Error {
  readonly code: string;
  readonly problem: string;
  readonly file?: string;
  readonly place?: string;
  readonly remedy?: string;
  readonly damaged: boolean;

  constructor(code: string, problem: string, { file, place, remedy, damaged, cause }: ErrorPlace = {}) {
    const where = [file, place].filter(Boolean).join(', ');
    super([where && `${where}:`, problem, remedy].filter(Boolean).join(' '), { cause });
    this.name = 'TieoutError';
    this.code = code;
    this.problem = problem;
    this.file = file;
    this.place = place;
    this.remedy = remedy;
    this.damaged = damaged ?? false;
  }
}

const DISK_FULL = ['The disk is full.', 'Free some space and run this again; nothing was half-written.'] as const;
const DENIED = ['Permission was denied.', 'Check its permissions, or choose another place.'] as const;
const READ_ONLY = ['This place is read-only.', 'Choose a folder that can be written to.'] as const;
const DEVICE = ['The device could not be read or written.', 'Check that it is connected, then try again.'] as const;

const SYSTEM_FAILURES: Readonly<Record<string, readonly [problem: string, remedy: string]>> = {
  ENOENT: ['There is no such file or folder.', 'Check the path.'],
  ENOTDIR: ['Part of this path is a file, not a folder.', 'Check the path.'],
  EISDIR: ['This is a folder, and a file is needed.', 'Name a file.'],
  EEXIST: ['This already exists.', 'Choose another name.'],
  EBUSY: ['Another program is using this file.', 'Close it there and try again.'],
  EACCES: DENIED,
  EPERM: DENIED,
  EROFS: READ_ONLY,
  ENOSPC: DISK_FULL,
  EDQUOT: DISK_FULL,
  EFBIG: DISK_FULL,
  EIO: DEVICE,
  SQLITE_FULL: DISK_FULL,
  SQLITE_IOERR: ['The database could not be read or written.', 'Check free space and the device, then try again.'],
  SQLITE_READONLY: READ_ONLY,
  SQLITE_CANTOPEN: ['The database could not be opened.', 'Check the path and its permissions.'],
  SQLITE_BUSY: ['Another program is writing to this ledger.', 'Wait for it to finish and try again.'],
};

export function errorCode(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | null)?.code;
  return typeof code === 'string' ? code : undefined;
}

/** Words a system failure for the user. Undefined means that the error is a bug. */
export function explainError(error: unknown, file?: string): TieoutError | undefined {
  if (error instanceof TieoutError) return error;
  const code = errorCode(error)?.replace(/^(SQLITE_[A-Z]+)_.*/, '$1');
  const known = code === undefined ? undefined : SYSTEM_FAILURES[code];
  if (!known) return undefined;
  const path = (error as { path?: string }).path ?? file;
  return new TieoutError('io', known[0], { file: path, remedy: known[1], cause: error });
}
