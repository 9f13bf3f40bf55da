import { quoted } from '../../platform/portable/text.js';

const MONTHS = 'january february march april may june july august september october november december'.split(' ');
/** As POSIX has it, 69 is 1969 and 68 is 2068. */
const CENTURY_PIVOT = 69;

const FIELDS = new Map([
  ['yyyy', '(?<year>\\d{4})'],
  ['yy', '(?<year>\\d{2})'],
  ['MMMM', `(?<month>${MONTHS.join('|')})`],
  ['MMM', `(?<month>${MONTHS.map((name) => name.slice(0, 3)).join('|')})`],
  ['MM', '(?<month>\\d{1,2})'],
  ['M', '(?<month>\\d{1,2})'],
  ['dd', '(?<day>\\d{1,2})'],
  ['d', '(?<day>\\d{1,2})'],
  ['HH', '(?:[01]?\\d|2[0-3])'],
  ['H', '(?:[01]?\\d|2[0-3])'],
  ['hh', '(?:0?[1-9]|1[0-2])'],
  ['h', '(?:0?[1-9]|1[0-2])'],
  ['mm', '[0-5]\\d'],
  ['ss', '[0-5]\\d'],
  ['SSS', '\\d{1,9}'],
  ['a', '[ap]m'],
]);

const isNumeric = (token: string | undefined): boolean => /^(y+|MM?|d+|H+|h+|m+|s+|S+)$/.test(token ?? '');

/** Reads a date by its pattern and writes it as 2026-06-03; a time of day is dropped. A text is the pattern's fault. */
export function dateStep(pattern: string): ((cell: string) => string | undefined) | string {
  const tokens = pattern.match(/([a-zA-Z])\1*|'[^']*'|[^]/g)!;
  const unknown = tokens.find((token) => /^[a-z]/i.test(token) && !FIELDS.has(token));
  if (unknown) return `It has ${quoted(unknown)}, and its parts can be ${[...FIELDS.keys()].join(', ')}.`;
  const fields = tokens.filter((token) => FIELDS.has(token)).map((token) => token[0]);
  if (![...'yMd'].every((letter) => fields.includes(letter)) || new Set(fields).size < fields.length) {
    return 'It needs the year (yyyy), the month (MM) and the day (dd), and no part twice.';
  }
  const parts = tokens.map((token, at) => {
    const field = FIELDS.get(token);
    if (!field) return token.replace(/^'(.*)'$/s, '$1').replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
    // With nothing between two numbers, only their widths tell them apart.
    return isNumeric(tokens[at - 1]) || isNumeric(tokens[at + 1]) ? field.replace('{1,2}', '{2}') : field;
  });
  const whole = new RegExp(`^${parts.join('')}$`, 'i');
  return (cell) => {
    const found = whole.exec(cell.trim())?.groups;
    if (!found) return undefined;
    const year = found.year.length === 4 ? found.year : `${+found.year < CENTURY_PIVOT ? 20 : 19}${found.year}`;
    const month = +found.month || MONTHS.findIndex((name) => name.startsWith(found.month.toLowerCase())) + 1;
    const date = `${year}-${String(month).padStart(2, '0')}-${found.day.padStart(2, '0')}`;
    return year !== '0000' && new Date(date).getUTCDate() === +found.day ? date : undefined;
  };
}
