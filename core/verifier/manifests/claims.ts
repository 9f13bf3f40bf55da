// What is claimed about a manifest, in its wrapper or among its own keys: digest, checksums, links and retention.
import type { ParsedJson, ParsedObject } from '../../format/hashing/python-json-parser.js';
import { parseInstant } from '../../platform/portable/time.js';
import { normalizeChecksum } from './checksums.js';
import { asList, firstText, isObject, membersLike, scalarText, snakeCase, unreadable } from './members.js';
import { OUTPUTS_KEY, isOneRef, readOutputs, type DescribedRef } from './pins.js';
import type { Retention } from './run.js';

const CLAIMED = '((claimed|expected)_)?';
const HASH = '(checksum|digest|hash|sha_?256|sha_?512|sha_?1|md5)';

export const DIGEST_KEY = new RegExp(`^${CLAIMED}((manifest_)?(digest|hash|sha_?256)|manifest_checksum)$`);
export const CHECKSUM_KEY = new RegExp(`^${CLAIMED}((outputs?|result)_${HASH}|checksum)s?(_sha_?256|_md5)?$`);
export const OUTPUT_HASH_KEY = new RegExp(`^${CLAIMED}(output_|content_)?${HASH}$`);
export const SUPERSEDES_KEY = /^(supersedes|supercedes|corrects|replaces)(_(manifest|digest|id|run|run_id))?$/;
export const REPLAYS_KEY = /^(replay_of|replays|retry_of)$/;
export const RETENTION_KEY =
  /^(inputs?_)?(retention(_(dates?|until|expiry|ends?|expires_at))?|retain(ed)?_until|expires(_at|_on)?)$/;
export const TYPE_KEY =
  /^(kind|type|mode|label|repair|replay|correction|(run|repair|replay)_(type|kind|mode)|(is_)?forward_repair|identical_replay)$/;
export const CONSUMERS_KEY = /^(consumers?|downstream(_consumers)?|consumed_by)$/;
const OUTPUT_FILE_KEYS = ['output_file', 'output_path'];

export interface ChecksumClaim {
  /** The output's name, if the claim gives one. */
  readonly output: string | null;
  /** The name of its file, if the claim gives one. */
  readonly file: string | null;
  readonly checksum: string;
}

export type DeclaredType = 'replay' | 'correction' | 'forward-repair';

function hashText(key: string, value: ParsedJson): string {
  if (isObject(value)) {
    const [algorithm, digits] = [firstText(value, ['algorithm', 'alg']), firstText(value, ['value', 'hex', 'digest'])];
    if (algorithm && digits) return `${algorithm}:${digits}`;
    if (value.size === 1 && OUTPUT_HASH_KEY.test(snakeCase([...value.keys()][0])))
      return hashText(key, [...value.values()][0]);
  }
  return typeof value === 'string' && value.trim() !== '' ? value : unreadable(key, 'must be a hash, as text');
}

/** Case and a `sha256:` prefix do not matter in a digest. Anything else, such as a run's id, stays as it is. */
export function normalizeDigest(text: string): string {
  return /^(?:sha-?256:)?([0-9a-f]{64})$/i.exec(text.trim())?.[1].toLowerCase() ?? text;
}

export function readDigest(wrapper: ParsedObject): string | null {
  const members = membersLike(wrapper, DIGEST_KEY);
  const digests = new Set(members.map(([key, value]) => normalizeDigest(hashText(key, value))));
  if (digests.size > 1) unreadable(members[1][0], 'claims a second digest, unlike the first');
  return [...digests][0] ?? null;
}

function checksumsIn(details: ParsedObject, output: string | null): ChecksumClaim[] {
  const file = firstText(details, ['file', 'path']) ?? null;
  return membersLike(details, OUTPUT_HASH_KEY).map(([key, value]) => ({
    output,
    file,
    checksum: normalizeChecksum(hashText(key, value)),
  }));
}

function checksumsUnder(key: string, value: ParsedJson, output: string | null, file: string | null): ChecksumClaim[] {
  if (Array.isArray(value)) return value.flatMap((item) => checksumsUnder(key, item, output, file));
  if (!isObject(value) || firstText(value, ['algorithm', 'alg']) !== undefined) {
    return [{ output, file, checksum: normalizeChecksum(hashText(key, value)) }];
  }
  const own = checksumsIn(value, firstText(value, ['output', 'name']) ?? output);
  return own.length > 0 ? own : [...value].flatMap(([name, item]) => checksumsUnder(key, item, name, null));
}

