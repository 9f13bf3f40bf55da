// Reading an entry's body. It comes from a stranger, so it is refused wherever two JSON readers could disagree.
import { JsonCursor, OPEN_ARRAY, OPEN_OBJECT, wholeText } from '../../platform/json-cursor.js';
import { LIMITS, formatBytes } from '../../platform/limits.js';
import { instantMicros } from '../../platform/portable/time.js';
import { isContentAddress } from '../hashing/address.js';

const MAX_DEPTH = 64;

/** What a log gives in place of a body that it cannot give as text. No JSON starts with a NUL. */
export const NOT_UTF8 = '\0it is not valid UTF-8';
export const TOO_LARGE = `\0it is larger than ${formatBytes(LIMITS.bodyBytes)}`;

/** Thrown for a body that breaks its kind's rules. The verifier turns it into an `entry-malformed` finding. */
export class MalformedBody extends Error {}

/** The cursor is on a value that is known to be JSON. */
function checkStructure(cursor: JsonCursor, depth = 0): void {
  const first = cursor.peek();
  if (first !== OPEN_ARRAY && first !== OPEN_OBJECT) return cursor.skip();
  if (depth === MAX_DEPTH) throw new MalformedBody('it is nested too deeply');
  if (first === OPEN_ARRAY) {
    for (let more = cursor.firstItem(); more; more = cursor.nextItem()) checkStructure(cursor, depth + 1);
    return;
  }
  const keys = new Set<string>();
  for (let key = cursor.firstKey(); key !== undefined; key = cursor.nextKey()) {
    if (keys.size === keys.add(key).size) throw new MalformedBody(`it has the key ${JSON.stringify(key)} twice`);
    checkStructure(cursor, depth + 1);
  }
}

/** What JSON.parse has accepted can be at fault in few ways. */
class BodyCursor extends JsonCursor {
  override error(): never {
    throw new MalformedBody('it holds half of a surrogate pair, or a number of thousands of digits');
  }
}

/** Counts keys too. NaN if the value is nested too deeply. */
function countStrings(value: unknown, depth: number): number {
  if (typeof value !== 'object' || value === null) return typeof value === 'string' ? 1 : 0;
  if (depth === MAX_DEPTH) return NaN;
  let count = 0;
  if (Array.isArray(value)) for (const item of value) count += countStrings(item, depth + 1);
  else for (const key in value) count += 1 + countStrings((value as Record<string, unknown>)[key], depth + 1);
  return count;
}

function countQuotes(text: string): number {
  let count = 0;
  for (let at = text.indexOf('"'); at >= 0; at = text.indexOf('"', at + 1)) count++;
  return count;
}

/** JSON.parse, refusing duplicate keys, lone surrogates and deep nesting. */
export function parseStrictJson(text: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw new MalformedBody(text === NOT_UTF8 || text === TOO_LARGE ? text.slice(1) : 'it is not JSON');
  }
  // With no escapes a string is two quotes, and parsing loses a string only to a duplicate key: far quicker to see.
  const isPlain = !text.includes('\\') && text.isWellFormed() && countStrings(value, 0) * 2 === countQuotes(text);
  if (!isPlain) checkStructure(new BodyCursor(wholeText(text)));
  return value;
}

/** Checks a parsed value and gives it its type. */
export type Shape<T> = (value: unknown, name: string) => T;
export type ShapeOf<S> = S extends Shape<infer T> ? T : never;

export function parseBody<T>(body: string, shape: Shape<T>): T {
  return shape(parseStrictJson(body), 'the body');
}

export function when<T>(expected: string, test: (value: unknown) => boolean): Shape<T> {
  return (value, name) => {
    if (!test(value)) throw new MalformedBody(`${name} is not ${expected}`);
    return value as T;
  };
}

const isText = (value: unknown): value is string => typeof value === 'string' && !value.includes('\0');

export const text = when<string>('text without a NUL', isText);
export const filledText = when<string>('non-blank text without a NUL', (value) => isText(value) && value.trim() !== '');
export const count = when<number>('a whole number', (value) => Number.isSafeInteger(value) && (value as number) >= 0);
export const flag = when<boolean>('true or false', (value) => typeof value === 'boolean');
export const address = when<string>('a content address', (value) => isText(value) && isContentAddress(value));
export const instant = when<string>('a UTC time', (value) => isText(value) && !Number.isNaN(instantMicros(value)));

export function oneOf<const T extends string | number>(...choices: T[]): Shape<T> {
  return when(`one of ${choices.join(', ')}`, (value) => choices.includes(value as T));
}

/** Null, or absent. */
export function nullable<T>(shape: Shape<T>): Shape<T | null> {
  return (value, name) => (value === null || value === undefined ? null : shape(value, name));
}

export function listOf<T>(shape: Shape<T>): Shape<T[]> {
  const list = when<unknown[]>('a list', Array.isArray);
  return (value, name) => list(value, name).map((item, index) => shape(item, `${name}[${index}]`));
}

/** A list with one shape for each position; trailing nullable items may be absent. */
export function tuple<const S extends readonly Shape<unknown>[]>(
  ...shapes: S
): Shape<{ -readonly [K in keyof S]: ShapeOf<S[K]> }> {
  const list = when<unknown[]>(
    `a list of up to ${shapes.length}`,
    (v) => Array.isArray(v) && v.length <= shapes.length,
  );
  const names = shapes.map((_, index) => `item ${index + 1}`);
  return (value, name) => {
    const items = list(value, name);
    return shapes.map((shape, index) => shape(items[index], names[index])) as never;
  };
}

/** An object with these keys and no others: a kind is frozen, so an extra key could only be there to mislead. */
export function object<S extends Record<string, Shape<unknown>>>(shapes: S): Shape<{ [K in keyof S]: ShapeOf<S[K]> }> {
  const record = when<Record<string, unknown>>('an object', (v) => typeof v === 'object' && !!v && !Array.isArray(v));
  const fields = Object.entries(shapes);
  return (value, name) => {
    const given = record(value, name);
    for (const key in given) {
      if (!Object.hasOwn(shapes, key)) throw new MalformedBody(`${name} has the unknown key ${JSON.stringify(key)}`);
    }
    const checked: Record<string, unknown> = {};
    for (const field of fields) checked[field[0]] = field[1](given[field[0]], field[0]);
    return checked as never;
  };
}
