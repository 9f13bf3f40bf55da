import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { addressHex } from '../../format/hashing/address.js';
import { bytesSource, fileSource, type ByteSource } from '../../platform/byte-source.js';
import { LIMITS } from '../../platform/limits.js';
import { makeScratch, removeQuietly, type Scratch } from '../../platform/scratch.js';
import { checkpoint, type Work } from '../../platform/work.js';
import { MISSING_BLOB, type BlobReader, type BlobState, type CheckedBlob, type OpenedBlob } from '../blobs.js';
import type { Outcome } from './hash-member.js';
import { HashPool, type Job } from './hash-pool.js';
import { PrivateCopy } from './private-copy.js';
import { orUnreadable, readMember, type Member, type ReadResult } from './read-member.js';

/** A larger blob is copied to a private file instead. */
const MOST_IN_MEMORY = 16 << 20;
const PROGRESS_MS = 100;

function stateOf(address: string, outcome: ReadResult): BlobState {
  if ('code' in outcome) return outcome.code === 'file-missing' ? 'missing' : 'altered';
  return outcome.digest === addressHex(address) ? 'intact' : 'altered';
}

interface BlobJob extends Job {
  /** Kept, since several checks ask about every blob. */
  checked: CheckedBlob | undefined;
}

function checkedOf(address: string, outcome: Outcome): CheckedBlob {
  const state = stateOf(address, outcome);
  return 'code' in outcome
    ? { ...MISSING_BLOB, state }
    : { state, size: outcome.size, contentKind: outcome.contentKind };
}

/** Blobs in a folder or a zip, which anyone may change at any time. */
export class BlobStore implements BlobReader {
  private readonly pool = new HashPool();
  private readonly jobs = new Map<string, BlobJob>();
  private scratch: Scratch | undefined;
  private copies = 0;

  constructor(
    private readonly locate: (address: string) => Member | undefined,
    readonly addresses: () => Iterable<string>,
  ) {}

  /** Starts to hash every blob. The function that it gives waits for them, and says how the unsound ones read. */
  async startAll(work: Work): Promise<() => Promise<Map<string, ReadResult>>> {
    for (const address of this.addresses()) {
      this.jobFor(address);
      if (this.jobs.size % 2048 === 0) await checkpoint(work, 'Checking files', 0, 1);
    }
    return async () => {
      const unsound = new Map<string, ReadResult>();
      for (const [address, job] of this.jobs) {
        const outcome = job.outcome ?? (await this.waitFor(job, work));
        const { state } = (job.checked ??= checkedOf(address, outcome));
        const isSound = 'digest' in outcome && outcome.isCrcGood && state === 'intact';
        if (!isSound) unsound.set(address, outcome);
      }
      return unsound;
    };
  }

  async check(address: string): Promise<CheckedBlob> {
    const job = this.jobFor(address);
    if (!job) return MISSING_BLOB;
    return (job.checked ??= checkedOf(address, job.outcome ?? (await this.pool.outcomeOf(job))));
  }

  async open(address: string, name: string, work: Work = {}): Promise<OpenedBlob> {
    const member = this.locate(address);
    if (!member) return { state: 'missing' };
    let memory: Buffer | undefined;
    let copy: PrivateCopy | undefined;
    let filled = 0;
    const onChunk = (chunk: Buffer, total: number): void => {
      if (total > MOST_IN_MEMORY) (copy ??= this.newCopy()).write(chunk);
      else filled += chunk.copy((memory ??= Buffer.allocUnsafeSlow(total)), filled);
    };
    const pause = (done: number, total: number): Promise<void> => checkpoint(work, `Reading ${name}`, done, total);
    let bytes: ByteSource | undefined;
    try {
      const reading = readMember(member, { limit: LIMITS.blobBytes, onChunk, pause });
      const state = stateOf(address, await orUnreadable(reading).finally(() => copy?.close()));
      if (state !== 'intact') return { state };
      bytes = copy ? disposableSource(copy.path, name) : bytesSource(name, memory ?? new Uint8Array());
      return { state, bytes };
    } finally {
      if (copy && !bytes) removeQuietly(copy.path);
    }
  }

  /** The private copies are gone by the time this returns; the promise is for the threads. */
  close(): Promise<void> {
    this.scratch?.remove();
    return this.pool.close();
  }

  /** Has the blob hashed the first time that it is asked for. */
  private jobFor(address: string): BlobJob | undefined {
    let job = this.jobs.get(address);
    const member = job ? undefined : this.locate(address);
    if (member) {
      this.jobs.set(address, (job = { member, outcome: undefined, checked: undefined }));
      this.pool.add(job);
    }
    return job;
  }

  private async waitFor(job: Job, work: Work): Promise<Outcome> {
    const hashing = this.pool.outcomeOf(job);
    for (;;) {
      const outcome = await Promise.race([hashing, setTimeout(PROGRESS_MS, undefined, { ref: false })]);
      await checkpoint(work, 'Checking files', Math.min(this.pool.done, this.jobs.size), this.jobs.size);
      if (outcome) return outcome;
    }
  }

  private newCopy(): PrivateCopy {
    this.scratch ??= makeScratch();
    return new PrivateCopy(join(this.scratch.path, `blob-${this.copies++}`));
  }
}

function disposableSource(path: string, name: string): ByteSource {
  const source = fileSource(path, name);
  return {
    ...source,
    close: () => {
      source.close();
      removeQuietly(path);
    },
  };
}
