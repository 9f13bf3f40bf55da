// Python's json.loads: RFC 8259 plus NaN, Infinity and -Infinity. Unlike JSON.parse it keeps what json.dumps will
// write differently: 1.0 is not 1, and an integer has any size.
import { TieoutError } from '../../platform/errors.js';

/** Python itself stops near here, at its recursion limit. */
export const MAX_JSON_DEPTH = 1000;
/** Python's default `sys.get_int_max_str_digits()`. */
const MAX_INTEGER_DIGITS = 4300;

/** A number that Python holds as a float, whole or not. */
export class PythonFloat {
  constructor(readonly value: number) {}
}

/** An integer is a number, or a bigint beyond 2^53. */
export type ParsedJson = null | boolean | string | number | bigint | PythonFloat | ParsedJson[] | ParsedObject;
export type ParsedObject = Map<string, ParsedJson>;

export interface ParseOptions {
  /** Named in errors. */
  readonly file?: string;
  /** Python keeps a repeated key's last value; this refuses it instead. */
  readonly uniqueKeys?: boolean;
}

const SPACE = /[ \t\n\r]*/y;
const NUMBER = /-?(?:0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?/y;
// eslint-disable-next-line no-control-regex
const PLAIN_TEXT = /[^"\\\0-\x1f]*/y;
const ESCAPE = /\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4})/y;
const WORDS: readonly (readonly [string, ParsedJson])[] = [
  ['null', null],
  ['true', true],
  ['false', false],
  ['NaN', new PythonFloat(NaN)],
  ['Infinity', new PythonFloat(Infinity)],
  ['-Infinity', new PythonFloat(-Infinity)],
];

/** Reads values one after another. Its errors give a line and a column, and never quote the text. */
export class PythonJsonParser {
  private at = 0;
  private counted = { upTo: 0, line: 1, lineStart: 0 };

  constructor(
    private readonly text: string,
    private readonly options: ParseOptions = {},
  ) {}

  /** The next character that is not white space, or '' at the end. */
  peek(): string {
    if (this.text.charCodeAt(this.at) <= 32) this.match(SPACE);
    return this.text.charAt(this.at);
  }

  /** The line that has been reached. */
  get line(): number {
    const { counted, text } = this;
    for (; counted.upTo < this.at; counted.upTo++) {
      const char = text[counted.upTo];
      if (char !== '\n' && (char !== '\r' || text[counted.upTo + 1] === '\n')) continue;
      counted.line++;
      counted.lineStart = counted.upTo + 1;
    }
    return counted.line;
  }

  /** From 0 to 1. */
  get progress(): number {
    return this.at / Math.max(1, this.text.length);
  }

  fail(problem: string): never {
    const place = `line ${this.line}, column ${this.at - this.counted.lineStart + 1}`;
    const remedy = 'Correct the JSON there; it allows no comments and no comma after the last item.';
    throw new TieoutError('json-syntax', problem, { file: this.options.file, place, remedy });
  }

  value(depth = 0): ParsedJson {
    const char = this.peek();
    if (char === '"') return this.string();
    if (char !== '{' && char !== '[') return this.scalar();
    if (depth >= MAX_JSON_DEPTH) this.fail(`The JSON is nested more than ${MAX_JSON_DEPTH} deep.`);
    if (char === '{') return this.object(depth + 1);
    const items: ParsedJson[] = [];
    for (let more = this.open(']'); more; more = this.next(']')) items.push(this.value(depth + 1));
    return items;
  }

  /** Steps into the list or object that `peek` showed. False if it is empty. */
  open(closer: ']' | '}'): boolean {
    this.at++;
    return !this.take(closer);
  }

  /** Steps past the comma after a member. False if the list or object ends instead. */
  next(closer: ']' | '}'): boolean {
    if (this.take(',')) return true;
    return this.take(closer) ? false : this.expected(`A comma or ${closer}`);
  }

  private expected(what: string): never {
    return this.fail(`${what} is expected here${this.peek() === '' ? ', but the text ends' : ''}.`);
  }

  private take(char: string): boolean {
    if (this.peek() !== char) return false;
    this.at++;
    return true;
  }

  private match(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    if (!pattern.test(this.text)) return false;
    this.at = pattern.lastIndex;
    return true;
  }

  private object(depth: number): ParsedObject {
    const members: ParsedObject = new Map();
    for (let more = this.open('}'); more; more = this.next('}')) {
      if (this.peek() !== '"') this.expected('A key in double quotes');
      const start = this.at;
      const key = this.string();
      if (this.options.uniqueKeys && members.has(key)) {
        this.at = start;
        this.fail('This key is in its object twice, so readers would disagree on its value.');
      }
      if (!this.take(':')) this.expected('A colon');
      members.set(key, this.value(depth));
    }
    return members;
  }

  private string(): string {
    const start = this.at++;
    let escaped = false;
    while (this.match(PLAIN_TEXT) && this.match(ESCAPE)) escaped = true;
    const stop = this.text.charAt(this.at);
    if (stop === '\\') this.fail('This is not a valid escape.');
    if (stop === '') this.expected('A closing quote');
    if (stop !== '"') this.fail('A string holds a line break or another control character.');
    this.at++;
    return escaped ? (JSON.parse(this.text.slice(start, this.at)) as string) : this.text.slice(start + 1, this.at - 1);
  }

  private scalar(): ParsedJson {
    NUMBER.lastIndex = this.at;
    const number = NUMBER.exec(this.text);
    if (!number) {
      const [word, value] = WORDS.find(([word]) => this.text.startsWith(word, this.at)) ?? this.expected('A value');
      this.at += word.length;
      return value;
    }
    const [digits, fraction, exponent] = number;
    const isFloat = fraction !== undefined || exponent !== undefined;
    if (!isFloat && digits.replace('-', '').length > MAX_INTEGER_DIGITS) {
      this.fail(`Python refuses an integer of more than ${MAX_INTEGER_DIGITS} digits.`);
    }
    this.at += digits.length;
    const value = Number(digits);
    if (isFloat) return new PythonFloat(value);
    return Number.isSafeInteger(value) ? value || 0 : BigInt(digits);
  }
}
