// What the command line, the window and the workpapers are told about reviews. Plain data, free of Node.
import type { PdfBox } from '../../sources/pdf/reading.js';
import type { ReviewSummary } from '../report-types.js';
import type { SamplePlan } from '../sampling/views.js';

export type ConclusionVerdict = 'sign-off' | 'accept' | 'exception' | 'withdraw';

export type Subject =
  /** A token is the group `{ kind: 'records', key: token }`. */
  | { readonly type: 'group'; readonly kind: string; readonly key: string }
  /** One item of any kind; a record is known by the position of its current entry. */
  | { readonly type: 'entry'; readonly seq: number };

/** A region that the reviewer drew round the evidence in an enclosed PDF. */
export interface EvidenceBox {
  readonly source: string;
  readonly page: number;
  readonly box: PdfBox;
}

export interface Remarks {
  readonly note?: string;
  /** Why something is added to a completed review. Required then, and ignored before. */
  readonly lateReason?: string;
}

export interface ConclusionRequest extends Remarks {
  readonly verdict: ConclusionVerdict;
  /** More than one is recorded as bulk. */
  readonly subjects: readonly Subject[];
  readonly box?: EvidenceBox;
}

/** What every link of a review's chain says. */
export interface Signed {
  /** Its line in the review file, from 1. */
  readonly link: number;
  readonly reviewer: string;
  readonly at: string;
  readonly note: string;
  /** Not null if it was added after the review was completed. */
  readonly lateReason: string | null;
}

/** A conclusion on one subject. Those made in bulk share a link. */
export interface Conclusion extends Signed {
  readonly verdict: ConclusionVerdict;
  readonly subject: Subject;
  /** The subject for people: a record's id, a group's label, or "entry 12". */
  readonly label: string;
  /** How many items it covers. */
  readonly items: number;
  readonly bulk: boolean;
  readonly box: EvidenceBox | null;
  /** False once it is replaced or withdrawn, and for a withdrawal itself. */
  readonly standing: boolean;
}

export interface LoggedDraw extends Signed {
  readonly seed: string;
  readonly dataset: string | null;
  readonly field: string | null;
  readonly population: number;
  readonly plan: SamplePlan | null;
  /** The current entries of the records drawn, in the order drawn. */
  readonly entries: readonly number[];
}

export interface Countersignature extends Signed {
  readonly of: {
    readonly reviewer: string;
    readonly fingerprint: string;
    /** The digests of that review's first link, which identifies it, and of its last when it was countersigned. */
    readonly first: string;
    readonly head: string;
    readonly links: number;
  };
}

/** One review in full. A damaged one has the status `invalid` and empty lists. */
export interface ReviewDetail {
  readonly summary: ReviewSummary;
  readonly publicKey: string | null;
  /** The name that the auditor's own list gives the key. */
  readonly trustedAs: string | null;
  /** Why it settles nothing, as a sentence; null if it counts. */
  readonly problem: string | null;
  readonly links: number;
  /** Oldest first. */
  readonly conclusions: readonly Conclusion[];
  readonly draws: readonly LoggedDraw[];
  readonly countersignatures: readonly Countersignature[];
  /** Countersignatures of this review in the trusted reviews given; `current` is false if it has grown since. */
  readonly countersignedBy: readonly (Countersignature & { readonly current: boolean })[];
  readonly completion: Signed | null;
}

/** What stands on an item. An exception outweighs everything else. */
export type ReviewState = 'unreviewed' | 'signed-off' | 'accepted' | 'exception';
