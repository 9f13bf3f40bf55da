import type { ReceivedSeal } from '../format/bundle/seal.js';
import type { Subtree } from '../format/hashing/merkle-proofs.js';
import type { Digest } from '../format/hashing/merkle.js';
import type { LogReader } from '../format/log/log.js';
import type { Finding } from '../format/portable/status.js';
import type { Work } from '../platform/work.js';
import type { BlobReader } from './blobs.js';

/** A bundle, proof or ledger that has been opened for reading. Damage is reported as findings, never thrown. */
export interface Evidence {
  readonly type: 'bundle' | 'proof' | 'ledger';
  readonly path: string;
  /** Undefined in a ledger, and where the seal is missing. */
  readonly seal: ReceivedSeal | undefined;
  readonly log: LogReader;
  readonly blobs: BlobReader;
  /** Starts whatever part of `checkIntact` can run on other threads meanwhile. */
  prepare?(work: Work): void;
  /** Rung 1 in full: every file against the seal, and the entries against the sealed root. */
  checkIntact(work: Work): Promise<readonly Finding[]>;
  /** A node of the log's tree, if `checkIntact` computed and kept it. */
  knownRoot?(subtree: Subtree): Digest | undefined;
  /** Stops its threads and removes its private copies. */
  close(): Promise<void>;
}
