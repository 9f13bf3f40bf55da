import { LIMITS } from '../limits.js';
import { HEAD_BYTES, lookOf, type Look } from '../readers/format.js';
import { Unreadable } from './layout.js';
import { readMember, type Hashed, type Member, type Reading } from './read-member.js';

/** Plain data, so that it can come from a thread. */
export type Outcome = (Hashed & { readonly look: Look }) | Pick<Unreadable, 'code' | 'message'>;

/** Hashes a blob, and tells what it looks like from the very bytes that were hashed. */
export async function hashMember(member: Member, pause: Reading['pause']): Promise<Outcome> {
  let look: Look | undefined;
  let head: Buffer | undefined;
  const onChunk = (chunk: Buffer, total: number): void => {
    if (look) return;
    // An inflater may give the first bytes in several pieces.
    const bytes = head ? Buffer.concat([head, chunk]) : chunk;
    if (bytes.length >= Math.min(HEAD_BYTES, total)) look = lookOf(bytes);
    else head = Buffer.from(bytes);
  };
  try {
    const { digest, size, isCrcGood } = await readMember(member, { limit: LIMITS.blobBytes, onChunk, pause });
    return { digest, size, isCrcGood, look: look ?? 'text' };
  } catch (error) {
    if (error instanceof Unreadable) return { code: error.code, message: error.message };
    throw error;
  }
}
