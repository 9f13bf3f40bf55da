// What the words of a line say about its part in a table. They are English.
import type { Line } from './lines.js';

const CONTINUED = /\b(continued|continues|cont['’]?d|cont\.)/i;
const PAGE_NUMBER = /^(page )?[-– ]*\d+[-– ]*((of|\/) ?\d+)?$/i;
const COLUMN_NUMBERS = /^(\(\w{1,2}\) )+\(\w{1,2}\)$/;
export const NOTE = /^(notes?|sources?|legend|key):/i;
export const TOTAL = /^((sub|grand)[- ]?)?totals?\b/i;
/** A heading with one of these starts something else, where any other heading only divides the table. */
export const CAPTION =
  /\b(exhibit|table|schedule|appendix|attachment|annex|figure|previous|prior|former|old|existing|current|proposed|before|superseded|withdrawn|denied|rejected|repealed|draft|not)\b/i;

/** The words of a header, cut short so that "zone" and "zoning" are alike. */
export const stemsOf = (text: string): string[] =>
  (text.toLowerCase().match(/\p{L}{3,}/gu) ?? []).map((word) => word.slice(0, 3));

/** The (1), (2), (3) under a header. */
export const numbersColumns = ({ text }: Line): boolean => COLUMN_NUMBERS.test(text);

export const namesPage = ({ pieces }: Line): boolean =>
  pieces.some(({ text }) => /^page/i.test(text) && PAGE_NUMBER.test(text));

/** Text that can come between rows and change nothing. */
export function isNotice(line: Line): boolean {
  return CONTINUED.test(line.text) || PAGE_NUMBER.test(line.text) || TOTAL.test(line.text) || numbersColumns(line);
}
