import { closeSync, openSync } from 'node:fs';
import { basename } from 'node:path';
import { MARKERS, Unreadable, fileError, leavesFolder, litterName } from '../../format/bundle/layout.js';
import { readZipDirectory, type ListedEntry, type ZipDirectory } from '../../format/bundle/zip-directory.js';
import { dataPosition, isSupported } from '../../format/bundle/zip-format.js';
import type { Finding } from '../../format/portable/status.js';
import { fileSource } from '../../platform/byte-source.js';
import { TieoutError } from '../../platform/errors.js';
import { LIMITS, formatBytes } from '../../platform/limits.js';
import { checkpoint, type Work } from '../../platform/work.js';
import { linkFinding, notABundle, specialFinding, type Listing } from './listing.js';
import { asUnreadable, type Member } from './read-member.js';

const UNIX_TYPE = { unstated: 0, folder: 0x4, file: 0x8, link: 0xa };
const DOS_FOLDER = 0x10;
const LONGEST_NAME = 1024;

/** Windows PowerShell writes backslashes, and tar a leading `./`. */
function nameOf({ rawName }: ListedEntry): string {
  const name = /[\x80-\xff]/.test(rawName) ? Buffer.from(rawName, 'latin1').toString() : rawName;
  return name.replaceAll('\\', '/').replace(/^\.\/(?=.)/s, '');
}

/** The empty text, or the one wrapping folder with its slash. Undefined if there is no bundle at either depth. */
function findRoot(names: readonly string[]): string | undefined {
  let wrapper: string | undefined;
  for (const name of names) {
    const cut = name.indexOf('/') + 1;
    if (!MARKERS.includes(name.slice(cut))) continue;
    if (cut === 0) return '';
    wrapper ??= name.slice(0, cut);
  }
  return wrapper;
}

function typeFinding(entry: ListedEntry, path: string, isFolder: boolean): Finding | undefined {
  const type = entry.attributes >>> 28;
  if (type === UNIX_TYPE.link) return linkFinding(path);
  if (isFolder) return entry.size === 0 ? undefined : specialFinding(path);
  const isFile = (type === UNIX_TYPE.unstated || type === UNIX_TYPE.file) && !(entry.attributes & DOS_FOLDER);
  return isFile ? undefined : specialFinding(path);
}

/** Remembers names as Windows and macOS compare them, since there one file would unpack over another. */
class NameClashes {
  private readonly isFolder = new Map<string, boolean>();

  clashes(name: string): boolean {
    const key = name.toLowerCase();
    let clash = false;
    if (!key.endsWith('/')) {
      clash = this.isFolder.has(key);
      this.isFolder.set(key, false);
    }
    for (let cut = key.lastIndexOf('/'); cut > 0; cut = key.lastIndexOf('/', cut - 1)) {
      const known = this.isFolder.get(key.slice(0, cut));
      if (known !== undefined) return clash || !known;
      this.isFolder.set(key.slice(0, cut), true);
    }
    return clash;
  }
}

/** Entries that are never read still have headers, which a program that unpacks the zip may believe. */
async function checkHeaders(file: string, entries: readonly [string, ListedEntry][], work: Work): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const [index, [path, entry]] of entries.entries()) {
    let descriptor: number | undefined;
    try {
      dataPosition((descriptor = openSync(file, 'r')), entry);
    } catch (error) {
      const { code, message } = asUnreadable(error);
      findings.push(fileError(code, path, message));
    } finally {
      if (descriptor !== undefined) closeSync(descriptor);
    }
    await checkpoint(work, 'Checking the zip', index, entries.length);
  }
  return findings;
}

async function sortEntries(file: string, shown: string, directory: ZipDirectory, work: Work): Promise<Listing> {
  const { entries, zipSize } = directory;
  const names = entries.map(nameOf);
  const root = findRoot(names);
  if (root === undefined) throw notABundle(shown, 'This zip is not a bundle: it has no seal and no manifest.');
  if (!entries.every((entry, index) => names[index].endsWith('/') || isSupported(entry))) {
    const problem = 'This zip is encrypted, or packed in a way that Tieout does not read.';
    throw cannotRead(shown, problem, 'Unpack it with another program, and open the folder.');
  }
  const expanded = entries.reduce((sum, entry) => sum + entry.size, 0);
  let allowance = LIMITS.zipAllowanceBytes + LIMITS.zipRatio * zipSize;

  const members = new Map<string, Member>();
  const refused = new Set<string>();
  const unread: [string, ListedEntry][] = [];
  const seen = new NameClashes();
  const findings: Finding[] = [];
  if (directory.hasStrayBytes) {
    findings.push(
      fileError('zip-damaged', basename(shown), 'has bytes before or after the zip that belong to no file.'),
    );
  }
  const refusal = (entry: ListedEntry, name: string, path: string): Finding | undefined => {
    if (leavesFolder(name)) return fileError('path-unsafe', name, 'would be unpacked outside the bundle.');
    if (name.length > LONGEST_NAME || name.split('/', 17).length > 16) {
      return fileError('path-unsafe', name, 'is too long a path to unpack safely.');
    }
    if (seen.clashes(name)) return fileError('zip-name-repeated', path, 'is in the zip more than once.');
    if (!name.startsWith(root) && !name.endsWith('/') && !litterName(name)) {
      return fileError('file-unlisted', name, "is in the zip but outside the bundle's folder.");
    }
    const wrongType = typeFinding(entry, path, name.endsWith('/'));
    if (wrongType) return wrongType;
    if (entry.size <= allowance) return void (allowance -= entry.size);
    const sizes = `${formatBytes(zipSize)} would unpack to ${formatBytes(expanded)}`;
    return fileError('zip-bomb', path, `was not unpacked, because this zip of ${sizes}.`);
  };
  for (const [index, entry] of entries.entries()) {
    const name = names[index];
    const path = (name.startsWith(root) && name.slice(root.length)) || name;
    const finding = refusal(entry, name, path);
    if (finding) {
      findings.push(finding);
      refused.add(path);
    } else {
      if (name.endsWith('/') || litterName(name)) unread.push([path, entry]);
      if (!name.endsWith('/')) members.set(path, { file, entry });
    }
    if (index % 1024 === 0) await checkpoint(work, 'Listing files', index, entries.length);
  }
  return { members, refused, findings, checkRest: (later) => checkHeaders(file, unread, later) };
}

/** Nothing is known of the evidence in such a zip, so it is no finding against it. */
function cannotRead(file: string, problem: string, remedy: string): TieoutError {
  return new TieoutError('zip-unreadable', `${problem} Its evidence has not been checked.`, { file, remedy });
}

function directoryOf(file: string, shown: string): ZipDirectory | undefined {
  const bytes = fileSource(file, shown);
  try {
    return readZipDirectory(bytes);
  } catch (error) {
    if (!(error instanceof Unreadable) || error.code !== 'zip-damaged') throw error;
    throw cannotRead(shown, `This zip cannot be read, because it ${error.message}`, 'Ask for it to be sent again.');
  } finally {
    bytes.close();
  }
}

/** Unpacks nothing. `shown` is the path as the user gave it. Throws Unreadable if it has too many files. */
export async function listZip(file: string, shown: string, work: Work): Promise<Listing> {
  const directory = directoryOf(file, shown);
  if (directory) return sortEntries(file, shown, directory, work);
  const isPart = MARKERS.includes(basename(shown));
  throw notABundle(shown, 'This file is not a bundle.', isPart ? 'Open the folder that holds it.' : undefined);
}
