// Everything that checking can conclude about a row or a record. The names are finding codes, and are stable.
import type { Status } from '../../format/portable/status.js';

interface Meaning {
  readonly status: Status | 'retired' | 'pending';
  /** The rung that it breaks or leaves open. */
  readonly rung?: 3 | 4;
}

const failedAt = (rung: 3 | 4): Meaning => ({ status: 'failed', rung });
const undecided: Meaning = { status: 'needs-review', rung: 4 };

const MEANINGS = {
  // First, so that a row which no check has reached is never taken for verified.
  pending: { status: 'pending' },
  verified: { status: 'verified' },

  'token-mismatch': failedAt(3),
  'source-not-enclosed': failedAt(3),
  'source-missing': failedAt(3),
  'source-altered': failedAt(3),
  'part-damaged': failedAt(3),

  'mapping-conflict': failedAt(4),
  'mapping-damaged': failedAt(4),
  'columns-not-in-source': failedAt(4),
  'id-not-in-source': failedAt(4),
  'source-mismatch': failedAt(4),
  'source-contradicts': failedAt(4),
  'mapping-mismatch': failedAt(4),
  'value-changed-same-token': failedAt(4),
  'live-value-differs': failedAt(4),
  'live-token-differs': failedAt(4),
  'live-token-unknown': failedAt(4),
  'live-but-retired': failedAt(4),

  'source-not-a-table': undecided,
  'source-unreadable': undecided,
  'no-columns': undecided,
  'pdf-undecided': undecided,
  'passage-undecided': undecided,
  'overlay-undecided': undecided,
  'recipe-unknown': undecided,
  'batch-unknown': undecided,
  'source-withheld': undecided,
  'step-refused': undecided,
  'id-step-refused': undecided,
  'ids-merged': undecided,
  'several-values': undecided,
  'sources-disagree': undecided,
  'later-source-differs': undecided,
  'no-mapping-table': undecided,
  'mapping-unreadable': undecided,
  'mapping-version-doubtful': undecided,
  'mapping-ambiguous': undecided,

  irrecoverable: { status: 'irrecoverable' },
  quarantined: { status: 'quarantined' },
  unstamped: { status: 'unstamped' },
  retired: { status: 'retired' },
  // Of a row, never of a record. Like a retired record, it is not counted.
  voided: { status: 'retired' },
} as const satisfies Record<string, Meaning>;

export type OutcomeCode = keyof typeof MEANINGS;

/** Outcomes are stored as small numbers. */
export const OUTCOME_CODES = Object.keys(MEANINGS) as OutcomeCode[];
export const OUTCOME = Object.fromEntries(OUTCOME_CODES.map((code, number) => [code, number])) as Record<
  OutcomeCode,
  number
>;
export const OUTCOME_MEANINGS: readonly Meaning[] = Object.values(MEANINGS);

export const isFailure = (outcome: number): boolean => OUTCOME_MEANINGS[outcome].status === 'failed';
export const isUndecided = (outcome: number): boolean => OUTCOME_MEANINGS[outcome].status === 'needs-review';
