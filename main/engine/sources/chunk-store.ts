import { closeSync, openSync, readSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeScratch } from '../../../core/platform/scratch.js';
import type { RowChunk } from '../../../core/sources/table/table.js';

export type Cells = RowChunk['cells'];

/** Keeps a table's cells in a private file, for formats that can only be read from the top. */
export class ChunkStore {
  private readonly scratch = makeScratch();
  private readonly file = openSync(join(this.scratch.path, 'cells'), 'a+');
  private size = 0;

  /** Gives the function that reads the cells back. */
  keep(cells: Cells): () => Cells {
    const bytes = Buffer.from(JSON.stringify(cells));
    writeFileSync(this.file, bytes);
    const reader = this.readerOf(this.size, bytes.length);
    this.size += bytes.length;
    return reader;
  }

  private readerOf(position: number, length: number): () => Cells {
    return () => {
      const bytes = Buffer.allocUnsafe(length);
      readSync(this.file, bytes, 0, length, position);
      return JSON.parse(bytes.toString()) as Cells;
    };
  }

  close(): void {
    closeSync(this.file);
    this.scratch.remove();
  }
}
