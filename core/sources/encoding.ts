// Bytes to text. A byte-order mark decides; then the zero bytes of UTF-16; then UTF-8 if the whole file is valid;
// then Windows-1252. A file that mixes the last two, or looks like another code page, is refused.
import { isAscii, isUtf8 } from 'node:buffer';
import type { ByteSource } from '../platform/byte-source.js';
import { TieoutError } from '../platform/errors.js';

type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252';

/** Small enough that a chunk's text and cells die young in V8's heap. */
const CHUNK_BYTES = 1 << 16;
const SAVE_AS_UTF8 = 'Save it as UTF-8 ("CSV UTF-8" in Excel).';

/** Bytes 80 to 9F. Some releases of Node decode this code page as Latin-1, so TextDecoder cannot be used. */
const WINDOWS_1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';
/** UTF-8 that no Western text spells by accident: an accented letter, punctuation, or two characters in a row. */
const UTF8_AS_LATIN1 =
  /[\xc2-\xc5][\x80-\xbf]|\xe2[\x80-\x84][\x80-\xbf]|(?:[\xc6-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}){2}/;
/** Bytes that Windows-1252 lacks, or a whole word of accented letters, as Cyrillic and Asian code pages give. */
const OTHER_CODE_PAGE = /[\x81\x8d\x8f\x90\x9d]|[\xa1-\xff]{3}[\xc0-\xff]{2}/;

export interface TextChunk {
  readonly text: string;
  /** Of its first byte. */
  readonly position: number;
  /** From 0 to 1. */
  readonly progress: number;
}

function declaredEncoding(head: Uint8Array): { encoding?: Encoding; start: number } {
  if (head[0] === 0xef && head[1] === 0xbb && head[2] === 0xbf) return { encoding: 'utf-8', start: 3 };
  if (head[0] === 0xff && head[1] === 0xfe) return { encoding: 'utf-16le', start: 2 };
  if (head[0] === 0xfe && head[1] === 0xff) return { encoding: 'utf-16be', start: 2 };
  if (head[0] && head[1] === 0 && head[2] && head[3] === 0) return { encoding: 'utf-16le', start: 0 };
  if (head[0] === 0 && head[1] && head[2] === 0 && head[3]) return { encoding: 'utf-16be', start: 0 };
  return { start: 0 };
}

/** A lenient reading of a file's first bytes, good only for telling its format. Undefined if they are not text. */
export function headText(head: Uint8Array): string | undefined {
  const { encoding = 'utf-8', start } = declaredEncoding(head);
  if (encoding !== 'utf-8') return new TextDecoder(encoding).decode(head.subarray(start));
  // Text may hold a stray control character, but not one in fifty.
  let allowed = head.length / 50 + 2;
  for (let at = start; at < head.length; at++) {
    if (head[at] < 0x1a && (head[at] < 9 || head[at] > 13) && --allowed < 0) return undefined;
  }
  return Buffer.from(head.buffer, head.byteOffset, head.length).toString('utf8', start);
}

/** Pieces of the file that never end inside a UTF-8 sequence. */
function* pieces(bytes: ByteSource, start: number): Generator<{ piece: Buffer; position: number }> {
  for (let position = start; position < bytes.size;) {
    const read = bytes.read(position, CHUNK_BYTES + 1);
    let length = Math.min(read.length, CHUNK_BYTES);
    while (length < read.length && length > CHUNK_BYTES - 3 && (read[length] & 0xc0) === 0x80) length--;
    yield { piece: read.subarray(0, length), position };
    position += length;
  }
}

/** The offset of the first byte that is not UTF-8. */
function firstInvalid(piece: Buffer): number {
  const rewritten = Buffer.from(piece.toString('utf8'));
  const at = piece.findIndex((byte, index) => byte !== rewritten[index]);
  return at < 0 ? piece.length - 1 : at;
}

/** A text file that can be read many times over; its encoding is worked out once. */
export class TextFile {
  private encoding: Encoding | undefined;
  private readonly start: number;

