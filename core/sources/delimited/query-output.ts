// What psql and sqlcmd print round a result: dashes under the header, and a count after the last row.
import { TieoutError } from '../../platform/errors.js';
import { plural } from '../../platform/portable/text.js';
import type { SampleRow } from '../table/header.js';

const FOOTER = /^\((\d+) rows?(?: affected)?\)\s*$/;
/** The rule of psql's aligned format, whose values are padded. */
const ALIGNED_RULE = /^-+(\+-+)+$/;
const UNPADDED = 'Export it without padding: psql --csv or \\copy with (FORMAT csv, HEADER), or sqlcmd -W.';

/** Whether `row` is the rule of `sqlcmd -W`, which puts one dash under each character of each name. */
export function underlines(header: SampleRow, row: SampleRow | undefined): boolean {
  if (row?.line !== header.line + 1 || row.cells.length !== header.cells.length || row.cells.length < 2) return false;
  return header.cells.every((name, at) => name === name.trim() && row.cells[at] === '-'.repeat(name.length));
}

/** Whether a line of one field is the closing count. Throws if that is not `rows`, or the table is padded. */
export function isFooter(text: string, rows: number, file: string, line: number): boolean {
  const where = { file, place: `line ${line}` };
  if (ALIGNED_RULE.test(text)) {
    throw new TieoutError('malformed-table', 'This table is laid out for the screen.', { ...where, remedy: UNPADDED });
  }
  const claimed = FOOTER.exec(text)?.[1];
  if (claimed === undefined) return false;
  if (Number(claimed) === rows) return true;
  const problem = `This line says ${text.trim()}, but the table above it has ${plural(rows, 'row')}.`;
  throw new TieoutError('malformed-table', problem, { ...where, remedy: `The file may have been edited. ${UNPADDED}` });
}

/** What SQL Server Management Studio and Azure Data Studio print last. */
export const isClosingNote = (text: string): boolean =>
  /^(Completion|Total execution) time: \d[\dT:.+ Z-]*$/.test(text);
