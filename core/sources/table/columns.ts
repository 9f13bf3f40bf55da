import { TieoutError } from '../../platform/errors.js';
import { formatCount, quoted } from '../../platform/portable/text.js';
import type { Table } from './table.js';

const MOST_LISTED = 40;

/** The form in which column names are compared: `Parcel ID`, `parcel_id` and `ParcelId` are one name. */
export function normalizeHeader(name: string): string {
  return name
    .normalize('NFC')
    .toLowerCase()
    .replace(/[\s_\u200b]+/g, '');
}

/** `"a", "b" and 3 more`. */
export function listNames(names: readonly string[]): string {
  const listed = names.slice(0, MOST_LISTED).map(quoted).join(', ');
  return names.length > MOST_LISTED ? `${listed} and ${formatCount(names.length - MOST_LISTED)} more` : listed;
}

/** How many of the expected names are among these. */
export function countExpected(names: readonly string[], expected: readonly string[]): number {
  if (expected.length === 0) return 0;
  const present = new Set(names.map(normalizeHeader));
  return [...new Set(expected.map(normalizeHeader))].filter((name) => name !== '' && present.has(name)).length;
}

/** An exact name wins over one that differs in case or spacing. Throws if the name fits two columns equally well. */
export function findColumn(table: Table, name: string): number | undefined {
  // The empty name is that of a first column with no header, as R and pandas write their index.
  if (name === '' && /^Column [1A]$/.test(table.columns[0])) return 0;
  const where = (fits: (column: string) => boolean): number[] =>
    table.columns.flatMap((column, index) => (fits(column) ? [index] : []));
  let found = where((column) => column === name);
  if (found.length === 0) {
    const wanted = normalizeHeader(name);
    found = where((column) => normalizeHeader(column) === wanted);
  }
  if (found.length <= 1) return found[0];
  const problem = `Two columns have the name ${quoted(name)} (columns ${found[0] + 1} and ${found[1] + 1}).`;
  throw new TieoutError('duplicate-column', problem, {
    file: table.name,
    place: table.headerPlace ?? undefined,
    remedy: 'Rename one of them, so that it is clear which is meant.',
  });
}

/** `flag` is the option with which the user can name another column, such as `--id-column`. */
export function requireColumn(table: Table, name: string, flag?: string): number {
  const index = findColumn(table, name);
  if (index !== undefined) return index;
  const present = table.columns.length > 0 ? `The columns are ${listNames(table.columns)}.` : 'It has no columns.';
  throw new TieoutError('missing-column', `There is no column ${quoted(name)}. ${present}`, {
    file: table.name,
    place: table.headerPlace ?? undefined,
    remedy: flag ? `Name the right one with ${flag}.` : 'Add that column, or rename the one that is meant.',
  });
}
