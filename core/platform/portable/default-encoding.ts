// The only place where an encoding is guessed.
import { TextDecoder, getBOMEncoding } from '@exodus/bytes/encoding-lite.js';

/** A byte-order mark, or UTF-16's zero bytes in its place. */
function declaredEncoding(head: Uint8Array): string | undefined {
  const marked = getBOMEncoding(head);
  if (marked || head.length < 4) return marked ?? undefined;
  if (head[0] !== 0 && head[1] === 0 && head[2] !== 0 && head[3] === 0) return 'utf-16le';
  return head[0] === 0 && head[1] !== 0 && head[2] === 0 && head[3] !== 0 ? 'utf-16be' : undefined;
}

/** What the first bytes declare; else UTF-8 if the text is valid; else Windows-1252. */
export function defaultEncoding(head: Uint8Array, isUtf8: () => boolean): string {
  return declaredEncoding(head) ?? (isUtf8() ? 'utf-8' : 'windows-1252');
}

/** Text may hold a stray control character, but not one in fifty. It stops early, since every enclosed file is asked. */
function isBinary(head: Uint8Array): boolean {
  let allowed = head.length / 50 + 2;
  for (let at = 0; at < head.length; at++) {
    if (head[at] < 0x1a && (head[at] < 9 || head[at] > 13) && --allowed < 0) return true;
  }
  return false;
}

/** A lenient reading of a file's first bytes, which may end inside a character. Undefined if they are not text. */
export function headText(head: Uint8Array): string | undefined {
  const decode = (encoding: string): string => new TextDecoder(encoding).decode(head, { stream: true });
  if (!declaredEncoding(head)?.startsWith('utf-16') && isBinary(head)) return undefined;
  return decode(defaultEncoding(head, () => !decode('utf-8').includes('\ufffd')));
}
