// Looking into a parsed JSON object whose keys may be spelt in any of the usual cases.
import { PythonFloat, type ParsedJson, type ParsedObject } from '../../format/hashing/python-json-parser.js';
import { dumpPythonJson } from '../../format/hashing/python-json.js';
import { quoted } from '../../platform/portable/text.js';

/** Thrown for a manifest or event that cannot be read. The message is a reason, and may name keys but never values. */
export class Unreadable extends Error {}

export function unreadable(key: string, problem: string): never {
  throw new Unreadable(`${quoted(key)} ${problem}.`);
}

/** `outputSha256`, `Output-SHA256` and `output sha256` all give `output_sha256`. */
export function snakeCase(key: string): string {
  if (/^[a-z0-9_]*$/.test(key)) return key;
  return key
    .replace(/(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, '_')
    .replace(/[\s._-]+/g, '_')
    .toLowerCase();
}

export const isObject = (value: ParsedJson | undefined): value is ParsedObject => value instanceof Map;

export type Member = readonly [key: string, value: ParsedJson];

/** The members that are not null and whose key, in snake case, matches. */
export function membersLike(object: ParsedObject, pattern: RegExp): Member[] {
  return [...object].filter(([key, value]) => value !== null && pattern.test(snakeCase(key)));
}

/** A string, or a number as Python writes it. Undefined for a blank and for anything else. */
export function scalarText(value: ParsedJson | undefined): string | undefined {
  if (typeof value === 'string') return value.trim() === '' ? undefined : value;
  const isNumber = typeof value === 'number' || typeof value === 'bigint' || value instanceof PythonFloat;
  return isNumber ? canonicalText(value) : undefined;
}

/** The text under the first of these keys that has one. */
export function firstText(object: ParsedObject, keys: readonly string[]): string | undefined {
  const texts = new Map([...object].map(([key, value]) => [snakeCase(key), scalarText(value)]));
  return keys.map((key) => texts.get(key)).find((text) => text !== undefined);
}

export function asList(value: ParsedJson): ParsedJson[] {
  return Array.isArray(value) ? value : [value];
}

export function without(object: ParsedObject, isDropped: (snakeKey: string) => boolean): ParsedObject {
  return new Map([...object].filter(([key]) => !isDropped(snakeCase(key))));
}

/** The form that a manifest's digest covers. */
export function canonicalText(value: ParsedJson): string {
  return dumpPythonJson(value, { ensureAscii: true });
}
