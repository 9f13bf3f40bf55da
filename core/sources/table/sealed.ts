// Checks on a sealed reader, which comes from a stranger.
import type { SealedReader } from '../../format/records/reader.js';
import { TieoutError } from '../../platform/errors.js';
import { quoted } from '../../platform/portable/text.js';
import { Misread, type Mend } from '../misread.js';

/** The version that `openTable` gives its readers. No recipe can name it. */
export const RELEASE_1 = 0;

export function unknownReader(file: string, what: string): TieoutError {
  return new TieoutError('reader-unknown', `This release has no ${what}.`, {
    file,
    remedy: 'Use a later release of Tieout.',
  });
}

export function badReader(file: string, problem: string, remedy?: string): TieoutError {
  return new TieoutError('bad-reader', problem, { file, remedy });
}

/** A decision that this release would ignore is refused, since the auditor is shown it as made. */
export function checkDecisions(
  file: string,
  reader: SealedReader,
  needed: readonly (keyof SealedReader)[],
  settings: Readonly<Record<string, (value: unknown) => boolean>> = {},
): void {
  const known = ['format', 'version', 'member', 'settings', ...needed];
  const given = Object.entries(reader.settings ?? {});
  const stranger =
    Object.entries(reader).find(([key, value]) => value !== undefined && !known.includes(key)) ??
    given.find(([key, value]) => !Object.hasOwn(settings, key) || !settings[key](value));
  if (stranger) throw unknownReader(file, `reader of ${reader.format} with such a ${quoted(stranger[0])}`);
  const missing = needed.find((key) => reader[key] === undefined);
  if (missing) throw badReader(file, `The recipe does not give the reader's ${quoted(missing)}.`);
}

/** Zero says that there is no header. */
export function checkHeaderRow(file: string, row: number | undefined): void {
  if (row === undefined || (Number.isSafeInteger(row) && row >= 0)) return;
  throw badReader(file, `The header cannot be on row ${row}.`, 'Count from 1, or give 0 if there is no header.');
}

export function noHeaderThere(file: string, place: string): TieoutError {
  const mend: Mend = ['Give ', 'headerRow', ' the row that names the columns.'];
  return new Misread('empty-table', 'There is no header here.', mend, { file, place });
}
