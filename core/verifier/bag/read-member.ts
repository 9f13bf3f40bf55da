// Reads one file of a bundle, from a folder or a zip, in flat memory, and hashes the very bytes that it passes on.
import { createHash, hash } from 'node:crypto';
import { closeSync, constants, fstatSync, openSync, readSync } from 'node:fs';
import { Readable } from 'node:stream';
import { crc32, createInflateRaw, inflateRawSync, type Zlib } from 'node:zlib';
import { Unreadable } from '../../format/bundle/layout.js';
import {
  DEFLATED,
  DEFLATED64,
  dataPosition,
  readAt,
  zipDamage,
  type ZipEntry,
} from '../../format/bundle/zip-format.js';
import { inflate64 } from '../../format/bundle/zip-inflate64.js';
import { errorCode, explainError } from '../../platform/errors.js';
import { formatBytes } from '../../platform/limits.js';

/** Small enough to stay in the processor's cache between reading and hashing. */
const CHUNK = 1 << 18;
/** Follows no link, and does not wait on a pipe that has taken a file's place. Windows has neither flag. */
const CAUTIOUSLY = constants.O_RDONLY | (constants.O_NOFOLLOW ?? 0) | (constants.O_NONBLOCK ?? 0);
/** What a link, a pipe and a folder give when they are read in that way. */
const NOT_A_FILE = ['ELOOP', 'ESPIPE', 'EISDIR'];

/** Filled and consumed with no await between, so reads that run at once can share it. */
const sharedBuffer = Buffer.allocUnsafeSlow(CHUNK);

/** A file of its own, or an entry of the zip at `file`. Plain data, so it can be sent to a thread. */
export interface Member {
  readonly file: string;
  readonly entry?: ZipEntry;
}

export interface Reading {
  readonly limit: number;
  /** Must not keep `chunk`. `total` is the file's size. */
  onChunk?(chunk: Buffer, total: number): void;
  /** Awaited between chunks. */
  pause?(done: number, total: number): Promise<void>;
}

export interface Hashed {
  readonly digest: string;
  readonly size: number;
  /** False if a zip's own checksum disagrees, so that other programs would refuse to unpack the file. */
  readonly isCrcGood: boolean;
}

export type ReadResult = Hashed | Pick<Unreadable, 'code' | 'message'>;

/** Turns the failures of reading a stranger's file into Unreadable. */
export function asUnreadable(error: unknown): Unreadable {
  if (error instanceof Unreadable) return error;
  const code = errorCode(error);
  if (code === undefined) throw error;
  if (code === 'ENOENT') return new Unreadable('file-missing', 'is missing.');
  if (NOT_A_FILE.includes(code)) return new Unreadable('file-special', 'is not an ordinary file.');
  if (code.startsWith('Z_')) return zipDamage('its compressed data is corrupt');
  if (code === 'ERR_BUFFER_TOO_LARGE') return expandsTooFar();
  return new Unreadable('file-unreadable', `could not be read. ${explainError(error)?.problem ?? `(${code})`}`);
}

function attempt<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw asUnreadable(error);
  }
}

const expandsTooFar = (): Unreadable => new Unreadable('zip-bomb', 'unpacks to more than the zip says it does.');
const expandsTooLittle = (): Unreadable => zipDamage('it unpacks to less than the zip says it does');
const hasHiddenBytes = (): Unreadable => zipDamage('other bytes are hidden after its compressed data');

function* stored(descriptor: number, position: number, length: number, into?: Buffer): Generator<Buffer> {
  for (let done = 0; done < length; done += CHUNK) {
    yield attempt(() => readAt(descriptor, position + done, Math.min(CHUNK, length - done), into));
  }
}

function inflatedAtOnce(packed: Buffer, size: number): Buffer {
  const options = { info: true, maxOutputLength: size + 1, chunkSize: size + 64 };
  const { buffer, engine } = inflateRawSync(packed, options) as unknown as { buffer: Buffer; engine: Zlib };
  if (buffer.length !== size) throw buffer.length > size ? expandsTooFar() : expandsTooLittle();
  if (engine.bytesWritten !== packed.length) throw hasHiddenBytes();
  return buffer;
}

