// Hashes blobs on the calling thread while there is little to do, and on several threads once there is more.
import { statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import type { Worker } from 'node:worker_threads';
import { TieoutError } from '../../platform/errors.js';
import { startWorker } from '../../platform/threads.js';
import { checkpoint } from '../../platform/work.js';
import { hashMember, type Outcome } from './hash-member.js';
import type { Member } from './read-member.js';

/** About what can be hashed in the time that a thread takes to start. */
const INLINE_FILES = 500;
const INLINE_BYTES = 64 << 20;
const THREADS = Math.min(4, availableParallelism());
const LARGEST_BATCH = 2048;
/** A thread with a second batch in hand does not wait for a busy caller. */
const BATCHES_IN_HAND = 2;

/** The pool fills in its outcome. It is no promise, since a bundle may hold 100,000 blobs. */
export interface Job {
  readonly member: Member;
  outcome: Outcome | undefined;
}

interface Thread {
  readonly worker: Worker;
  readonly batches: Job[][];
  readonly progress: Int32Array;
}

function sizeOf({ file, entry }: Member): number {
  try {
    return entry?.size ?? statSync(file).size;
  } catch {
    return 0; // Reading it will give the reason.
  }
}

export class HashPool {
  private queue: Job[] = [];
  private next = 0;
  /** The bytes asked for so far, but for `unsized`; counted only until there are threads. */
  private sizedBytes = 0;
  private unsized: Job[] = [];
  private isPumping = false;
  private readonly threads: Thread[] = [];
  private readonly sleepers: (() => void)[] = [];
  private settled = 0;
  private failure: unknown;

  add(job: Job): void {
    if (this.failure) return;
    this.queue.push(job);
    if (this.threads.length === 0) this.unsized.push(job);
    if (this.isPumping) return;
    this.isPumping = true;
    // Deferred, so that all that is asked for at once is seen before deciding how to do it.
    queueMicrotask(() => void this.pump());
  }

  /** Of a job that was added. */
  async outcomeOf(job: Job): Promise<Outcome> {
    while (!job.outcome) {
      if (this.failure) throw this.failure;
      await new Promise<void>((resolve) => this.sleepers.push(resolve));
    }
    return job.outcome;
  }

  /** How many files have been hashed, with the parts of those under way: lets a progress bar move within a large one. */
  get done(): number {
    return this.threads.reduce((sum, { progress }) => sum + Atomics.load(progress, 0) / 1000, this.settled);
  }

  async close(): Promise<void> {
    this.fail(new TieoutError('cancelled', 'The evidence was closed while it was being checked.'));
    await Promise.all(this.threads.map(({ worker }) => worker.terminate()));
  }

  private get waiting(): number {
    return this.queue.length - this.next;
  }

  private take(count: number): Job[] {
    const jobs = this.queue.slice(this.next, (this.next += count));
    if (this.waiting <= 0) [this.queue, this.next] = [[], 0];
    return jobs;
  }

  private settle(jobs: readonly Job[], outcomes: readonly Outcome[]): void {
    jobs.forEach((job, index) => (job.outcome = outcomes[index]));
    this.settled += jobs.length;
    for (const wake of this.sleepers.splice(0)) wake();
  }

  private isWorthThreads(): boolean {
    if (this.threads.length > 0 || this.waiting > INLINE_FILES) return true;
    while (this.unsized.length > 0 && this.sizedBytes <= INLINE_BYTES)
      this.sizedBytes += sizeOf(this.unsized.pop()!.member);
    return this.sizedBytes > INLINE_BYTES;
  }

  private async pump(): Promise<void> {
    const pause = (): Promise<void> => checkpoint({}, '', 0, 0);
    try {
      while (this.waiting > 0 && !this.isWorthThreads()) {
        const [job] = this.take(1);
        this.settle([job], [await hashMember(job.member, pause)]);
        await pause();
      }
      this.dispatch();
    } catch (error) {
      this.fail(error);
    }
    this.isPumping = false;
  }

  /** Batches shrink as the queue does, so that the threads finish together. */
  private dispatch(): void {
    while (this.waiting > 0) {
      const thread = this.freeThread();
      if (!thread) return;
      const batch = this.take(Math.min(LARGEST_BATCH, Math.ceil(this.waiting / (THREADS * 6))));
      thread.batches.push(batch);
      thread.worker.ref();
      thread.worker.postMessage(batch.map((job) => job.member));
    }
  }

  private freeThread(): Thread | undefined {
    const idle = this.threads.find(({ batches }) => batches.length === 0);
    if (idle || this.threads.length < THREADS) return idle ?? this.startThread();
    // The last few files may be large, so they wait for whichever thread is free first.
    if (this.waiting <= THREADS) return undefined;
    return this.threads.find(({ batches }) => batches.length < BATCHES_IN_HAND);
  }

  private startThread(): Thread {
    const progress = new Int32Array(new SharedArrayBuffer(4));
    const resourceLimits = { maxYoungGenerationSizeMb: 4 };
    const worker = startWorker('verifier/bag/hash-worker', { workerData: progress, resourceLimits });
    const thread: Thread = { worker, batches: [], progress };
    worker.on('error', (error) => this.fail(error));
    worker.on('message', (outcomes: Outcome[]) => {
      this.settle(thread.batches.shift()!, outcomes);
      this.dispatch();
      if (thread.batches.length === 0 && !this.failure) worker.unref();
    });
    this.threads.push(thread);
    return thread;
  }

  private fail(error: unknown): void {
    this.failure ??= error;
    this.take(this.waiting);
    this.settle([], []);
  }
}
