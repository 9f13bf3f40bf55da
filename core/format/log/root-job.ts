import { availableParallelism } from 'node:os';
import type { Database } from 'better-sqlite3';
import { startWorker } from '../../platform/threads.js';
import { checkpoint, type Work } from '../../platform/work.js';
import type { Subtree } from '../hashing/merkle-proofs.js';
import { MerkleBuilder, digestToHex, type Digest } from '../hashing/merkle.js';
import type { SqliteLog } from './sqlite-log.js';
import { ROOT_BYTES, SUBTREE_LEAVES, doNextTask, subtreeCount, type TreeTasks } from './tree-tasks.js';

/** A thread takes about as long to start as this many subtrees take to hash. */
const SUBTREES_PER_THREAD = 6;
const MAX_THREADS = 3;

/** Checks a database's structure and computes its log's root. Threads start at once; this one joins in at `finish`. */
export class RootJob {
  private readonly tasks: TreeTasks;
  private roots: readonly Digest[] = [];
  /** Each resolves when its thread has ended, with its error if it had one. */
  private readonly threads: Promise<Error | undefined>[];

  constructor(
    private readonly db: Database,
    private readonly log: SqliteLog,
  ) {
    const subtrees = subtreeCount(log.size);
    this.tasks = {
      path: db.name,
      size: log.size,
      next: new Int32Array(new SharedArrayBuffer(4)),
      roots: new Uint8Array(new SharedArrayBuffer(subtrees * ROOT_BYTES)),
    };
    const length = Math.min(availableParallelism() - 1, MAX_THREADS, Math.floor(subtrees / SUBTREES_PER_THREAD));
    this.threads = Array.from({ length }, () => this.startThread());
  }

  /** The root in hex. Throws if the database is corrupt or an entry cannot be hashed. */
  async finish(work: Work): Promise<string> {
    const total = subtreeCount(this.tasks.size);
    try {
      while (doNextTask(this.tasks, this.db, this.log)) {
        await checkpoint(work, 'Hashing the log', Math.min(Atomics.load(this.tasks.next, 0), total), total);
      }
    } finally {
      await this.stop();
    }
    const failure = (await Promise.all(this.threads)).find(Boolean);
    if (failure) throw failure;
    const tree = new MerkleBuilder();
    const roots = Buffer.from(this.tasks.roots);
    this.roots = Array.from({ length: total }, (_, at) =>
      roots.toString('latin1', at * ROOT_BYTES, (at + 1) * ROOT_BYTES),
    );
    for (const root of this.roots) tree.add(root);
    return digestToHex(tree.root());
  }

  /** The root of these entries, if they were one task of a job that has finished. */
  knownRoot({ from, to }: Subtree): Digest | undefined {
    return to === Math.min(from + SUBTREE_LEAVES, this.tasks.size) ? this.roots[from / SUBTREE_LEAVES] : undefined;
  }

  /** Leaves no task to claim, and waits for the threads to close the file. */
  async stop(): Promise<void> {
    Atomics.store(this.tasks.next, 0, subtreeCount(this.tasks.size) + 1);
    await Promise.all(this.threads);
  }

  private startThread(): Promise<Error | undefined> {
    const resourceLimits = { maxYoungGenerationSizeMb: 4 };
    const worker = startWorker('format/log/tree-worker', { workerData: this.tasks, resourceLimits });
    return new Promise((resolve) => {
      let failure: Error | undefined;
      worker.on('error', (error) => (failure = error));
      worker.on('exit', (code) => resolve(failure ?? (code ? new Error('A hashing thread stopped.') : undefined)));
    });
  }
}
