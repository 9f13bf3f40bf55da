// The parts of a workbook, read from its zip container synchronously and in pieces.
import { createRequire } from 'node:module';
import { crc32 } from 'node:zlib';
import type * as Fflate from 'fflate';
import type { ByteSource } from '../../platform/byte-source.js';
import { TieoutError } from '../../platform/errors.js';
import { MAX_PACKING_RATIO, MAX_SMALL_PART_BYTES, PACKING_GRACE_BYTES, inMegabytes } from '../limits.js';

const END_RECORD = Buffer.from('PK\x05\x06', 'latin1');
const END_LOCATOR_64 = 0x07064b50;
const DIRECTORY_ENTRY = 0x02014b50;
const LOCAL_HEADER = 0x04034b50;
const IN_ZIP64_FIELD = 0xffffffff;
const STORED = 0;
const DEFLATED = 8;
/** Deflate unpacks to at most about a thousand times this. */
const PIECE_BYTES = 1 << 14;

interface Entry {
  readonly name: string;
  readonly method: number;
  readonly crc: number;
  readonly size: number;
  readonly packedSize: number;
  readonly offset: number;
}

export function damagedWorkbook(file: string, detail: string, place?: string): TieoutError {
  return new TieoutError('malformed-table', `This workbook is damaged: ${detail}.`, {
    file,
    place,
    remedy: 'Get a fresh copy, or open it in a spreadsheet program and save it again.',
  });
}

export function oversizeWorkbook(file: string, detail: string): TieoutError {
  const remedy = 'Save the sheet that is needed as CSV, which can be of any size.';
  return new TieoutError('too-large', `This workbook is too large: ${detail}.`, { file, remedy });
}

function readDirectory(bytes: ByteSource): Buffer {
  const tail = bytes.read(Math.max(0, bytes.size - 66_000), 66_000);
  const end = tail.lastIndexOf(END_RECORD);
  if (end < 0) throw damagedWorkbook(bytes.name, 'it seems to be cut short');
  let [size, offset] = [tail.readUInt32LE(end + 12), tail.readUInt32LE(end + 16)];
  if (end >= 20 && tail.readUInt32LE(end - 20) === END_LOCATOR_64) {
    const record = bytes.read(Number(tail.readBigUInt64LE(end - 12)), 56);
    [size, offset] = [Number(record.readBigUInt64LE(40)), Number(record.readBigUInt64LE(48))];
  }
  if (size > MAX_SMALL_PART_BYTES || offset + size > bytes.size) throw new RangeError('directory');
  return bytes.read(offset, size);
}

/** Replaces each figure that did not fit in 32 bits with the next one in the zip64 extra field. */
function widen(figures: number[], extra: Buffer): number[] {
  for (let at = 0; at + 4 <= extra.length; at += 4 + extra.readUInt16LE(at + 2)) {
    if (extra.readUInt16LE(at) !== 1) continue;
    let next = at - 4;
    return figures.map((figure) => (figure === IN_ZIP64_FIELD ? Number(extra.readBigUInt64LE((next += 8))) : figure));
  }
  return figures;
}

function readEntries(bytes: ByteSource): Map<string, Entry> {
  const directory = readDirectory(bytes);
  const entries = new Map<string, Entry>();
  for (let at = 0; at < directory.length;) {
    if (directory.readUInt32LE(at) !== DIRECTORY_ENTRY) throw new RangeError('entry');
    const nameEnd = at + 46 + directory.readUInt16LE(at + 28);
    const extraEnd = nameEnd + directory.readUInt16LE(at + 30);
    const name = directory
      .toString('utf8', at + 46, nameEnd)
      .replaceAll('\\', '/')
      .toLowerCase();
    if (entries.has(name)) throw damagedWorkbook(bytes.name, `it has two parts named ${name}`);
    const figures = [24, 20, 42].map((field) => directory.readUInt32LE(at + field));
    const [size, packedSize, offset] = widen(figures, directory.subarray(nameEnd, extraEnd));
    const [method, crc] = [directory.readUInt16LE(at + 10), directory.readUInt32LE(at + 16)];
    entries.set(name, {
      name: directory.toString('utf8', at + 46, nameEnd).replaceAll('\\', '/'),
      method,
      crc,
      size,
      packedSize,
      offset,
    });
    at = extraEnd + directory.readUInt16LE(at + 32);
  }
  return entries;
}

export class Zip {
  private readonly entries: Map<string, Entry>;

  constructor(
    private readonly bytes: ByteSource,
    readonly kind: 'workbook' | 'zip' = 'workbook',
  ) {
    try {
      this.entries = readEntries(bytes);
    } catch (error) {
      throw error instanceof RangeError ? damagedWorkbook(bytes.name, 'its list of parts cannot be read') : error;
    }
    const unpacked = [...this.entries.values()].reduce((sum, { size }) => sum + size, 0);
    if (unpacked > Math.max(PACKING_GRACE_BYTES, bytes.size * MAX_PACKING_RATIO)) {
      throw oversizeWorkbook(bytes.name, `it unpacks to over ${MAX_PACKING_RATIO} times its size`);
    }
  }

  get name(): string {
    return this.bytes.name;
  }

  get names(): string[] {
    return [...this.entries.values()].map(({ name }) => name);
  }

  sizeOf(part: string): number {
    return this.entries.get(part.toLowerCase())?.size ?? 0;
  }

  has(part: string): boolean {
    return this.entries.has(part.toLowerCase());
  }

  /** A part's bytes, never more than it declares. Its checksum is tested before the last piece is given. */
  *read(part: string, limit: number): Generator<{ piece: Uint8Array; progress: number }> {
    const entry = this.entries.get(part.toLowerCase());
    if (!entry) throw damagedWorkbook(this.name, `its part ${part} is missing`);
    if (entry.size > limit) throw oversizeWorkbook(this.name, `its part ${part} unpacks to over ${inMegabytes(limit)}`);
    const unreadable = (): TieoutError => damagedWorkbook(this.name, `its part ${part} cannot be unpacked`);
    if (entry.offset + 30 > this.bytes.size || ![STORED, DEFLATED].includes(entry.method)) throw unreadable();
    const header = this.bytes.read(entry.offset, 30);
    const start = entry.offset + 30 + header.readUInt16LE(26) + header.readUInt16LE(28);
    if (header.readUInt32LE(0) !== LOCAL_HEADER || start + entry.packedSize > this.bytes.size) throw unreadable();

    const { Inflate } = createRequire(import.meta.url)('fflate') as typeof Fflate;
    const unpacked: Uint8Array[] = [];
    const inflater = new Inflate((piece) => unpacked.push(piece));
    let [size, crc] = [0, 0];
    for (let done = 0; done < entry.packedSize;) {
      const packed = this.bytes.read(start + done, Math.min(PIECE_BYTES, entry.packedSize - done));
      done += packed.length;
      const isLast = done === entry.packedSize;
      try {
        if (entry.method === STORED) unpacked.push(packed);
        else inflater.push(packed, isLast);
      } catch {
        throw unreadable();
      }
      const piece = Buffer.concat(unpacked.splice(0));
      size += piece.length;
      if (piece.length > 0) crc = crc32(piece, crc);
      if (size > entry.size || (isLast && (size !== entry.size || crc !== entry.crc))) throw unreadable();
      yield { piece, progress: done / entry.packedSize };
    }
  }
}
