// What the command line, the window and the workpapers are told about reviews. Plain data, free of Node.
import type { StatementContent, StatementType } from '../../format/review/link.js';
import type { SeqRanges } from '../../platform/portable/ranges.js';
import type { PdfBox } from '../../sources/pdf/reading.js';
import type { ReviewSummary } from '../report-types.js';
import type { SampleDesign, SamplePlan } from '../sampling/views.js';

export type ConclusionVerdict = 'sign-off' | 'accept' | 'exception' | 'withdraw';

export type Subject =
  /**
   * A token is the group `{ kind: 'records', key: token }`; with `only`, its sign-off leaves out what needs review. A
   * matter (an omitted id, a mapping line, a source, a voided run) is a group with no members.
   */
  | { readonly type: 'group'; readonly kind: string; readonly key: string; readonly only?: 'verified' }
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
  /** Of its line: what a review note names. */
  readonly digest: string;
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
  /** Null for a simple draw from all the records of the dataset and field. */
  readonly design: SampleDesign | null;
  /** Its note is the reason. */
  readonly abandoned: Signed | null;
  /** Release 1 completed the review after it, which was that release's only way to set a sample aside. */
  readonly closed: boolean;
}

/** A line of one of the types that release 1 did not have. */
export type Statement<Type extends StatementType = StatementType> = Signed & {
  readonly digest: string;
} & StatementContent<Type>;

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
  /** Of each line. */
  readonly digests: readonly string[];
  /** Oldest first. */
  readonly conclusions: readonly Conclusion[];
  readonly draws: readonly LoggedDraw[];
  readonly countersignatures: readonly Countersignature[];
  /** Countersignatures of this review in the trusted reviews given; `current` is false if it has grown since. */
  readonly countersignedBy: readonly (Countersignature & { readonly current: boolean })[];
  readonly completion: Signed | null;
  readonly statements: readonly Statement[];
}

/** What stands on an item. An exception outweighs everything else. */
export type ReviewState = 'unreviewed' | 'signed-off' | 'accepted' | 'exception';

/** How an item came to its state. Each item has exactly one, so figures that are counted by it add up. */
export type Manner = 'tested' | 'tested-exception' | 'bulk' | 'relied' | 'gap-accepted' | 'exception' | 'none';

/** An exception of an earlier bundle's reviews, with the entries of this bundle that it still covers. */
export type CarriedException = StatementContent<'roll-forward'>['exceptions'][number];

/** The client's word: it is in the sealed log, and nothing has checked it. */
export interface ClientAnswer {
  readonly answer: string;
  readonly by: string;
  readonly at: string;
}

export interface RegisteredException extends Omit<CarriedException, 'state' | 'entries'> {
  /** `answered` still stands: only a correction or the reviewer ends an exception. */
  readonly state: 'open' | 'answered' | 'corrected' | 'cleared';
  readonly entries: SeqRanges;
  /** Raised on an earlier bundle. */
  readonly carried: boolean;
  /** Oldest first. */
  readonly answers: readonly ClientAnswer[];
}

/** What a second reviewer raised on a line of another's review. */
export interface ReviewNote extends Signed {
  readonly number: number;
  readonly digest: string;
  /** The digest of that line, and what it is about. */
  readonly on: string;
  readonly about: string;
  readonly fingerprint: string;
  readonly replies: readonly Signed[];
  readonly cleared: Signed | null;
}

/** What the auditor says of the engagement, for the workpaper's first page. */
export type EngagementDetails = Omit<StatementContent<'engagement'>, 'type'>;
