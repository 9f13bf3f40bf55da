// The `since` of `tieout verify --since --json`. Fields may be added; none is ever removed or changed.
import type { SeqRanges } from '../portable/ranges.js';
import type { Finding, ShownStatus } from '../portable/status.js';
import type { ConclusionVerdict } from '../review/views.js';
import type { ReviewSummary, SealReport } from '../verify/report-types.js';

/** A record's current row in one of the two bundles. */
export interface RecordVersion {
  readonly seq: number;
  readonly value: string | null;
  readonly token: string | null;
  readonly status: ShownStatus;
}

export type ChangeList = 'added' | 'changed' | 'retired' | 'removed';

export interface RecordChange {
  readonly dataset: string;
  readonly field: string;
  readonly id: string;
  /** Null for a record that was added. */
  readonly before: RecordVersion | null;
  /** Null for one that was retired or is gone. */
  readonly after: RecordVersion | null;
}

/** A conclusion that stood on the earlier bundle, in a trusted review or as an exception. */
export interface EarlierConclusion {
  readonly label: string;
  readonly verdict: ConclusionVerdict;
  readonly reviewer: string;
  readonly at: string;
  readonly note: string;
  /** The records that it covered, and how many of them have not changed. */
  readonly records: number;
  readonly unchanged: number;
}

export interface Comparison {
  readonly earlier: SealReport & { readonly path: string };
  /** False if either bundle is unsound or they are of different ledgers; the lists are then empty. */
  readonly compared: boolean;
  /** Whether this log begins with the whole of the earlier one. */
  readonly append_only: boolean;
  /** How many entries were appended, and the RFC 6962 proof of it between the two seals' roots, in hex. */
  readonly appended: number | null;
  readonly consistency_proof: readonly string[] | null;
  readonly key_changed: boolean;
  /** The true sizes of the four lists, which a caller may have had cut short. */
  readonly counts: Readonly<Record<ChangeList, number>>;
  readonly added: readonly RecordChange[];
  /** Its current row, value, token or status is another. */
  readonly changed: readonly RecordChange[];
  readonly retired: readonly RecordChange[];
  /** Gone without being retired, as when a live snapshot no longer lists a row that was never stamped. */
  readonly removed: readonly RecordChange[];
  readonly unchanged: number;
  /** The unchanged records that a trusted reviewer signed off or accepted before, and their current entries. */
  readonly concluded_unchanged: number;
  readonly concluded_entries: SeqRanges;
  readonly reviews: readonly ReviewSummary[];
  readonly conclusions: readonly EarlierConclusion[];
  readonly findings: readonly Finding[];
}
