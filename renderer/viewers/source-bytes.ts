import { sha256 } from '@noble/hashes/sha2.js';
import { call, type CallOptions } from '../bridge/call.js';
import type { SourceBytes } from './source-target.js';

const MOST_HELD = 256 << 20;
/** Small enough that receiving or hashing one never holds up the window. */
const PIECE = 2 << 20;

const hex = (digest: Uint8Array): string => Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');

async function forEachPiece(
  address: string,
  size: number,
  signal: AbortSignal | undefined,
  take: (piece: Uint8Array, position: number) => void,
): Promise<void> {
  for (let position = 0; position < size; position += PIECE) {
    take(await call('viewers.read', { address, position, length: PIECE }, { signal }), position);
  }
}

export const canHold = (size: number): boolean => size <= MOST_HELD;

export async function readWhole(
  address: string,
  size: number,
  { signal, onProgress }: CallOptions,
): Promise<Uint8Array<ArrayBuffer>> {
  const whole = new Uint8Array(size);
  await forEachPiece(address, size, signal, (piece, position) => {
    whole.set(piece, position);
    onProgress?.({ stage: 'Opening the source', done: position, total: size });
  });
  return whole;
}

/**
 * `whole` is given where the window itself draws from the bytes. A table's rows come from the engine's hashed copy, so
 * that copy is fetched when it is to be hashed; WebCrypto cannot stream, so a very large one is hashed in pieces.
 */
export function sourceBytes(address: string, size: number, whole: Uint8Array<ArrayBuffer> | null): SourceBytes {
  return {
    size,
    async sha256(onProgress, signal) {
      if (canHold(size)) {
        const bytes =
          whole ?? (await readWhole(address, size, { signal, onProgress: ({ done }) => onProgress?.(done, size) }));
        return hex(new Uint8Array(await crypto.subtle.digest('SHA-256', bytes)));
      }
      const digest = sha256.create();
      await forEachPiece(address, size, signal, (piece, position) => {
        digest.update(piece);
        onProgress?.(position + piece.length, size);
      });
      return hex(digest.digest());
    },
  };
}
