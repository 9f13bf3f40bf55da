import type { Subtree } from '../hashing/merkle-proofs.js';
import type { Digest } from '../hashing/merkle.js';
import type { BlobReader } from '../log/blobs.js';
import type { LogReader } from '../log/log.js';
import type { Finding } from '../portable/status.js';
import type { Work } from '../work.js';

/** The content of seal.json. */
export interface Seal {
  readonly format: 1;
  readonly ledger: string;
  readonly sealed_at: string;
  readonly signer: string;
  readonly tagmanifest_sha256: string;
  readonly log: { readonly size: number; readonly root: string };
}

/** A seal as it was received. Whether its key is trusted is decided later, against the auditor's own list. */
export interface ReceivedSeal {
  readonly bytes: Uint8Array;
  /** Hex SHA-256 of `bytes`. */
  readonly digest: string;
  /** Undefined if the bytes are not a seal. */
  readonly content: Seal | undefined;
  /** The armoured signature, if there is one. */
  readonly signature: string | undefined;
  /** Present only if the signature is good. `publicKey` is `ssh-ed25519 AAAA…`, `fingerprint` is `SHA256:…`. */
  readonly signedBy: { readonly publicKey: string; readonly fingerprint: string } | undefined;
}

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
