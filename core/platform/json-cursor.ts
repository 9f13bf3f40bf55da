// The one scanner of JSON (RFC 8259, and Python's NaN and Infinity). It streams, and leaves numbers as written.
import { TieoutError } from './errors.js';
import { quoted } from './portable/text.js';

const MAX_NESTING = 200;
const MAX_MEGABYTES = 32;

export const OPEN_OBJECT = 123;
export const OPEN_ARRAY = 91;
export const END = -1;
/** Begins each text of a sequence (RFC 7464). */
export const RECORD_SEPARATOR = 30;
const CLOSE_OBJECT = 125;
const CLOSE_ARRAY = 93;
export const QUOTE = 34;
const BACKSLASH = 92;
const COMMA = 44;
const COLON = 58;

export const LITERAL_PATTERN = String.raw`-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null|NaN|-?Infinity`;
const LITERAL = new RegExp(`(?:${LITERAL_PATTERN})(?![\\w.+-])`, 'y');
/** Longer than any number that is accepted. */
const LOOKAHEAD = 8192;

/** A place to which a new cursor can go straight. */
export interface JsonPlace {
  readonly offset: number;
  readonly line: number;
}

export interface JsonInput {
  readonly name?: string;
  chunks(): Iterator<{ readonly text: string; readonly progress: number }>;
}

export const wholeText = (text: string, name?: string): JsonInput => ({
  name,
  chunks: () => [{ text, progress: 1 }].values(),
});

export class JsonCursor {
  line = 1;
  progress = 0;
  protected text = '';
  protected at = 0;
  /** Whether half of a surrogate pair is text, as it is to Python. */
  protected allowsHalves = false;
  /** The start of the value that is being kept, or -1. */
  private kept = -1;
  /** Characters before `text`. */
  private dropped = 0;
  private afterCr = false;
  private readonly chunks: ReturnType<JsonInput['chunks']>;

  constructor(
    protected readonly file: JsonInput,
    from: JsonPlace = { offset: 0, line: 1 },
  ) {
    this.chunks = file.chunks();
    this.line = from.line;
    while (this.dropped + this.text.length < from.offset && this.fill()) this.at = this.text.length;
    this.at = from.offset - this.dropped;
  }

  get place(): JsonPlace {
    return { offset: this.dropped + this.at, line: this.line };
  }

  /** The code of the next character that is not white space, or END. */
  peek(): number {
    for (;;) {
      if (this.at >= this.text.length && !this.fill()) return END;
      const code = this.text.charCodeAt(this.at);
      if (code === 13 || (code === 10 && !this.afterCr)) this.line++;
      this.afterCr = code === 13;
      if (code !== 32 && code !== 10 && code !== 13 && code !== 9) return code;
      this.at++;
    }
  }

  /** Steps into the object at the cursor and gives its first key, with the cursor on the value. */
  firstKey(): string | undefined {
    this.at++;
    return this.take(CLOSE_OBJECT) ? undefined : this.key();
  }

  nextKey(): string | undefined {
    if (this.take(COMMA)) return this.key();
    if (this.take(CLOSE_OBJECT)) return undefined;
    throw this.unexpected('a comma or }');
  }

  /** Steps into the array at the cursor. False if it is empty. */
  firstItem(): boolean {
    this.at++;
    return !this.take(CLOSE_ARRAY);
  }

  nextItem(): boolean {
    if (this.take(COMMA)) return true;
    if (this.take(CLOSE_ARRAY)) return false;
    throw this.unexpected('a comma or ]');
  }

  /** The value as a cell: a string's content, '' for null, and anything else as written. */
  cell(): string {
    if (this.peek() === QUOTE) return this.string();
    this.kept = this.at;
    this.skip();
    const text = this.text.slice(this.kept, this.at);
    this.kept = -1;
    return text === 'null' ? '' : text;
  }

