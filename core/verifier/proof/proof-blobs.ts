import { createHash } from 'node:crypto';
import { closeSync, openSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { addressHex } from '../../format/hashing/address.js';
import type { ProofHeader } from '../../format/proof/header.js';
import { fileSource, type ByteSource } from '../../platform/byte-source.js';
import { checkpoint, type Work } from '../../platform/work.js';
import { contentKindOf, type ContentKind } from '../../sources/format.js';
import { MISSING_BLOB, type BlobReader, type CheckedBlob } from '../blobs.js';

const CHUNK = 1 << 20;

/** Passes a stretch of a file to `take` a piece at a time. */
export async function pour(
  file: ByteSource,
  start: number,
  size: number,
  work: Work,
  take: (piece: Buffer) => void,
): Promise<void> {
  for (let done = 0; done < size; done += CHUNK) {
    await checkpoint(work, 'Copying the documents', done, size);
    take(file.read(start + done, Math.min(CHUNK, size - done)));
  }
}

/** Copies a proof's blobs into a private folder, hashing the very bytes that are copied. */
export async function unpackBlobs(
  file: ByteSource,
  start: number,
  listed: ProofHeader['blobs'],
  folder: string,
  work: Work,
): Promise<BlobReader> {
  const checks = new Map<string, CheckedBlob>();
  const copyOf = (address: string): string => join(folder, addressHex(address));
  for (const { address, size } of listed) {
    const digest = createHash('sha256');
    let contentKind: ContentKind | undefined;
    const copy = openSync(copyOf(address), 'wx');
    try {
      await pour(file, start, size, work, (piece) => {
        contentKind ??= contentKindOf(piece);
        digest.update(piece);
        writeFileSync(copy, piece);
      });
    } finally {
      closeSync(copy);
    }
    const state = digest.digest('hex') === addressHex(address) ? 'intact' : 'altered';
    checks.set(address, { state, size, contentKind: contentKind ?? 'text' });
    start += size;
  }
  return {
    addresses: () => checks.keys(),
    check: async (address) => checks.get(address) ?? MISSING_BLOB,
    open: async (address, name) => {
      const state = checks.get(address)?.state ?? 'missing';
      return state === 'intact' ? { state, bytes: fileSource(copyOf(address), name) } : { state };
    },
  };
}
