// The part of the zip format (PKWARE's APPNOTE, section 4.3) that a bundle uses: stored or deflated files, Deflate64 and zip64.
//
//   [local header, data, optional descriptor]…  central header…  [zip64 end, zip64 locator]  end
//
// A zip describes each file twice, and programs differ in which they believe. So the reader is stricter than a general
// library: the two must agree, and the files must tile the archive with no gap or overlap.
import { readSync } from 'node:fs';
import { Unreadable } from './layout.js';

export const LOCAL = { signature: 0x04034b50, length: 30 } as const;
export const CENTRAL = { signature: 0x02014b50, length: 46 } as const;
export const END = { signature: 0x06054b50, length: 22 } as const;
export const END64 = { signature: 0x06064b50, length: 56 } as const;
export const LOCATOR64 = { signature: 0x07064b50, length: 20 } as const;

export const STORED = 0;
export const DEFLATED = 8;
export const DEFLATED64 = 9;
const ZIP64_EXTRA = 0x0001;
/** In a field of 16 or 32 bits: the value is in the zip64 record. */
export const FULL16 = 0xffff;
export const FULL32 = 0xffffffff;

const UNICODE_PATH_EXTRA = 0x7075;
const DESCRIPTOR_SIGNATURE = 0x08074b50;
const HAS_DESCRIPTOR = 0x0008;
const ENCRYPTED_OR_PATCHED = 0x2061;

/** One file, as the central directory describes it. */
export interface ZipEntry {
  /** The name's bytes, as latin1. */
  readonly rawName: string;
  readonly flags: number;
  readonly method: number;
  readonly crc: number;
  readonly compressedSize: number;
  readonly size: number;
  readonly offset: number;
  /** Where the next file, or the central directory, begins. */
  end: number;
}

export function zipDamage(what: string): Unreadable {
  return new Unreadable('zip-damaged', `is damaged: ${what}.`);
}

export function isSupported({ flags, method }: ZipEntry): boolean {
  return !(flags & ENCRYPTED_OR_PATCHED) && [STORED, DEFLATED, DEFLATED64].includes(method);
}

export function readAt(descriptor: number, position: number, length: number, into?: Buffer): Buffer {
  const bytes = into?.subarray(0, length) ?? Buffer.allocUnsafe(length);
  for (let filled = 0; filled < length;) {
    const count = readSync(descriptor, bytes, filled, length - filled, position + filled);
    if (count === 0) throw new Unreadable('file-unreadable', 'ends sooner than it should.');
    filled += count;
  }
  return bytes;
}

export function uint64(bytes: Buffer, at: number): number {
  return Number(bytes.readBigUInt64LE(at));
}

/** Some programs unpack a file under the name in this field. Only the wrapping folder's spelling may differ. */
function checkUnicodePath(field: Buffer, rawName: string): void {
  const [other, name] = [field.toString('latin1', 5), rawName].map((text) => text.replaceAll('\\', '/'));
  const inner = (text: string): string | undefined => /^[^/]+(\/.*)$/s.exec(text)?.[1];
  const isRespelt = /^[^/]*[\x80-\xff]/.test(other) && inner(name) !== undefined && inner(name) === inner(other);
  if (other !== name && !isRespelt) throw zipDamage('the zip gives a file two names');
}

/** Gives `values` with those that did not fit replaced from the zip64 field. With `rawName`, checks the fields too. */
export function applyExtras(extras: Buffer, rawName: string | undefined, values: number[]): number[] {
  let wide: Buffer | undefined;
  for (let at = 0; at + 4 <= extras.length;) {
    const id = extras.readUInt16LE(at);
    const field = extras.subarray(at + 4, (at += 4 + extras.readUInt16LE(at + 2)));
    const isMalformed = at > extras.length || (id === ZIP64_EXTRA && wide);
    if (rawName !== undefined && isMalformed) throw zipDamage('a header in the zip is malformed');
    if (id === ZIP64_EXTRA) wide ??= field;
    if (rawName !== undefined && id === UNICODE_PATH_EXTRA) checkUnicodePath(field, rawName);
  }
  let next = 0;
  return values.map((value) =>
    value === FULL32 && wide && (next += 8) <= wide.length ? uint64(wide, next - 8) : value,
  );
}

function isDescriptorOf(entry: ZipEntry, trailer: Buffer): boolean {
  const isSigned = trailer.length % 8 === 0;
  if (isSigned && trailer.readUInt32LE() !== DESCRIPTOR_SIGNATURE) return false;
  const fields = trailer.subarray(isSigned ? 4 : 0);
  const sizes =
    fields.length === 12 ? [4, 8].map((at) => fields.readUInt32LE(at)) : [4, 12].map((at) => uint64(fields, at));
  return fields.readUInt32LE() === entry.crc && sizes[0] === entry.compressedSize && sizes[1] === entry.size;
}

/** Checks all that lies around an entry's data against the central directory, and gives the data's position. */
export function dataPosition(descriptor: number, entry: ZipEntry): number {
  const fixed = LOCAL.length + entry.rawName.length;
  if (entry.offset + fixed > entry.end) throw zipDamage('it overlaps another file in the zip');
  const header = readAt(descriptor, entry.offset, fixed);
  const extrasLength = header.readUInt16LE(28);
  const hasDescriptor = (entry.flags & HAS_DESCRIPTOR) !== 0;
  const extras = readAt(descriptor, entry.offset + fixed, extrasLength);
  const [size, compressedSize] = applyExtras(extras, entry.rawName, [header.readUInt32LE(22), header.readUInt32LE(18)]);
  const agrees = (local: number, central: number): boolean => local === central || (hasDescriptor && local === 0);
  const isSame =
    header.readUInt32LE(0) === LOCAL.signature &&
    ((header.readUInt16LE(6) ^ entry.flags) & (HAS_DESCRIPTOR | ENCRYPTED_OR_PATCHED)) === 0 &&
    header.readUInt16LE(8) === entry.method &&
    agrees(header.readUInt32LE(14), entry.crc) &&
    agrees(compressedSize, entry.compressedSize) &&
    agrees(size, entry.size) &&
    header.readUInt16LE(26) === entry.rawName.length &&
    header.toString('latin1', LOCAL.length) === entry.rawName;
  if (!isSame) throw zipDamage("its header in the zip disagrees with the zip's directory");

  const position = entry.offset + fixed + extrasLength;
  const spare = entry.end - position - entry.compressedSize;
  const isTiled = hasDescriptor
    ? [12, 16, 20, 24].includes(spare) && isDescriptorOf(entry, readAt(descriptor, entry.end - spare, spare))
    : spare === 0;
  if (!isTiled) throw zipDamage('it overlaps another file in the zip, or is followed by bytes that belong to none');
  const isPlain = entry.method === STORED && isSupported(entry);
  if (isPlain && entry.size !== entry.compressedSize) throw zipDamage('the zip gives it two sizes');
  return position;
}
