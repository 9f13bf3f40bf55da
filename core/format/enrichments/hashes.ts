// An enrichment's hashes are the hex SHA-256 of its input text and of its output text, as UTF-8.
// SQL Server's HASHBYTES over an nvarchar hashes UTF-16LE instead, so a text is checked in both.
import { TieoutError } from '../../platform/errors.js';
import { sha256Hex } from '../hashing/address.js';

export const TEXT_ENCODINGS = ['utf-8', 'utf-16le'] as const;
export type TextEncoding = (typeof TEXT_ENCODINGS)[number];

/** Text up to this size can be enclosed or checked. */
export const MAX_TEXT_BYTES = 16 << 20;

export function enrichmentHash(text: string): string {
  if (text.isWellFormed()) return sha256Hex(text);
  throw new TieoutError('bad-text', 'The text holds half of a surrogate pair, which has no UTF-8 form.', {
    remedy: 'Correct the text; it may have been cut in the middle of a character.',
  });
}

/** The bytes of `text` that have this hash, if either encoding's do. */
export function bytesWithHash(text: string, hash: string): Buffer | undefined {
  for (const encoding of TEXT_ENCODINGS) {
    const bytes = Buffer.from(text, encoding);
    if (sha256Hex(bytes) === hash) return bytes;
  }
  return undefined;
}
