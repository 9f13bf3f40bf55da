import type { LogReader } from '../../format/log/log.js';
import type { Source, SourceBody } from '../../format/log/shared-entries.js';
import type { ByteSource } from '../../platform/byte-source.js';
import type { Work } from '../../platform/work.js';
import type { BlobReader } from '../../verifier/blobs.js';
import type { LedgerIndex } from './ledger-index.js';

/** A private, hashed copy of an input. It enters the ledger only if it is enclosed and the transaction commits. */
export interface StagedBlob {
  readonly address: string;
  readonly size: number;
  /** The original's name, without its folder. */
  readonly name: string;
  /** Reads the copy, so that what is parsed is what was hashed. Closed at the latest when the transaction ends. */
  open(): ByteSource;
}

export interface SourceDetails {
  readonly role: SourceBody['role'];
  /** Where the document came from: a URL, an office, a request number. */
  readonly origin?: string;
  /** By default now, and the user's login name. */
  readonly retrievedAt?: string;
  readonly retrievedBy?: string;
}

/** One transaction on a ledger: all of it is stored, or none. */
export interface LedgerWriter {
  /** The time of this transaction. */
  readonly now: string;
  readonly work: Work;
  /** It will be rolled back. */
  readonly isRehearsal: boolean;
  /** Includes what this transaction has appended. */
  readonly log: LogReader;
  readonly index: LedgerIndex;
  /** Includes what this transaction has staged. */
  readonly blobs: BlobReader;
  /** How many entries this transaction has appended. */
  readonly appended: number;
  /** Appends an entry and gives its position. A string is stored as it is, and must be strict JSON. */
  append(kind: string, body: object | string): number;
  stageFile(path: string): Promise<StagedBlob>;
  /** Stages bytes, or a stream of pieces that are never all in memory. */
  stageBytes(name: string, bytes: Uint8Array | Iterable<Uint8Array>): StagedBlob;
  /** Keeps the blob and appends its `source/1` entry, unless the log has one that says as much. */
  enclose(blob: StagedBlob, details: SourceDetails): Source;
  /** The latest `source/1` entry for an address. */
  source(address: string): Source | undefined;
  /** Whether an earlier transaction withheld it from bundles. */
  isWithheld(source: Source): boolean;
}
