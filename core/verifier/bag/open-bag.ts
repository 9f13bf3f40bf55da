// Opens a stranger's bundle. Nothing is written into it or unpacked by name, and damage is findings, not errors.
import { statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { DATABASE, SEAL, SIGNATURE, Unreadable, fileError, isBlobPath } from '../../format/bundle/layout.js';
import type { ReceivedSeal } from '../../format/bundle/seal.js';
import { receiveSeal } from '../../format/bundle/seal.js';
import type { Finding } from '../../format/portable/status.js';
import { explainError } from '../../platform/errors.js';
import { realPath } from '../../platform/file-system.js';
import { LIMITS } from '../../platform/limits.js';
import { makeScratch } from '../../platform/scratch.js';
import { checkpoint, type Work } from '../../platform/work.js';
import type { BlobReader } from '../blobs.js';
import { BlobStore } from './blob-store.js';
import { checkFiles, readFinding } from './check-files.js';
import { listFolder } from './list-folder.js';
import { listZip } from './list-zip.js';
import { notABundle, type Listing } from './listing.js';
import { PrivateCopy } from './private-copy.js';
import { orUnreadable, readMember, readWhole, type Member, type ReadResult } from './read-member.js';

export interface Bag {
  /** Undefined if seal.json is missing or cannot be read. */
  readonly seal: ReceivedSeal | undefined;
  /** A private copy, hashed as it was made, which the caller may change. It is given even if the hash is wrong. */
  readonly databasePath: string | undefined;
  readonly blobs: BlobReader;
  /** Every finding on the seal, its signature and the files. */
  checkFiles(work: Work): Promise<Finding[]>;
  /** Stops its threads and removes its private copies. Close the database first. */
  close(): Promise<void>;
}

async function list(path: string, work: Work): Promise<Listing | Unreadable> {
  try {
    const real = realPath(path);
    const stats = statSync(real);
    if (stats.isDirectory()) return await orUnreadable(listFolder(real, path, work));
    if (stats.isFile()) return await orUnreadable(listZip(real, path, work));
  } catch (error) {
    throw explainError(error, path) ?? error;
  }
  throw notABundle(path, 'This is neither a folder nor an ordinary file.');
}

async function readSeal({ members }: Listing): Promise<{ seal?: ReceivedSeal; findings: Finding[] }> {
  const findings: Finding[] = [];
  const read = async (path: string): Promise<Buffer | undefined> => {
    const member = members.get(path);
    const result = member && (await orUnreadable(readWhole(member, { limit: LIMITS.smallFileBytes })));
    const finding = result && readFinding(path, result);
    if (finding) findings.push(finding);
    return result && 'bytes' in result ? result.bytes : undefined;
  };
  const [bytes, signature] = [await read(SEAL), await read(SIGNATURE)];
  if (!bytes) {
    const missing = fileError('seal-missing', SEAL, 'is missing or unreadable, so nothing vouches for these files.');
    return { findings: [...findings, missing] };
  }
  const received = receiveSeal(bytes, signature?.toString());
  return { seal: received.seal, findings: [...findings, ...received.findings] };
}

function copyDatabase(member: Member, path: string, work: Work): Promise<ReadResult> {
  const copy = new PrivateCopy(path);
  const reading = readMember(member, {
    limit: LIMITS.databaseBytes,
    onChunk: (chunk) => copy.write(chunk),
    pause: (done, total) => checkpoint(work, 'Reading the log', done, total),
  });
  return orUnreadable(reading).finally(() => copy.close());
}

async function blobsOf({ members }: Listing, work: Work): Promise<BlobStore> {
  const blobs = new Map<string, Member>();
  for (const [path, member] of members) {
    if (isBlobPath(path) && blobs.set(`sha256:${path.slice(-64)}`, member).size % 4096 === 0) {
      await checkpoint(work, 'Listing files', blobs.size, members.size);
    }
  }
  return new BlobStore(
    (address) => blobs.get(address),
    () => blobs.keys(),
  );
}

/** A bundle whose files cannot even be listed. */
function unlistable(path: string, { code, message }: Unreadable): Bag {
  const blobs = new BlobStore(
    () => undefined,
    () => [],
  );
  const findings = [fileError(code, basename(path), message)];
  return {
    seal: undefined,
    databasePath: undefined,
    blobs,
    checkFiles: async () => findings,
    close: () => blobs.close(),
  };
}

/** Throws only if `path` is plainly no bundle, if its format is unknown, or if this machine fails. */
export async function openBag(path: string, work: Work = {}): Promise<Bag> {
  const listing = await list(path, work);
  if (listing instanceof Unreadable) return unlistable(path, listing);
  const { seal, findings } = await readSeal(listing);
  const blobs = await blobsOf(listing, work);
  const scratch = makeScratch();
  try {
    const member = listing.members.get(DATABASE);
    const copyPath = join(scratch.path, basename(DATABASE));
    const database = member && (await copyDatabase(member, copyPath, work));
    const files = { listing, seal: seal?.content, database, blobs };
    return {
      seal,
      databasePath: database && 'digest' in database ? copyPath : undefined,
      blobs,
      checkFiles: async (later) => findings.concat(listing.findings, await checkFiles(files, later)),
      close: () => blobs.close().finally(scratch.remove),
    };
  } catch (error) {
    scratch.remove();
    throw error;
  }
}
