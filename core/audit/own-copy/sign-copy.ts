// Signing a comparison into a review. The copy is kept beside the review, in `REVIEW.copies/SHA256`, for the archive.
import { copyFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { addressHex } from '../../format/hashing/address.js';
import { fileAddress } from '../../format/hashing/file-address.js';
import type { CopyJudgement } from '../../format/outside/own-copy.js';
import { TieoutError, explainError } from '../../platform/errors.js';
import { makeFolders, moveFile } from '../../platform/file-system.js';
import { makeScratch } from '../../platform/scratch.js';
import type { Work } from '../../platform/work.js';
import { refusal } from '../../verifier/review/subjects.js';
import type { Remarks } from '../../verifier/review/views.js';
import type { Review } from '../review/review.js';
import { asSigned, type UnsignedComparison } from './tally.js';

export interface CopyRemarks extends Remarks {
  /** Where and how the reviewer got the copy. */
  readonly origin: string;
}

export function requireOrigin({ origin }: CopyRemarks): void {
  if (!origin?.trim()) throw refusal('An own copy needs its origin.', 'Say where and how you got it.');
}

export async function keepCopy(review: string, path: string, { copy }: UnsignedComparison, work: Work): Promise<void> {
  const kept = join(`${review}.copies`, addressHex(copy.address));
  let scratch;
  try {
    makeFolders(dirname(kept));
    scratch = makeScratch(dirname(review), '.tieout-copy-');
    const staged = join(scratch.path, 'copy');
    copyFileSync(path, staged);
    if ((await fileAddress(staged, work)) !== copy.address) {
      const remedy = 'Compare it again.';
      throw new TieoutError('copy-changed', 'This file has changed since it was compared.', { file: path, remedy });
    }
    moveFile(staged, kept);
  } catch (error) {
    throw explainError(error, path) ?? error;
  } finally {
    scratch?.remove();
  }
}

/** Gives its line. */
export function stateCopy(review: Review, comparison: UnsignedComparison, remarks: CopyRemarks): number {
  requireOrigin(remarks);
  review.state({ type: 'own-copy', ...asSigned(comparison, remarks.origin.trim()) }, remarks);
  return review.checked!.digests.length;
}

/** Keeps the copy at `path` beside the review, signs its comparison in, and gives that line's number. */
export async function signOwnCopy(
  review: Review,
  path: string,
  comparison: UnsignedComparison,
  remarks: CopyRemarks,
  work: Work = {},
): Promise<number> {
  requireOrigin(remarks);
  await keepCopy(review.path, path, comparison, work);
  return stateCopy(review, comparison, remarks);
}

/** Says what the reviewer makes of the comparison at that line of their own review. The latest judgement stands. */
export function judgeOwnCopy(review: Review, line: number, verdict: CopyJudgement, remarks: Remarks): void {
  if (!remarks.note?.trim()) throw refusal('A judgement needs a note that says why.');
  review.state({ type: 'own-copy-judgement', line, verdict }, remarks, () => {
    if (review.checked?.statements.some(({ type, link }) => type === 'own-copy' && link === line)) return;
    throw refusal(`Line ${line} of this review is not a comparison with an own copy.`);
  });
}
