import type { ByteSource } from '../platform/byte-source.js';
import type { Work } from '../platform/work.js';
import type { ContentKind } from '../sources/format.js';

export type BlobState = 'intact' | 'missing' | 'altered';

export interface CheckedBlob {
  readonly state: BlobState;
  readonly size: number;
  /** Of the very bytes that were hashed, to tell their format by. */
  readonly contentKind: ContentKind;
}

export const MISSING_BLOB: CheckedBlob = { state: 'missing', size: 0, contentKind: 'text' };

export type OpenedBlob =
  /** `bytes` are the very bytes that were hashed (in memory, or a private copy). The caller closes them. */
  { readonly state: 'intact'; readonly bytes: ByteSource } | { readonly state: 'missing' | 'altered' };

/** Content-addressed files. Nothing is handed out that was not just hashed. */
export interface BlobReader {
  /** The addresses of the blobs that are present, intact or not. */
  addresses(): Iterable<string>;
  /** Hashes the blob, at most once. */
  check(address: string): Promise<CheckedBlob>;
  /** `name` becomes the name of the bytes. */
  open(address: string, name: string, work?: Work): Promise<OpenedBlob>;
}
