// Patterns that suggest personal data in a summary. A warning only: names and most addresses pass unnoticed.
import type { EnrichmentRow } from './views.js';

function passesLuhn(number: string): boolean {
  const digits = [...number.replace(/\D/g, '')].reverse().map(Number);
  const sum = digits.reduce((total, digit, at) => total + (at % 2 ? digit * 2 - (digit > 4 ? 9 : 0) : digit), 0);
  return sum % 10 === 0;
}

// Every repetition is bounded, so a long text takes linear time.
const CARD = /(?<![\w-])(?:[2-6]\d{3}(?:[ -]?\d{4}){3}|3[47]\d\d[ -]?\d{6}[ -]?\d{5})(?![\w-])/g;
const SIGNS: readonly (readonly [what: string, pattern: RegExp])[] = [
  ['an email address', /[\p{L}\d._%+-]@[\p{L}\d-]{1,63}(?:\.[\p{L}\d-]{1,63}){0,4}\.\p{L}{2}/u],
  ['a Social Security number', /(?<![\w-])\d{3}-\d\d-\d{4}(?![\w-])/],
  [
    'a phone number',
    /(?:\(\d{3}\) ?|(?<![\w.-])(?:1[.-])?\d{3}[ .-])\d{3}[ .-]\d{4}(?![\w-])|\+\d(?:[ ().-]{0,2}\d){9}/,
  ],
  ['a bank account number', /\b[A-Z]{2}\d\d ?[A-Z\d]{4}(?: ?\d{4}){2}(?: ?[A-Z\d]{1,4}){1,4}\b/],
  ['a date of birth', /\b(?:date of birth|d\.?o\.?b|born on)\b\D{0,12}\d/i],
  ['a street address', /\b\d{1,6} (?:[A-Z][a-z.]{0,20} ){1,3}(?:St(?:reet)?|Ave(?:nue)?|R(?:oa)?d|Blvd|Lane|Drive)\b/],
];

/** What the text seems to hold, such as "an email address". */
export function personalDataIn(text: string): string | undefined {
  if (!/[\d@]/.test(text)) return undefined;
  if (text.match(CARD)?.some(passesLuhn)) return 'a payment card number';
  return SIGNS.find(([, pattern]) => pattern.test(text))?.[0];
}

/** "its ResultSummary seems to hold an email address". It never repeats the data. */
export function describePersonalData(row: Pick<EnrichmentRow, 'ResultSummary' | 'ErrorMessage'>): string | undefined {
  for (const column of ['ResultSummary', 'ErrorMessage'] as const) {
    const what = personalDataIn(row[column] ?? '');
    if (what) return `its ${column} seems to hold ${what}`;
  }
  return undefined;
}
