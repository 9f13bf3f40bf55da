import { existsSync, opendirSync, readdirSync } from 'node:fs';
import { join, sep } from 'node:path';
import { MARKERS, SEAL, fileError } from '../../format/bundle/layout.js';
import { tooManyFiles } from '../../format/bundle/zip-directory.js';
import type { Finding } from '../../format/portable/status.js';
import { kindOfEntry, type EntryKind } from '../../platform/file-system.js';
import { LIMITS } from '../../platform/limits.js';
import { checkpoint, type Work } from '../../platform/work.js';
import { linkFinding, notABundle, specialFinding, type Listing } from './listing.js';
import { asUnreadable, type Member } from './read-member.js';

function requireMarker(root: string, shown: string): void {
  const names = readdirSync(root);
  if (names.some((name) => MARKERS.includes(name))) return;
  const inner = names.slice(0, 100).find((name) => existsSync(join(root, name, SEAL)));
  const remedy = inner === undefined ? undefined : `There is one inside it: open ${join(shown, inner)}.`;
  throw notABundle(shown, 'This folder is not a bundle: it has no seal and no manifest.', remedy);
}

/** A few names at a time, since a stranger's folder may hold any number. */
function* entriesIn(folder: string, onFailure: (error: unknown) => void): Generator<[name: string, EntryKind]> {
  try {
    const directory = opendirSync(folder, { bufferSize: 256 });
    try {
      for (let entry; (entry = directory.readSync());) yield [entry.name, kindOfEntry(entry, folder + entry.name)];
    } finally {
      directory.closeSync();
    }
  } catch (error) {
    onFailure(error);
  }
}

/** Follows no link. `shown` is the path as the user gave it. Throws Unreadable if there are too many files. */
export async function listFolder(root: string, shown: string, work: Work): Promise<Listing> {
  requireMarker(root, shown);
  const members = new Map<string, Member>();
  const refused = new Set<string>();
  const findings: Finding[] = [];
  const folders = [''];
  let seen = 0;
  for (const prefix of folders) {
    const folder = join(root, prefix, sep);
    const onFailure = (error: unknown): void => {
      const { code, message } = asUnreadable(error);
      findings.push(fileError(code, prefix || '.', message));
    };
    for (const [name, entry] of entriesIn(folder, onFailure)) {
      const path = prefix + name;
      if (entry.isFile()) members.set(path, { file: folder + name });
      else if (entry.isDirectory()) folders.push(`${path}/`);
      else {
        refused.add(path);
        findings.push(entry.isSymbolicLink() ? linkFinding(path) : specialFinding(path));
      }
      if (++seen > LIMITS.files) throw tooManyFiles();
      if (seen % 256 === 0) await checkpoint(work, 'Listing files', 0, 1);
    }
    await checkpoint(work, 'Listing files', 0, 1);
  }
  return { members, refused, findings };
}
