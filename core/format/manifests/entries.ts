// The entries of replay manifests, format 1. docs/pipelines.md says how the keys of a manifest are read.
//
//   manifest/1         One run as its pipeline described it. `manifest` is the very text that the digest covers (Python's
//                      json.dumps: sorted, compact, ASCII); `wrapper` is what was claimed around it, in the same form.
//                      Nothing is derived at import: the verifier reads inputs, checksums and counts from these two.
//   manifest-output/1  Says that the blob at `address` is the output for which the manifest at `run` claims `checksum`.
//   run-event/1        The part of an OpenLineage run event that the graph needs. Other facets are never stored.
//   run-refusal/1      A manifest or event that could not be read (core/verifier/kinds/refused-rows.ts), with its digest as
//                      the id. Only a hash of its text is kept, since that may hold a secret.
//   tieout-run/1       A stamp or an import, which appended the `entries` entries just before this one.
import {
  address,
  count,
  filledText,
  instant,
  listOf,
  nullable,
  object,
  oneOf,
  parseBody,
  text,
  tuple,
  when,
  type ShapeOf,
} from '../log/body.js';
import type { LogEntry } from '../log/log.js';

export const MANIFEST_KIND = 'manifest/1';
export const manifestBody = object({ manifest: text, wrapper: text, recorded_at: instant });
export type ManifestBody = ShapeOf<typeof manifestBody>;

export const OUTPUT_KIND = 'manifest-output/1';
export const outputBody = object({ run: count, checksum: text, address });
export type OutputBody = ShapeOf<typeof outputBody>;

export const EVENT_TYPES = ['START', 'RUNNING', 'COMPLETE', 'ABORT', 'FAIL', 'OTHER'] as const;
const dataset = object({ namespace: text, name: filledText, version: nullable(filledText) });

export const EVENT_KIND = 'run-event/1';
export const eventBody = object({
  run_id: filledText,
  namespace: text,
  job: filledText,
  type: oneOf(...EVENT_TYPES),
  time: instant,
  inputs: listOf(dataset),
  outputs: listOf(dataset),
  /** The nominal start and end. */
  interval: nullable(tuple(instant, nullable(instant))),
  parent_run_id: nullable(filledText),
  code_version: nullable(filledText),
});
export type EventBody = ShapeOf<typeof eventBody>;

/** From OpenLineage's `symlinks` facet: these are two names of one dataset. */
export const ALIAS_KIND = 'dataset-alias/1';
const datasetName = object({ namespace: text, name: filledText });
export const aliasBody = object({ dataset: datasetName, alias: datasetName });
export type AliasBody = ShapeOf<typeof aliasBody>;

export const REFUSAL_KIND = 'run-refusal/1';

export const OWN_RUN_KIND = 'tieout-run/1';
export const ownRunBody = object({
  command: when<string>('a command', (value) => typeof value === 'string' && /^[a-z][a-z -]{0,39}$/.test(value)),
  version: filledText,
  entries: count,
  /** Pairs of name and value. An option that was repeated has a pair for each value. */
  parameters: listOf(tuple(text, text)),
  inputs: listOf(object({ name: text, version: text })),
  outputs: listOf(text),
  read: count,
  accepted: count,
  repeats: count,
  quarantined: count,
  recorded_at: instant,
});
export type OwnRunBody = ShapeOf<typeof ownRunBody>;

const parsedRuns = new WeakMap<LogEntry, OwnRunBody>();

/** Parses an entry once, though two checks read it: a run lists every source, and can be megabytes long. */
export function parseOwnRun(entry: LogEntry): OwnRunBody {
  if (!parsedRuns.has(entry)) parsedRuns.set(entry, parseBody(entry.body, ownRunBody));
  return parsedRuns.get(entry)!;
}
