// Writes the zip of zip-format.ts: no descriptors, no folder entries, and zip64 only where a number needs it.
import { closeSync, fsync, openSync, writeSync } from 'node:fs';
import { promisify } from 'node:util';
import { constants, crc32, deflateRaw, deflateRawSync } from 'node:zlib';
import {
  CENTRAL,
  DEFLATED,
  END,
  END64,
  FULL16,
  FULL32,
  LOCAL,
  LOCATOR64,
  STORED,
  ZIP64_EXTRA,
} from '../../format/bundle/zip-format.js';
import type { ByteSource } from '../../platform/byte-source.js';
import { LIMITS } from '../../platform/limits.js';
import { CHUNK, type BagWriter } from './bag-writer.js';

const SAMPLE_BYTES = 8192;
const WORTH_DEFLATING = 0.85;
const CHUNKS_AT_ONCE = 4;
/** Deflate can make data slightly larger, and a header's width is fixed before its data is written. */
const NEARLY_FULL = FULL32 * 0.99;
const VERSION = { plain: 20, zip64: 45, madeOnUnix: 3 << 8 };
const ORDINARY_FILE = 0o100644 * 0x10000;
const LAST_BLOCK = Buffer.of(3, 0);
const deflate = promisify(deflateRaw);

/** Little-endian numbers, each given with its width in bytes. */
function pack(...fields: (readonly [width: 2 | 4 | 8, value: number])[]): Buffer {
  const bytes = Buffer.alloc(fields.reduce((sum, [width]) => sum + width, 0));
  let at = 0;
  for (const [width, value] of fields) {
    at = width === 8 ? bytes.writeBigUInt64LE(BigInt(value), at) : bytes.writeUIntLE(value, at, width);
  }
  return bytes;
}

function dosTime(time: Date): number {
  const year = Math.min(127, Math.max(0, time.getUTCFullYear() - 1980));
  const date = (year << 9) | ((time.getUTCMonth() + 1) << 5) | time.getUTCDate();
  return date * 0x10000 + ((time.getUTCHours() << 11) | (time.getUTCMinutes() << 5) | (time.getUTCSeconds() >> 1));
}

function compresses(source: ByteSource): boolean {
  const sample = source.read(Math.max(0, Math.floor((source.size - SAMPLE_BYTES) / 2)), SAMPLE_BYTES);
  return deflateRawSync(sample, { level: 1 }).length < sample.length * WORTH_DEFLATING;
}

/** Chunks are deflated apart, on several cores, and join into one stream because each ends on a byte boundary. */
async function deflateChunk(chunk: Buffer): Promise<Buffer> {
  const options = { level: 1, finishFlush: constants.Z_SYNC_FLUSH, chunkSize: chunk.length + 1024 };
  const packed = chunk.length < CHUNK / 8 ? deflateRawSync(chunk, options) : await deflate(chunk, options);
  if (packed.length * LIMITS.zipRatio >= chunk.length) return packed;
  // Packed this tightly, an honest file of zeros would be taken for a bomb.
  return deflate(chunk, { ...options, strategy: constants.Z_HUFFMAN_ONLY });
}

interface Written {
  readonly name: Buffer;
  readonly method: number;
  readonly size: number;
  readonly offset: number;
  compressedSize: number;
  crc: number;
}

export class ZipWriter implements BagWriter {
  private readonly descriptor: number;
  private readonly time: number;
  private readonly directory: Buffer[] = [];
  private position = 0;

  constructor(path: string, time: Date) {
    this.descriptor = openSync(path, 'wx');
    this.time = dosTime(time);
  }

  async add(path: string, source: ByteSource, chunks: AsyncIterable<Buffer>): Promise<void> {
    const method = compresses(source) ? DEFLATED : STORED;
    const file = {
      name: Buffer.from(path),
      method,
      size: source.size,
      offset: this.position,
      compressedSize: 0,
      crc: 0,
    };
    const start = (this.position += this.header(file, false).length);
    const pending: Promise<Buffer>[] = [];
    for await (const chunk of chunks) {
      file.crc = crc32(chunk, file.crc);
      if (method === STORED) this.append(chunk);
      else if (pending.push(deflateChunk(chunk)) >= CHUNKS_AT_ONCE) this.append(await pending.shift()!);
    }
    if (method === DEFLATED) this.append(Buffer.concat([...(await Promise.all(pending)), LAST_BLOCK]));
    file.compressedSize = this.position - start;
    this.write(this.header(file, false), file.offset);
    this.directory.push(this.header(file, true));
  }

  async finish(): Promise<void> {
    const [count, offset] = [this.directory.length, this.position];
    this.append(Buffer.concat(this.directory));
    const [length, stop] = [this.position - offset, this.position];
    if (count >= FULL16 || stop >= FULL32) {
      this.append(pack([4, END64.signature], [8, END64.length - 12], [2, VERSION.zip64], [2, VERSION.zip64], [8, 0]));
      this.append(pack([8, count], [8, count], [8, length], [8, offset]));
      this.append(pack([4, LOCATOR64.signature], [4, 0], [8, stop], [4, 1]));
    }
    const few = [2, Math.min(count, FULL16)] as const;
    this.append(pack([4, END.signature], [4, 0], few, few, [4, length], [4, Math.min(offset, FULL32)], [2, 0]));
    await promisify(fsync)(this.descriptor);
  }

  async close(): Promise<void> {
    closeSync(this.descriptor);
  }

  private header({ name, method, size, compressedSize, crc, offset }: Written, isCentral: boolean): Buffer {
    const isWide = size >= NEARLY_FULL || offset >= FULL32;
    const narrow = (value: number): readonly [4, number] => [4, isWide ? FULL32 : value];
    const wide = (isCentral ? [size, compressedSize, offset] : [size, compressedSize]).map(
      (value) => [8, value] as const,
    );
    const extras = isWide ? pack([2, ZIP64_EXTRA], [2, 8 * wide.length], ...wide) : pack();
    const version = isWide ? VERSION.zip64 : VERSION.plain;
    return Buffer.concat([
      isCentral ? pack([4, CENTRAL.signature], [2, VERSION.madeOnUnix | version]) : pack([4, LOCAL.signature]),
      pack([2, version], [2, 0], [2, method], [4, this.time], [4, crc], narrow(compressedSize), narrow(size)),
      pack([2, name.length], [2, extras.length]),
      isCentral ? pack([2, 0], [2, 0], [2, 0], [4, ORDINARY_FILE], narrow(offset)) : pack(),
      name,
      extras,
    ]);
  }

  private write(bytes: Buffer, position: number): void {
    for (let done = 0; done < bytes.length;) {
      done += writeSync(this.descriptor, bytes, done, bytes.length - done, position + done);
    }
  }

  private append(bytes: Buffer): void {
    this.write(bytes, this.position);
    this.position += bytes.length;
  }
}
