// The SQL fingerprint: sha256("\n".join(line.rstrip() for line in sql.strip().splitlines()).encode("utf-8")), in hex.
// Python's white space and line breaks are not JavaScript's: U+001C to U+001F and U+0085 count, and U+FEFF does not.
/* eslint-disable no-control-regex */
import { TieoutError } from '../../platform/errors.js';
import { sha256Hex } from './address.js';

const SPACE = /[\t-\r\x1c-\x20\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]/;
const LINE_BREAK = /\r\n|[\n-\r\x1c-\x1e\x85\u2028\u2029]/;

// Loops, since a pattern anchored at the end takes quadratic time on a long run of spaces.
function stripEnd(text: string): string {
  let end = text.length;
  while (end > 0 && SPACE.test(text[end - 1])) end--;
  return text.slice(0, end);
}

function strip(text: string): string {
  let start = 0;
  while (start < text.length && SPACE.test(text[start])) start++;
  return stripEnd(text.slice(start));
}

export function sqlFingerprint(sql: string): string {
  if (!sql.isWellFormed()) {
    throw new TieoutError('sql-text', 'The SQL holds half of a surrogate pair, which Python cannot encode as UTF-8.', {
      remedy: 'Correct the text.',
    });
  }
  return sha256Hex(strip(sql).split(LINE_BREAK).map(stripEnd).join('\n'));
}
