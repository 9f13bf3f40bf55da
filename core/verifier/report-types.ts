// The result of `tieout verify --json`. Fields may be added; none is ever removed or changed.
import type { Finding, StatusCounts } from '../format/portable/status.js';

export type Verdict = 'pass' | 'incomplete' | 'fail';
export type SealStatus = 'trusted' | 'signer-unchecked' | 'untrusted' | 'invalid';

export interface SealReport {
  readonly status: SealStatus;
  readonly digest: string | null;
  readonly fingerprint: string | null;
  /** The name that the seal claims. */
  readonly signer: string | null;
  /** The name that the auditor's own list gives the key. */
  readonly trusted_as: string | null;
  readonly public_key: string | null;
  readonly ledger: string | null;
  readonly sealed_at: string | null;
  readonly log_size: number | null;
}

export interface Rung {
  readonly name: 'intact' | 'signed' | 'recomputed' | 're-performed' | 'signed-off';
  readonly title: string;
  /** `open`: nothing is wrong, but something is left to do. */
  readonly state: 'holds' | 'open' | 'fails' | 'pending';
  readonly summary: string;
}

export interface ReviewSummary {
  readonly path: string;
  readonly reviewer: string | null;
  readonly fingerprint: string | null;
  readonly status: SealStatus;
  readonly conclusions: number;
  /** The digest of the chain's last link: a review that was cut short has another. */
  readonly head: string | null;
  readonly completed: boolean;
}

/** What reviews contribute to a verdict. */
export interface Settlement {
  readonly reviews: readonly ReviewSummary[];
  readonly findings: readonly Finding[];
  /** How many exceptions stand. Any keeps the verdict from `pass`. */
  readonly exceptions: number;
  /** Whether a trusted reviewer's standing conclusion accepts the item at this position, and no exception covers it. */
  isAccepted(seq: number): boolean;
  hasException(seq: number): boolean;
}

export interface VerifySummary {
  readonly schema_version: 1;
  readonly type: 'bundle' | 'proof' | 'ledger';
  readonly verdict: Verdict;
  readonly seal: SealReport;
  readonly rungs: readonly Rung[];
  readonly records: StatusCounts;
  /** Ids that a source has and the ledger lacks. */
  readonly omitted: number;
  /** The same, in sources that were declared partial; these do not hold back the verdict. */
  readonly omitted_declared: number;
  /** Counts for each other kind of evidence that is present. */
  readonly kinds: Readonly<Record<string, StatusCounts>>;
  /** Items of any kind: signed off or accepted by a review; and neither verified, failed nor accepted. */
  readonly accepted: number;
  readonly unsettled: number;
  readonly reviews: readonly ReviewSummary[];
  readonly errors: number;
  readonly warnings: number;
  /** What is left to do, as sentences. */
  readonly todo: readonly string[];
  /** Facts about the scope, such as a missing live snapshot or a partial stamp. */
  readonly notes: readonly string[];
  /** What no verification can prove. */
  readonly not_proven: readonly string[];
}

export interface VerifyReport extends VerifySummary {
  readonly findings: readonly Finding[];
}