  /** Passes over a value, checking its syntax. */
  skip(depth = 0): void {
    const code = this.peek();
    if (depth > MAX_NESTING) throw this.error(`Values are nested more than ${MAX_NESTING} deep.`, 'too-large');
    if (code === QUOTE) this.string();
    else if (code === OPEN_ARRAY) for (let more = this.firstItem(); more; more = this.nextItem()) this.skip(depth + 1);
    else if (code === OPEN_OBJECT) {
      for (let key = this.firstKey(); key !== undefined; key = this.nextKey()) this.skip(depth + 1);
    } else this.skipLiteral();
  }

  protected skipLiteral(): void {
    this.lookAhead();
    LITERAL.lastIndex = this.at;
    if (!LITERAL.test(this.text) || LITERAL.lastIndex - this.at >= LOOKAHEAD) throw this.unexpected('a value');
    this.at = LITERAL.lastIndex;
  }

  /** Consumes what a sticky pattern matches at the cursor. The pattern must not match a line break. */
  match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text);
    if (found) this.at = pattern.lastIndex;
    return found;
  }

  error(problem: string, code = 'malformed-table', remedy = 'Correct the file, or export it again.'): TieoutError {
    return new TieoutError(code, problem, { file: this.file.name, place: `line ${this.line}`, remedy });
  }

  unexpected(wanted: string): TieoutError {
    if (this.peek() === END)
      return this.error(`The file ends where ${wanted} should follow; it seems to be cut short.`);
    const found = this.text.slice(this.at, this.at + 20).split(/[\r\n]/)[0];
    return this.error(`This is not valid JSON: ${quoted(found)} stands where ${wanted} should.`);
  }

  /** Steps over the next character if it is this one. */
  take(code: number): boolean {
    if (this.peek() !== code) return false;
    this.at++;
    return true;
  }

  private key(): string {
    if (this.peek() !== QUOTE) throw this.unexpected('a key in double quotes');
    const key = this.string();
    if (!this.take(COLON)) throw this.unexpected('a colon');
    return key;
  }

  protected string(): string {
    let isEscaped = false;
    let length = 1;
    for (; ; length++) {
      while (this.at + length >= this.text.length) {
        if (!this.fill()) throw this.error('A quote opens here and is never closed.');
      }
      const code = this.text.charCodeAt(this.at + length);
      if (code === QUOTE) break;
      if (code < 32)
        throw this.error('A quote is not closed, or its text holds a raw line break or control character.');
      if (code === BACKSLASH) {
        isEscaped = true;
        length++;
      }
    }
    const start = this.at;
    this.at += length + 1;
    return isEscaped ? this.unescape(this.text.slice(start, this.at)) : this.text.slice(start + 1, this.at - 1);
  }

  private unescape(literal: string): string {
    let text: string;
    try {
      text = JSON.parse(literal) as string;
    } catch {
      this.at -= literal.length - /^(?:[^\\]|\\["\\/bfnrt]|\\u[\da-fA-F]{4}){0,9999}/.exec(literal)![0].length;
      throw this.error('A text here has a backslash that JSON does not allow.');
    }
    if (!this.allowsHalves && !text.isWellFormed()) throw this.error('A \\u escape here is half of a character.');
    return text;
  }

  private lookAhead(): void {
    while (this.text.length - this.at < LOOKAHEAD && this.progress < 1 && this.fill());
  }

  /** Drops what has been read and appends more. False at the end of the file. */
  private fill(): boolean {
    if (this.progress === 1) return false;
    const from = this.kept >= 0 ? this.kept : this.at;
    const rest = this.text.slice(from);
    if (rest.length > MAX_MEGABYTES << 20) throw this.error(`A value is longer than ${MAX_MEGABYTES} MB.`, 'too-large');
    const parts = [rest];
    let added = 0;
    // At least doubling, so that a long value is not copied once for each chunk.
    while (added <= rest.length) {
      const next = this.chunks.next();
      if (next.done) break;
      parts.push(next.value.text);
      added += next.value.text.length;
      this.progress = next.value.progress;
    }
    if (added === 0) return false;
    this.text = parts.join('');
    this.at -= from;
    this.dropped += from;
    if (this.kept >= 0) this.kept = 0;
    return true;
  }
}
