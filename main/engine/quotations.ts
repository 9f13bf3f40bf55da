// Records whose passage agrees can be read as a list, and signed off together.
import type { Review } from '../../core/audit/review/review.js';
import { TieoutError } from '../../core/platform/errors.js';
import type { RecordBook, RecordRow } from '../../core/verifier/records/views.js';
import type { Engagement } from './engagement.js';
import { matchesIn } from './matches.js';

/** Opens the signed note, so that the review says what work was done. */
const QUOTATIONS_READ = 'Read as a list of quotations.';

export interface Quoted extends RecordRow {
  readonly sourceName: string;
  /** The value as the document would write it. */
  readonly raw: string | null;
  /** Something is against it, such as a denial, though its passage agrees. */
  readonly hasDoubt: boolean;
}

/** Those of a list that agree and have no conclusion yet, in its order. */
export function openQuotations(engagement: Engagement, indexes: Uint32Array): Uint32Array {
  const { examination } = engagement;
  const open = new Set<number>();
  for (const [index, match] of matchesIn(examination)) {
    const row = match === 'agrees' && examination.records.row(index);
    if (row && row.status !== 'failed' && engagement.conclusionAt(row.seq) === 'unreviewed') open.add(index);
  }
  return open.size === 0 ? new Uint32Array() : indexes.filter((index) => open.has(index));
}

export function quoted(records: RecordBook, index: number): Quoted {
  const row = records.row(index);
  const { source, source_says, raw_value, citation } = records.current(row)!;
  return {
    ...row,
    sourceName: source?.name ?? '',
    raw: source_says ?? raw_value ?? row.value,
    hasDoubt: row.status !== 'verified' && citation?.facts?.doubt !== 'passage-only',
  };
}

/** Several subjects make it a conclusion in bulk, which is never counted as a test of each. */
export function signOffQuotations(
  review: Review,
  { indexes, note, lateReason }: { indexes: readonly number[]; note: string; lateReason: string },
): void {
  const rows = [...new Set(indexes)].map((index) => review.examination.records.row(index));
  if (rows.length < 2 || rows.some(({ match }) => match !== 'agrees')) {
    throw new TieoutError('conclusion-refused', 'Only two or more quotations that agree are signed off together.');
  }
  review.conclude({
    verdict: 'sign-off',
    subjects: rows.map(({ seq }) => ({ type: 'entry', seq })),
    note: `${QUOTATIONS_READ} ${note}`.trim(),
    lateReason,
  });
}
