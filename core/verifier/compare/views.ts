// The `since` of `tieout verify --since --json`. Fields may be added; none is ever removed or changed.
import type { Finding, ShownStatus } from '../../format/portable/status.js';
import type { SeqRanges } from '../../platform/portable/ranges.js';
import type { ReviewSummary, SealReport } from '../report-types.js';
import type { CarriedException, ConclusionVerdict } from '../review/views.js';

/** A record's current row in one of the two bundles. */
export interface RecordVersion {
  readonly seq: number;
  readonly value: string | null;
  readonly token: string | null;
  readonly status: ShownStatus;
}

/**
 * `changed`: its current row, value, token or status is another. `removed`: gone without being retired, as when a live
 * snapshot no longer lists a row that was never stamped.
 */
export const CHANGE_LISTS = ['added', 'changed', 'retired', 'removed'] as const;
export type ChangeList = (typeof CHANGE_LISTS)[number];

/** The two parts of `changed`: the value is another, or it is the same and only its row, token or status is not. */
export type ChangePart = 'value_changed' | 'restamped';

export function byList<T>(make: (list: ChangeList) => T): Record<ChangeList, T> {
  return Object.fromEntries(CHANGE_LISTS.map((list) => [list, make(list)])) as Record<ChangeList, T>;
}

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
  /** The verdict in words, which say so if it was reached in bulk. */
  readonly how: string;
  readonly reviewer: string;
  readonly at: string;
  readonly note: string;
  /** The records that it covered, and how many of them have not changed. */
  readonly records: number;
  readonly unchanged: number;
}

export interface ComparisonSummary {
  readonly earlier: SealReport & { readonly path: string };
  /** False if either bundle is unsound or they are of different ledgers; the lists are then empty. */
  readonly compared: boolean;
  /** Whether this log begins with the whole of the earlier one. */
  readonly append_only: boolean;
  /** How many entries were appended, and the RFC 6962 proof of it between the two seals' roots, in hex. */
  readonly appended: number | null;
  readonly consistency_proof: readonly string[] | null;
  readonly key_changed: boolean;
  readonly counts: Readonly<Record<ChangeList | 'value_changed', number>>;
  /** `counts.changed = counts.value_changed + restamped`. */
  readonly restamped: number;
  readonly unchanged: number;
  /** The unchanged records that a trusted reviewer signed off or accepted before, and their current entries. */
  readonly concluded_unchanged: number;
  readonly concluded_entries: SeqRanges;
  /** What rolling forward would conclude on, by current entry: concluded on before, and the same in value and status. */
  readonly reliance: { readonly signed_off: SeqRanges; readonly accepted: SeqRanges };
  /** The earlier reviews' whole register, as this bundle leaves it. */
  readonly exceptions: readonly CarriedException[];
  readonly reviews: readonly ReviewSummary[];
  /** The key of each of those, and the name under which it is trusted. */
  readonly review_keys: readonly Pick<SealReport, 'public_key' | 'trusted_as'>[];
  readonly conclusions: readonly EarlierConclusion[];
  readonly findings: readonly Finding[];
}

export interface Comparison extends ComparisonSummary {
  /** A list, or a stretch of it, for as long as the later examination is open. */
  changes(list: ChangeList | ChangePart, from?: number, to?: number): Iterable<RecordChange>;
}

export type ComparisonReport = ComparisonSummary &
  Readonly<Record<ChangeList | 'value_changed', readonly RecordChange[]>>;
