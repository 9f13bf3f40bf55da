// Bytes to text, by a WHATWG label.
import { isUtf8 } from 'node:buffer';
import { TextDecoder, getBOMEncoding, normalizeEncoding } from '@exodus/bytes/encoding.js';
import type { ByteSource } from '../platform/byte-source.js';
import { TieoutError } from '../platform/errors.js';
import { defaultEncoding } from '../platform/portable/default-encoding.js';
import { quoted } from '../platform/portable/text.js';
import { MAX_TEXT } from './limits.js';
import { Misread, type Mend } from './misread.js';

export { headText } from '../platform/portable/default-encoding.js';

/** Small enough that a chunk's text and cells die young in V8's heap. */
const CHUNK_BYTES = 1 << 16;
/** The first cannot be read from the middle of a file, and the others are no encodings of text. */
const UNUSABLE = ['iso-2022-jp', 'replacement', 'x-user-defined'];

export interface TextChunk {
  readonly text: string;
  /** Of its first byte. */
  readonly position: number;
  /** From 0 to 1. */
  readonly progress: number;
}

/** A label's WHATWG name: `cp1250` is `windows-1250`. */
export function encodingNamed(label: string, file?: string): string {
  const name = normalizeEncoding(label);
  if (name !== null && !UNUSABLE.includes(name)) return name;
  const remedy = 'Name one such as utf-8, utf-16le, windows-1250 or shift_jis.';
  throw new TieoutError('encoding-unknown', `Tieout does not read the encoding ${quoted(label)}.`, { file, remedy });
}

function isAllUtf8(bytes: ByteSource): boolean {
  for (const { piece } of pieces(bytes, 'utf-8', 0)) if (!isUtf8(piece)) return false;
  return true;
}

/** Whether a character surely begins at `at`. In no older encoding is a byte under 0x30 part of a longer character. */
function beginsCharacter(bytes: Buffer, at: number, encoding: string): boolean {
  if (encoding === 'utf-8') return (bytes[at] & 0xc0) !== 0x80;
  if (!encoding.startsWith('utf-16')) return bytes[at] < 0x30;
  return at % 2 === 0 && (bytes[at + Number(encoding === 'utf-16le')] & 0xfc) !== 0xdc;
}

/** Pieces of the file that each decode alone, so that reading can begin again at any of them. */
function* pieces(bytes: ByteSource, encoding: string, from: number): Generator<{ piece: Buffer; position: number }> {
  for (let position = from, size = CHUNK_BYTES; position < bytes.size;) {
    const read = bytes.read(position, size + 2);
    let length = Math.min(read.length, size);
    while (length > 0 && length < read.length && !beginsCharacter(read, length, encoding)) length--;
    if (length === 0 && (size *= 2) <= MAX_TEXT) continue;
    const piece = read.subarray(0, length || read.length);
    yield { piece, position };
    position += piece.length;
    size = CHUNK_BYTES;
  }
}

/** A text file that can be read many times over. */
export class TextFile {
  readonly name: string;
  readonly encoding: string;
  private readonly start: number;

  /** Without a label the default is taken, and `warn` is told if that is only a guess. */
  constructor(
    private readonly bytes: ByteSource,
    label?: string,
    warn?: (text: string) => void,
  ) {
    const file = (this.name = bytes.name);
    const head = bytes.read(0, 4);
    if (['0000feff', 'fffe0000'].includes(head.toString('hex'))) {
      throw new TieoutError('encoding', 'This file is in UTF-32.', { file, remedy: 'Save it as UTF-8.' });
    }
    const marked = getBOMEncoding(head);
    const isEitherOrder = label?.toLowerCase() === 'utf-16' && marked === 'utf-16be';
    const isOpen = label === undefined || isEitherOrder;
    this.encoding = isOpen ? defaultEncoding(head, () => isAllUtf8(bytes)) : encodingNamed(label, file);
    this.start = marked === null ? 0 : marked === 'utf-8' ? 3 : 2;
    if (marked !== null && marked !== this.encoding) {
      const problem = `This file is marked as ${marked.toUpperCase()}, and cannot be read as ${this.encoding}.`;
      throw new Misread('encoding', problem, ['Leave out ', 'encoding', '.'], { file });
    }
    if (label === undefined && this.encoding === 'windows-1252') {
      const check = 'Check that accented letters look right; if not, name its encoding (--encoding).';
      warn?.(`It is not UTF-8, and was read as Windows-1252. ${check}`);
    }
  }

  /** `from` is the position of a chunk that was given before. */
  *chunks(from = this.start): Generator<TextChunk> {
    const decoder = new TextDecoder(this.encoding, { fatal: true, ignoreBOM: true });
    for (const { piece, position } of pieces(this.bytes, this.encoding, from)) {
      let text: string;
      try {
        text = decoder.decode(piece);
      } catch {
        throw this.undecodable(position);
      }
      yield { text, position, progress: (position + piece.length) / this.bytes.size };
    }
  }

  private undecodable(badPiece: number): TieoutError {
    const decoder = new TextDecoder(this.encoding);
    let [line, last] = [1, ''];
    for (const { piece, position } of pieces(this.bytes, this.encoding, this.start)) {
      const whole = decoder.decode(piece);
      const text = position < badPiece ? whole : whole.split('\ufffd', 1)[0];
      line += (text.match(/\r\n?|\n/g)?.length ?? 0) - Number(last === '\r' && text[0] === '\n');
      last = text.slice(-1);
      if (position >= badPiece) break;
    }
    const mend: Mend = ['Name its encoding with ', 'encoding', ', or save it as UTF-8 ("CSV UTF-8" in Excel).'];
    return new Misread('encoding', `This line is not ${this.encoding.toUpperCase()}, or is cut short.`, mend, {
      file: this.name,
      place: `line ${line}`,
    });
  }
}
