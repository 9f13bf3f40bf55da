// Opening a ledger's database. It uses a rollback journal, so a ledger at rest is one file that can be read anywhere.
import { existsSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Database } from 'better-sqlite3';
import { TieoutError, errorCode } from '../../platform/errors.js';
import { makeFolders } from '../../platform/file-system.js';
import { loadSqlite } from '../../platform/node20.js';
import { checkpoint, type Work } from '../../platform/work.js';
import { APPLICATION_ID, DATABASE_FILE, FORMAT_VERSION, PAGE_SIZE } from '../log/schema.js';

const WAIT_MS = 120_000;
const RETRY_MS = 50;

export function isLedger(folder: string): boolean {
  return existsSync(join(folder, DATABASE_FILE)) && !existsSync(join(folder, 'seal.json'));
}

export function noLedger(folder: string): TieoutError {
  return new TieoutError('no-ledger', 'There is no ledger here.', {
    file: folder,
    remedy: 'Check the path; "stamp" and "import" create a ledger.',
  });
}

export function refuseInsideBundle(path: string): void {
  for (let folder = resolve(path); folder !== dirname(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, 'seal.json')) && existsSync(join(folder, 'bagit.txt'))) {
      throw new TieoutError('inside-bundle', 'This is in a sealed bundle, and nothing is ever written into one.', {
        file: path,
        remedy: 'Choose another folder.',
      });
    }
  }
}

/** False for the empty database that a ledger's first, interrupted, write leaves. */
export function hasLog(db: Database, folder: string): boolean {
  const applicationId = db.pragma('application_id', { simple: true });
  if (applicationId === 0 && !db.prepare('SELECT 1 FROM sqlite_schema').get()) return false;
  if (applicationId !== APPLICATION_ID) throw noLedger(folder);
  const version = db.pragma('user_version', { simple: true });
  if (version !== FORMAT_VERSION) {
    throw new TieoutError('unknown-format', `This ledger is in format ${String(version)}, which is not known here.`, {
      file: folder,
      remedy: 'Open it with a newer Tieout.',
    });
  }
  return true;
}

/** Undefined if the file was replaced meanwhile, as a first writer that fails removes its database. */
function tryToConnect(folder: string, create: boolean, lock: (db: Database) => void): Database | undefined {
  const path = join(folder, DATABASE_FILE);
  const identity = (): bigint | undefined => statSync(path, { bigint: true, throwIfNoEntry: false })?.ino;
  if (create && !isLedger(folder)) {
    makeFolders(folder);
    writeFileSync(path, '', { flag: 'a' });
  }
  const before = identity();
  const isUnchanged = (): boolean => before !== undefined && before === identity();
  let db: Database | undefined;
  try {
    // Never read-only: the journal of a killed writer has to be rolled back.
    db = new (loadSqlite())(path, { timeout: 0, fileMustExist: true });
    for (const pragma of [PAGE_SIZE, 'trusted_schema = OFF', 'synchronous = EXTRA', 'cache_size = -4000'])
      db.pragma(pragma);
    lock(db);
    db.pragma(`busy_timeout = ${WAIT_MS}`);
    if (isUnchanged()) return db;
  } catch (error) {
    const isOwnFailure = isUnchanged();
    db?.close();
    if (isOwnFailure) throw error;
  }
  db?.close();
  return undefined;
}

/** Opens the database and takes a lock, waiting without blocking while another writer has it. */
async function connect(folder: string, work: Work, create: boolean, lock: (db: Database) => void): Promise<Database> {
  for (let waited = 0; ; waited += RETRY_MS) {
    if (!create && !isLedger(folder)) throw noLedger(folder);
    try {
      const db = tryToConnect(folder, create, lock);
      if (db) return db;
    } catch (error) {
      // A failed first writer removes its folder too.
      const patience = errorCode(error)?.startsWith('SQLITE_BUSY')
        ? WAIT_MS
        : errorCode(error) === 'ENOENT'
          ? 3 * RETRY_MS
          : 0;
      if (waited >= patience) throw error;
    }
    await checkpoint(work, 'Waiting for another program to finish with the ledger', 0, 1);
    await sleep(RETRY_MS);
  }
}

export function connectToWrite(folder: string, work: Work, create: boolean): Promise<Database> {
  return connect(folder, work, create, (db) => db.exec('BEGIN IMMEDIATE'));
}

/** Needs no lasting lock: entries never change, so a reader that remembers the log's size has a snapshot. */
export function connectToRead(folder: string, work: Work): Promise<Database> {
  return connect(folder, work, false, (db) => {
    db.pragma('query_only = ON');
    if (!hasLog(db, folder)) throw noLedger(folder);
  });
}

/** Closes a database whose first write was rolled back, and removes it unless another writer has taken it up. */
export function discardIfEmpty(db: Database, folder: string): void {
  const path = join(folder, DATABASE_FILE);
  try {
    for (const pragma of ['busy_timeout = 0', 'journal_mode = MEMORY']) db.pragma(pragma);
    db.exec('BEGIN IMMEDIATE');
    if (hasLog(db, folder)) return;
    // Elsewhere the lock keeps other writers out; Windows instead refuses to remove a file that anyone has open.
    if (process.platform === 'win32') db.close();
    rmSync(path);
  } catch {
    // Another writer has it.
  } finally {
    db.close();
  }
}
