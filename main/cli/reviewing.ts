// What the commands that write or read reviews share.
import { Review } from '../../core/audit/review/review.js';
import type { Finding } from '../../core/format/portable/status.js';
import { REVIEW_NAMESPACE } from '../../core/format/review/link.js';
import { readTrustList, type TrustList } from '../../core/format/signing/trust-list.js';
import { TieoutError } from '../../core/platform/errors.js';
import { plural } from '../../core/platform/portable/text.js';
import type { Comparison } from '../../core/verifier/compare/views.js';
import { requireSound, withExamination, type Examination } from '../../core/verifier/examination.js';
import { checkReview } from '../../core/verifier/review/check.js';
import { settleChecked, settleReviews, type ReviewSettlement } from '../../core/verifier/review/settle.js';
import type { InHandFlags } from './in-hand-flags.js';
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

interface InHand {
  readonly settlement: ReviewSettlement;
  readonly since: Comparison | undefined;
}

/** The reviewer's own review among the others that are given. Their own key needs no list to be trusted. */
export async function inHand(own: Review, flags: InHandFlags): Promise<InHand> {
  const { examination, publicKey } = own;
  if (flags.sinceReview && flags.since === undefined) {
    throw new TieoutError('bad-option', '--since-review needs --since.', { remedy: 'Name the earlier bundle too.' });
  }
  const listed = flags.signers === undefined ? undefined : readTrustList(flags.signers);
  const signers: TrustList = {
    namesOf: (key, namespace, name) =>
      key === publicKey && namespace === REVIEW_NAMESPACE ? ['you'] : (listed?.namesOf(key, namespace, name) ?? []),
  };
  const { compareWithEarlier } = await import('../../core/verifier/compare/compare.js');
  const since =
    flags.since === undefined
      ? undefined
      : await compareWithEarlier(examination, flags.since, { reviews: flags.sinceReview, signers }, terminalWork);
  const others = (flags.review ?? []).map((file) => checkReview(examination, file));
  const reviews = own.checked ? [own.checked, ...others] : others;
  const damage = others.find((each) => each.damage)?.damage;
  if (damage)
    throw new TieoutError(damage.code, damage.message, {
      file: damage.path,
      damaged: damage.code === 'review-damaged',
    });
  return { settlement: settleChecked(examination, reviews, signers, since?.exceptions), since };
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
