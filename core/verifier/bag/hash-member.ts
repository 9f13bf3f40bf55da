import { Unreadable } from '../../format/bundle/layout.js';
import { LIMITS } from '../../platform/limits.js';
import { HEAD_BYTES, contentKindOf, type ContentKind } from '../../sources/format.js';
import { readMember, type Hashed, type Member, type Reading } from './read-member.js';

/** Plain data, so that it can come from a thread. */
export type Outcome = (Hashed & { readonly contentKind: ContentKind }) | Pick<Unreadable, 'code' | 'message'>;

/** Hashes a blob, and tells what it looks like from the very bytes that were hashed. */
export async function hashMember(member: Member, pause: Reading['pause']): Promise<Outcome> {
  let contentKind: ContentKind | undefined;
  let head: Buffer | undefined;
  const onChunk = (chunk: Buffer, total: number): void => {
    if (contentKind) return;
    // An inflater may give the first bytes in several pieces.
    const bytes = head ? Buffer.concat([head, chunk]) : chunk;
    if (bytes.length >= Math.min(HEAD_BYTES, total)) contentKind = contentKindOf(bytes);
    else head = Buffer.from(bytes);
  };
  try {
    const { digest, size, isCrcGood } = await readMember(member, { limit: LIMITS.blobBytes, onChunk, pause });
    return { digest, size, isCrcGood, contentKind: contentKind ?? 'text' };
  } catch (error) {
    if (error instanceof Unreadable) return { code: error.code, message: error.message };
    throw error;
  }
}
