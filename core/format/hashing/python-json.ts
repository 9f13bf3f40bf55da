// The structured forms, byte for byte as Python writes them:
//   payload   json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode("utf-8")
//   manifest  the same with ensure_ascii=True
// A payload's address is `sha256:` and the hex SHA-256 of those bytes; a manifest's digest has no prefix.
// {"z": -0.0, "acres": 1.0, "big": 1e16} is written {"acres":1.0,"big":1e+16,"z":-0.0}.
import { TieoutError } from '../../platform/errors.js';
import { END } from '../../platform/json-cursor.js';
import { contentAddress, sha256Hex } from './address.js';
import {
  MAX_JSON_DEPTH,
  PythonFloat,
  PythonJsonParser,
  type ParseOptions,
  type ParsedJson,
} from './python-json-parser.js';

/**
 * What can be serialised. A whole number up to 2^53 is written as a Python int and any other as a float: use
 * `float(1)` for 1.0 and a bigint for a larger integer. A property that is undefined is left out.
 */
export type JsonValue =
  | null
  | boolean
  | string
  | number
  | bigint
  | PythonFloat
  | readonly JsonValue[]
  | ReadonlyMap<string, JsonValue>
  | { readonly [key: string]: JsonValue | undefined };

/** Marks a number as a Python float, so that `float(1)` is written `1.0`. */
export function float(value: number): PythonFloat {
  return new PythonFloat(value);
}

/** Python's `json.loads`. */
export function parsePythonJson(text: string, options?: ParseOptions): ParsedJson {
  const parser = new PythonJsonParser(text, options);
  const value = parser.value();
  if (parser.peek() !== END) throw parser.error('More text follows the JSON value.');
  return value;
}

/** Python's `repr`: the same shortest digits as JavaScript's, with the exponent form below 1e-4 and from 1e16. */
function floatText(value: number): string {
  if (!Number.isFinite(value)) return String(value);
  if (Object.is(value, -0)) return '-0.0';
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-4 || size >= 1e16)) return value.toExponential().replace(/(?<=e[+-])\d$/, '0$&');
  return Number.isInteger(value) ? `${value}.0` : String(value);
}

/** JavaScript sorts by UTF-16 unit, which puts U+1F600 before U+FF5E. */
function byCodePoint(left: string, right: string): number {
  for (let at = 0; at < left.length && at < right.length;) {
    const [a, b] = [left.codePointAt(at)!, right.codePointAt(at)!];
    if (a !== b) return a - b;
    at += a > 0xffff ? 2 : 1;
  }
  return left.length - right.length;
}

function refuse(problem: string, remedy: string): never {
  throw new TieoutError('json-value', problem, { remedy });
}

function stringText(text: string, ensureAscii: boolean): string {
  if (ensureAscii) {
    const escape = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
    return JSON.stringify(text).replace(/[^ -~]/g, escape);
  }
  if (text.isWellFormed()) return JSON.stringify(text);
  return refuse('A string holds half of a surrogate pair, which Python cannot encode as UTF-8.', 'Correct the text.');
}

function refuseType(value: unknown): never {
  const type = typeof value === 'object' ? (value?.constructor?.name ?? 'object') : typeof value;
  return refuse(`A value of type ${type} has no JSON form.`, 'Convert it to text, a number, a list or a plain object.');
}

function membersOf(value: object): [string, unknown][] {
  if (value instanceof Map) {
    if ([...value.keys()].every((key) => typeof key === 'string')) return [...value];
    refuse('A Map has a key that is not text.', 'Convert its keys to text.');
  }
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null ? Object.entries(value) : refuseType(value);
}

function write(value: unknown, ensureAscii: boolean, depth: number): string {
  if (typeof value === 'string') return stringText(value, ensureAscii);
  if (typeof value === 'number') return Number.isSafeInteger(value) ? String(value) : floatText(value);
  if (value === null || typeof value === 'boolean' || typeof value === 'bigint') return String(value);
  if (value instanceof PythonFloat) return floatText(value.value);
  if (typeof value !== 'object') return refuseType(value);
  if (depth >= MAX_JSON_DEPTH) refuse(`The value is nested more than ${MAX_JSON_DEPTH} deep.`, 'Look for a cycle.');
  if (Array.isArray(value)) return `[${Array.from(value, (item) => write(item, ensureAscii, depth + 1)).join(',')}]`;
  const members = membersOf(value)
    .filter(([, member]) => member !== undefined)
    .sort(([left], [right]) => byCodePoint(left, right))
    .map(([key, member]) => `${stringText(key, ensureAscii)}:${write(member, ensureAscii, depth + 1)}`);
  return `{${members.join(',')}}`;
}

/** Python's `json.dumps` with sorted keys and compact separators. */
export function dumpPythonJson(value: JsonValue, { ensureAscii }: { readonly ensureAscii: boolean }): string {
  return write(value, ensureAscii, 0);
}

/** The bytes that are hashed, and stored, for a structured payload. */
export function payloadBytesOf(value: JsonValue): Buffer {
  return Buffer.from(dumpPythonJson(value, { ensureAscii: false }));
}

export function payloadAddressOf(value: JsonValue): string {
  return contentAddress(payloadBytesOf(value));
}

export function manifestDigestOf(value: JsonValue): string {
  return sha256Hex(dumpPythonJson(value, { ensureAscii: true }));
}

/** `payloadBytesOf` for JSON text. */
export function payloadBytes(jsonText: string): Buffer {
  return payloadBytesOf(parsePythonJson(jsonText));
}

/** `payloadAddressOf` for JSON text. */
export function payloadAddress(jsonText: string): string {
  return contentAddress(payloadBytes(jsonText));
}

/** `manifestDigestOf` for JSON text. */
export function manifestDigest(jsonText: string): string {
  return manifestDigestOf(parsePythonJson(jsonText));
}
