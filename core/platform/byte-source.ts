import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { TieoutError, explainError } from './errors.js';

/** Bytes that a reader can go over more than once, without holding a large file in memory. */
export interface ByteSource {
  /** The file's name or path: shown in messages, and a hint to its format. */
  readonly name: string;
  readonly size: number;
  /** Exactly `length` bytes, or fewer at the end. The caller must not change them. */
  read(position: number, length: number): Buffer;
  close(): void;
}

export function bytesSource(name: string, bytes: Uint8Array): ByteSource {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  return {
    name,
    size: buffer.length,
    read: (position, length) => buffer.subarray(position, position + length),
    close: () => {},
  };
}

export function fileSource(path: string, name: string = path): ByteSource {
  let descriptor: number | undefined = openSync(path, 'r');
  const close = (): void => {
    if (descriptor !== undefined) closeSync(descriptor);
    descriptor = undefined;
  };
  const stats = fstatSync(descriptor);
  if (!stats.isFile()) {
    close();
    throw new TieoutError('not-a-file', 'This is not an ordinary file.', { file: name, remedy: 'Name a file.' });
  }
  const read = (position: number, length: number): Buffer => {
    const buffer = Buffer.allocUnsafe(Math.max(0, Math.min(length, stats.size - position)));
    for (let filled = 0; filled < buffer.length;) {
      let count: number;
      try {
        count = readSync(descriptor!, buffer, filled, buffer.length - filled, position + filled);
      } catch (error) {
        throw explainError(error, name) ?? error;
      }
      if (count === 0) {
        throw new TieoutError('io', 'The file shrank while it was being read.', { file: name, remedy: 'Try again.' });
      }
      filled += count;
    }
    return buffer;
  };
  return { name, size: stats.size, read, close };
}
