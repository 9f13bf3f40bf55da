// Opening what the ledger already holds, as its recipes say.
import { parseBody } from '../../format/log/body.js';
import type { SealedReader } from '../../format/records/reader.js';
import { RECIPE_KIND, recipeBody, type Recipe } from '../../format/records/recipe.js';
import type { ByteSource } from '../../platform/byte-source.js';
import { TieoutError } from '../../platform/errors.js';
import type { Siblings } from '../../sources/table/table-reader.js';
import type { LedgerWriter } from '../ledger/writer.js';

export function recipeOfBatch({ log }: Pick<LedgerWriter, 'log'>, batch: number): Recipe | null {
  const next = batch + 1 < log.size ? log.entry(batch + 1) : undefined;
  return next?.kind === RECIPE_KIND ? parseBody(next.body, recipeBody) : null;
}

export class EnclosedFiles {
  private readonly opened: ByteSource[] = [];

  static async with<T>(writer: LedgerWriter, job: (files: EnclosedFiles) => Promise<T>): Promise<T> {
    const files = new EnclosedFiles(writer);
    try {
      return await job(files);
    } finally {
      for (const bytes of files.opened) bytes.close();
    }
  }

  private constructor(private readonly writer: LedgerWriter) {}

  readonly open = async (address: string): Promise<ByteSource> => {
    const name = this.writer.source(address)?.name ?? address;
    const opened = await this.writer.blobs.open(address, name, this.writer.work);
    if (opened.state !== 'intact') {
      const remedy = 'Give the file again, or restore the ledger from a backup.';
      throw new TieoutError('ledger-damaged', `The ledger's copy of ${name} is ${opened.state}.`, {
        remedy,
        damaged: true,
      });
    }
    this.opened.push(opened.bytes);
    return opened.bytes;
  };

  readonly siblings = async ({ parts = {} }: SealedReader): Promise<Siblings> => {
    const files = new Map<string, ByteSource>();
    for (const [extension, address] of Object.entries(parts)) files.set(extension, await this.open(address));
    return (extension) => files.get(extension);
  };
}
