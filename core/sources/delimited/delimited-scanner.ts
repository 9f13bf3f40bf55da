// Splits delimited text into rows, by RFC 4180 with these allowances: any one-character separator; LF, CRLF or CR,
// mixed; a quote inside a field that does not begin with one is ordinary text; spaces may follow a closing quote.
import { TieoutError } from '../../platform/errors.js';
import { MAX_COLUMNS } from '../limits.js';
import { Misread } from '../misread.js';
import { isEscaped as followsBackslash, unescapeCopy } from './copy-text.js';

export interface Dialect {
  readonly separator: string;
  /** A space follows each separator, and is not part of the next field. */
  readonly spaced: boolean;
  /** Where `spaced`, so may any number of spaces before a quote. */
  readonly padsQuotes?: boolean;
  readonly quotes: boolean;
  /** Backslashes are the escapes of PostgreSQL's text COPY. */
  readonly escapes?: boolean;
}

const QUOTE = 34;
const SPACE = 32;
const LF = 10;
const CR = 13;
/** Spaces, and the end-of-file mark of DOS. */
// eslint-disable-next-line no-control-regex
const NOT_BLANK = /[^\s\x1a]/;

export class DelimitedScanner {
  /** The last row's fields, at their own indexes. Only the wanted ones are filled, and one that is alone. */
  readonly fields: string[] = [];
  width = 0;
  isBlank = false;
  /** The line on which the last row began. */
  rowLine = 0;

  private readonly dialect: Required<Dialect>;
  private text = '';
  private at = 0;
  private rowStart = 0;
  private isLast = false;
  // Where each mark next occurs, or the text's length. Kept between rows, so that no stretch is searched twice.
  private nextSeparator = -1;
  private nextLf = -1;
  private nextCr = -1;

  /** `wanted` has a 1 at the index of each field to keep; without it all are kept. */
  constructor(
    private readonly file: string,
    { separator, spaced, quotes, padsQuotes = false, escapes = false }: Dialect,
    private readonly wanted?: Uint8Array,
    /** The line on which the next row begins. */
    public line = 1,
  ) {
    // Always of one shape, which keeps `next` fast after other dialects have been tried.
    this.dialect = { separator, spaced, quotes, padsQuotes, escapes };
  }

  /** Characters that were given and are not yet part of a finished row. */
  get pending(): number {
    return this.text.length - this.at;
  }

  /** The last row as written, without its line end. */
  get rowText(): string {
    return this.text.slice(this.rowStart, this.at).replace(/\r?\n$|\r$/, '');
  }

  /** Call once `next` has returned false. */
  feed(parts: readonly string[], isLast: boolean): void {
    // Joining gives a flat string, which is faster to search than the rope that + gives.
    this.text = [this.text.slice(this.at), ...parts].join('');
    this.at = 0;
    this.isLast = isLast;
    this.nextSeparator = this.nextLf = this.nextCr = -1;
  }

