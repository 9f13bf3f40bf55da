// Plain words for cells that another program seems to have changed.
import { plural, quoted } from '../../platform/portable/text.js';
import type { CellDoubt } from '../table/damaged-ids.js';

const SIGNS: Readonly<Record<CellDoubt['code'], string>> = {
  scientific: 'in scientific notation, as a spreadsheet writes a long number',
  date: 'written as a date, as a spreadsheet rewrites an id such as 3-12',
  point: 'ending in .0, as a spreadsheet or data frame writes an id that it took for a number',
  rounded: 'ending in zeros after 15 digits, where a spreadsheet rounds a number',
  short: 'shorter than the others, as when a spreadsheet has dropped leading zeros',
  wrapped: 'wrapped in the marks that make a spreadsheet keep an id as text',
  padded: 'with spaces before or after',
  'null-word': 'spelt as programs spell a missing value',
};

function remedyOf({ step, code, example }: CellDoubt): string {
  if (code === 'null-word') return `If that means blank, say so (--null ${quoted(example)}).`;
  if (!step) return 'Ids are kept as written; if these are damaged, export the file again with the id column as text.';
  return `Ids are kept as written; a step mends these (--id-step ${/^[\w:]+$/.test(step) ? step : `'${step}'`}).`;
}

/** `unit` is the table's `lineUnit`. */
export function describeCellDoubt(doubt: CellDoubt, file: string, unit = 'line'): string {
  const { code, of, count, example, line } = doubt;
  return `${file} has ${plural(count, of)} ${SIGNS[code]} (${quoted(example)} on ${unit} ${line}). ${remedyOf(doubt)}`;
}
