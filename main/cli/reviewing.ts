// What the commands that write or read reviews share.
import { Review } from '../../core/audit/review/review.js';
import type { Finding } from '../../core/format/portable/status.js';
import { readTrustList } from '../../core/format/signing/trust-list.js';
import { plural } from '../../core/platform/portable/text.js';
import { requireSound, withExamination, type Examination } from '../../core/verifier/examination.js';
import { settleReviews, type ReviewSettlement } from '../../core/verifier/review/settle.js';
import { signerFromFile } from './signer.js';
import { tell, terminalWork } from './terminal.js';

/** Verifies the bundle and opens the key's review of it. */
export async function withReview<T>(
  bundle: string,
  path: string,
  key: string,
  job: (review: Review, examination: Examination) => T | Promise<T>,
): Promise<T> {
  const signer = await signerFromFile(key);
  const work = async (examination: Examination): Promise<T> => {
    const result = await job(Review.open(examination, path, signer), examination);
    if (examination.evidence.seal?.signedBy?.publicKey === signer.publicKey) {
      tell('Warning: this key also sealed the bundle, so its review will settle nothing.');
    }
    return result;
  };
  return withExamination(bundle, work, terminalWork);
}

export async function withSettlement<T>(
  bundle: string,
  reviews: readonly string[],
  signersFile: string | undefined,
  job: (settlement: ReviewSettlement, examination: Examination) => T,
): Promise<T> {
  const signers = signersFile === undefined ? undefined : readTrustList(signersFile);
  const work = (examination: Examination): T => {
    if (examination.evidence.type !== 'ledger' && !examination.evidence.seal) requireSound(examination);
    return job(settleReviews(examination, reviews, signers), examination);
  };
  return withExamination(bundle, work, terminalWork);
}

export function describeHead({ path, checked }: Review): string {
  return `${path} has ${plural(checked!.digests.length, 'line')}; its head is ${checked!.digests.at(-1)}.`;
}

export function describeFinding({ severity, code, path, message }: Finding): string {
  return `${severity} ${code}: ${path}: ${message}`;
}
