import { join } from 'node:path';
import { addressHex } from '../hashing/address.js';
import type { BlobReader, BlobState, OpenedBlob } from '../log/blobs.js';
import { bytesSource, fileSource, type ByteSource } from '../readers/byte-source.js';
import { makeScratch, removeQuietly, type Scratch } from '../scratch.js';
import { checkpoint, type Work } from '../work.js';
import { HEAD_BYTES, hashMember, type Outcome } from './hash-member.js';
import { HashPool } from './hash-pool.js';
import { PrivateCopy } from './private-copy.js';
import type { Member } from './read-member.js';

/** A larger blob is copied to a private file instead. */
const MOST_IN_MEMORY = 16 << 20;
const ABSENT = { code: 'file-missing', message: 'is missing.' };

function stateOf(address: string, outcome: Outcome): BlobState {
  if ('code' in outcome) return outcome.code === ABSENT.code ? 'missing' : 'altered';
  return outcome.digest === addressHex(address) ? 'intact' : 'altered';
}

/** Blobs in a folder or a zip, which anyone may change at any time. */
export class BlobStore implements BlobReader {
  private readonly pool = new HashPool();
  private readonly outcomes = new Map<string, Promise<Outcome>>();
  private scratch: Scratch | undefined;
  private copies = 0;

  constructor(
    private readonly locate: (address: string) => Member | undefined,
    readonly addresses: () => Iterable<string>,
  ) {}

  /** See HashPool's. */
  get underway(): number {
    return this.pool.underway;
  }

  /** Hashes the blob the first time that it is asked for. */
  hash(address: string): Promise<Outcome> {
    let outcome = this.outcomes.get(address);
    if (!outcome) {
      const member = this.locate(address);
      outcome = member ? this.pool.hash(member) : Promise.resolve(ABSENT);
      this.outcomes.set(address, outcome);
    }
    return outcome;
  }

  async check(address: string): Promise<{ state: BlobState; size: number; head: Uint8Array }> {
    let outcome = await this.hash(address);
    if ('head' in outcome && !outcome.head) {
      const pause = (): Promise<void> => checkpoint({}, '', 0, 0);
      outcome = await hashMember(this.locate(address)!, new Uint8Array(HEAD_BYTES), { pause });
    }
    const state = stateOf(address, outcome);
    return 'code' in outcome
      ? { state, size: 0, head: new Uint8Array() }
      : { state, size: outcome.size, head: outcome.head! };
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
      const outcome = await hashMember(member, undefined, { onChunk, pause }).finally(() => copy?.close());
      const state = stateOf(address, outcome);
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
