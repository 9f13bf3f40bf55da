// The entry kinds of stamped records; docs/format.md is their specification. A batch holds what its rows share, and
// each value is a short list that points to it:
//
//   batch/1  {"token":"lin:…","source_address":"sha256:…","transform_id":"zoning@1.0.0/load", …}     at seq 3
//   value/1  [3,"048-217-009","TR","Transitional-Res",2]
import {
  MalformedBody,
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
  type ShapeOf,
} from '../log/body.js';
import type { Seq } from '../portable/numbers.js';

export const DEFAULT_DATASET = 'parcels';
export const DEFAULT_FIELD = 'zoning_code';

export const MAPPING_KIND = 'mapping/1';
export const mappingBody = object({
  version: filledText,
  address,
  raw_column: text,
  target_column: text,
  sheet: nullable(text),
});
export type MappingBody = ShapeOf<typeof mappingBody>;

export const BATCH_KIND = 'batch/1';
export const batchBody = object({
  token: filledText,
  source_address: filledText,
  transform_id: filledText,
  mapping_version: filledText,
  dataset: filledText,
  field: filledText,
  read: nullable(object({ id_columns: listOf(text), raw_column: text, sheet: nullable(text), nulls: listOf(text) })),
  partial: nullable(filledText),
  via: oneOf('stamp', 'import', 'reconcile', 'backfill'),
  as_of: nullable(instant),
  recorded_at: instant,
});
export type BatchBody = ShapeOf<typeof batchBody>;

/** `[batch, id, value, raw value, place, time recorded]`. The place is a hint; the time is an imported row's own. */
export const VALUE_KIND = 'value/1';
const valueBody = tuple(count, filledText, filledText, nullable(text), nullable(count), nullable(instant));
export type ValueBody = ShapeOf<typeof valueBody>;

export const QUARANTINE_KIND = 'quarantine/1';
export const quarantineBody = object({
  dataset: filledText,
  field: filledText,
  id: nullable(filledText),
  reason: filledText,
  batch: nullable(count),
  token: nullable(text),
  value: nullable(text),
  raw: nullable(text),
  file: text,
  place: text,
  /** The refused row's own time, where it has a legible one and no batch gives it. */
  as_of: nullable(instant),
  recorded_at: instant,
});
export type QuarantineBody = ShapeOf<typeof quarantineBody>;

export const IRRECOVERABLE_KIND = 'irrecoverable/1';
export const irrecoverableBody = object({
  dataset: filledText,
  field: filledText,
  id: filledText,
  value: nullable(text),
  reason: filledText,
  recorded_at: instant,
});
export type IrrecoverableBody = ShapeOf<typeof irrecoverableBody>;

/** Names its record by `id`, or, for a quarantined row with a blank id, by `entry`. */
export const RETIREMENT_KIND = 'retirement/1';
export const retirementBody = object({
  dataset: filledText,
  field: filledText,
  id: nullable(filledText),
  entry: nullable(count),
  reason: filledText,
  as_of: nullable(instant),
  recorded_at: instant,
});
export type RetirementBody = ShapeOf<typeof retirementBody>;

export const SNAPSHOT_KIND = 'snapshot/1';
export const snapshotBody = object({
  dataset: filledText,
  field: filledText,
  /** Tells a repeated import from a new snapshot. */
  input_digest: filledText,
  cutover: nullable(instant),
  recorded_at: instant,
});
export type SnapshotBody = ShapeOf<typeof snapshotBody>;

/** `[snapshot, id, value, token, last updated]`. */
export const LIVE_KIND = 'live/1';
const liveBody = tuple(count, filledText, text, nullable(filledText), nullable(instant));

// Bodies that come by the million are first tried against a pattern for the usual spelling, without escapes, which is
// several times faster than parsing strictly and gives the same. The caller checks the time.
const NUMBER = '(0|[1-9]\\d{0,9})';
const CHARACTERS = '[^"\\\\\\0-\\x1f]*';
const TEXT = `"(${CHARACTERS})"`;
const FILLED = `"([!#-[\\]-~]${CHARACTERS})"`;
const PLAIN_VALUE = new RegExp(
  `^\\[${NUMBER},${FILLED},${FILLED},(?:${TEXT}|null),(?:${NUMBER}|null)(?:,${FILLED})?\\]$`,
);
const PLAIN_LIVE = new RegExp(`^\\[${NUMBER},${FILLED},${TEXT},(?:${FILLED}|null),(?:${FILLED}|null)\\]$`);

/** Of what NUMBER matched. `Number` is several times slower on a text that was only just cut out. */
function numberOf(digits: string): number {
  let number = 0;
  for (let at = 0; at < digits.length; at++) number = number * 10 + (digits.charCodeAt(at) - 48);
  return number;
}

export function parseLiveBody(body: string): ShapeOf<typeof liveBody> {
  const plain = PLAIN_LIVE.exec(body);
  return plain
    ? [numberOf(plain[1]), plain[2], plain[3], plain[4] ?? null, plain[5] ?? null]
    : parseBody(body, liveBody);
}

export function parseValueBody(body: string): ValueBody {
  const plain = PLAIN_VALUE.exec(body);
  if (!plain) return parseBody(body, valueBody);
  const place = plain[5] === undefined ? null : numberOf(plain[5]);
  return [numberOf(plain[1]), plain[2], plain[3], plain[4] ?? null, place, plain[6] ?? null];
}

// eslint-disable-next-line no-control-regex -- JSON escapes these
const NEEDS_ESCAPE = /["\\\0-\x1f]/;
/** A text as JSON. It must have passed `unstorable`. */
export const quote = (item: string | null): string =>
  item === null ? 'null' : NEEDS_ESCAPE.test(item) ? JSON.stringify(item) : `"${item}"`;

/** Whether two JSON readers could disagree on this text. */
export function unstorable(item: string | null): boolean {
  return item !== null && (item.includes('\0') || !item.isWellFormed());
}

export function pointsNowhere(kind: string, seq: Seq): MalformedBody {
  return new MalformedBody(`it points to entry ${seq}, which is not an earlier ${kind}`);
}
