import { createHash } from 'node:crypto';
import { open } from 'node:fs/promises';
import { basename } from 'node:path';
import { explainError } from '../../platform/errors.js';
import { checkpoint, type Work } from '../../platform/work.js';

const CHUNK = 1 << 20;

export interface HashedFile {
  readonly address: string;
  readonly size: number;
}

/** Streams a file through SHA-256. `onChunk` sees the very bytes that are hashed, and must not keep them. */
export async function hashFile(path: string, work: Work = {}, onChunk?: (chunk: Buffer) => void): Promise<HashedFile> {
  const file = await open(path, 'r');
  try {
    const { size: total } = await file.stat();
    const digest = createHash('sha256');
    const buffer = Buffer.allocUnsafe(Math.min(CHUNK, Math.max(total, 1 << 14)));
    for (let size = 0; ;) {
      const { bytesRead } = await file.read(buffer, 0, buffer.length, null).catch((error: unknown) => {
        throw explainError(error, path) ?? error;
      });
      if (bytesRead === 0) return { address: `sha256:${digest.digest('hex')}`, size };
      const chunk = buffer.subarray(0, bytesRead);
      digest.update(chunk);
      onChunk?.(chunk);
      size += bytesRead;
      await checkpoint(work, `Reading ${basename(path)}`, size, Math.max(size, total));
    }
  } finally {
    await file.close();
  }
}

/** The content address of a file of any size. */
export async function fileAddress(path: string, work: Work = {}): Promise<string> {
  return (await hashFile(path, work)).address;
}
