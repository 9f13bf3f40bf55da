// Every format that is read as a table. The first that recognises a file reads it.
import type { SealedReader } from '../format/records/reader.js';
import type { ByteSource } from '../platform/byte-source.js';
import { TieoutError } from '../platform/errors.js';
import { quoted } from '../platform/portable/text.js';
import { HEAD_BYTES } from './format.js';
import { openTable } from './open-table.js';
import type { RegisteredFormat, Siblings } from './table/table-reader.js';
import type { Table, TableChoices } from './table/table.js';

const plain: RegisteredFormat = {
  version: 1,
  extensions: /^$/,
  recognises: () => true,
  load: async () => ({ guess: openTable, open: (bytes, reader) => openTable(bytes, { sheet: reader.sheets?.[0] }) }),
};

const FORMATS = new Map<string, RegisteredFormat>([
  ['xlsx', plain],
  ['json', plain],
  ['delimited', plain],
]);

const alone: Siblings = () => undefined;

/** Whether a recipe's reader is one of tables that this release has. */
export function isKnownTableReader({ format, version }: SealedReader): boolean {
  return version >= 1 && version <= (FORMATS.get(format)?.version ?? 0);
}

/** Opens a table on the analyst's side. `bytes` must stay open while its rows are read, and is not closed. */
export async function guessTable(bytes: ByteSource, choices: TableChoices = {}, siblings = alone): Promise<Table> {
  const head = bytes.read(0, HEAD_BYTES);
  const format = [...FORMATS.values()].find((each) => each.recognises(bytes.name, head))!;
  return (await format.load()).guess(bytes, choices, siblings);
}

/** Opens a table just as a recipe says. `siblings` gives the files that `reader.parts` names. */
export async function openSealedTable(bytes: ByteSource, reader: SealedReader, siblings = alone): Promise<Table> {
  if (!isKnownTableReader(reader)) {
    const problem = `This release has no reader ${quoted(reader.format)} of version ${reader.version}.`;
    throw new TieoutError('reader-unknown', problem, { file: bytes.name, remedy: 'Use a later release of Tieout.' });
  }
  return (await FORMATS.get(reader.format)!.load()).open(bytes, reader, siblings);
}
