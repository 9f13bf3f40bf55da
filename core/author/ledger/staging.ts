// Inputs are copied into a staging folder inside the ledger, read from there, and moved among the blobs only when the
// transaction is about to commit.
import { createHash } from 'node:crypto';
import { closeSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { blobPath } from '../../format/hashing/address.js';
import { fileAddress, hashFile, type HashedFile } from '../../format/hashing/file-address.js';
import { locateBlob } from '../../format/ledger/blob-folder.js';
import { fileSource, type ByteSource } from '../../platform/byte-source.js';
import { explainError } from '../../platform/errors.js';
import { makeFolders, moveFile } from '../../platform/file-system.js';
import { makeScratch, type Scratch } from '../../platform/scratch.js';
import { checkpoint, type Work } from '../../platform/work.js';
import type { StagedBlob } from './writer.js';

const SYNCS_AT_ONCE = 32;

async function syncAll(paths: readonly string[], flags: string, work: Work): Promise<void> {
  for (let start = 0; start < paths.length; start += SYNCS_AT_ONCE) {
    const sync = async (path: string): Promise<void> => {
      const handle = await open(path, flags);
      await handle.sync().finally(() => handle.close());
    };
    await Promise.all(paths.slice(start, start + SYNCS_AT_ONCE).map(sync));
    await checkpoint(work, 'Saving sources', start, paths.length);
  }
}

export class Staging {
  private readonly scratch: Scratch;
  private readonly paths = new Map<string, string>();
  private readonly kept = new Set<string>();
  private readonly opened: ByteSource[] = [];
  private files = 0;

  constructor(
    private readonly ledger: string,
    private readonly work: Work,
  ) {
    this.scratch = makeScratch(ledger, '.staging-');
  }

  async addFile(original: string): Promise<StagedBlob> {
    const { path, descriptor } = this.createFile();
    const copying = hashFile(original, this.work, (chunk) => this.write(descriptor, chunk));
    return this.register(path, await copying.finally(() => closeSync(descriptor)), basename(original), original);
  }

  addBytes(name: string, pieces: Iterable<Uint8Array>): StagedBlob {
    const { path, descriptor } = this.createFile();
    const digest = createHash('sha256');
    let size = 0;
    try {
      for (const piece of pieces) {
        digest.update(piece);
        this.write(descriptor, piece);
        size += piece.length;
      }
    } finally {
      closeSync(descriptor);
    }
    return this.register(path, { address: `sha256:${digest.digest('hex')}`, size }, name, name);
  }

  locate(address: string): string | undefined {
    return this.paths.get(address);
  }

  addresses(): Iterable<string> {
    return this.kept;
  }

  keep(address: string): void {
    if (this.paths.has(address)) this.kept.add(address);
  }

  /** Makes the kept blobs durable under their addresses. A stored copy that has been damaged is replaced. */
  async commit(): Promise<void> {
    this.closeReaders();
    const moving: string[] = [];
    for (const address of this.kept) {
      const stored = locateBlob(this.ledger, address);
      if (!stored || (await fileAddress(stored, this.work)) !== address) moving.push(address);
    }
    await syncAll(
      moving.map((address) => this.paths.get(address)!),
      'r+',
      this.work,
    );
    const folders = new Set<string>();
    for (const address of moving) {
      const target = join(this.ledger, blobPath(address));
      if (!folders.has(dirname(target))) makeFolders(dirname(target));
      folders.add(dirname(target));
      moveFile(this.paths.get(address)!, target);
    }
    makeFolders(join(this.ledger, 'blobs'));
    // Windows cannot open a folder to sync it, and journals renames itself.
    if (process.platform !== 'win32')
      await syncAll([...folders, join(this.ledger, 'blobs'), this.ledger], 'r', this.work);
  }

  discard(): void {
    this.closeReaders();
    this.scratch.remove();
  }

  private closeReaders(): void {
    for (const bytes of this.opened.splice(0)) bytes.close();
  }

  private createFile(): { path: string; descriptor: number } {
    const path = join(this.scratch.path, String(this.files++));
    return { path, descriptor: openSync(path, 'wx') };
  }

  private write(descriptor: number, bytes: Uint8Array): void {
    try {
      writeFileSync(descriptor, bytes);
    } catch (error) {
      throw explainError(error, this.ledger) ?? error;
    }
  }

  private register(path: string, { address, size }: HashedFile, name: string, shownAs: string): StagedBlob {
    if (this.paths.has(address)) rmSync(path);
    else this.paths.set(address, path);
    const openCopy = (): ByteSource => {
      const bytes = fileSource(this.paths.get(address)!, shownAs);
      this.opened.push(bytes);
      return bytes;
    };
    return { address, size, name, open: openCopy };
  }
}
