// A shapefile is several files, and its cells are not in the one that is named. So a copy is compared with its parts.
import { extname } from 'node:path';
import { hashFile } from '../../format/hashing/file-address.js';
import type { Source } from '../../format/log/shared-entries.js';
import { fileBeside } from '../../platform/beside.js';
import { fileSource, type ByteSource } from '../../platform/byte-source.js';
import { TieoutError } from '../../platform/errors.js';
import type { Work } from '../../platform/work.js';
import type { Siblings } from '../../sources/table/table-reader.js';
import type { Examination } from '../../verifier/examination.js';

/** The auditor's files that stand in place of sealed ones, by the addresses of those. */
export type StandIns = ReadonlyMap<string, string>;

export interface OpenCopy {
  readonly bytes: ByteSource;
  readonly siblings: Siblings;
}

function sealedParts({ records }: Examination, { address }: Source): [extension: string, address: string][] {
  return records
    .tokens()
    .flatMap(({ sourceAddress, recipes }) =>
      recipes
        .flatMap(({ recipe }) =>
          recipe ? [{ ...recipe, address: sourceAddress }, recipe.overlay, ...recipe.mappings] : [],
        )
        .flatMap((file) => (file?.address === address ? Object.entries(file.reader.parts ?? {}) : [])),
    );
}

/** Those of the copy and its parts that differ from what was sealed. Empty if it is the same, byte for byte. */
export async function differingFiles(
  examination: Examination,
  source: Source,
  { path, address }: { readonly path: string; readonly address: string },
  work: Work,
): Promise<StandIns> {
  const files = new Map(address === source.address ? [] : [[source.address, path]]);
  const isSavedAlike = files.size === 0 || extname(path).toLowerCase() === extname(source.name).toLowerCase();
  for (const [extension, sealed] of isSavedAlike ? sealedParts(examination, source) : []) {
    const own = fileBeside(path, extension);
    if (own === undefined && extension === 'dbf') {
      const remedy = 'Keep all its parts together under one name, in one folder.';
      throw new TieoutError('missing-part', 'This shapefile lacks its .dbf.', { file: path, remedy });
    }
    if (own !== undefined && (await hashFile(own, work)).address !== sealed) files.set(sealed, own);
  }
  return files;
}

/** Opens a file for the length of a job, with such files beside it as its reader asks for. */
export async function withParts<T>(path: string, job: (copy: OpenCopy) => Promise<T>): Promise<T> {
  const opened = [fileSource(path)];
  const siblings: Siblings = (extension) => {
    const beside = fileBeside(path, extension);
    return beside === undefined ? undefined : opened[opened.push(fileSource(beside)) - 1];
  };
  try {
    return await job({ bytes: opened[0], siblings });
  } finally {
    for (const bytes of opened) bytes.close();
  }
}
