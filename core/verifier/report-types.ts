// The result of `tieout verify --json`. Fields may be added; none is ever removed or changed.
import type { Finding, Status, StatusCounts } from '../format/portable/status.js';
import type { OutsideReport } from './outside/views.js';
import type { Manner, ReviewState } from './review/views.js';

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

/** Where the work of a to-do item is done. */
export type TodoTarget =
  | {
      readonly type:
        'errors' | 'signer' | 'omitted' | 'exceptions' | 'review-notes' | 'reviews' | 'compare' | 'outside';
    }
  | { readonly type: 'items'; readonly kind: string; readonly status: Status }
  | { readonly type: 'matter'; readonly kind: string; readonly key: string }
  | { readonly type: 'sample'; readonly number: number }
  | { readonly type: 'source'; readonly address: string };

export interface TodoItem {
  readonly code: string;
  readonly text: string;
  readonly facts: Readonly<Record<string, string | number | boolean | null>>;
  readonly target: TodoTarget | null;
}

/** A further part of the headline, such as "2 sources confirmed by the auditor's own copy". */
export interface BasisPart {
  readonly code: string;
  readonly count: number;
  readonly text: string;
}

export interface BasisRow {
  readonly kind: string;
  /** What that kind calls its items. */
  readonly noun: string;
  readonly status: Status;
  readonly items: number;
  readonly manners: Readonly<Record<Manner, number>>;
}

/**
 * What a verdict rests on. The machine's count stands beside the reviewers', which part the items exactly:
 * `items = tested_one_by_one + signed_off_in_bulk + relied_on + gaps_accepted + under_exception + not_reviewed`.
 */
export interface VerdictBasis {
  readonly items: number;
  readonly verified_by_machine: number;
  readonly tested_one_by_one: number;
  /** Of those tested. */
  readonly tested_with_exception: number;
  readonly signed_off_in_bulk: number;
  readonly relied_on: number;
  readonly gaps_accepted: number;
  /** Covered by an exception that was raised in bulk or on an earlier bundle. */
  readonly under_exception: number;
  readonly not_reviewed: number;
  /** Of those in bulk or relied on, the ones that the machine did not verify either. */
  readonly unverified_untested: number;
  /** The items of each kind and status, parted by how they were concluded on. */
  readonly rows: readonly BasisRow[];
  readonly others: readonly BasisPart[];
  /** All this as the headline. */
  readonly text: string;
}

export type Unproven = 'origin' | 'choice' | 'clock' | 'others';

/** A file beside the bundle that a contribution rests on. The archive keeps a copy. */
export interface SupportingFile {
  readonly path: string;
  /** What it is, for the archive's list of contents. */
  readonly about: string;
  /** The flag that gives it to `tieout verify`, such as `--timestamp`. */
  readonly flag?: string;
}

/** What something beside the bundle adds to its summary. Any to-do item keeps the verdict from `pass`. */
export interface Contribution {
  readonly findings?: readonly Finding[];
  readonly todo?: readonly TodoItem[];
  readonly basis?: readonly BasisPart[];
  readonly notes?: readonly string[];
  readonly files?: readonly SupportingFile[];
  readonly outside?: Partial<OutsideReport>;
  /** Another sentence for one of the things that are not proven, or null where it now is. */
  readonly notProven?: Readonly<Partial<Record<Unproven, string | null>>>;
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
  // A settlement that a program made for release 1 has none of these.
  readonly omittedAccepted?: number;
  readonly contributions?: readonly Contribution[];
  mannerOf?(seq: number): Manner;
  stateOfGroup?(kind: string, key: string): ReviewState;
}

export interface VerifySummary {
  readonly schema_version: 1;
  /** The release of Tieout that made this report. */
  readonly verifier_version: string;
  readonly type: 'bundle' | 'proof' | 'ledger';
  readonly verdict: Verdict;
  readonly basis: VerdictBasis;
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
  /** The same, in the same order, as codes with facts. */
  readonly todo_items: readonly TodoItem[];
  /** Facts about the scope, such as a missing live snapshot or a partial stamp. */
  readonly notes: readonly string[];
  /** The evidence that does not rest on the client's word. */
  readonly outside: OutsideReport;
  /** What no verification can prove. */
  readonly not_proven: readonly string[];
}

export interface VerifyReport extends VerifySummary {
  readonly findings: readonly Finding[];
}
