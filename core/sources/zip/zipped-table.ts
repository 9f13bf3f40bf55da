// A table inside a zip: which file it is, and what else is there.
import type { ByteSource } from '../../platform/byte-source.js';
import { TieoutError } from '../../platform/errors.js';
import { MAX_SMALL_PART_BYTES } from '../limits.js';
import { Misread, type Mend } from '../misread.js';
import { describeUnread, unreadRemedy } from '../portable/reader-words.js';
import { listNames } from '../table/columns.js';
import { Likeness } from '../table/likeness.js';
import { bestCandidates } from '../table/sheet-choice.js';
import type { RegisteredFormat, Siblings } from '../table/table-reader.js';
import type { Table, TableChoices, Unread } from '../table/table.js';
import { stemOf, type Archive } from './members.js';

/** Past this many, files are judged by their names alone. */
const MOST_OPENED = 30;
const ROWS_COMPARED = 20;
const NOTES = /(^|\/)(read_?me|licen[cs]e|disclaimer|terms|metadata)[^/]*\.txt$/i;

export interface Formats {
  readonly all: readonly RegisteredFormat[];
  guess(bytes: ByteSource, choices: TableChoices, siblings: Siblings): Promise<Table>;
}

function belongsTo(name: string, main: string, { all }: Formats): boolean {
  const isCompanion = all.some((format) => format.extensions.test(main) && format.companions?.test(name));
  return name !== main && isCompanion && stemOf(name) === stemOf(main);
}

export function tablesIn({ names }: Archive, formats: Formats): string[] {
  const tables = names.filter((name) => formats.all.some(({ extensions }) => extensions.test(name)));
  const mains = tables.filter((name) => formats.all.some((f) => f.companions && f.extensions.test(name)));
  return tables.filter((name) => !mains.some((main) => belongsTo(name, main, formats)));
}

/** Undefined if it cannot be read as a table. */
async function tryMember<T>(
  archive: Archive,
  name: string,
  formats: Formats,
  choices: TableChoices,
  look: (table: Table) => T,
): Promise<T | undefined> {
  try {
    return look(await formats.guess(archive.bytesOf(name), choices, archive.siblingsOf(name)));
  } catch (error) {
    if (error instanceof TieoutError) return undefined;
    throw error;
  }
}

export async function chooseMember(
  file: string,
  archive: Archive,
  choices: TableChoices,
  formats: Formats,
): Promise<string> {
  if (choices.member !== undefined) return archive.find(choices.member);
  const tables = tablesIn(archive, formats);
  let names = tables.every((name) => NOTES.test(name)) ? tables : tables.filter((name) => !NOTES.test(name));
  if (names.length === 0 && archive.names.length === 1) return archive.names[0];
  if (names.length > 1 && names.length <= MOST_OPENED) {
    const opened = [];
    for (const name of names) {
      opened.push({
        name,
        columns: (await tryMember(archive, name, formats, choices, (table) => table.columns)) ?? [],
      });
    }
    names = bestCandidates(opened, choices.expectColumns ?? []).map(({ name }) => name);
  }
  if (names.length === 1) return names[0];
  const mend: Mend = ['Name the file to read with ', 'member', '.'];
  if (names.length > 1) {
    throw new Misread('several-members', `Several files could be meant: ${listNames(names)}.`, mend, { file });
  }
  throw new Misread('not-a-table', `This zip holds no table: ${listNames(archive.names)}.`, mend, { file });
}

/** Empty if they cannot be read: the reader of the rows will say why. */
function firstRowsOf(table: Table): string[][] {
  try {
    for (const { count, cells } of table.rows([...table.columns.keys()])) {
      return Array.from({ length: Math.min(count, ROWS_COMPARED) }, (_, row) => cells.map((column) => column[row]));
    }
  } catch (error) {
    if (!(error instanceof TieoutError)) throw error;
  }
  return [];
}

/** Adds the member to the table's reader, and the zip's other files to what it leaves unread. */
export async function asMember(table: Table, archive: Archive, member: string, formats: Formats): Promise<Table> {
  const tables = tablesIn(archive, formats).filter((name) => name !== member);
  const extensionOf = (name: string): string => name.slice(name.lastIndexOf('.')).toLowerCase();
  const likeness = new Likeness(table.columns, tables.length > 0 ? firstRowsOf(table) : []);
  const isLike = (other: Table): boolean => likeness.isLikeTable([other.columns]);
  const others: Unread[] = [];
  for (const name of archive.names.filter((each) => each !== member && !belongsTo(each, member, formats))) {
    const at = tables.indexOf(name);
    const mayOpen = at >= 0 && at < MOST_OPENED && archive.sizeOf(name) <= 8 * MAX_SMALL_PART_BYTES;
    const seen = mayOpen
      ? await tryMember(archive, name, formats, { expectColumns: table.columns }, isLike)
      : undefined;
    others.push({
      code: 'member',
      name,
      looksLikeRows: seen ?? (extensionOf(name) === extensionOf(member) && !NOTES.test(name)),
    });
  }
  const warnings = others
    .filter((unread) => unread.looksLikeRows)
    .map((unread) => `${table.name}: ${describeUnread(unread)} ${unreadRemedy(unread)}`);
  return {
    ...table,
    rows: (columns) => table.rows(columns),
    reader: { ...table.reader, member },
    get warnings() {
      return [...table.warnings, ...warnings];
    },
    get unread() {
      return [...table.unread, ...others];
    },
  };
}
