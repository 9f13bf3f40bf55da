import { existsSync, rmdirSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { connectToWrite, discardIfEmpty, hasLog, isLedger, refuseInsideBundle } from '../../format/ledger/database.js';
import { TieoutError } from '../../platform/errors.js';
import { RUN_OPTIONS, unknownOptions } from '../../platform/options.js';
import { makeScratch } from '../../platform/scratch.js';
import { throwIfCancelled, type Work } from '../../platform/work.js';
import { explainLedgerError } from '../../verifier/open/open-ledger.js';
import { Transaction } from './transaction.js';
import type { LedgerWriter } from './writer.js';

export interface WriteOptions extends Work {
  /** Whether a ledger that does not exist is created. True by default. */
  readonly create?: boolean;
  /** Does all the work and then stores none of it. */
  readonly dryRun?: boolean;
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
    transaction = new Transaction(db, folder, leavesNothing, options, options.dryRun);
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
  unknownOptions('A call that writes a ledger', options, RUN_OPTIONS);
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
