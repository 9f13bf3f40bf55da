import { fstatSync } from 'node:fs';
import { LIMITS } from '../../platform/limits.js';
import { formatCount } from '../../platform/portable/text.js';
import { checkpoint, type Work } from '../../platform/work.js';
import { Unreadable } from './layout.js';
import {
  CENTRAL,
  END,
  END64,
  FULL16,
  FULL32,
  LOCATOR64,
  applyExtras,
  readAt,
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
function findEnd(descriptor: number, zipSize: number): Buffer | undefined {
  const length = Math.min(zipSize, END.length + FULL16);
  const tail = readAt(descriptor, zipSize - length, length);
  const at = tail.lastIndexOf('PK\x05\x06', undefined, 'latin1');
  return at < 0 || at + END.length > length ? undefined : tail.subarray(at);
}

function readExtent(descriptor: number, end: Buffer, endAt: number): Extent {
  const [disk, firstDisk, countHere, count] = [4, 6, 8, 10].map((at) => end.readUInt16LE(at));
  const [length, offset] = [12, 16].map((at) => end.readUInt32LE(at));
  if (disk !== 0 || firstDisk !== 0 || countHere !== count) throw malformed();
  const stop = endAt - LOCATOR64.length - END64.length;
  const wide = stop >= 0 ? readAt(descriptor, stop, endAt - stop) : undefined;
  if (wide?.readUInt32LE(END64.length) !== LOCATOR64.signature) return { count, length, offset, stop: endAt };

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
  if (!isConsistent) throw malformed();
  return extent;
}

function parseHeader(directory: Buffer, at: number): { entry: ListedEntry; next: number } {
  const nameAt = at + CENTRAL.length;
  if (nameAt > directory.length || directory.readUInt32LE(at) !== CENTRAL.signature) throw malformed();
  const extrasAt = nameAt + directory.readUInt16LE(at + 28);
  const commentAt = extrasAt + directory.readUInt16LE(at + 30);
  const next = commentAt + directory.readUInt16LE(at + 32);
  if (next > directory.length || directory[at + 6] > NEWEST_VERSION) throw malformed();
  const rawName = directory.toString('latin1', nameAt, extrasAt);
  const narrow = [24, 20, 42].map((field) => directory.readUInt32LE(at + field));
  const [size, compressedSize, offset] = applyExtras(directory.subarray(extrasAt, commentAt), rawName, narrow);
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
export async function readZipDirectory(descriptor: number, work: Work): Promise<ZipDirectory | undefined> {
  const zipSize = fstatSync(descriptor).size;
  const end = findEnd(descriptor, zipSize);
  if (!end) {
    if (!'PK\x03\x04'.startsWith(readAt(descriptor, 0, Math.min(4, zipSize)).toString('latin1'))) return undefined;
    throw zipDamage('the zip has no end, as when a download or a copy is cut short');
  }
  const { count, length, offset, stop } = readExtent(descriptor, end, zipSize - end.length);
  if (offset + length !== stop) throw zipDamage('its directory of files is not where it should be');
  if (count > LIMITS.files || length > LIMITS.zipDirectoryBytes) throw tooManyFiles();

  const directory = readAt(descriptor, offset, length);
  const entries: ListedEntry[] = [];
  let at = 0;
  while (entries.length < count) {
    const { entry, next } = parseHeader(directory, at);
    at = next;
    if (entries.push(entry) % 1024 === 0) await checkpoint(work, 'Listing files', entries.length, count);
  }
  if (at !== length) throw malformed();
  entries.sort((a, b) => a.offset - b.offset);
  entries.forEach((entry, index) => (entry.end = Math.min(entries[index + 1]?.offset ?? offset, offset)));
  const hasStrayBytes = (entries[0]?.offset ?? offset) !== 0 || end.length !== END.length + end.readUInt16LE(20);
  return { entries, zipSize, hasStrayBytes };
}
