import { LIMITS } from '../limits.js';
import { Unreadable } from './layout.js';
import { readMember, type Hashed, type Member, type Reading } from './read-member.js';

/** Enough to tell a format by. */
export const HEAD_BYTES = 4096;

/** Plain data, so that it can come from a thread. */
export type Outcome = (Hashed & { readonly head: Uint8Array | undefined }) | Pick<Unreadable, 'code' | 'message'>;

/** Hashes a blob, and keeps its first bytes in `room` if there is any. */
export async function hashMember(
  member: Member,
  room: Uint8Array | undefined,
  reading: Omit<Reading, 'limit'>,
): Promise<Outcome> {
  let filled = 0;
  const onChunk = (chunk: Buffer, total: number): void => {
    if (room && filled < room.length) filled += chunk.copy(room, filled);
    reading.onChunk?.(chunk, total);
  };
  try {
    const { digest, size, isCrcGood } = await readMember(member, {
      limit: LIMITS.blobBytes,
      onChunk,
      pause: reading.pause,
    });
    return { digest, size, isCrcGood, head: room?.subarray(0, filled) };
  } catch (error) {
    if (error instanceof Unreadable) return { code: error.code, message: error.message };
    throw error;
  }
}
