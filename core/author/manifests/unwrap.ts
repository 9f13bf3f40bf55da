// Tells a manifest from what is claimed around it, and makes sure that no claim is passed over in silence.
import type { ParsedJson, ParsedObject } from '../../format/hashing/python-json-parser.js';
import { manifestDigestOf, parsePythonJson } from '../../format/hashing/python-json.js';
import { quoted } from '../../platform/portable/text.js';
import * as claims from '../../verifier/manifests/claims.js';
import { isAboutAttempt, isClaim, isHashClaim, type WrappedManifest } from '../../verifier/manifests/manifest.js';
import { Unreadable, isObject, membersLike, snakeCase, unreadable, without } from '../../verifier/manifests/members.js';
import { INPUTS_KEY, OUTPUTS_KEY } from '../../verifier/manifests/pins.js';
import { COUNT_KEY, holdsStages } from '../../verifier/manifests/stages.js';

const MANIFEST_KEY = /^((replay|run)_)?manifest(_json)?$/;
const BODY_KEY = /^(body|payload|content)$/;
const LIKE_A_CLAIM =
  /checksum|digest|hash|(^|_)(sha_?\d*|md5|crc\d*c?|etag|counts?)(_|$)|stage|extracted|accepted|quarantined|deleted|published|super[sc]ede/;
/** In a manifest, hashes of code and configuration are ordinary pins; these are not. */
const LIKE_A_RESULT =
  /checksum|^(output|result|manifest)s?_.*(digest|hash|sha|md5|crc)|stage_?count|super[sc]ede|retention|retain/;

const BURIED_RESULT = /^(extracted|manifest_digest|output_checksum|supersedes)$/;

function split(document: ParsedObject, isOutside: (key: string) => boolean): WrappedManifest {
  return { manifest: without(document, isOutside), wrapper: without(document, (key) => !isOutside(key)) };
}

/** A digest cannot cover itself, so one that sits among the manifest's own keys shows where the manifest ends. */
function unwrapFlat(document: ParsedObject): WrappedManifest {
  if (![...document].some(([key, value]) => value !== null && isHashClaim(snakeCase(key)))) {
    return { manifest: document, wrapper: new Map() };
  }
  const claimed = claims.readDigest(document);
  const readings = [isClaim, (key: string) => claims.DIGEST_KEY.test(key), isHashClaim, isAboutAttempt];
  const flat = readings.map((isOutside) => split(document, isOutside));
  const nested = [...document].flatMap(([key, manifest]) =>
    isObject(manifest) ? { key, manifest, wrapper: new Map([...document].filter(([other]) => other !== key)) } : [],
  );
  return (
    [...flat, ...nested].find(({ manifest }) => manifestDigestOf(manifest) === claimed) ??
    nested.find(({ key }) => claimed !== null && BODY_KEY.test(snakeCase(key))) ??
    flat[0]
  );
}

/** A database column often holds the manifest as text. */
function objectIn(value: ParsedJson): ParsedJson {
  if (typeof value !== 'string' || !value.trimStart().startsWith('{')) return value;
  try {
    return parsePythonJson(value, { uniqueKeys: true });
  } catch {
    return value;
  }
}

/** Throws Unreadable. */
export function unwrap(document: ParsedJson): WrappedManifest {
  if (!isObject(document)) throw new Unreadable('A manifest must be a JSON object.');
  const [inner, second] = membersLike(document, MANIFEST_KEY);
  if (!inner) return unwrapFlat(document);
  if (second) unreadable(second[0], 'is a second manifest in one wrapper');
  const manifest = objectIn(inner[1]);
  if (!isObject(manifest)) unreadable(inner[0], 'must be a JSON object');
  return { manifest, wrapper: without(document, (key) => MANIFEST_KEY.test(key)) };
}

function isRead(key: string, value: ParsedJson): boolean {
  const name = snakeCase(key);
  const patterns = [claims.CHECKSUM_KEY, claims.SUPERSEDES_KEY, COUNT_KEY];
  return patterns.some((pattern) => pattern.test(name)) || holdsStages(key, value) || claims.holdsRetention(key, value);
}

/** The first key at any depth, with a value, whose snake case passes the test. */
function nestedKey(value: ParsedJson, test: (key: string) => boolean): string | undefined {
  if (!Array.isArray(value) && !isObject(value)) return undefined;
  for (const [key, member] of value.entries()) {
    const found = member !== null && test(snakeCase(String(key))) ? String(key) : nestedKey(member, test);
    if (found !== undefined) return found;
  }
  return undefined;
}

const NOT_UNDERSTOOD =
  'looks like a claim, but not one that can be checked. Put it beside "manifest" as digest, output_checksum, stages or ' +
  'supersedes, or move it into the manifest';

/** Throws Unreadable for a claim in the wrapper that no check would read. Gives warnings for lesser cases. */
export function unreadClaims({ manifest, wrapper }: WrappedManifest): string[] {
  const warnings: string[] = [];
  const keptOnly = (key: string): number => warnings.push(`${quoted(key)} is kept, but nothing checks it.`);
  for (const [key, value] of wrapper) {
    const name = snakeCase(key);
    const isEmpty = value === null || (Array.isArray(value) && value.length === 0);
    if (isEmpty || claims.DIGEST_KEY.test(name) || isRead(key, value)) continue;
    if (claims.RETENTION_KEY.test(name)) unreadable(key, 'must hold dates written as 2026-06-30');
    const isKnown = (inner: string): boolean =>
      OUTPUTS_KEY.test(name) && (claims.OUTPUT_HASH_KEY.test(inner) || /counts?$/.test(inner));
    const isPlainWord = /^stage$|algorithm$|_at$/.test(name) && typeof value === 'string';
    const claim =
      LIKE_A_CLAIM.test(name) && !isPlainWord
        ? key
        : nestedKey(value, (inner) => LIKE_A_CLAIM.test(inner) && !isKnown(inner));
    if (claim !== undefined) unreadable(claim, NOT_UNDERSTOOD);
    if (INPUTS_KEY.test(name) || /retention|retain|expir|repair.|_snapshot$/.test(name)) {
      if (!claims.TYPE_KEY.test(name)) keptOnly(key);
    }
  }
  for (const [key, value] of manifest) {
    const name = snakeCase(key);
    if (value === null || isRead(key, value) || OUTPUTS_KEY.test(name)) continue;
    const claim =
      LIKE_A_RESULT.test(name) || claims.DIGEST_KEY.test(name)
        ? key
        : nestedKey(value, (inner) => BURIED_RESULT.test(inner));
    if (claim !== undefined) keptOnly(claim);
  }
  return warnings;
}
