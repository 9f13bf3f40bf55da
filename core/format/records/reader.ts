// How a source's bytes were read, as a recipe seals it; docs/reading-files.md is the specification.
//
//   {"format":"delimited","version":1,"encoding":"utf-8","separator":",","quotes":true,"header_row":1}
//
// Keys that this release does not know are kept, so that a later reader is told from a malformed one when it is opened.
import { address, count, filledText, flag, listOf, text, when, type Shape } from '../log/body.js';

export interface SealedReader {
  readonly format: string;
  /** A change to any cell that a reader gives is a new version. */
  readonly version: number;
  /** The file that is read, where the source is a zip. */
  readonly member?: string;
  /** The other files of a format that has several, outside a zip: each one's address, by its extension. */
  readonly parts?: Readonly<Record<string, string>>;
  /** A WHATWG name. */
  readonly encoding?: string;
  readonly separator?: string;
  readonly quotes?: boolean;
  /** The line, or the sheet's row, that names the columns. From 1; 0 if there is no header. */
  readonly header_row?: number;
  /** A workbook's sheet and those in which its rows go on; a database's table. */
  readonly sheets?: readonly string[];
  /** As in "3-9,12". */
  readonly pages?: string;
  /** What only this format has. Its reader checks them. */
  readonly settings?: Readonly<Record<string, unknown>>;
}

const record = when<Record<string, unknown>>('an object', (v) => typeof v === 'object' && !!v && !Array.isArray(v));

const OPTIONAL: Readonly<Record<string, Shape<unknown>>> = {
  member: filledText,
  parts: (value, name) => Object.values(record(value, name)).map((part) => address(part, name)),
  encoding: filledText,
  separator: text,
  quotes: flag,
  header_row: count,
  sheets: listOf(text),
  pages: filledText,
  settings: record,
};

export const sealedReader: Shape<SealedReader> = (value, name) => {
  const given = record(value, name);
  filledText(given.format, 'format');
  count(given.version, 'version');
  for (const [key, shape] of Object.entries(OPTIONAL)) if (key in given) shape(given[key], key);
  return given as unknown as SealedReader;
};
