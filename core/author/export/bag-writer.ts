import type { ByteSource } from '../../platform/byte-source.js';

export const CHUNK = 1 << 20;

/** Where a new bundle's files go: a folder or a zip. */
export interface BagWriter {
  /** `chunks` are the file's bytes; `source` is only looked at, for its size and whether it compresses. */
  add(path: string, source: ByteSource, chunks: AsyncIterable<Buffer>): Promise<void>;
  /** Returns once everything is on the disk. */
  finish(): Promise<void>;
  /** Lets go of its files, finished or not. */
  close(): Promise<void>;
}
