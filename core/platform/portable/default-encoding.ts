// The only place where an encoding is guessed.
import { TextDecoder, getBOMEncoding } from '@exodus/bytes/encoding-lite.js';

/** A byte-order mark, or UTF-16's zero bytes in its place; else UTF-8 if the text is valid; else Windows-1252. */
export function defaultEncoding(head: Uint8Array, isUtf8: () => boolean): string {
  const zeros = Array.from(head.subarray(0, 4), (byte) => Number(byte === 0)).join('');
  return (
    getBOMEncoding(head) ?? { '0101': 'utf-16le', '1010': 'utf-16be' }[zeros] ?? (isUtf8() ? 'utf-8' : 'windows-1252')
  );
}

/** Text may hold a stray control character, but not one in fifty. It stops early, since every enclosed file is asked. */
function isBinary(head: Uint8Array): boolean {
  let allowed = head.length / 50 + 2;
  return head.some((byte) => byte < 0x1a && (byte < 9 || byte > 13) && --allowed < 0);
}

/** A lenient reading of a file's first bytes, which may end inside a character. Undefined if they are not text. */
export function headText(head: Uint8Array): string | undefined {
  const decode = (encoding: string): string => new TextDecoder(encoding).decode(head, { stream: true });
  if (!defaultEncoding(head, () => true).startsWith('utf-16') && isBinary(head)) return undefined;
  return decode(defaultEncoding(head, () => !decode('utf-8').includes('\ufffd')));
}
