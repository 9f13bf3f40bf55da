// Hashes blobs on the calling thread while there is little to do, and on several threads once there is more.
import { statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import type { Worker } from 'node:worker_threads';
import { TieoutError } from '../errors.js';
import { startWorker } from '../threads.js';
import { checkpoint } from '../work.js';
import { HEAD_BYTES, hashMember, type Outcome } from './hash-member.js';
import type { Batch } from './hash-worker.js';
import type { Member } from './read-member.js';

/** About what can be hashed in the time that a thread takes to start. */
const INLINE_FILES = 500;
const INLINE_BYTES = 64 << 20;
const THREADS = Math.min(4, availableParallelism());
/** Bounds the memory that first bytes take. A later blob is read again if they are wanted. */
const MOST_HEADS = 25_000;
const LARGEST_BATCH = 2048;
/** A thread with a second batch in hand does not wait for a busy caller. */
const BATCHES_IN_HAND = 2;

interface Job {
  readonly member: Member;
  resolve(outcome: Outcome): void;
  reject(error: unknown): void;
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
  private inlineBytes = 0;
  private heads = 0;
  private isPumping = false;
  private readonly threads: Thread[] = [];
  private failure: unknown;

  hash(member: Member): Promise<Outcome> {
    return new Promise((resolve, reject) => {
      if (this.failure) return reject(this.failure);
      this.queue.push({ member, resolve, reject });
      if (this.isPumping) return;
      this.isPumping = true;
      // Deferred, so that all that is asked for at once is seen before deciding how to do it.
      queueMicrotask(() => void this.pump());
    });
  }

  /** The parts of files that are being hashed, as a number of files: lets a progress bar move within a large one. */
  get underway(): number {
    return this.threads.reduce((sum, { progress }) => sum + Atomics.load(progress, 0) / 1000, 0);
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

  private hasRoomForHeads(count: number): boolean {
    return (this.heads += count) <= MOST_HEADS;
  }

  private isWorthThreads(): boolean {
    if (this.threads.length > 0 || this.waiting > INLINE_FILES) return true;
    return (this.inlineBytes += sizeOf(this.queue[this.next].member)) > INLINE_BYTES;
  }

  private async pump(): Promise<void> {
    const pause = (): Promise<void> => checkpoint({}, '', 0, 0);
    try {
      while (this.waiting > 0 && !this.isWorthThreads()) {
        const [job] = this.take(1);
        await hashMember(job.member, this.hasRoomForHeads(1) ? new Uint8Array(HEAD_BYTES) : undefined, { pause }).then(
          job.resolve,
          job.reject,
        );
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
      const members = batch.map((job) => job.member);
      thread.worker.postMessage({ members, keepsHeads: this.hasRoomForHeads(members.length) } satisfies Batch);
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
    const worker = startWorker('bundle/hash-worker', { workerData: progress, resourceLimits });
    const thread: Thread = { worker, batches: [], progress };
    worker.on('error', (error) => this.fail(error));
    worker.on('message', (outcomes: Outcome[]) => {
      thread.batches.shift()?.forEach((job, index) => job.resolve(outcomes[index]));
      this.dispatch();
      if (thread.batches.length === 0 && !this.failure) worker.unref();
    });
    this.threads.push(thread);
    return thread;
  }

  private fail(error: unknown): void {
    this.failure ??= error;
    const jobs = [...this.take(this.waiting), ...this.threads.flatMap(({ batches }) => batches.splice(0).flat())];
    for (const job of jobs) job.reject(this.failure);
  }
}
