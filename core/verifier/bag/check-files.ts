// Rung 1 for the files: follows the hashes down from the seal, and goes on past a broken link to report all it can.
import { createHash } from 'node:crypto';
import {
  DATABASE,
  MANIFEST,
  SEAL,
  SIGNATURE,
  TAG_FILES,
  TAG_MANIFEST,
  Unreadable,
  blobMember,
  fileError,
  isBlobPath,
  litterName,
} from '../../format/bundle/layout.js';
import { LINE_ENDINGS_HINT, otherLineEndings } from '../../format/bundle/line-endings.js';
import { parseManifest, type Manifest } from '../../format/bundle/manifest.js';
import type { Seal } from '../../format/bundle/seal.js';
import { addressHex } from '../../format/hashing/address.js';
import type { Finding } from '../../format/portable/status.js';
import { LIMITS } from '../../platform/limits.js';
import { checkpoint, type Work } from '../../platform/work.js';
import type { BlobStore } from './blob-store.js';
import type { Listing } from './listing.js';
import { orUnreadable, readMember, readWhole, type Member, type ReadResult } from './read-member.js';

/** A larger file that does not match is not read again to see whether its line endings are why. */
const LARGEST_TEXT = 512 << 20;

export interface OpenedFiles {
  readonly listing: Listing;
  readonly seal: Seal | undefined;
  /** How the database read when it was copied. */
  readonly database: ReadResult | undefined;
  readonly blobs: BlobStore;
}

/** What is wrong with a file whatever it should hold. */
export function readFinding(path: string, result: ReadResult): Finding | undefined {
  if ('code' in result) return fileError(result.code, path, result.message);
  return result.isCrcGood ? undefined : fileError('zip-damaged', path, "is damaged: it fails the zip's own checksum.");
}

async function differsOnlyInLineEndings(member: Member, expected: string, work: Work): Promise<boolean> {
  const digests = [createHash('sha256'), createHash('sha256')];
  const update = (bytes: Buffer): void => otherLineEndings(bytes).forEach((form, at) => digests[at].update(form));
  let held = Buffer.alloc(0);
  const onChunk = (chunk: Buffer): void => {
    // A CR at the end of one chunk may belong to an LF at the start of the next.
    const bytes = Buffer.concat([held, chunk]);
    const whole = bytes.at(-1) === 13 ? bytes.length - 1 : bytes.length;
    update(bytes.subarray(0, whole));
    held = bytes.subarray(whole);
  };
  const pause = (done: number, total: number): Promise<void> => checkpoint(work, 'Comparing line endings', done, total);
  const result = await orUnreadable(readMember(member, { limit: LARGEST_TEXT, onChunk, pause }));
  update(held);
  return !(result instanceof Unreadable) && digests.some((digest) => digest.digest('hex') === expected);
}

class FileCheck {
  private readonly findings: Finding[] = [];
  private readonly members: Listing['members'];

  constructor(
    private readonly files: OpenedFiles,
    private readonly work: Work,
  ) {
    this.members = files.listing.members;
  }

  async run(): Promise<Finding[]> {
    // The blobs take longest, and their names say what they should hash to, so they are started first.
    const unsoundBlobs = await this.files.blobs.startAll(this.work);
    const listed = await this.checkTagFiles();
    if (listed && !listed.has(DATABASE)) this.fail('bag-manifest-malformed', MANIFEST, `does not list ${DATABASE}.`);
    await this.compare(DATABASE, this.files.database, listed?.get(DATABASE));
    await this.checkNames(listed);
    for (const [address, result] of await unsoundBlobs()) {
      await this.compare(blobMember(address), result, addressHex(address));
      await checkpoint(this.work, 'Checking files', 1, 1);
    }
    return this.findings.concat((await this.files.listing.checkRest?.(this.work)) ?? []);
  }

  private fail(code: string, path: string, predicate: string): void {
    this.findings.push(fileError(code, path, predicate));
  }

