// Where things lie in a bundle, a BagIt 1.0 bag (RFC 8493). Each file is vouched for by the one above it:
//
//   seal.json.sig            signs seal.json
//   seal.json                holds the hash of the tag manifest
//   tagmanifest-sha256.txt   lists bagit.txt, bag-info.txt, manifest-sha256.txt and README.txt
//   manifest-sha256.txt      lists data/evidence.sqlite and each data/blobs/<2 hex>/<64 hex>
import { blobPath } from '../hashing/address.js';
import type { Finding } from '../portable/status.js';

export const SIGNATURE = 'seal.json.sig';
export const SEAL = 'seal.json';
export const TAG_MANIFEST = 'tagmanifest-sha256.txt';
export const MANIFEST = 'manifest-sha256.txt';
export const DECLARATION = 'bagit.txt';
export const BAG_INFO = 'bag-info.txt';
export const README = 'README.txt';
export const DATABASE = 'data/evidence.sqlite';

/** What the tag manifest lists. */
export const TAG_FILES = [DECLARATION, BAG_INFO, MANIFEST, README];

/** Any one of these shows that a folder was meant to be a bundle, however damaged. */
export const MARKERS = [SEAL, SIGNATURE, TAG_MANIFEST, MANIFEST, DECLARATION];

const BLOB = /^data\/blobs\/([0-9a-f]{2})\/\1[0-9a-f]+$/;
const BLOB_PATH_LENGTH = 'data/blobs/xx/'.length + 64;
const LITTER_FILE = /(?:^|\/)(?:\.DS_Store|[Tt]humbs\.db|[Dd]esktop\.ini|\._[^/]*)$/;
const LITTER_FOLDER = /(?:^|\/)__MACOSX(?=\/)/;

export function blobMember(address: string): string {
  return `data/${blobPath(address)}`;
}

/** The last 64 characters of such a path are the digest that it promises. */
export function isBlobPath(path: string): boolean {
  return path.length === BLOB_PATH_LENGTH && BLOB.test(path);
}

/** For a file that an operating system drops into folders, the file or folder to name in a warning. */
export function litterName(path: string): string | undefined {
  const folder = LITTER_FOLDER.exec(path);
  if (folder) return path.slice(0, folder.index + folder[0].length);
  return LITTER_FILE.test(path) ? path : undefined;
}

/** Whether a relative path could name something outside its folder, on any system. */
export function leavesFolder(path: string): boolean {
  return /^~?[\\/]|^[a-z]:|(?:^|[\\/])\.\.[. ]*(?:[\\/]|$)|\0/i.test(path);
}

const LONGEST_PATH_SHOWN = 400;

/** An error about one file. `predicate` completes a sentence that begins with the path. */
export function fileError(code: string, fullPath: string, predicate: string): Finding {
  const path = fullPath.length > LONGEST_PATH_SHOWN ? `${fullPath.slice(0, LONGEST_PATH_SHOWN)}…` : fullPath;
  return { code, severity: 'error', message: `${path} ${predicate}`, path };
}

/** Why a file's bytes cannot be had. The message is a predicate for `fileError`. */
export class Unreadable extends Error {
  constructor(
    readonly code: string,
    predicate: string,
  ) {
    super(predicate);
  }
}
