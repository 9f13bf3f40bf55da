// How this period's file is known for the successor of the one that a job names.
import { win32 } from 'node:path';

const MONTHS =
  'jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?|q[1-4]';
const YEAR = '(19|20)\\d\\d';
const DATE = new RegExp(
  `(?<![a-z])(${MONTHS})(?![a-z])|(?<!\\d)(${YEAR}([-_.]?\\d\\d){0,2}|(\\d\\d[-_.]?){2}${YEAR})(?!\\d)`,
  'g',
);

/** A job may have been written on another system, so both kinds of slash end a folder. */
export const plainName = (path: string): string => win32.basename(path).normalize().toLowerCase();

/** A file's name without its dates, or the "(1)" that a browser gives a second download. */
export function undated(path: string): string {
  return plainName(path)
    .replace(/ ?\(\d+\)(?=\.|$)/, '')
    .replace(DATE, '')
    .replace(/[-_ ]+/g, '-')
    .replace(/^-|-(?=\.|$)/g, '');
}

/** `*` stands for any text. */
export function fitsPattern(pattern: string, path: string): boolean {
  const [first, ...others] = plainName(pattern).split('*');
  const name = plainName(path);
  const last = others.pop();
  if (last === undefined) return name === first;
  let at = name.startsWith(first) ? first.length : Infinity;
  for (const part of others) at = name.includes(part, at) ? name.indexOf(part, at) + part.length : Infinity;
  return at <= name.length - last.length && name.endsWith(last);
}

const unnumbered = (path: string): string => undated(path).replace(/-?\d+/g, '');

const differsInDates = (named: string, path: string): boolean => undated(named) === undated(path);
const differsInNumbers = (named: string, path: string): boolean => unnumbered(named) === unnumbered(path);

/** The ways in which a file can be like one that a job names, the surest first. */
export const LIKENESSES = [fitsPattern, differsInDates, differsInNumbers];

export const hasSameEnding = (named: string, path: string): boolean =>
  win32.extname(plainName(named)) === win32.extname(plainName(path));

export const inNaturalOrder = (paths: readonly string[]): string[] =>
  paths.toSorted(new Intl.Collator('en', { numeric: true }).compare);
