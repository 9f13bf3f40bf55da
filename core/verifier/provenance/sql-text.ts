import { sqlFingerprint } from '../../format/hashing/sql.js';
import type { ByteSource } from '../../platform/byte-source.js';
import { readText } from '../../sources/text.js';

export const MAX_SQL_BYTES = 16 << 20;

/** A file's SQL and what it may fingerprint to: Python's `utf-8` keeps a byte-order mark, and its `utf-8-sig` drops it. */
export function readSql(bytes: ByteSource): { readonly text: string; readonly fingerprints: readonly string[] } {
  const text = readText(bytes);
  const hasMark = bytes.read(0, 3).toString('hex') === 'efbbbf';
  return { text, fingerprints: (hasMark ? [text, `\ufeff${text}`] : [text]).map(sqlFingerprint) };
}