  constructor(
    private readonly bytes: ByteSource,
    private readonly warn: (text: string) => void = () => {},
  ) {
    const head = bytes.read(0, 4);
    if (head.length === 4 && [0x0000feff, 0xfffe0000].includes(head.readUInt32BE())) {
      throw new TieoutError('encoding', 'This file is in UTF-32.', { file: bytes.name, remedy: SAVE_AS_UTF8 });
    }
    ({ encoding: this.encoding, start: this.start } = declaredEncoding(head));
  }

  get name(): string {
    return this.bytes.name;
  }

  /** `from` is the position of a chunk that was given before. */
  *chunks(from = this.start): Generator<TextChunk> {
    const { bytes, encoding } = this;
    if (encoding === 'utf-16le' || encoding === 'utf-16be') return yield* this.utf16Chunks(encoding, from);
    for (const { piece, position } of pieces(bytes, from)) {
      yield { text: this.decode(piece, position), position, progress: (position + piece.length) / bytes.size };
    }
  }

  private *utf16Chunks(encoding: Encoding, from: number): Generator<TextChunk> {
    const decoder = new TextDecoder(encoding, { fatal: true, ignoreBOM: true });
    for (let position = from; position < this.bytes.size;) {
      let piece = this.bytes.read(position, CHUNK_BYTES);
      const splitsPair = (piece[CHUNK_BYTES - (encoding === 'utf-16le' ? 1 : 2)] & 0xfc) === 0xd8;
      if (splitsPair) piece = piece.subarray(0, -2);
      let text: string;
      try {
        text = decoder.decode(piece);
      } catch (cause) {
        const details = { file: this.name, remedy: 'Export it again.', cause };
        throw new TieoutError('encoding', 'This UTF-16 file is damaged or cut short.', details);
      }
      yield { text, position, progress: (position + piece.length) / this.bytes.size };
      position += piece.length;
    }
  }

  private decode(piece: Buffer, position: number): string {
    if (isAscii(piece)) return piece.toString('latin1');
    // ASCII reads the same either way, so the choice can wait until here; but it must weigh all that follows.
    this.encoding ??= this.chooseEncoding(position);
    if (this.encoding === 'windows-1252') {
      return piece.toString('latin1').replace(/[\x80-\x9f]/g, (char) => WINDOWS_1252[char.charCodeAt(0) - 0x80]);
    }
    if (isUtf8(piece)) return piece.toString('utf8');
    throw this.refusal('This file is marked as UTF-8, but this line is not.', position + firstInvalid(piece));
  }

  private chooseEncoding(from: number): Encoding {
    let invalidAt: number | undefined;
    for (const { piece, position } of pieces(this.bytes, from)) {
      if (isUtf8(piece)) continue;
      invalidAt = position + firstInvalid(piece);
      break;
    }
    if (invalidAt === undefined) return 'utf-8';
    for (const { piece, position } of pieces(this.bytes, from)) {
      if (isAscii(piece)) continue;
      const text = piece.toString('latin1');
      if (UTF8_AS_LATIN1.test(text)) throw this.refusal('This line is not UTF-8, though other text is.', invalidAt);
      const at = text.search(OTHER_CODE_PAGE);
      if (at >= 0) throw this.refusal('This text is neither UTF-8, UTF-16 nor Windows-1252.', position + at);
    }
    this.warn('It is not UTF-8, and was read as Windows-1252. Check that accented letters look right.');
    return 'windows-1252';
  }

  private refusal(problem: string, offset: number): TieoutError {
    let line = 1;
    let previous = 0;
    for (let position = 0; position < offset; position += CHUNK_BYTES) {
      for (const byte of this.bytes.read(position, Math.min(CHUNK_BYTES, offset - position))) {
        if (byte === 13 || (byte === 10 && previous !== 13)) line++;
        previous = byte;
      }
    }
    return new TieoutError('encoding', problem, { file: this.name, place: `line ${line}`, remedy: SAVE_AS_UTF8 });
  }
}
