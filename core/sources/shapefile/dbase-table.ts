// A dBASE file as a table, alone or as a shapefile's attributes.
import { normalizeEncoding } from '@exodus/bytes/encoding.js';
import type { SealedReader } from '../../format/records/reader.js';
import type { ByteSource } from '../../platform/byte-source.js';
import { quoted } from '../../platform/portable/text.js';
import { inChunks, type FeatureRow } from '../geometry/feature-rows.js';
import { Misread, type Mend } from '../misread.js';
import { describeUnread } from '../portable/reader-words.js';
import { listNames } from '../table/columns.js';
import { Notes } from '../table/notes.js';
import { checkDecisions } from '../table/sealed.js';
import type { Siblings, TableReader } from '../table/table-reader.js';
import type { Table } from '../table/table.js';
import { chooseEncoding } from './dbase-encoding.js';
import { DbaseFile, cellOf, decoderOf, isDeleted, isReadable } from './dbase-file.js';

export interface Attributes {
  readonly table: Table;
  /** Deleted rows too. */
  readonly count: number;
  /** A row's `line` is its record's number. */
  readonly records: (columns: readonly number[]) => Iterable<FeatureRow>;
  readonly warn: (text: string) => void;
}

/** Guesses the encoding if `label` is undefined. */
export function openAttributes(dbf: ByteSource, label: string | undefined, siblings: Siblings): Attributes {
  const { warnings, warn, unread } = new Notes(dbf.name);
  const file = new DbaseFile(dbf);
  const encoding = normalizeEncoding(label ?? chooseEncoding(dbf, siblings('cpg'), () => file.texts(), warn));
  const mend: Mend = ['Name its encoding with ', 'encoding', ', such as windows-1252.'];
  if (!encoding || /^(utf-16|replacement)/.test(encoding)) {
    throw new Misread('encoding', `A dBASE file cannot be in ${quoted(label ?? '')}.`, mend, { file: dbf.name });
  }
  const decode = decoderOf(encoding);
  const misencoded = (cause: unknown, place: string): unknown =>
    cause instanceof TypeError
      ? new Misread('encoding', `This text is not ${encoding}.`, mend, { file: dbf.name, place, cause })
      : cause;
  const fields = file.fields.filter(isReadable);
  const others = file.fields.filter((field) => !isReadable(field) && field.type !== '0');
  if (others.length > 0) {
    const names = listNames(others.map(({ name }) => name.toString('latin1')));
    warn(`Memo and binary columns are not read: ${names}. To use one, save the table as CSV.`);
  }
  let columns: string[];
  try {
    columns = fields.map(({ name }) => decode(name));
  } catch (error) {
    throw misencoded(error, 'the header');
  }

  function* records(wanted: readonly number[]): Generator<FeatureRow> {
    const cells: string[] = [];
    let [line, deleted, firstDeleted] = [0, 0, 0];
    for (const record of file.records()) {
      line++;
      if (isDeleted(record)) {
        if (deleted++ === 0) firstDeleted = line;
        continue;
      }
      try {
        for (const column of wanted) cells[column] = cellOf(record, fields[column], decode);
      } catch (error) {
        throw misencoded(error, `row ${line}`);
      }
      yield { fields: cells, line, progress: line / file.count };
    }
    if (deleted === 0) return;
    unread[0] = { code: 'deleted', line: firstDeleted, count: deleted, looksLikeRows: false };
    warn(describeUnread(unread[0], 'row'));
  }

  const table: Table = {
    name: dbf.name,
    format: 'dbase',
    columns,
    headerPlace: null,
    sheet: null,
    lineUnit: 'row',
    warnings,
    reader: { format: 'dbase', version: 1, encoding },
    unread,
    continuation: null,
    rows: (wanted) => inChunks(wanted, records(wanted)),
  };
  return { table, count: file.count, records, warn };
}

export function sealedEncoding(file: string, reader: SealedReader): string {
  checkDecisions(file, { ...reader, parts: undefined }, ['encoding']);
  return reader.encoding!;
}

export const dbaseReader: TableReader = {
  guess: (bytes, choices, siblings) => openAttributes(bytes, choices.encoding, siblings).table,
  open: (bytes, reader, siblings) => openAttributes(bytes, sealedEncoding(bytes.name, reader), siblings).table,
};
