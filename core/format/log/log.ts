import type { Seq } from '../portable/numbers.js';

export interface LogEntry {
  readonly seq: Seq;
  readonly kind: string;
  /** Strict JSON as stored; parse it with `parseBody`. */
  readonly body: string;
}

export interface SaltedEntry extends LogEntry {
  readonly salt: Uint8Array;
}

export interface EntryQuery {
  /** Only these kinds. */
  readonly kinds?: readonly string[];
  /** From this position, up to but not including `to`. */
  readonly from?: number;
  readonly to?: number;
}

/** Read access to a log: a ledger's, a bundle's private copy, or the few entries that a proof discloses. */
export interface LogReader {
  /** One more than the last position. */
  readonly size: number;
  entry(seq: Seq): SaltedEntry | undefined;
  /** Entries in order, some thousands at a time. No statement stays open between chunks, so callers may await. */
  chunks(query?: EntryQuery): Iterable<readonly LogEntry[]>;
}

export function* entriesOf(log: LogReader, query?: EntryQuery): Iterable<LogEntry> {
  for (const chunk of log.chunks(query)) yield* chunk;
}

/** Stands in for a log that cannot be read at all. */
export const EMPTY_LOG: LogReader = { size: 0, entry: () => undefined, chunks: () => [] };

/** Printable ASCII only: a NUL in a kind would let two different entries have one leaf. */
export function isKindName(kind: string): boolean {
  return /^[\x21-\x7e]{1,100}$/.test(kind);
}
