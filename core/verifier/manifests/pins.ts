// What a manifest pins: the data that it read and wrote, its interval, and the versions of its code and configuration.
import { isContentAddress } from '../../format/hashing/address.js';
import type { ParsedJson, ParsedObject } from '../../format/hashing/python-json-parser.js';
import { asList, firstText, isObject, membersLike, scalarText, snakeCase, unreadable } from './members.js';
import type { DataRef, Interval } from './run.js';

/** A reference, with the object that described it: that may also hold a checksum or a retention date. */
export interface DescribedRef {
  readonly ref: DataRef;
  readonly details: ParsedObject | undefined;
}

export const INPUTS_KEY = /^(inputs?|sources|input_datasets)$/;
export const OUTPUTS_KEY = /^(outputs?|output_datasets)$/;
const SNAPSHOT_KEY = /(^|_)snapshots?(_ids?)?$/;
const OUTPUT_SNAPSHOT_KEY = /^output_snapshots?(_ids?)?$/;
const VERSION_KEY = /(^|_)(versions?|digests?|hash|sha|commit|fingerprint)$|^(code|transform|transform_id|image)$/;
const NAME_KEYS = ['name', 'dataset', 'table', 'topic', 'uri', 'url', 'path', 'file', 'id'];
const VERSION_KEYS = ['version', 'snapshot', 'snapshot_id', 'version_id', 'revision', 'commit', 'etag', 'address'];
const CONTENT_KEYS = ['digest', 'sha256', 'checksum', 'hash'];
/** These move, so they pin nothing. */
const FLOATING = /^(latest|current|head|live|now|main|master|unknown|none|null|\*)$/i;

function makeRef(name: string, version: string | undefined, more: Partial<DataRef> = {}): DataRef {
  const pinned = version !== undefined && !FLOATING.test(version.trim());
  return { namespace: null, name, version: pinned ? version : null, role: null, ...more };
}

/** `orders@v3` is split, but not `abfss://container@account/path`. */
function refFromText(text: string): DataRef {
  const at = text.lastIndexOf('@');
  if (at > 0 && /^[^/]+$/.test(text.slice(at + 1))) return makeRef(text.slice(0, at), text.slice(at + 1));
  return makeRef(text, isContentAddress(text) ? text : undefined);
}

function describe(key: string, value: ParsedJson, isInput: boolean, fallbackName?: string): DescribedRef | undefined {
  if (!isObject(value)) {
    const text = scalarText(value);
    if (fallbackName !== undefined) return { ref: makeRef(fallbackName, text), details: undefined };
    return { ref: refFromText(text ?? unreadable(key, 'holds something that is not a name')), details: undefined };
  }
  const version = firstText(value, isInput ? [...VERSION_KEYS, ...CONTENT_KEYS] : VERSION_KEYS);
  const name =
    firstText(value, NAME_KEYS.slice(0, fallbackName === undefined ? undefined : 1)) ?? fallbackName ?? version;
  if (name === undefined) return isInput ? unreadable(key, 'holds an object with no name') : undefined;
  const ref = version === undefined ? refFromText(name) : makeRef(name, version);
  return { ref: { ...ref, namespace: firstText(value, ['namespace']) ?? null }, details: value };
}

/** Whether an object is one reference, as opposed to several by name. */
export function isOneRef(value: ParsedObject): boolean {
  return firstText(value, [...NAME_KEYS, ...VERSION_KEYS, ...CONTENT_KEYS]) !== undefined;
}

function explicitRefs(holder: ParsedObject, pattern: RegExp, isInput: boolean): DescribedRef[] {
  return membersLike(holder, pattern).flatMap(([key, value]) =>
    isObject(value) && !isOneRef(value)
      ? [...value].flatMap(([name, item]) => describe(key, item, isInput, name) ?? [])
      : asList(value).flatMap((item) => describe(key, item, isInput) ?? []),
  );
}

function snapshotRefs(holder: ParsedObject, isInput: boolean): DescribedRef[] {
  return [...holder].flatMap(([role, value]) => {
    const key = snakeCase(role);
    if (!SNAPSHOT_KEY.test(key) || OUTPUT_SNAPSHOT_KEY.test(key) === isInput || typeof value === 'boolean') return [];
    if (isObject(value)) return explicitRefs(new Map([[role, value]]), SNAPSHOT_KEY, isInput);
    if (value === null && !isInput) return [];
    return asList(value).flatMap((item) => {
      if (isObject(item)) return describe(role, item, isInput) ?? [];
      const id = scalarText(item);
      const named = id === undefined || FLOATING.test(id.trim()) ? makeRef(role, undefined) : refFromText(id);
      const ref = named.name === id ? makeRef(id, id, { role }) : { ...named, role };
      return [{ ref, details: undefined }];
    });
  });
}

export function readInputs(holder: ParsedObject): DescribedRef[] {
  return [...explicitRefs(holder, INPUTS_KEY, true), ...snapshotRefs(holder, true)];
}

export function readOutputs(holder: ParsedObject): DescribedRef[] {
  return [...explicitRefs(holder, OUTPUTS_KEY, false), ...snapshotRefs(holder, false)];
}

export function readInterval(manifest: ParsedObject): Interval | null {
  const [, value] = membersLike(manifest, /^(data_|logical_)?interval$|^(window|period)$/)[0] ?? [];
  const [start, end] = isObject(value)
    ? [firstText(value, ['start', 'from', 'begin']), firstText(value, ['end', 'to', 'until'])]
    : value !== undefined
      ? asList(value).map(scalarText)
      : ['start', 'end'].map((side) => firstText(manifest, [`interval_${side}`, `data_interval_${side}`]));
  return start === undefined ? null : [start, end ?? start];
}

/** `"code_digest": "billing-v3"`, and each member of `"schema_versions": {…}` or `"code": {…}`. */
export function readVersions(manifest: ParsedObject): [key: string, version: string][] {
  return membersLike(manifest, VERSION_KEY).flatMap(([key, value]) => {
    const members = isObject(value)
      ? [...value].map(([inner, item]) => [`${key}.${inner}`, item] as const)
      : asList(value).map((item) => [key, item] as const);
    return members.flatMap(([path, item]): [string, string][] => {
      const version = scalarText(item);
      return version === undefined ? [] : [[path, version]];
    });
  });
}
