// Reads a manifest with its wrapper. The importer and the verifier both come here, so they cannot disagree.
import { sha256Hex } from '../../format/hashing/address.js';
import type { ParsedJson, ParsedObject } from '../../format/hashing/python-json-parser.js';
import { parsePythonJson } from '../../format/hashing/python-json.js';
import { MalformedBody } from '../../format/log/body.js';
import type { ManifestBody } from '../../format/manifests/entries.js';
import { TieoutError } from '../../platform/errors.js';
import { parseInstant } from '../../platform/portable/time.js';
import { refText } from '../portable/run-words.js';
import * as claims from './claims.js';
import { Unreadable, canonicalText, firstText, isObject, snakeCase, without } from './members.js';
import { OUTPUTS_KEY, readInputs, readInterval, readOutputs, readVersions } from './pins.js';
import { newRun, type DataRef, type Run } from './run.js';
import { COUNT_KEY, STAGES_KEY, checkStage, readStages } from './stages.js';

export interface WrappedManifest {
  /** What the digest covers. */
  readonly manifest: ParsedObject;
  readonly wrapper: ParsedObject;
}

/** A run, with the claims that the checks go on to test. */
export interface ManifestRun {
  readonly run: Run;
  readonly digest: string;
  /** The digest without what differs from one attempt to the next. Attempts at one manifest share it. */
  readonly attemptKey: string;
  readonly checksums: readonly claims.ChecksumClaim[];
  readonly supersedes: readonly string[];
  readonly replays: readonly string[];
  readonly declared: readonly claims.DeclaredType[];
}

const ID_KEYS = ['run_id', 'manifest_id', 'id', 'run'];
const JOB_KEYS = ['job', 'job_name', 'pipeline', 'name'];
const TIME_KEYS = ['finished_at', 'completed_at', 'produced_at', 'created_at', 'run_at', 'started_at'];
const ATTEMPT_KEYS = [...ID_KEYS, ...TIME_KEYS, 'attempt'];

const RESULT_KEYS = [STAGES_KEY, COUNT_KEY, /^grain$/, claims.RETENTION_KEY];
const LINK_KEYS = [claims.SUPERSEDES_KEY, claims.REPLAYS_KEY, /^(run_type|repair|(is_)?forward_repair)$/];

export const isHashClaim = (key: string): boolean => claims.DIGEST_KEY.test(key) || claims.CHECKSUM_KEY.test(key);
export const isClaim = (key: string): boolean =>
  isHashClaim(key) || [...RESULT_KEYS, ...LINK_KEYS].some((pattern) => pattern.test(key));
export const isAboutAttempt = (key: string): boolean =>
  isClaim(key) || ATTEMPT_KEYS.includes(key) || claims.CONSUMERS_KEY.test(key);

function withoutHashes(value: ParsedJson): ParsedJson {
  if (Array.isArray(value)) return value.map(withoutHashes);
  if (!isObject(value)) return value;
  const kept = without(value, (key) => claims.OUTPUT_HASH_KEY.test(key));
  return new Map([...kept].map(([key, member]) => [key, withoutHashes(member)]));
}

/** Where the inputs are not all pinned, a run's id or time is all that tells it from the next day's, and so stays. */
function attemptKeyOf(manifest: ParsedObject, inputs: readonly DataRef[]): string {
  const isPinned = inputs.length > 0 && inputs.every(({ version }) => version !== null);
  const pins = [...without(manifest, isPinned ? isAboutAttempt : isClaim)].map(
    ([key, value]) => [key, OUTPUTS_KEY.test(snakeCase(key)) ? withoutHashes(value) : value] as const,
  );
  return sha256Hex(canonicalText(new Map(pins)));
}

function distinct<T>(items: readonly T[], keyOf: (item: T) => string): T[] {
  return [...new Map(items.map((item) => [keyOf(item), item])).values()];
}

/** Throws Unreadable. */
export function readManifest({ manifest, wrapper }: WrappedManifest, seq: number, recordedAt: string): ManifestRun {
  const both = [wrapper, manifest];
  const text = canonicalText(manifest);
  const digest = sha256Hex(text);
  const first = (keys: string[]): string | undefined => firstText(wrapper, keys) ?? firstText(manifest, keys);
  const refKey = (ref: DataRef): string => JSON.stringify([ref.namespace, refText(ref), ref.role]);

  // Only the manifest can pin an input. The wrapper may name outputs, where the manifest does not.
  const inputs = readInputs(manifest);
  const pinnedOutputs = readOutputs(manifest);
  const outputs = pinnedOutputs.length > 0 ? pinnedOutputs : readOutputs(wrapper);
  const outputDetails = outputs.flatMap(({ details }) => details ?? []);
  const versions = readVersions(without(manifest, isHashClaim));
  const code = versions.find(([key]) => /^(code|transform)/i.test(key))?.[1];

  const run = newRun({
    seq,
    origin: 'manifest',
    id: first(ID_KEYS) ?? digest,
    job: first(JOB_KEYS) ?? code ?? outputs[0]?.ref.name ?? digest,
    time: parseInstant(first(TIME_KEYS) ?? '') ?? recordedAt,
    inputs: distinct(
      inputs.map(({ ref }) => ref),
      refKey,
    ),
    outputs: distinct(
      outputs.map(({ ref }) => ref),
      refKey,
    ),
    consumers: [...new Set([...both, ...outputDetails].flatMap(claims.readConsumers))],
    interval: readInterval(manifest),
    versions,
    manifest: text,
    digest,
    claimedDigest: claims.readDigest(wrapper),
    stages: both.flatMap(readStages).map(checkStage),
    retention: [...claims.readRetention(wrapper, readInputs(wrapper)), ...claims.readRetention(manifest, inputs)],
  });
  const onlyOutput = run.outputs.length === 1 ? run.outputs[0].name : null;
  const checksums = both
    .flatMap(claims.readChecksums)
    .map((claim) => ({ ...claim, output: claim.output ?? onlyOutput }));
  return {
    run,
    digest,
    attemptKey: attemptKeyOf(manifest, run.inputs),
    checksums: distinct(checksums, ({ output, checksum }) => JSON.stringify([output, checksum])),
    supersedes: [...new Set(both.flatMap((holder) => claims.readLinks(holder, claims.SUPERSEDES_KEY)))],
    replays: [...new Set(both.flatMap((holder) => claims.readLinks(holder, claims.REPLAYS_KEY)))],
    declared: both.flatMap(claims.readDeclaredTypes),
  };
}

/** A manifest names data; it does not hold it. */
export function isTooLarge({ manifest, wrapper }: ManifestBody): boolean {
  return manifest.length + wrapper.length > 1 << 20;
}

function storedObject(text: string, name: string): ParsedObject {
  const value = parsePythonJson(text);
  if (isObject(value) && canonicalText(value) === text) return value;
  throw new MalformedBody(`its ${name} is not an object in the form that is hashed`);
}

/** Throws MalformedBody. */
export function readStoredManifest(body: ManifestBody, seq: number): ManifestRun {
  if (isTooLarge(body)) throw new MalformedBody('its manifest is over 1 MB');
  try {
    const [manifest, wrapper] = [storedObject(body.manifest, 'manifest'), storedObject(body.wrapper, 'wrapper')];
    return readManifest({ manifest, wrapper }, seq, body.recorded_at);
  } catch (error) {
    if (error instanceof TieoutError) throw new MalformedBody('its manifest or wrapper is not JSON');
    throw error instanceof Unreadable ? new MalformedBody(error.message.replace(/\.$/, '')) : error;
  }
}
