// What the command line, the window and the workpapers are told about outside evidence. Plain data, free of Node.
// All of it is in the JSON of `tieout verify`, so fields may be added and none is ever removed or changed.
import type { CopyComparison, CopyJudgement } from '../../format/outside/own-copy.js';
import type { AddedContent } from '../../sources/signatures/added-content.js';

/** Why a signature or a timestamp does not count. `name` is of the certificate or the method concerned. */
export interface Doubt {
  readonly code:
    | 'malformed'
    | 'unreadable'
    | 'unknown-method'
    | 'bad-range'
    | 'content-changed'
    | 'bad-signature'
    | 'other-certificate'
    | 'no-certificate'
    | 'other-subject'
    | 'weak-hash'
    | 'weak-certificate'
    | 'not-for-timestamping'
    | 'not-for-documents'
    | 'certificate-out-of-date'
    | 'not-an-authority'
    | 'constraint-unchecked'
    | 'root-not-listed'
    | 'no-roots';
  readonly name?: string;
}

/** `untrusted`: it does not lead to one of the auditor's roots. `unchecked`: there was too little to check it with. */
export type Trust = 'trusted' | 'unchecked' | 'untrusted' | 'invalid';

export interface TimeCheck {
  readonly status: Trust;
  /** Only a claim, unless the status is `trusted`. */
  readonly time: string;
  readonly authority: string | null;
  readonly root: string | null;
  readonly doubt: Doubt | null;
}

export interface TimestampReport extends TimeCheck {
  readonly path: string;
  /** What it stamps; null if neither this seal nor a review that was given. */
  readonly of: 'seal' | 'review' | null;
  /** A review may have grown since: `lines` is how many it had. */
  readonly review: { readonly path: string; readonly reviewer: string; readonly lines: number } | null;
  /** How many of the things stamped claim a later time, and the first of them, with the seal before any entry. */
  readonly later: { readonly count: number; readonly first: string; readonly claims: string } | null;
}

export interface PdfSignature {
  readonly field: string;
  /** A document's timestamp says when, and nothing of who published it. */
  readonly type: 'signature' | 'timestamp';
  readonly status: Trust;
  readonly doubt: Doubt | null;
  /** As its certificate has it, which is only a claim unless the status is `trusted`. */
  readonly signer: string | null;
  readonly root: string | null;
  readonly signed_at: string | null;
  /** Whether a trusted authority gives that time, and not the signer's own clock. */
  readonly time_is_independent: boolean;
  readonly certificate_expires: string | null;
  readonly hash: string | null;
  /** Whether the signed bytes are as they were signed; null if that could not be checked. */
  readonly holds: boolean | null;
  readonly covers_whole_file: boolean;
  readonly added: AddedContent | null;
  readonly revocation_checked: false;
}

export interface SignedSource {
  readonly address: string;
  readonly name: string;
  /** Oldest first. */
  readonly signatures: readonly PdfSignature[];
}

/** A comparison without its lists, which are in the review. */
export interface OwnCopySummary extends Omit<CopyComparison, 'differences' | 'agreeing_entries' | 'differing_entries'> {
  /** The review, and the line of it, that records the comparison. */
  readonly review: string;
  readonly line: number;
  readonly reviewer: string;
  readonly at: string;
  readonly note: string;
  /** Whether its review is trusted. Only then does it confirm anything. */
  readonly counts: boolean;
  readonly judgement: { readonly verdict: CopyJudgement; readonly note: string; readonly at: string } | null;
}

export type OwnCopyReport = OwnCopySummary & CopyComparison;

export interface OutsideReport {
  readonly own_copies: readonly OwnCopySummary[];
  readonly signed_pdfs: readonly SignedSource[];
  readonly timestamps: readonly TimestampReport[];
}

/** What one piece of outside evidence says, ready to show. */
export interface OutsideNote {
  readonly tone: 'good' | 'warn' | 'bad' | 'neutral';
  readonly text: string;
}
