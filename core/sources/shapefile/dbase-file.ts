// dBASE III to V and FoxPro: a header of 32 bytes, 32 more for each field, and then records of one length.
import { isAscii } from 'node:buffer';
import { TextDecoder } from '@exodus/bytes/encoding.js';
import type { ByteSource } from '../../platform/byte-source.js';
import { TieoutError } from '../../platform/errors.js';
import { formatCount, plural } from '../../platform/portable/text.js';
import { plainDecimal, plainNumber } from '../table/plain-number.js';

const BLOCK_BYTES = 1 << 18;
const END_OF_FIELDS = 0x0d;
const END_OF_FILE = 0x1a;
const DELETED = 0x2a;
const SPACE = 0x20;

export interface Field {
  readonly name: Buffer;
  readonly type: string;
  readonly start: number;
  readonly length: number;
}

export type Decode = (bytes: Buffer) => string;

/** Throws a TypeError on bytes that the encoding lacks. */
export function decoderOf(encoding: string): Decode {
  const decoder = new TextDecoder(encoding, { fatal: true, ignoreBOM: true });
  // Writers cut a text to its field's width in bytes, which may halve its last character.
  const lenient = new TextDecoder(encoding, { ignoreBOM: true });
  return (bytes) => {
    if (isAscii(bytes)) return bytes.toString('latin1');
    const text = lenient.decode(bytes);
    const isCut = encoding === 'utf-8' && bytes.length >= 80 && text.indexOf('\ufffd') === text.length - 1;
    return isCut ? text : decoder.decode(bytes);
  };
}

function unpadded(bytes: Buffer, start: number, length: number): Buffer {
  let end = start;
  while (end < start + length && bytes[end] !== 0) end++;
  while (end > start && bytes[end - 1] === SPACE) end--;
  while (start < end && bytes[start] === SPACE) start++;
  return bytes.subarray(start, end);
}

const numberCell = (text: string): string => (/^\*+$/.test(text) ? '' : (plainDecimal(text) ?? text));

const WRITTEN: Readonly<Record<string, (text: string) => string>> = {
  C: (text) => text,
  N: numberCell,
  F: numberCell,
  D: (text) => (/^0+$/.test(text) ? '' : text.replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3')),
  L: (text) => (/^[ty]$/i.test(text) ? 'true' : /^[fn]$/i.test(text) ? 'false' : text.replace(/^\?$/, '')),
};

/** FoxPro's, by type and length. */
const BINARY: Readonly<Record<string, (bytes: Buffer, at: number) => string>> = {
  I4: (bytes, at) => String(bytes.readInt32LE(at)),
  B8: (bytes, at) => plainNumber(bytes.readDoubleLE(at)),
  Y8: (bytes, at) => plainDecimal(`${bytes.readBigInt64LE(at)}e-4`)!,
};

/** A memo's text is in another file. */
export const isReadable = ({ type, length }: Field): boolean => type in WRITTEN || `${type}${length}` in BINARY;

export function cellOf(record: Buffer, { type, start, length }: Field, decode: Decode): string {
  const written = WRITTEN[type] as ((text: string) => string) | undefined;
  return written ? written(decode(unpadded(record, start, length))) : BINARY[`${type}${length}`](record, start);
}

export const isDeleted = (record: Buffer): boolean => record[0] === DELETED;

export class DbaseFile {
  readonly fields: Field[] = [];
  readonly count: number;
  private readonly headerBytes: number;
  private readonly recordBytes: number;

  constructor(private readonly bytes: ByteSource) {
    const head = bytes.read(0, 32);
    if (head.length < 32 || head.readUInt16LE(8) > bytes.size) throw this.fault('It is cut off inside its header.');
    if ((head[0] & 7) === 4) throw this.fault('It is in the format of dBASE 7.', 'Save it as dBASE III, or as CSV.');
    if (head[15] === 1) throw this.fault('It is encrypted.', 'Save it without a password.');
    this.count = head.readUInt32LE(4);
    this.headerBytes = head.readUInt16LE(8);
    this.recordBytes = head.readUInt16LE(10);
    const header = bytes.read(0, this.headerBytes);
    let start = 1;
    for (let at = 32; at + 32 <= header.length && header[at] !== END_OF_FIELDS; at += 32) {
      const length = header[at + 16];
      this.fields.push({ name: unpadded(header, at, 11), type: String.fromCharCode(header[at + 11]), start, length });
      start += length;
    }
    if (start !== this.recordBytes) throw this.fault('Its fields do not add up to the length of its rows.');
    const present = Math.floor((bytes.size - this.headerBytes) / this.recordBytes);
    if (present < this.count) {
      throw this.fault(`It is cut off: it holds ${formatCount(present)} of its ${plural(this.count, 'row')}.`);
    }
    const next = bytes.read(this.headerBytes + this.count * this.recordBytes, 1)[0];
    if (present > this.count && next !== END_OF_FILE && next !== 0) {
      throw this.fault(`Its header counts ${plural(this.count, 'row')}, and it holds ${formatCount(present)}.`);
    }
  }

  /** Deleted ones too. */
  *records(): Generator<Buffer> {
    const { recordBytes, count } = this;
    const most = Math.ceil(BLOCK_BYTES / recordBytes);
    for (let first = 0; first < count; first += most) {
      const length = Math.min(most, count - first) * recordBytes;
      const block = this.bytes.read(this.headerBytes + first * recordBytes, length);
      for (let at = 0; at < length; at += recordBytes) yield block.subarray(at, at + recordBytes);
    }
  }

  /** Every name, and each text cell that is not plain ASCII. */
  *texts(): Generator<Buffer> {
    for (const { name } of this.fields) yield name;
    for (const record of this.records()) {
      if (isAscii(record) || isDeleted(record)) continue;
      for (const { type, start, length } of this.fields) {
        if (type !== 'C') continue;
        const text = unpadded(record, start, length);
        yield text.length >= 80 ? withoutLastCharacter(text) : text;
      }
    }
  }

  private fault(problem: string, remedy = 'Download or export it again.'): TieoutError {
    return new TieoutError('malformed-table', `This dBASE file cannot be read. ${problem}`, {
      file: this.bytes.name,
      remedy,
    });
  }
}

function withoutLastCharacter(text: Buffer): Buffer {
  let end = text.length - 1;
  while (end > text.length - 4 && (text[end] & 0xc0) === 0x80) end--;
  return text.subarray(0, end);
}
