// What the words of a line say about its part in a table. They are English.
import type { Piece } from '../content.js';
import { cellText, type Line } from './lines.js';

const CONTINUED = /\b(continued|continues|cont['’]?d|cont\.)/i;
const PAGE_NUMBER = /^(page )?[-– ]*\d+[-– ]*((of|\/) ?\d+)?$/i;
const COLUMN_NUMBERS = /^(\(\w{1,2}\) )+\(\w{1,2}\)$/;
export const NOTE = /^(notes?|sources?|legend|key):/i;
export const TOTAL = /^((sub|grand)[- ]?)?totals?\b/i;
/** A heading with one of these starts something else, where any other heading only divides the table. */
export const CAPTION =
  /\b(exhibit|table|schedule|appendix|attachment|annex|figure|previous|prior|former|old|existing|current|proposed|before|superseded|withdrawn|denied|rejected|repealed|draft|not)\b/i;

/** One line, or two short ones in different type, that only divide a table into sections. */
export function areHeadings(lines: readonly Line[]): boolean {
  if (lines.some(({ pieces, text }) => pieces.length > 1 || CAPTION.test(text))) return false;
  if (lines.length !== 2) return lines.length === 1;
  return lines[0].pieces[0].font !== lines[1].pieces[0].font && lines.every(({ text }) => /^[^.:]{1,40}$/.test(text));
}

/** The words of a header, cut short so that "zone" and "zoning" are alike. */
export const stemsOf = (text: string): string[] =>
  (text.toLowerCase().match(/\p{L}{3,}/gu) ?? []).map((word) => word.slice(0, 3));

export const isAmount = (cell: readonly Piece[]): boolean => /^[-−(\p{Sc} ]*\d[\d,.]*[)%]?$/u.test(cellText(cell));

/** Accountants set it at the far left of its amount's cell. */
export const isCurrencySign = ({ text }: Piece): boolean => /^\p{Sc}$/u.test(text);

/** The (1), (2), (3) under a header. */
export const numbersColumns = ({ text }: Line): boolean => COLUMN_NUMBERS.test(text);

export const isPageNumber = ({ text }: Line): boolean => PAGE_NUMBER.test(text);

export const namesPage = ({ pieces }: Line): boolean =>
  pieces.some(({ text }) => /^page/i.test(text) && PAGE_NUMBER.test(text));

/** Text that can come between rows and change nothing. */
export function isNotice(line: Line): boolean {
  return CONTINUED.test(line.text) || isPageNumber(line) || TOTAL.test(line.text) || numbersColumns(line);
}