  private reportMissing(path: string): void {
    if (!this.files.listing.refused.has(path)) this.fail('file-missing', path, 'is missing.');
  }

  /** With nothing `expected`, because the file that lists it is damaged, only says whether it could be read. */
  private async compare(path: string, result: ReadResult | undefined, expected: string | undefined): Promise<void> {
    if (!result) return this.reportMissing(path);
    if ('digest' in result && expected !== undefined && result.digest !== expected) {
      const isText =
        path !== DATABASE && (await differsOnlyInLineEndings(this.members.get(path)!, expected, this.work));
      const detail = isText ? LINE_ENDINGS_HINT : `Its SHA-256 is ${result.digest}, not ${expected}.`;
      return this.fail('file-altered', path, `is not the file that was sealed. ${detail}`);
    }
    const finding = readFinding(path, result);
    if (finding) this.findings.push(finding);
  }

  private async checkTagFile(path: string, expected: string | undefined): Promise<Buffer | undefined> {
    const member = this.members.get(path);
    const limit = path === MANIFEST ? LIMITS.manifestBytes : LIMITS.smallFileBytes;
    const pause = (done: number, total: number): Promise<void> => checkpoint(this.work, `Reading ${path}`, done, total);
    const result = member && (await orUnreadable(readWhole(member, { limit, pause })));
    await this.compare(path, result, expected);
    return result && 'bytes' in result ? result.bytes : undefined;
  }

  private async parse(name: string, bytes: Buffer, belongs: (path: string) => boolean): Promise<Manifest> {
    const { digests, findings } = await parseManifest(name, bytes, belongs, this.work);
    this.findings.push(...findings);
    return digests;
  }

  /** Gives what the payload manifest lists, if it can be read. */
  private async checkTagFiles(): Promise<Manifest | undefined> {
    const tagManifest = await this.checkTagFile(TAG_MANIFEST, this.files.seal?.tagmanifest_sha256);
    const tags = tagManifest && (await this.parse(TAG_MANIFEST, tagManifest, (path) => TAG_FILES.includes(path)));
    let manifest: Buffer | undefined;
    for (const path of TAG_FILES) {
      if (tags && !tags.has(path)) this.fail('bag-manifest-malformed', TAG_MANIFEST, `does not list ${path}.`);
      const bytes = await this.checkTagFile(path, tags?.get(path));
      if (path === MANIFEST) manifest = bytes;
    }
    return manifest && this.parse(MANIFEST, manifest, (path) => path === DATABASE || isBlobPath(path));
  }

  /** Every file must be listed, and everything listed must be there. */
  private async checkNames(listed: Manifest | undefined): Promise<void> {
    const fixed = new Set([SEAL, SIGNATURE, TAG_MANIFEST, DATABASE, ...TAG_FILES]);
    const litter = new Set<string>();
    let done = 0;
    for (const path of this.members.keys()) {
      if (++done % 2048 === 0) await checkpoint(this.work, 'Checking files', 0, 1);
      if (fixed.has(path) || (listed ? listed.has(path) : isBlobPath(path))) continue;
      const name = litterName(path);
      if (name) litter.add(name);
      else this.fail('file-unlisted', path, 'is in the bundle, but the seal does not cover it.');
    }
    for (const [path, digest] of listed ?? []) {
      if (++done % 2048 === 0) await checkpoint(this.work, 'Checking files', 0, 1);
      if (path === DATABASE) continue;
      if (!this.members.has(path)) this.reportMissing(path);
      if (!path.endsWith(digest))
        this.fail('blob-misnamed', path, `is listed with the hash ${digest}, which is not its name.`);
    }
    for (const name of litter) {
      const finding = fileError(
        'file-ignored',
        name,
        'is of a kind that Windows or macOS adds by itself. It is not evidence, and was ignored.',
      );
      this.findings.push({ ...finding, severity: 'warning' });
    }
  }
}

export function checkFiles(files: OpenedFiles, work: Work): Promise<Finding[]> {
  return new FileCheck(files, work).run();
}