async function* inflated(descriptor: number, position: number, entry: ZipEntry): AsyncGenerator<Buffer> {
  const packed = Readable.from(stored(descriptor, position, entry.compressedSize), { objectMode: false });
  const inflater = createInflateRaw({ chunkSize: 4 * CHUNK });
  packed.on('error', (error) => inflater.destroy(error)).pipe(inflater);
  try {
    yield* inflater;
  } catch (error) {
    throw asUnreadable(error);
  } finally {
    packed.destroy();
  }
  if (inflater.bytesWritten !== entry.compressedSize) throw hasHiddenBytes();
}

/** A small file's bytes, with as few system calls as can be, since a bundle may hold 100,000 of them. */
function readIfSmall(descriptor: number, entry: ZipEntry | undefined): Buffer | undefined {
  if (!entry) {
    const size = readSync(descriptor, sharedBuffer, 0, CHUNK, 0);
    const isAll = size < CHUNK && readSync(descriptor, sharedBuffer, size, 1, size) === 0;
    return isAll ? sharedBuffer.subarray(0, size) : undefined;
  }
  if (entry.method === DEFLATED64 || Math.max(entry.size, entry.compressedSize) > CHUNK) return undefined;
  const packed = readAt(descriptor, dataPosition(descriptor, entry), entry.compressedSize, sharedBuffer);
  return entry.method === DEFLATED ? inflatedAtOnce(packed, entry.size) : packed;
}

function checkLimit(size: number, { limit }: Reading): void {
  if (size <= limit) return;
  const predicate = `is larger than ${formatBytes(limit)}, the most that Tieout reads for such a file.`;
  throw new Unreadable('limit-exceeded', predicate);
}

async function readInChunks(descriptor: number, entry: ZipEntry | undefined, reading: Reading): Promise<Hashed> {
  const total = entry?.size ?? attempt(() => fstatSync(descriptor)).size;
  checkLimit(total, reading);
  const position = entry ? attempt(() => dataPosition(descriptor, entry)) : 0;
  const digest = createHash('sha256');
  let [size, crc] = [0, 0];
  const take = async (chunk: Buffer): Promise<void> => {
    if ((size += chunk.length) > total) throw expandsTooFar();
    digest.update(chunk);
    if (entry) crc = crc32(chunk, crc);
    reading.onChunk?.(chunk, total);
    await reading.pause?.(size, total);
  };
  // `for await` would let another read refill the shared buffer before the chunk is taken.
  if (entry?.method === DEFLATED) for await (const chunk of inflated(descriptor, position, entry)) await take(chunk);
  else if (entry?.method === DEFLATED64) {
    for (const chunk of inflate64(stored(descriptor, position, entry.compressedSize))) await take(chunk);
  } else for (const chunk of stored(descriptor, position, total, sharedBuffer)) await take(chunk);
  if (size < total) throw expandsTooLittle();
  return { digest: digest.digest('hex'), size, isCrcGood: !entry || crc === entry.crc };
}

/** Throws Unreadable for what is wrong with the file; what `reading`'s own functions throw passes through. */
export async function readMember({ file, entry }: Member, reading: Reading): Promise<Hashed> {
  const descriptor = attempt(() => openSync(file, CAUTIOUSLY));
  try {
    const bytes = attempt(() => readIfSmall(descriptor, entry));
    if (!bytes) return await readInChunks(descriptor, entry, reading);
    checkLimit(bytes.length, reading);
    reading.onChunk?.(bytes, bytes.length);
    return { digest: hash('sha256', bytes), size: bytes.length, isCrcGood: !entry || crc32(bytes) === entry.crc };
  } finally {
    closeSync(descriptor);
  }
}

/** A whole file in memory. */
export async function readWhole(member: Member, reading: Reading): Promise<Hashed & { bytes: Buffer }> {
  let bytes: Buffer | undefined;
  let filled = 0;
  const onChunk = (chunk: Buffer, total: number): void => {
    filled += chunk.copy((bytes ??= Buffer.allocUnsafe(total)), filled);
  };
  const hashed = await readMember(member, { ...reading, onChunk });
  return { ...hashed, bytes: bytes ?? Buffer.alloc(0) };
}

/** Gives the reason instead of throwing it. */
export function orUnreadable<T>(reading: Promise<T>): Promise<T | Unreadable> {
  return reading.catch((error: unknown) => {
    if (error instanceof Unreadable) return error;
    throw error;
  });
}
