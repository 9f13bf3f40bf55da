// A workbook's number as text. Dates become ISO 8601. A format of digits and literals (`000-00-000`, `0.00`) is applied
// where it loses nothing. Any other format is ignored, so a figure is never rounded and never depends on a locale.

export type NumberFormat = (stored: string) => string;

export interface FormatRules {
  readonly from1904: boolean;
  /** Release 1 ignored a format that has padding after its decimals, and any format of a negative number. */
  readonly isRelease1: boolean;
}

const DATE = 'yyyy-mm-dd';
const TIME = 'hh:mm:ss';
const DAY_MS = 86_400_000;
/** The day after 9999-12-31. */
const LAST_SERIAL = 2_958_466;
/** Excel's own limit. */
const MAX_CODE_LENGTH = 255;
const TOKEN = /"[^"]*"|\\.|[_*].|\[[^\]]*\]|general|./gis;

/** The code of a format that a workbook names only by number (ECMA-376, part 1, 18.8.30). */
export function builtInFormat(id: number, isRelease1: boolean): string {
  const within = (from: number, to: number): boolean => id >= from && id <= to;
  if (!isRelease1 && within(71, 81) && id !== 79)
    return id === 77 ? `${DATE} ${TIME}` : id < 75 || id === 81 ? DATE : TIME;
  if (within(18, 21) || within(32, 33) || id === 45 || id === 47) return TIME;
  if (id === 22) return `${DATE} ${TIME}`;
  if (within(14, 17) || within(27, 36) || within(50, 58)) return DATE;
  return id === 2 ? '0.00' : 'General';
}

/** Whole numbers keep every digit. Others get the 15 significant digits that a spreadsheet shows of a binary fraction. */
export function plainNumber(stored: string): string {
  if (/^-?(0|[1-9]\d*)$/.test(stored)) return stored;
  const value = Number(stored);
  const text = String(Number.isSafeInteger(value) ? value : Number(value.toPrecision(15)));
  const small = /^(-?)(\d)\.?(\d*)e-(\d\d?)$/.exec(text);
  return small ? `${small[1]}0.${'0'.repeat(Number(small[4]) - 1)}${small[2]}${small[3]}` : text;
}

function dateFormat(hasDate: boolean, hasTime: boolean, from1904: boolean): NumberFormat {
  return (stored) => {
    const serial = Number(stored);
    // Excel counts a 29 February 1900 that never was.
    const days = from1904 ? serial + 1462 : serial < 60 ? serial + 1 : serial;
    if (serial < 0 || days >= LAST_SERIAL || (!from1904 && Math.floor(serial) === 60)) return plainNumber(stored);
    const iso = new Date(Date.UTC(1899, 11, 30) + Math.round(days * DAY_MS)).toISOString().replace(/(\.000)?Z$/, '');
    if (serial < 1 && !(hasDate && from1904)) return hasDate ? plainNumber(stored) : iso.slice(11);
    return !hasTime && iso.endsWith('T00:00:00') ? iso.slice(0, 10) : iso;
  };
}

const isDigit = (token: string): boolean => token === '0' || token === '#';

function literal(token: string): string | undefined {
  if (token.startsWith('"')) return token.slice(1, -1);
  if (token.startsWith('\\')) return token.slice(1);
  if (/^[_*[]/.test(token)) return '';
  return /^[-+()$:/ ]$/.test(token) ? token : undefined;
}

const isPadding = (token: string): boolean => literal(token)?.trim() === '';

function digitFormat(given: readonly string[], isRelease1: boolean): NumberFormat {
  const end = isRelease1 || !given.includes('.') ? given.length : given.findLastIndex((token) => !isPadding(token)) + 1;
  const tokens = given.slice(0, end).map((token) => (token === '?' && !isRelease1 ? '#' : token));
  const point = tokens.indexOf('.');
  const decimals = point < 0 ? [] : tokens.slice(point + 1);
  const whole = point < 0 ? tokens : tokens.slice(0, point);
  const firstDigit = whole.findIndex(isDigit);
  const isSimple = whole.every((token) => isDigit(token) || literal(token) !== undefined);
  if (firstDigit < 0 || !isSimple || !decimals.every(isDigit)) return plainNumber;
  const leastDecimals = decimals.lastIndexOf('0') + 1;
  return (stored) => {
    const plain = plainNumber(stored);
    const [, sign, digits, fraction = ''] = /^(-?)(\d+)(?:\.(\d+))?$/.exec(plain) ?? [];
    if (digits === undefined || (sign && isRelease1) || fraction.length > decimals.length) return plain;
    let [text, left] = ['', digits.length];
    for (let at = whole.length - 1; at >= 0; at--) {
      const token = whole[at];
      if (!isDigit(token)) text = literal(token) + text;
      else if (left <= 0) text = (token === '0' ? '0' : '') + text;
      else text = (at === firstDigit ? digits.slice(0, left) : digits[--left]) + text;
    }
    const shown = fraction.padEnd(leastDecimals, '0');
    return sign + (shown ? `${text}.${shown}` : text);
  };
}

function sectionFormat(tokens: readonly string[], { from1904, isRelease1 }: FormatRules): NumberFormat {
  const has = (pattern: RegExp): boolean => tokens.some((token) => pattern.test(token));
  if (has(/^\[(h+|m+|s+)\]$/i)) return plainNumber;
  const hasTime = has(/^[hs]$/i);
  const hasDate = has(/^[yd]$/i) || (has(/^m$/i) && !hasTime);
  return hasDate || hasTime ? dateFormat(hasDate, hasTime, from1904) : digitFormat(tokens, isRelease1);
}

export function compileFormat(code: string, rules: FormatRules): NumberFormat {
  if (code.length > MAX_CODE_LENGTH) return plainNumber;
  const sections: string[][] = [[]];
  for (const token of code.match(TOKEN) ?? []) {
    if (token === ';') sections.push([]);
    else sections.at(-1)!.push(token);
  }
  const conditions = sections.map((tokens) => tokens.find((token) => /^\[[<>=]/.test(token)));
  const first = sectionFormat(sections[0], rules);
  if (conditions.every((condition) => condition === undefined)) return first;
  // One threshold is how postal codes and telephone numbers are written: [<=99999]00000;00000-0000.
  const [, operator, bound] = /^\[(<=?|>=?)(\d+)\]$/.exec(conditions[0] ?? '') ?? [];
  if (!operator || sections.length !== 2 || conditions[1]) return plainNumber;
  const second = sectionFormat(sections[1], rules);
  return (stored) => {
    const excess = Number(stored) - Number(bound);
    const holds = excess === 0 ? operator.endsWith('=') : excess < 0 === operator.startsWith('<');
    return (holds ? first : second)(stored);
  };
}
