import type { ByteSource } from '../readers/byte-source.js';
import type { Work } from '../work.js';

export type BlobState = 'intact' | 'missing' | 'altered';

export type OpenedBlob =
  /** `bytes` are the very bytes that were hashed (in memory, or a private copy). The caller closes them. */
  { readonly state: 'intact'; readonly bytes: ByteSource } | { readonly state: 'missing' | 'altered' };

/** Content-addressed files. Nothing is handed out that was not just hashed. */
export interface BlobReader {
  /** The addresses of the blobs that are present, intact or not. */
  addresses(): Iterable<string>;
  /** Hashes the blob, at most once, and gives its first bytes (up to 4,096) as hashed, to tell its format by. */
  check(address: string): Promise<{ readonly state: BlobState; readonly size: number; readonly head: Uint8Array }>;
  /** `name` becomes the name of the bytes. */
  open(address: string, name: string, work?: Work): Promise<OpenedBlob>;
}
