// Every format that is read as a table. The first that recognises a file reads it.
import type { SealedReader } from '../format/records/reader.js';
import type { ByteSource } from '../platform/byte-source.js';
import { TieoutError } from '../platform/errors.js';
import { quoted } from '../platform/portable/text.js';
import { delimitedReader } from './delimited/delimited.js';
import { fixedWidth } from './fixed-width/formats.js';
import { HEAD_BYTES, detectFormat } from './format.js';
import { jsonReader } from './json/json-table.js';
import { refuseIfNoText } from './open-table.js';
import { parquet } from './parquet/formats.js';
import { dbase, shapefile } from './shapefile/formats.js';
import { sqlite } from './sqlite/formats.js';
import { sealingParts } from './table/parts.js';
import { unknownReader } from './table/sealed.js';
import type { RegisteredFormat, Siblings } from './table/table-reader.js';
import type { Table, TableChoices } from './table/table.js';
import { unconverted } from './unconverted.js';
import { workbookReader } from './xlsx/xlsx-table.js';
import { Archive } from './zip/members.js';
import { asMember, chooseMember, tablesIn, type Formats } from './zip/zipped-table.js';

const xlsx: RegisteredFormat = {
  version: 1,
  extensions: /\.xl[st][xm]$/i,
  recognises: (name, head) => detectFormat(name, head) === 'xlsx',
  load: async () => workbookReader,
};

const json: RegisteredFormat = {
  version: 1,
  extensions: /\.(json|jsonl|ndjson|geojson[ls]?|geojsonseq)$/i,
  recognises: (name, head) => detectFormat(name, head).includes('json') || head.toString('latin1', 0, 2) === '\x1e{',
  load: async () => jsonReader,
};

const delimited: RegisteredFormat = {
  version: 1,
  extensions: /\.(csv|tsv|tab|psv|txt|dat|copy|rpt)$/i,
  recognises: (name, head) => detectFormat(name, head) === 'delimited',
  load: async () => delimitedReader,
};

const FORMATS = new Map<string, RegisteredFormat>([
  ['shapefile', shapefile],
  ['dbase', dbase],
  ['geopackage', sqlite],
  ['sqlite', sqlite],
  ['parquet', parquet],
  ['fixed-width', fixedWidth],
  ['unconverted', unconverted],
  ['xlsx', xlsx],
  ['json', json],
  ['delimited', delimited],
]);

const alone: Siblings = () => undefined;

function recognised(bytes: ByteSource): RegisteredFormat | undefined {
  const head = bytes.read(0, HEAD_BYTES);
  return [...FORMATS.values()].find((each) => each.recognises(bytes.name, head));
}

async function guessFile(bytes: ByteSource, choices: TableChoices, siblings: Siblings): Promise<Table> {
  const format = choices.format === undefined ? recognised(bytes) : FORMATS.get(choices.format);
  if (!format && choices.format !== undefined) {
    const remedy = `The formats are ${[...FORMATS.keys()].filter((name) => FORMATS.get(name)!.version > 0).join(', ')}.`;
    throw new TieoutError('bad-reader', `There is no format ${quoted(choices.format)}.`, { file: bytes.name, remedy });
  }
  if (!format && choices.encoding === undefined) refuseIfNoText(bytes);
  return (await (format ?? delimited).load()).guess(bytes, choices, siblings);
}

const formats: Formats = { all: [...FORMATS.values()], guess: guessFile };

/** Whether a recipe's reader is one of tables that this release has. */
export function isKnownTableReader({ format, version }: SealedReader): boolean {
  return version >= 1 && version <= (FORMATS.get(format)?.version ?? 0);
}

/** The files of a zip that may be tables; none if it is no zip. */
export function listMembers(bytes: ByteSource): string[] {
  const archive = Archive.open(bytes);
  return archive ? tablesIn(archive, formats) : [];
}

/** Whether a file is plainly a table, or a zip that holds one, and so no document. */
export function holdsTable(bytes: ByteSource): boolean {
  return recognised(bytes) !== undefined || listMembers(bytes).length > 0;
}

/** Opens a table on the analyst's side. `bytes` must stay open while its rows are read, and is not closed. */
export async function guessTable(bytes: ByteSource, choices: TableChoices = {}, siblings = alone): Promise<Table> {
  const archive = Archive.open(bytes);
  if (!archive) return sealingParts(siblings, (watched) => guessFile(bytes, choices, watched));
  const member = await chooseMember(bytes.name, archive, choices, formats);
  const table = await guessFile(archive.bytesOf(member), choices, archive.siblingsOf(member));
  return asMember(table, archive, member, formats);
}

/**
 * Opens a table just as a recipe says. `siblings` gives the files that `reader.parts` names. Throws `reader-unknown` or
 * `encoding-unknown` for what a later release may read, and `bad-reader` for a reader that none could.
 */
export async function openSealedTable(bytes: ByteSource, reader: SealedReader, siblings = alone): Promise<Table> {
  const { format, version, member } = reader;
  if (!isKnownTableReader(reader)) throw unknownReader(bytes.name, `reader ${quoted(format)} of version ${version}`);
  const loaded = await FORMATS.get(format)!.load();
  if (member === undefined) return loaded.open(bytes, reader, siblings);
  const archive = Archive.open(bytes);
  if (!archive?.names.includes(member)) {
    throw new TieoutError('missing-member', `This is no zip that holds ${quoted(member)}.`, { file: bytes.name });
  }
  return asMember(
    await loaded.open(archive.bytesOf(member), reader, archive.siblingsOf(member)),
    archive,
    member,
    formats,
  );
}