export function readChecksums(holder: ParsedObject): ChecksumClaim[] {
  const file = firstText(holder, OUTPUT_FILE_KEYS) ?? null;
  const outputs = readOutputs(holder);
  const described = new Set(outputs.map(({ details }) => details));
  const nameless = membersLike(holder, OUTPUTS_KEY)
    .flatMap(([, value]) => asList(value))
    .filter((value): value is ParsedObject => isObject(value) && !described.has(value))
    .filter((value) => isOneRef(value) || membersLike(value, OUTPUT_HASH_KEY).length > 0);
  return [
    ...membersLike(holder, CHECKSUM_KEY).flatMap(([key, value]) => checksumsUnder(key, value, null, file)),
    ...outputs.flatMap(({ ref, details }) => (details ? checksumsIn(details, ref.name) : [])),
    ...nameless.flatMap((details) => checksumsIn(details, null)),
  ];
}

/** Digests or ids of other runs. */
export function readLinks(holder: ParsedObject, pattern: RegExp): string[] {
  return membersLike(holder, pattern).flatMap(([key, value]) =>
    asList(value).flatMap((item) => {
      if (item === '') return [];
      const link = isObject(item) ? firstText(item, ['digest', 'manifest_digest', 'run_id', 'id']) : scalarText(item);
      return normalizeDigest(link ?? unreadable(key, "must be a manifest's digest or a run's id"));
    }),
  );
}

export function readDeclaredTypes(holder: ParsedObject): DeclaredType[] {
  return membersLike(holder, TYPE_KEY).flatMap(([key, value]): DeclaredType[] => {
    const said = value === true ? key : isObject(value) ? firstText(value, ['kind', 'type', 'mode']) : value;
    const word = typeof said === 'string' ? snakeCase(said) : '';
    if (/^(is_)?forward_repair$|^repair$/.test(word) || (word === 'forward' && /repair/i.test(key))) {
      return ['forward-repair'];
    }
    if (/^(identical_|exact_)?replay$|^identical$/.test(word)) return ['replay'];
    return word === 'correction' ? ['correction'] : [];
  });
}

function retentionUnder(key: string, value: ParsedJson, input: string | null): Retention[] {
  if (value === null) return [];
  if (Array.isArray(value)) return value.flatMap((item) => retentionUnder(key, item, input));
  if (isObject(value)) {
    const date = firstText(value, ['until', 'date', 'retain_until', 'retained_until', 'expires', 'expires_at']);
    if (date === undefined)
      return [...value].flatMap(([name, item]) =>
        retentionUnder(key, item, snakeCase(name) === 'inputs' ? null : name),
      );
    return retentionUnder(key, date, firstText(value, ['input', 'name', 'snapshot']) ?? input);
  }
  const text = typeof value === 'string' ? value.trim() : '';
  const until = parseInstant(text) ?? unreadable(key, 'must hold dates written as 2026-06-30');
  return [{ input, until: text.length === 10 ? text : until }];
}

/** Inside a manifest, `"retention": "30d"` is a setting of the pipeline's, not a date. */
export function holdsRetention(key: string, value: ParsedJson): boolean {
  const holdsDate = (item: ParsedJson): boolean =>
    Array.isArray(item) || isObject(item)
      ? [...item.values()].some(holdsDate)
      : typeof item === 'string' && /\d[-/.]\d+[-/.]\d/.test(item);
  return RETENTION_KEY.test(snakeCase(key)) && holdsDate(value);
}

export function readRetention(holder: ParsedObject, inputs: readonly DescribedRef[]): Retention[] {
  const datesIn = (object: ParsedObject, input: string | null): Retention[] =>
    [...object].flatMap(([key, value]) => (holdsRetention(key, value) ? retentionUnder(key, value, input) : []));
  return [
    ...datesIn(holder, null),
    ...inputs.flatMap(({ ref, details }) => (details ? datesIn(details, ref.name) : [])),
  ];
}

export function readConsumers(holder: ParsedObject): string[] {
  return membersLike(holder, CONSUMERS_KEY).flatMap(([, value]) =>
    asList(value).flatMap((item) => {
      if (!isObject(item)) return scalarText(item) ?? [];
      return (
        firstText(item, ['name', 'id']) ?? [...item.values()].flatMap(asList).flatMap((name) => scalarText(name) ?? [])
      );
    }),
  );
}
