// The analyst's side: the decisions about delimited text that were not given, made from the start of the file.
import type { SealedReader } from '../../format/records/reader.js';
import { TieoutError } from '../../platform/errors.js';
import type { TextFile } from '../encoding.js';
import type { SampleRow } from '../table/header.js';
import { checkHeaderRow, noHeaderThere } from '../table/sealed.js';
import type { TableChoices } from '../table/table.js';
import { copyEscapesIn } from './copy-text.js';
import { findLayout, firstRows, type Head, type Known, type Layout } from './delimited-layout.js';
import { checkSeparator, readHead } from './head.js';

const QUOTED = /^ *".*" *$/s;
const SEPARATOR_WORDS = new Map([
  ['tab', '\t'],
  ['\\t', '\t'],
  ['space', ' '],
]);

/** Throws if there is no table to be found. */
export function layoutOf(head: Head, known: Known): Layout {
  const layout = findLayout(head, known);
  const { rows, header, problem } = layout;
  if (problem && head.isWhole && header + 1 >= rows.length) throw problem;
  if (rows.length > 0) return layout;
  const fault = head.isWhole ? 'This file is empty.' : 'No header was found near the start of this file.';
  const remedy = 'A table needs a first line that names its columns.';
  throw problem ?? new TieoutError('empty-table', fault, { file: head.file, remedy });
}

/** The rows from the header on, without the notes of one field that may close a table. */
function tableRows(rows: readonly SampleRow[], headerLine: number): SampleRow[] {
  const last = rows.findLastIndex(
    ({ line, cells }) => line === headerLine || cells.length > 1 || cells[0].includes('"'),
  );
  return rows.slice(0, last + 1).filter(({ line }) => line >= headerLine);
}

/** Decides between RFC 4180's quotes, COPY's backslashes and neither. */
function guessQuoting(
  head: Head,
  { dialect, rows, header }: Layout,
  choices: TableChoices,
  warn: (text: string) => void,
): { quotes: boolean; escapes: boolean } {
  if (choices.escapes) return { quotes: choices.quotes ?? false, escapes: true };
  if (choices.quotes === true || !/["\\]/.test(head.text)) return { quotes: choices.quotes ?? true, escapes: false };
  const lines = tableRows(firstRows(head, { ...dialect, quotes: false }, Infinity).rows, rows[header]?.line ?? 1);
  const quotedLines = lines.filter(({ cells }) => cells.some((cell) => QUOTED.test(cell)));
  const isEven = lines.length > 0 && lines.every(({ cells }) => cells.length === lines[0].cells.length);
  const mayBeCopy = dialect.separator === '\t' && isEven && quotedLines.length * 2 <= lines.length;
  const escapes = mayBeCopy && choices.escapes === undefined ? copyEscapesIn(head.text) : 'none';
  if (escapes === 'likely') return { quotes: false, escapes: true };
  if (escapes === 'possible')
    warn("Its backslashes were read as text. If PostgreSQL's COPY wrote it, read them as escapes (--escapes).");
  if (choices.quotes === false || !isEven) return { quotes: choices.quotes ?? true, escapes: false };

  const cells = lines.flatMap((line) => line.cells);
  const edged = cells.filter((cell) => cell.startsWith('"') || cell.endsWith('"'));
  const areDittos = edged.includes('"') && edged.every((cell) => cell === '"' || !cell.startsWith('"'));
  // In a CSV a broken quote is more often damage than text.
  const areText = dialect.separator === '\t' && quotedLines.length === 0 && firstRows(head, dialect, Infinity).problem;
  if (!areDittos && !areText) return { quotes: true, escapes: false };
  warn('Its quotes enclose no fields, and were read as ordinary text (--no-quotes).');
  return { quotes: false, escapes: false };
}

/** How many more fields than the header every row has, all of them empty. Negative if the header has the empty ones. */
function extraFields([header, ...rows]: readonly SampleRow[]): number {
  const width = rows[0]?.cells.length;
  if (!header || width === undefined || rows.some(({ cells }) => cells.length !== width)) return 0;
  const narrower = Math.min(width, header.cells.length);
  const areEmpty = [header, ...rows].every(({ cells }) => cells.slice(narrower).every((cell) => cell.trim() === ''));
  return areEmpty ? width - header.cells.length : 0;
}

export function guessReader(file: TextFile, choices: TableChoices, warn: (text: string) => void): SealedReader {
  const { headerRow, expectColumns: expected = [] } = choices;
  const given =
    choices.separator === undefined ? undefined : (SEPARATOR_WORDS.get(choices.separator) ?? choices.separator);
  if (given !== undefined) checkSeparator(file.name, given);
  checkHeaderRow(file.name, headerRow);
  const { head } = readHead(file, headerRow || 1);
  if (headerRow && head.text.trim() === '') throw noHeaderThere(file.name, `line ${headerRow}`);
  const known = { expected, separator: given, isAtHeader: headerRow !== undefined };
  const first = findLayout(head, { ...known, quotes: choices.quotes ?? !choices.escapes });
  const { quotes, escapes } = guessQuoting(head, first, choices, warn);
  const { separator } = first.dialect;
  const layout = findLayout(head, { ...known, separator, quotes });
  if (layout.rows.length === 0) layoutOf(head, { ...known, separator, quotes });
  const headerLine = layout.rows[layout.header].line;
  const hasPaddedQuotes = layout.rows.some(({ cells }) => cells.slice(1).some((cell) => /^ +"/.test(cell)));
  const padded = { separator, quotes, escapes, spaced: true, padsQuotes: true };
  const spaced = layout.dialect.spaced || (quotes && hasPaddedQuotes && !firstRows(head, padded).problem);
  const extra = extraFields(tableRows(firstRows(head, { ...padded, spaced }).rows, headerLine));
  const settings = {
    ...(spaced && { spaced }),
    ...(escapes && { escapes }),
    ...(extra !== 0 && { extra_fields: extra }),
  };
  return {
    format: 'delimited',
    version: 1,
    encoding: file.encoding,
    separator,
    quotes,
    header_row: headerRow ?? headerLine,
    ...(Object.keys(settings).length > 0 && { settings }),
  };
}
