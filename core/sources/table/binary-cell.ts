import { plural } from '../../platform/portable/text.js';

/** Enough for an id or a hash. */
const MOST_SPELT = 64;

/** Bytes that are not text: in hexadecimal if they are few, and otherwise only counted. */
export function binaryCell(bytes: Uint8Array): string {
  return bytes.length <= MOST_SPELT ? Buffer.from(bytes).toString('hex') : `(${plural(bytes.length, 'byte')})`;
}
