// What the command line and the window are told about row provenance. Plain data.
import type { Status, StatusCounts } from '../../format/portable/status.js';
import type { EventOrder } from '../../format/provenance/hashes.js';
import type { SqlState } from './check-sql.js';

/** A run, or the rows of one fingerprint that belong to no run. */
export interface RunSummary {
  /** The key of its group, on which a reviewer concludes. */
  readonly key: string;
  readonly label: string;
  readonly run: string | null;
  readonly counts: StatusCounts;
  readonly sql: readonly (SqlState & { readonly rows: number })[];
  /** How many rows each order reproduced. */
  readonly orders: Readonly<Partial<Record<EventOrder, number>>>;
  readonly lastProduced: string | null;
  readonly good: { readonly markedAt: string; readonly note: string | null } | null;
}

export interface ProvenanceRowView {
  readonly seq: number;
  readonly id: string;
  readonly run: string | null;
  readonly fingerprint: string;
  readonly setHash: string;
  readonly count: number;
  readonly checksum: string;
  readonly producedAt: string;
  readonly status: Status;
  readonly reason: string;
  /** The order that reproduced its hashes. */
  readonly order: EventOrder | null;
}

export interface PhantomRow {
  readonly output_row_id: string;
  readonly event_count: number;
  /** Null unless the event ids of both observations are enclosed. */
  readonly added: readonly string[] | null;
  readonly removed: readonly string[] | null;
}

export interface MismatchedRow {
  readonly output_row_id: string;
  readonly difference: 'missing' | 'events' | 'sql';
}

/** The result of `tieout gate --json`. Fields may be added; none is ever removed or changed. */
export interface GateResult {
  readonly run: string;
  readonly baseline: string | null;
  /** `incomplete`: no question failed, but some rows could not be compared. */
  readonly verdict: 'pass' | 'incomplete' | 'fail';
  readonly rows: number;
  readonly fingerprints: Readonly<Record<string, number>>;
  /** Rows of the run that the baseline lacks (`missing_rows`) or has otherwise (`differing_rows`). */
  readonly mismatched_rows: number;
  readonly missing_rows: number;
  readonly differing_rows: number;
  /** The first thousand of them. */
  readonly mismatches: readonly MismatchedRow[];
  readonly phantom: readonly string[];
  /** The first thousand. */
  readonly phantom_details: readonly PhantomRow[];
  /** Rows of the baseline that the run lacks. They do not fail the gate. */
  readonly dropped_rows: number;
  /** Rows for which the run and the baseline are one and the same observation. */
  readonly shared_rows: number;
  /** Rows that their own enclosed evidence contradicts. */
  readonly failed_rows: number;
  /** Rows that are quarantined, have no provenance, or could be one of several observations. */
  readonly undecided_rows: number;
  readonly notes: readonly string[];
}
