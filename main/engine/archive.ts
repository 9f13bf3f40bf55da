// The archive of the bundle that is open, from what the window holds in its own folders.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeArchive, type ArchiveOptions, type WrittenArchive } from '../../core/audit/archive/write-archive.js';
import { SEAL_NAMESPACE } from '../../core/format/bundle/seal.js';
import { REVIEW_EXTENSION, REVIEW_NAMESPACE } from '../../core/format/review/link.js';
import { allowedSignersLine } from '../../core/format/signing/trust-list.js';
import { TieoutError } from '../../core/platform/errors.js';
import { plural } from '../../core/platform/portable/text.js';
import { makeScratch } from '../../core/platform/scratch.js';
import type { Comparison } from '../../core/verifier/compare/views.js';
import type { Engagement } from './engagement.js';
import { unrecordedExceptions } from './own-review.js';

/** Only the keys that this engagement rests on, each trusted for no more than it is here. */
function trustList(engagement: Engagement, since: Comparison | undefined): string {
  const lines = (keys: Comparison['review_keys'], namespace: string): string[] =>
    keys.flatMap(({ trusted_as: name, public_key: key }) =>
      name && key ? `${allowedSignersLine(name, key).replace(` ${key}`, ` namespaces="${namespace}" ${key}`)}\n` : [],
    );
  const reviewers = engagement
    .view()
    .settlement!.details.map((each) => ({ public_key: each.publicKey, trusted_as: each.trustedAs }));
  const all = [
    ...lines([engagement.summary().seal, ...(since ? [since.earlier] : [])], SEAL_NAMESPACE),
    ...lines([...reviewers, ...(since?.review_keys ?? [])], REVIEW_NAMESPACE),
  ];
  return [...new Set(all)].join('');
}

/** Refuses where the archive's files would give another verdict than the window does. */
function requireReproducible(engagement: Engagement, since: Comparison | undefined): void {
  if (engagement.summary().seal.status === 'signer-unchecked') {
    throw new TieoutError(
      'signer-unchecked',
      "The archive holds the keys that you trust, and the signer's is not one.",
      {
        remedy: 'Confirm it on the Overview first.',
      },
    );
  }
  const compared = new Set(since?.exceptions.map(({ id }) => id));
  const lacking = unrecordedExceptions(engagement).filter(({ id }) => !compared.has(id)).length;
  if (lacking === 0) return;
  throw new TieoutError(
    'not-compared',
    `The archive would lack ${plural(lacking, 'exception')} of an earlier bundle.`,
    {
      remedy: 'Compare with that bundle first.',
    },
  );
}

export async function archiveEngagement(
  engagement: Engagement,
  since: Comparison | undefined,
  target: string,
  options: ArchiveOptions,
): Promise<WrittenArchive> {
  requireReproducible(engagement, since);
  const { settlement, contributions } = engagement.view();
  const files = contributions.flatMap((each) => each.files ?? []);
  const given = (flag: string): string[] => files.flatMap((each) => (each.flag === flag ? each.path : []));
  const reviews = [...settlement!.reviews, ...(since?.reviews ?? [])];
  const scratch = makeScratch();
  try {
    const signers = join(scratch.path, 'allowed_signers');
    writeFileSync(signers, trustList(engagement, since));
    return await writeArchive(engagement.examination.evidence.path, target, {
      ...options,
      signers,
      reviews: engagement.reviewFiles(),
      since: since?.earlier.path,
      sinceReviews: since?.reviews.map(({ path }) => path),
      timestamps: given('--timestamp'),
      roots: given('--roots'),
      reviewNames: new Map(reviews.map(({ path, reviewer }) => [path, `${reviewer ?? 'damaged'}${REVIEW_EXTENSION}`])),
      contributions: contributions.filter((each) => !engagement.outside.contributions.includes(each)),
      expectedSeal: engagement.summary().seal.digest,
    });
  } finally {
    scratch.remove();
  }
}
