// Checking a database is split into tasks that any thread may claim: SQLite's own check, then one for each subtree.
import type { Database } from 'better-sqlite3';
import { TieoutError } from '../../platform/errors.js';
import type { SqliteLog } from './sqlite-log.js';
import { logRoot } from './tree.js';

/** A power of two, so that each subtree is a node of the whole tree. */
export const SUBTREE_LEAVES = 8192;
export const ROOT_BYTES = 32;

export interface TreeTasks {
  readonly path: string;
  readonly size: number;
  /** The next task to claim: 0 is the structure, n is subtree n - 1. Shared between threads. */
  readonly next: Int32Array;
  /** Each subtree's root. Shared between threads. */
  readonly roots: Uint8Array;
}

export const subtreeCount = (size: number): number => Math.ceil(size / SUBTREE_LEAVES);

/** A b-tree whose keys are out of order could show a scan one row and a look-up another. */
export function checkStructure(db: Database): void {
  const result = db.pragma('quick_check(1)', { simple: true });
  if (result === 'ok') return;
  const detail = String(result).split('\n').at(-1);
  throw new TieoutError('database-corrupt', `The database is corrupt (${detail}).`, { damaged: true });
}

/** Does one task; false if none was left. */
export function doNextTask(tasks: TreeTasks, db: Database, log: SqliteLog): boolean {
  const subtree = Atomics.add(tasks.next, 0, 1) - 1;
  if (subtree >= subtreeCount(tasks.size)) return false;
  if (subtree < 0) checkStructure(db);
  else {
    const from = subtree * SUBTREE_LEAVES;
    const root = logRoot(log, from, Math.min(from + SUBTREE_LEAVES, tasks.size));
    tasks.roots.set(Buffer.from(root, 'latin1'), subtree * ROOT_BYTES);
  }
  return true;
}
