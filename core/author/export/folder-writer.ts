import { closeSync, fsync, mkdirSync, openSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import type { ByteSource } from '../../platform/byte-source.js';
import { syncFolder } from '../../platform/durable.js';
import type { BagWriter } from './bag-writer.js';

/** Syncs that run together share the drive's flushes. */
const SYNCS_AT_ONCE = 32;
const sync = promisify(fsync);

export class FolderWriter implements BagWriter {
  private readonly folders = new Set<string>();
  private readonly unsynced: number[] = [];

  constructor(private readonly root: string) {
    mkdirSync(root);
    this.folders.add(root);
  }

  async add(path: string, _source: ByteSource, chunks: AsyncIterable<Buffer>): Promise<void> {
    const file = join(this.root, path);
    this.makeFolder(dirname(file));
    const descriptor = openSync(file, 'wx');
    this.unsynced.push(descriptor);
    for await (const chunk of chunks) writeFileSync(descriptor, chunk);
    if (this.unsynced.length >= SYNCS_AT_ONCE) await this.syncFiles();
  }

  async finish(): Promise<void> {
    await this.syncFiles();
    this.folders.forEach((folder) => syncFolder(folder));
  }

  async close(): Promise<void> {
    for (const descriptor of this.unsynced.splice(0)) closeSync(descriptor);
  }

  private makeFolder(folder: string): void {
    if (this.folders.has(folder)) return;
    this.makeFolder(dirname(folder));
    mkdirSync(folder);
    this.folders.add(folder);
  }

  private async syncFiles(): Promise<void> {
    const results = await Promise.allSettled(this.unsynced.map((descriptor) => sync(descriptor)));
    await this.close();
    for (const result of results) if (result.status === 'rejected') throw result.reason;
  }
}
