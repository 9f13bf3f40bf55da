// The backslash escapes of PostgreSQL's COPY in text format.

const BACKSLASH = 92;
const LETTERS: Readonly<Record<string, string>> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };
/** COPY reads bytes in octal and hexadecimal, though it never writes them. */
const ESCAPE = /((?:\\[0-7]{1,3}|\\x[\dA-Fa-f]{1,2})+)|\\(.)/gs;

export const END_OF_COPY = '\\.';

/** Whether an odd number of backslashes stands before `at`. */
export function isEscaped(text: string, at: number): boolean {
  let start = at;
  while (text.charCodeAt(start - 1) === BACKSLASH) start--;
  return (at - start) % 2 === 1;
}

function bytesAsText(escapes: string): string {
  const codes = escapes.split('\\').slice(1);
  return Buffer.from(
    codes.map((code) => (code[0] === 'x' ? parseInt(code.slice(1), 16) : parseInt(code, 8))),
  ).toString();
}

/** NULL is blank. */
export function unescapeCopy(field: string): string {
  if (!field.includes('\\')) return field;
  if (field === '\\N') return '';
  return field.replace(ESCAPE, (_, bytes?: string, one = '') => (bytes ? bytesAsText(bytes) : (LETTERS[one] ?? one)));
}

/** `likely` needs a NULL or a doubled backslash, because `C:\temp\new` is made of escapes too. */
export function copyEscapesIn(text: string): 'likely' | 'possible' | 'none' {
  const escapes: string[] = text.match(/(?<![^\t\r\n])\\[N.](?![^\t\r\n])|\\./g) ?? [];
  const strays = text.replace(/(?<![^\t\r\n])\\[N.](?![^\t\r\n])|\\[\\bfnrtv]|\\$/g, '');
  if (escapes.length === 0 || strays.includes('\\')) return 'none';
  return escapes.some((escape) => '\\N.'.includes(escape[1])) ? 'likely' : 'possible';
}
