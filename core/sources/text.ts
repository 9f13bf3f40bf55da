import type { ByteSource } from '../platform/byte-source.js';
import { TieoutError } from '../platform/errors.js';
import { TextFile } from './encoding.js';
import { MAX_WHOLE_TEXT, inMegabytes } from './limits.js';

/** A whole text file in any supported encoding, without its byte-order mark. Line ends are left as they are. */
export function readText(bytes: ByteSource): string {
  if (bytes.size > MAX_WHOLE_TEXT) {
    throw new TieoutError('too-large', `This file is over ${inMegabytes(MAX_WHOLE_TEXT)}, too large for its purpose.`, {
      file: bytes.name,
      remedy: 'Check that it is the right file.',
    });
  }
  return Array.from(new TextFile(bytes).chunks(), (chunk) => chunk.text).join('');
}
