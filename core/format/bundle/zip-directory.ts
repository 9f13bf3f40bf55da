// The list of a zip's files. A bundle's is read strictly; a source's as leniently as other programs read it.
import type { ByteSource } from '../../platform/byte-source.js';
import { LIMITS } from '../../platform/limits.js';
import { formatCount } from '../../platform/portable/text.js';
import { Unreadable } from './layout.js';
import {
  CENTRAL,
  END,
  END64,
  FULL16,
  FULL32,
  LOCATOR64,
  applyExtras,
  uint64,
  zipDamage,
  type ZipEntry,
} from './zip-format.js';

const NEWEST_VERSION = 63;

export interface ListedEntry extends ZipEntry {
  readonly attributes: number;
}

export interface ZipDirectory {
  readonly entries: readonly ListedEntry[];
  readonly zipSize: number;
  /** Bytes before the first file or after the end record. */
  readonly hasStrayBytes: boolean;
}

interface Extent {
  readonly count: number;
  readonly length: number;
  readonly offset: number;
  /** Where the end records begin, which is where the directory must stop. */
  readonly stop: number;
}

const malformed = (): Unreadable => zipDamage('its directory of files is malformed');

/** The end record and all that follows it. */
function findEnd(zip: ByteSource): Buffer | undefined {
  const length = Math.min(zip.size, END.length + FULL16);
  const tail = zip.read(zip.size - length, length);
  const at = tail.lastIndexOf('PK\x05\x06', undefined, 'latin1');
  return at < 0 || at + END.length > length ? undefined : tail.subarray(at);
}

function readExtent(zip: ByteSource, end: Buffer, isStrict: boolean): Extent {
  const endAt = zip.size - end.length;
  const [disk, firstDisk, countHere, count] = [4, 6, 8, 10].map((at) => end.readUInt16LE(at));
  const [length, offset] = [12, 16].map((at) => end.readUInt32LE(at));
  const stop = endAt - LOCATOR64.length - END64.length;
  const wide = stop >= 0 ? zip.read(stop, endAt - stop) : undefined;
  const isWide = wide?.readUInt32LE(END64.length) === LOCATOR64.signature;
  if (![disk, firstDisk].every((number) => number === 0 || (isWide && number === FULL16))) {
    throw zipDamage('it is one part of a zip that was split');
  }
  if (isStrict && countHere !== count && !(isWide && countHere === FULL16)) throw malformed();
  if (!isWide) return { count, length, offset, stop: endAt };

  const extent = { count: uint64(wide, 32), length: uint64(wide, 40), offset: uint64(wide, 48), stop };
  const isConsistent =
    wide.readUInt32LE(0) === END64.signature &&
    uint64(wide, 4) === END64.length - 12 &&
    uint64(wide, 16) === 0 &&
    uint64(wide, 24) === extent.count &&
    wide.readUInt32LE(END64.length + 4) === 0 &&
    uint64(wide, END64.length + 8) === stop &&
    wide.readUInt32LE(END64.length + 16) <= 1 &&
    [FULL16, extent.count].includes(count) &&
    [FULL32, extent.length].includes(length) &&
    [FULL32, extent.offset].includes(offset);
  if (isStrict && !isConsistent) throw malformed();
  return extent;
}

function parseHeader(directory: Buffer, at: number, isStrict: boolean): { entry: ListedEntry; next: number } {
  const nameAt = at + CENTRAL.length;
  if (nameAt > directory.length || directory.readUInt32LE(at) !== CENTRAL.signature) throw malformed();
  const extrasAt = nameAt + directory.readUInt16LE(at + 28);
  const commentAt = extrasAt + directory.readUInt16LE(at + 30);
  const next = commentAt + directory.readUInt16LE(at + 32);
  if (next > directory.length || (isStrict && directory[at + 6] > NEWEST_VERSION)) throw malformed();
  const rawName = directory.toString('latin1', nameAt, extrasAt);
  const narrow = [24, 20, 42].map((field) => directory.readUInt32LE(at + field));
  const extras = directory.subarray(extrasAt, commentAt);
  const [size, compressedSize, offset] = applyExtras(extras, isStrict ? rawName : undefined, narrow);
  const entry = {
    rawName,
    flags: directory.readUInt16LE(at + 8),
    method: directory.readUInt16LE(at + 10),
    crc: directory.readUInt32LE(at + 16),
    attributes: directory.readUInt32LE(at + 38),
    compressedSize,
    size,
    offset,
    end: 0,
  };
  return { entry, next };
}

export function tooManyFiles(): Unreadable {
  return new Unreadable('limit-exceeded', `holds more than the ${formatCount(LIMITS.files)} files that Tieout reads.`);
}

/** Undefined if the file is no zip at all. Throws Unreadable if it is one whose files cannot be listed. */
export function readZipDirectory(zip: ByteSource, isStrict = true): ZipDirectory | undefined {
  const end = findEnd(zip);
  if (!end) {
    if (!'PK\x03\x04'.startsWith(zip.read(0, 4).toString('latin1'))) return undefined;
    throw zipDamage('the zip has no end, as when a download or a copy is cut short');
  }
  const { count, length, offset, stop } = readExtent(zip, end, isStrict);
  const isPlaced = isStrict ? offset + length === stop : offset + length <= stop;
  if (!isPlaced) throw zipDamage('its directory of files is not where it should be');
  if (count > LIMITS.files || length > LIMITS.zipDirectoryBytes) throw tooManyFiles();

  const directory = zip.read(offset, length);
  const entries: ListedEntry[] = [];
  let at = 0;
  while (isStrict ? entries.length < count : at < length) {
    const { entry, next } = parseHeader(directory, at, isStrict);
    at = next;
    entries.push(entry);
  }
  if (at !== length) throw malformed();
  entries.sort((a, b) => a.offset - b.offset);
  entries.forEach((entry, index) => (entry.end = Math.min(entries[index + 1]?.offset ?? offset, offset)));
  const hasStrayBytes = (entries[0]?.offset ?? offset) !== 0 || end.length !== END.length + end.readUInt16LE(20);
  return { entries, zipSize: zip.size, hasStrayBytes };
}
