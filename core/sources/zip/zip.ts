// The files of a workbook or of a publisher's zip, unpacked synchronously and in pieces. Such a zip is sealed whole, so
// only its directory is believed, where a bundle's must also agree with every header.
import { isUtf8 } from 'node:buffer';
import { createRequire } from 'node:module';
import { crc32 } from 'node:zlib';
import type * as Fflate from 'fflate';
import { Unreadable } from '../../format/bundle/layout.js';
import { readZipDirectory } from '../../format/bundle/zip-directory.js';
import { DEFLATED, DEFLATED64, LOCAL, isSupported, type ZipEntry } from '../../format/bundle/zip-format.js';
import { inflate64 } from '../../format/bundle/zip-inflate64.js';
import type { ByteSource } from '../../platform/byte-source.js';
import { TieoutError } from '../../platform/errors.js';
import { MAX_PACKING_RATIO, PACKING_GRACE_BYTES, inMegabytes } from '../limits.js';
import { damagedWorkbook, oversizeWorkbook } from '../xlsx/errors.js';

/** Deflate unpacks to at most about a thousand times this. */
const PIECE_BYTES = 1 << 14;

function nameOf({ rawName }: ZipEntry): string {
  const bytes = Buffer.from(rawName, 'latin1');
  return (isUtf8(bytes) ? bytes.toString() : rawName).replaceAll('\\', '/');
}

function* inflate(packed: Iterable<Buffer>): Generator<Buffer> {
  const { Inflate } = createRequire(import.meta.url)('fflate') as typeof Fflate;
  const unpacked: Uint8Array[] = [];
  const inflater = new Inflate((piece) => unpacked.push(piece));
  for (const piece of packed) {
    inflater.push(piece);
    yield Buffer.concat(unpacked.splice(0));
  }
  inflater.push(new Uint8Array(), true);
  yield Buffer.concat(unpacked);
}

export class Zip {
  readonly name: string;
  private readonly entries = new Map<string, ZipEntry>();

  constructor(
    private readonly bytes: ByteSource,
    private readonly kind: 'workbook' | 'zip' = 'workbook',
  ) {
    this.name = bytes.name;
    let unpacked = 0;
    for (const entry of this.list()) {
      const name = nameOf(entry).toLowerCase();
      if (this.entries.has(name)) throw this.damaged(`it has two parts named ${name}`);
      this.entries.set(name, entry);
      unpacked += entry.size;
    }
    if (unpacked > Math.max(PACKING_GRACE_BYTES, bytes.size * MAX_PACKING_RATIO)) {
      throw this.oversize(`it unpacks to over ${MAX_PACKING_RATIO} times its size`);
    }
  }

  get names(): string[] {
    return [...this.entries.values()].map(nameOf);
  }

  has(part: string): boolean {
    return this.entries.has(part.toLowerCase());
  }

  sizeOf(part: string): number {
    return this.entries.get(part.toLowerCase())?.size ?? 0;
  }

  /** A part's bytes, never more than it declares. Its checksum is tested before the last piece is given. */
  *read(part: string, limit: number): Generator<{ piece: Uint8Array; progress: number }> {
    const entry = this.entries.get(part.toLowerCase());
    if (!entry) throw this.damaged(`its part ${part} is missing`);
    if (entry.size > limit) throw this.oversize(`its part ${part} unpacks to over ${inMegabytes(limit)}`);
    if (!isSupported(entry)) {
      const remedy = 'Unpack it with another program, and give the file itself.';
      const problem = `Its part ${part} is encrypted, or packed in a way that Tieout does not read.`;
      throw new TieoutError('malformed-table', problem, { file: this.name, remedy });
    }
    const packed = this.packed(entry);
    const pieces =
      entry.method === DEFLATED ? inflate(packed) : entry.method === DEFLATED64 ? inflate64(packed) : packed;
    let [size, crc] = [0, 0];
    let last: Buffer = Buffer.alloc(0);
    try {
      for (const piece of pieces) {
        if (piece.length === 0) continue;
        crc = crc32(piece, crc);
        if ((size += piece.length) > entry.size) break;
        if (size < entry.size) yield { piece, progress: size / entry.size };
        else last = piece;
      }
    } catch (error) {
      if (error instanceof TieoutError) throw error;
      size = -1;
    }
    if (size !== entry.size || crc !== entry.crc) throw this.damaged(`its part ${part} cannot be unpacked`);
    yield { piece: last, progress: 1 };
  }

  private *packed({ offset, compressedSize }: ZipEntry): Generator<Buffer> {
    const header = this.bytes.read(offset, LOCAL.length);
    const start = offset + LOCAL.length + header.readUInt16LE(26) + header.readUInt16LE(28);
    const end = start + compressedSize;
    if (header.readUInt32LE(0) !== LOCAL.signature || end > this.bytes.size) throw new RangeError('No such entry.');
    for (let at = start; at < end; at += PIECE_BYTES) yield this.bytes.read(at, Math.min(PIECE_BYTES, end - at));
  }

  private list(): readonly ZipEntry[] {
    try {
      return readZipDirectory(this.bytes, false)?.entries ?? [];
    } catch (error) {
      throw error instanceof Unreadable ? this.damaged('it is cut short, or its list of parts cannot be read') : error;
    }
  }

  private damaged(detail: string): TieoutError {
    if (this.kind === 'workbook') return damagedWorkbook(this.name, detail);
    const where = { file: this.name, remedy: 'Get a fresh copy.' };
    return new TieoutError('malformed-table', `This zip is damaged: ${detail}.`, where);
  }

  private oversize(detail: string): TieoutError {
    if (this.kind === 'workbook') return oversizeWorkbook(this.name, detail);
    const where = { file: this.name, remedy: 'Unpack it, and give the file itself.' };
    return new TieoutError('too-large', `This zip is too large: ${detail}.`, where);
  }
}
