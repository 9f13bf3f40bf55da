// Taking something back in the open. Both kinds hold back `pass` until a reviewer accepts them.
//
//   void/1      {"run":41,"reason":"Stamped the draft by mistake.","recorded_at":"2026-07-02T08:00:00Z"}
//   withheld/1  {"address":"sha256:…","reason":"It holds owners' names.","recorded_at":"2026-07-02T08:05:00Z"}
import { address, count, filledText, instant, object, parseBody, type ShapeOf } from '../log/body.js';
import { entriesOf, type LogReader } from '../log/log.js';
import { OWN_RUN_KIND, ownRunBody, type OwnRunBody } from '../manifests/entries.js';
import type { Seq } from '../portable/numbers.js';
import { pointsNowhere } from './entries.js';

/** `run` is the position of a `tieout-run/1`. The entries about records that it appended stop counting. */
export const VOID_KIND = 'void/1';
export const voidBody = object({ run: count, reason: filledText, recorded_at: instant });
export type VoidBody = ShapeOf<typeof voidBody>;

/** The blob is left out of bundles, until a later `source/1` of its address. */
export const WITHHELD_KIND = 'withheld/1';
export const withheldBody = object({ address, reason: filledText, recorded_at: instant });
export type WithheldBody = ShapeOf<typeof withheldBody>;

export interface Withheld extends WithheldBody {
  readonly seq: Seq;
}

export interface VoidedRun extends VoidBody {
  /** Of the `void/1` entry. */
  readonly seq: Seq;
  /** The run's entries are those from here up to `run`. */
  readonly from: number;
  readonly ownRun: OwnRunBody;
}

/** Throws MalformedBody unless the entry names an earlier run. */
export function readVoid(log: LogReader, seq: Seq, body: string): VoidedRun {
  const voided = parseBody(body, voidBody);
  const entry = voided.run < seq ? log.entry(voided.run) : undefined;
  if (entry?.kind !== OWN_RUN_KIND) throw pointsNowhere('run', voided.run);
  const ownRun = parseBody(entry.body, ownRunBody);
  return { ...voided, seq, from: Math.max(0, voided.run - ownRun.entries), ownRun };
}

export function voidedRuns(log: LogReader): VoidedRun[] {
  return Array.from(entriesOf(log, { kinds: [VOID_KIND] }), ({ seq, body }) => readVoid(log, seq, body));
}

export function voidOf(voided: readonly VoidedRun[], seq: Seq): VoidedRun | undefined {
  return voided.find(({ from, run }) => seq >= from && seq < run);
}
