import { existsSync, rmdirSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { folderBlobs } from '../bundle/folder-blobs.js';
import { TieoutError, errorCode, explainError } from '../errors.js';
import { MalformedBody } from '../log/body.js';
import { checkPositions, isDatabaseDamage } from '../log/soundness.js';
import { SqliteLog } from '../log/sqlite-log.js';
import { checkStructure } from '../log/tree-tasks.js';
import { makeScratch } from '../scratch.js';
import type { Evidence } from '../verify/evidence.js';
import { throwIfCancelled, type Work } from '../work.js';
import { listBlobs, locateBlob } from './blob-folder.js';
import { connectToRead, connectToWrite, discardIfEmpty, hasLog, isLedger, refuseInsideBundle } from './database.js';
import { Transaction } from './transaction.js';
import type { LedgerWriter } from './writer.js';

export interface WriteOptions extends Work {
  /** Whether a ledger that does not exist is created. True by default. */
  readonly create?: boolean;
  /** Does all the work and then stores none of it. */
  readonly dryRun?: boolean;
}

export function explainLedgerError(error: unknown, folder: string): unknown {
  if (error instanceof MalformedBody || (isDatabaseDamage(error) && !(error instanceof TieoutError))) {
    return new TieoutError('ledger-damaged', `The ledger is damaged: ${(error as Error).message}.`, {
      file: folder,
      remedy: 'Restore it from a backup.',
      damaged: true,
      cause: error,
    });
  }
  return errorCode(error)?.startsWith('SQLITE_')
    ? (explainError(error, folder) ?? error)
    : (explainError(error) ?? error);
}

/** The folders on the way to `folder` that do not exist yet, innermost first. */
function missingFolders(folder: string): string[] {
  const missing: string[] = [];
  for (let path = resolve(folder); !existsSync(path) && path !== dirname(path); path = dirname(path))
    missing.push(path);
  return missing;
}

function removeIfEmpty(folder: string): void {
  try {
    rmdirSync(folder);
  } catch {
    // Someone else has put something there.
  }
}

async function transact<T>(
  folder: string,
  job: (writer: LedgerWriter) => Promise<T>,
  options: WriteOptions,
): Promise<T> {
  const db = await connectToWrite(folder, options, options.create ?? true);
  let leavesNothing = false;
  let transaction: Transaction | undefined;
  try {
    leavesNothing = !hasLog(db, folder);
    transaction = new Transaction(db, folder, leavesNothing, options);
    const result = await job(transaction);
    throwIfCancelled(options);
    if (options.dryRun) return result;
    await transaction.commit();
    leavesNothing = false;
    return result;
  } finally {
    try {
      transaction?.end();
    } finally {
      if (leavesNothing) discardIfEmpty(db, folder);
      else db.close();
    }
  }
}

/** Runs `job` as one transaction on a ledger. If it throws, nothing is stored, and a new ledger is not left behind. */
export async function writeLedger<T>(
  folder: string,
  job: (writer: LedgerWriter) => Promise<T>,
  options: WriteOptions = {},
): Promise<T> {
  refuseInsideBundle(folder);
  if (existsSync(folder) && !statSync(folder).isDirectory()) {
    throw new TieoutError('no-ledger', 'This is a file, and a ledger is a folder.', {
      file: folder,
      remedy: 'Name the ledger first, then the file to read.',
    });
  }
  const rehearsal = options.dryRun && options.create !== false && !isLedger(folder) ? makeScratch() : undefined;
  const created = missingFolders(folder);
  try {
    return await transact(rehearsal?.path ?? folder, job, options);
  } catch (error) {
    created.forEach(removeIfEmpty);
    throw explainLedgerError(error, folder);
  } finally {
    rehearsal?.remove();
  }
}

/** A ledger as it is now, for reading; later appends do not show. */
export async function openLedger(folder: string, work: Work = {}): Promise<Evidence> {
  try {
    const db = await connectToRead(folder, work);
    const log = new SqliteLog(db, true);
    const blobs = folderBlobs(
      (address) => locateBlob(folder, address),
      () => listBlobs(folder),
    );
    return {
      type: 'ledger',
      path: folder,
      seal: undefined,
      log,
      blobs,
      checkIntact: async () => {
        checkStructure(db);
        return checkPositions(db);
      },
      close: async () => {
        blobs.close();
        db.close();
      },
    };
  } catch (error) {
    throw explainLedgerError(error, folder);
  }
}