  /** Reads a row. False if the text holds no further whole row. */
  next(): boolean {
    const { text, fields, wanted } = this;
    const { separator, spaced, padsQuotes, quotes, escapes } = this.dialect;
    const length = text.length;
    let at = this.at;
    if (at >= length) return false;
    let lineEnd = this.lineEndFrom(at);
    let nextSeparator = this.nextSeparator;
    let breaks = 0;
    let width = 0;
    let isBlank = true;
    for (;;) {
      const keep = wanted === undefined || (width < wanted.length && wanted[width] === 1);
      const first = at < length ? text.charCodeAt(at) : 0;
      let end: number;
      if (first === QUOTE && quotes) {
        let close = text.indexOf('"', at + 1);
        let isEscaped = false;
        while (close >= 0 && close + 1 < length && text.charCodeAt(close + 1) === QUOTE) {
          isEscaped = true;
          close = text.indexOf('"', close + 2);
        }
        if (close < 0) {
          if (!this.isLast) return false;
          throw this.malformed('A quote opens here and is never closed.', breaks);
        }
        const breaksBefore = breaks;
        while (lineEnd < close) {
          if (text.charCodeAt(lineEnd) === LF || text.charCodeAt(lineEnd + 1) !== LF) breaks++;
          lineEnd = this.lineEndFrom(lineEnd + 1);
        }
        if (keep || isBlank) {
          const inner = text.slice(at + 1, close);
          if (keep || width === 0) fields[width] = isEscaped ? inner.replaceAll('""', '"') : inner;
          isBlank &&= !NOT_BLANK.test(inner);
        }
        end = close + 1;
        while (end < lineEnd && text.charCodeAt(end) === SPACE) end++;
        if (end < lineEnd && text[end] !== separator) throw this.strayQuote(breaksBefore, breaks);
      } else {
        if (nextSeparator < at) {
          nextSeparator = text.indexOf(separator, at);
          while (escapes && nextSeparator > 0 && followsBackslash(text, nextSeparator)) {
            nextSeparator = text.indexOf(separator, nextSeparator + 1);
          }
          if (nextSeparator < 0) nextSeparator = length;
        }
        end = nextSeparator < lineEnd ? nextSeparator : lineEnd;
        if (keep || (width === 0 && end === lineEnd)) {
          fields[width] = escapes ? unescapeCopy(text.slice(at, end)) : text.slice(at, end);
        }
        if (isBlank && end > at) isBlank = (first <= SPACE || first > 126) && !NOT_BLANK.test(text.slice(at, end));
      }
      if (++width > MAX_COLUMNS) throw this.tooWide();
      if (end === lineEnd) break;
      at = end + 1;
      if (spaced && at < lineEnd && text.charCodeAt(at) === SPACE) {
        let ink = ++at;
        while (padsQuotes && text.charCodeAt(ink) === SPACE) ink++;
        if (text.charCodeAt(ink) === QUOTE) at = ink;
      }
    }
    const endsInCr = lineEnd < length && text.charCodeAt(lineEnd) === CR;
    if (!this.isLast && lineEnd + (endsInCr ? 1 : 0) >= length) return false;
    this.rowStart = this.at;
    this.at = lineEnd + (endsInCr && lineEnd + 1 < length && text.charCodeAt(lineEnd + 1) === LF ? 2 : 1);
    this.nextSeparator = nextSeparator;
    this.width = width;
    this.isBlank = isBlank;
    this.rowLine = this.line;
    this.line += breaks + 1;
    return true;
  }

  private lineEndFrom(at: number): number {
    const { text } = this;
    if (this.nextLf < at) {
      const found = text.indexOf('\n', at);
      this.nextLf = found < 0 ? text.length : found;
    }
    if (this.nextCr < at) {
      const found = text.indexOf('\r', at);
      this.nextCr = found < 0 ? text.length : found;
    }
    return this.nextLf < this.nextCr ? this.nextLf : this.nextCr;
  }

  private strayQuote(opensAfter: number, closesAfter: number): TieoutError {
    const problem =
      opensAfter === closesAfter
        ? 'A quoted field has more text after its closing quote.'
        : `A quote opens here and seems never to be closed: the next one, on line ${this.line + closesAfter}, has text after it.`;
    return this.malformed(problem, opensAfter);
  }

  private malformed(problem: string, breaks: number): TieoutError {
    const advice =
      'Put the whole field in quotes, and write a quote inside it twice (""); ' +
      'or, if quotes are ordinary text in this file, give ';
    const where = { file: this.file, place: `line ${this.line + breaks}` };
    return new Misread('malformed-table', problem, [advice, 'noQuotes', '.'], where);
  }

  private tooWide(): TieoutError {
    return new TieoutError('too-large', `This row has more than ${MAX_COLUMNS} fields.`, {
      file: this.file,
      place: `line ${this.line}`,
      remedy: 'Check that the file is a table with one row a line.',
    });
  }
}
