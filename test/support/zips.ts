// Builds zips field by field, so that a test can make ones that no honest program would.
import { readFileSync, readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { crc32, deflateRawSync } from 'node:zlib';
import { unzipSync } from 'fflate';

export function le(width, value) {
  const bytes = Buffer.alloc(8);
  bytes.writeBigUInt64LE(BigInt(value));
  return bytes.subarray(0, width);
}

/** A folder's files as `{ name, data }`, sorted by name. */
export function filesOf(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort()
    .map((path) => ({ name: relative(folder, path).replaceAll('\\', '/'), data: readFileSync(path) }));
}

function fields({ name, flags = 0, method, crc, compressedSize, size, extras = Buffer.alloc(0) }) {
  const numbers = [
    le(2, 20),
    le(2, flags),
    le(2, method),
    le(4, 0x210000),
    le(4, crc),
    le(4, compressedSize),
    le(4, size),
  ];
  const fixed = Buffer.concat([...numbers, le(2, Buffer.byteLength(name)), le(2, extras.length)]);
  return { fixed, rest: Buffer.concat([Buffer.from(name), extras]) };
}

/**
 * Each file is `{ name, data }`, and may give any header field, `mode`, the `packed` bytes, `local` or `central` for
 * fields in one header only, and `unlisted` to leave it out of the central directory.
 */
export function buildZip(files) {
  const [body, directory] = [[], []];
  let offset = 0;
  for (const file of files) {
    const data = Buffer.from(file.data ?? '');
    const packed = file.packed ?? (file.method === 8 ? deflateRawSync(data) : data);
    const entry = { method: 0, crc: crc32(data), size: data.length, compressedSize: packed.length, ...file };
    const [local, central] = [fields({ ...entry, ...file.local }), fields({ ...entry, ...file.central })];
    const place = [le(6, 0), le(4, (file.mode ?? 0) * 0x10000), le(4, file.central?.offset ?? offset)];
    if (!file.unlisted)
      directory.push(Buffer.concat([le(4, 0x02014b50), le(2, 0x314), central.fixed, ...place, central.rest]));
    body.push(Buffer.concat([le(4, 0x04034b50), local.fixed, local.rest, packed]));
    offset += body.at(-1).length;
  }
  const [listing, count] = [Buffer.concat(directory), le(2, directory.length)];
  const end = [le(4, 0x06054b50), le(4, 0), count, count, le(4, listing.length), le(4, offset), le(2, 0)];
  return Buffer.concat([...body, listing, ...end]);
}

/** Each file's bytes in hex by its name, as another zip reader sees them. */
export function unzipped(bytes) {
  return Object.fromEntries(
    Object.entries(unzipSync(bytes)).map(([name, data]) => [name, Buffer.from(data).toString('hex')]),
  );
}
