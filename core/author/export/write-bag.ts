// Builds a bundle beside its target, and gives it the target's name only when it is whole, on the disk and confirmed.
import { createHash } from 'node:crypto';
import { rmSync, rmdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import {
  BAG_INFO,
  DATABASE,
  DECLARATION,
  MANIFEST,
  README,
  SEAL,
  SIGNATURE,
  TAG_MANIFEST,
  blobMember,
} from '../../format/bundle/layout.js';
import { manifestBytes } from '../../format/bundle/manifest.js';
import { SEAL_NAMESPACE, sealBytes } from '../../format/bundle/seal.js';
import { DECLARATION_TEXT, README_TEXT, bagInfoText } from '../../format/bundle/tag-files.js';
import { addressHex } from '../../format/hashing/address.js';
import type { Signer } from '../../format/signing/keys.js';
import { bytesSource, fileSource, type ByteSource } from '../../platform/byte-source.js';
import { publish, refuseExisting } from '../../platform/durable.js';
import { TieoutError, errorCode, explainError } from '../../platform/errors.js';
import { makeFolders } from '../../platform/file-system.js';
import { LIMITS, formatBytes } from '../../platform/limits.js';
import { formatCount } from '../../platform/portable/text.js';
import { makeScratch, type Scratch } from '../../platform/scratch.js';
import { checkpoint, throwIfCancelled, type Work } from '../../platform/work.js';
import { CHUNK, type BagWriter } from './bag-writer.js';
import { FolderWriter } from './folder-writer.js';
import { ZipWriter } from './zip-writer.js';

const BUILDING_PREFIX = '.tieout-export-';
/** The tag files, the database and the folders count towards the limit too. */
const MOST_BLOBS = LIMITS.files - 300;

export interface BagContent {
  readonly ledgerId: string;
  readonly signer: Signer;
  readonly signerName: string;
  /** A UTC instant, as `toISOString` writes it. */
  readonly sealedAt: string;
  /** Writes the database to a new file, and gives the log's size and its root in hex. */
  writeDatabase(path: string): Promise<{ size: number; root: string }>;
  readonly blobs: readonly { readonly address: string; readonly path: string }[];
  /** Examines the finished bundle before it gets its name. If this throws, nothing is left. */
  confirm(builtPath: string): Promise<void>;
}

function tooLarge(file: string | undefined, what: string): TieoutError {
  const remedy = 'Keep the evidence in several ledgers.';
  return new TieoutError('limit-exceeded', `A bundle cannot hold ${what}.`, { file, remedy });
}

function damagedBlob(file: string, problem: string): TieoutError {
  const remedy = 'Restore it from a backup, or copy the original document to this path.';
  return new TieoutError('ledger-damaged', problem, { file, remedy, damaged: true });
}

function openBlob(path: string): ByteSource {
  try {
    return fileSource(path);
  } catch (error) {
    throw errorCode(error) === 'ENOENT' ? damagedBlob(path, "One of the ledger's documents is missing.") : error;
  }
}

/** Gives the hex SHA-256 of the bytes that were written, and closes `source`. */
async function copy(
  writer: BagWriter,
  path: string,
  source: ByteSource,
  pause: (share: number) => Promise<void>,
): Promise<string> {
  const digest = createHash('sha256');
  async function* chunks(): AsyncGenerator<Buffer> {
    for (let at = 0; at < source.size; at += CHUNK) {
      await pause(at / source.size);
      const chunk = source.read(at, CHUNK);
      digest.update(chunk);
      yield chunk;
    }
  }
  try {
    const limit = path === DATABASE ? LIMITS.databaseBytes : LIMITS.blobBytes;
    if (source.size > limit) throw tooLarge(source.name, `a file like this of more than ${formatBytes(limit)}`);
    await writer.add(path, source, chunks());
    return digest.digest('hex');
  } finally {
    source.close();
  }
}

async function writeFiles(writer: BagWriter, databasePath: string, content: BagContent, work: Work): Promise<void> {
  const { size, root } = await content.writeDatabase(databasePath);
  const database = fileSource(databasePath);
  const payload = new Map([
    [DATABASE, await copy(writer, DATABASE, database, (share) => checkpoint(work, 'Packing the log', share, 1))],
  ]);
  rmSync(databasePath);
  let payloadBytes = database.size;
  for (const [index, { address, path }] of content.blobs.entries()) {
    const member = blobMember(address);
    if (payload.has(member)) continue;
    const source = openBlob(path);
    const pause = (share: number): Promise<void> =>
      checkpoint(work, 'Packing documents', index + share, content.blobs.length);
    if ((await copy(writer, member, source, pause)) !== addressHex(address)) {
      throw damagedBlob(path, "One of the ledger's documents has changed since it was stored.");
    }
    payload.set(member, addressHex(address));
    payloadBytes += source.size;
  }

  const put = (path: string, data: string | Buffer): Promise<string> =>
    copy(writer, path, bytesSource(path, Buffer.from(data)), () => checkpoint(work, 'Sealing', 0, 1));
  const tags = new Map([
    [DECLARATION, await put(DECLARATION, DECLARATION_TEXT)],
    [BAG_INFO, await put(BAG_INFO, bagInfoText(content.sealedAt, payloadBytes, payload.size))],
    [MANIFEST, await put(MANIFEST, manifestBytes(payload))],
    [README, await put(README, README_TEXT)],
  ]);
  const seal = sealBytes({
    format: 1,
    ledger: content.ledgerId,
    sealed_at: content.sealedAt,
    signer: content.signerName,
    tagmanifest_sha256: await put(TAG_MANIFEST, manifestBytes(tags)),
    log: { size, root },
  });
  await put(SEAL, seal);
  await put(SIGNATURE, content.signer.sign(SEAL_NAMESPACE, seal));
  await writer.finish();
}

/** Removes `folder` and its parents up to `top`, for as long as they are empty. */
function removeEmptyFolders(folder: string, top: string): void {
  try {
    for (let at = folder; at.length >= top.length; at = dirname(at)) rmdirSync(at);
  } catch {
    // Something else was put there meanwhile, and stays.
  }
}

/** A target that ends in .zip is zipped. One that exists is refused, even if it appears meanwhile. */
export async function writeBag(target: string, content: BagContent, work: Work = {}): Promise<void> {
  const full = resolve(target);
  let scratch: Scratch | undefined;
  let firstMade: string | undefined;
  try {
    refuseExisting(full);
    if (content.blobs.length > MOST_BLOBS) throw tooLarge(undefined, `more than ${formatCount(MOST_BLOBS)} documents`);
    firstMade = makeFolders(dirname(full));
    scratch = makeScratch(dirname(full), BUILDING_PREFIX);
    const isZip = /\.zip$/i.test(basename(full));
    const built = join(scratch.path, isZip ? 'bundle.zip' : 'bundle');
    const writer = isZip ? new ZipWriter(built, new Date(content.sealedAt)) : new FolderWriter(built);
    await writeFiles(writer, join(scratch.path, basename(DATABASE)), content, work).finally(() => writer.close());
    await content.confirm(built);
    throwIfCancelled(work);
    publish(built, full);
  } catch (error) {
    throw explainError(error, target) ?? error;
  } finally {
    scratch?.remove();
    if (firstMade) removeEmptyFolders(dirname(full), firstMade);
  }
}
