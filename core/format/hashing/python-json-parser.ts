// Python's json.loads: RFC 8259 plus NaN, Infinity and -Infinity. Unlike JSON.parse it keeps what json.dumps will
// write differently: 1.0 is not 1, and an integer has any size.
import { TieoutError } from '../../platform/errors.js';
import { END, JsonCursor, OPEN_ARRAY, OPEN_OBJECT, QUOTE, wholeText } from '../../platform/json-cursor.js';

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

const WORDS = new Map([
  ['null', null],
  ['true', true],
  ['false', false],
]);

/** Reads values one after another. Its errors give a line and a column, and never quote the text. */
export class PythonJsonParser extends JsonCursor {
  protected override allowsHalves = true;

  constructor(
    text: string,
    private readonly options: ParseOptions = {},
  ) {
    super(wholeText(text));
  }

  override error(problem: string): TieoutError {
    const lineStart = Math.max(...['\n', '\r'].map((end) => this.text.slice(0, this.at).lastIndexOf(end))) + 1;
    const place = `line ${this.line}, column ${this.at - lineStart + 1}`;
    const remedy = 'Correct the JSON there; it allows no comments and no comma after the last item.';
    return new TieoutError('json-syntax', problem, { file: this.options.file, place, remedy });
  }

  override unexpected(wanted: string): TieoutError {
    const ending = this.peek() === END ? ', but the text ends' : '';
    return this.error(`${wanted[0].toUpperCase()}${wanted.slice(1)} is expected here${ending}.`);
  }

  value(depth = 0): ParsedJson {
    const first = this.peek();
    if (first === QUOTE) return this.string();
    if (first !== OPEN_OBJECT && first !== OPEN_ARRAY) return this.scalar();
    if (depth >= MAX_JSON_DEPTH) throw this.error(`The JSON is nested more than ${MAX_JSON_DEPTH} deep.`);
    if (first === OPEN_OBJECT) return this.object(depth + 1);
    const items: ParsedJson[] = [];
    for (let more = this.firstItem(); more; more = this.nextItem()) items.push(this.value(depth + 1));
    return items;
  }

  private object(depth: number): ParsedObject {
    const members: ParsedObject = new Map();
    for (let key = this.firstKey(); key !== undefined; key = this.nextKey()) {
      if (this.options.uniqueKeys && members.has(key)) {
        throw this.error('This key is in its object twice, so readers would disagree on its value.');
      }
      members.set(key, this.value(depth));
    }
    return members;
  }

  private scalar(): ParsedJson {
    const start = this.at;
    this.skipLiteral();
    const text = this.text.slice(start, this.at);
    if (WORDS.has(text)) return WORDS.get(text)!;
    const value = Number(text);
    if (!/^-?\d+$/.test(text)) return new PythonFloat(value);
    if (text.replace('-', '').length > MAX_INTEGER_DIGITS) {
      this.at = start;
      throw this.error(`Python refuses an integer of more than ${MAX_INTEGER_DIGITS} digits.`);
    }
    return Number.isSafeInteger(value) ? value || 0 : BigInt(text);
  }
}
