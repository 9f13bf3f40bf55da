// What a format gives the registry.
import type { SealedReader } from '../../format/records/reader.js';
import type { ByteSource } from '../../platform/byte-source.js';
import type { Table, TableChoices } from './table.js';

/** The file beside this one that has the same name and this extension (`dbf`), in its folder or its zip. */
export type Siblings = (extension: string) => ByteSource | undefined;

export interface TableReader {
  /** The analyst's side: makes each decision that `choices` leaves open, and records them all in `Table.reader`. */
  guess(bytes: ByteSource, choices: TableChoices, siblings: Siblings): Table | Promise<Table>;
  /** The verifier's side: decides nothing. */
  open(bytes: ByteSource, reader: SealedReader, siblings: Siblings): Table | Promise<Table>;
}

export interface RegisteredFormat {
  /** The newest that this release reads. */
  readonly version: number;
  /** The names of its files, by which they are found in a zip. */
  readonly extensions: RegExp;
  /** Extensions of the files that belong with such a file, and are no tables of their own beside it. */
  readonly companions?: RegExp;
  /** Whether a file is of this format, by its name and first 4 KiB. */
  recognises(name: string, head: Buffer): boolean;
  load(): Promise<TableReader>;
}
