import { existsSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { requireOutside } from '../../../core/audit/outside.js';
import { clearNote, raiseNote, replyToNote } from '../../../core/audit/review/actions.js';
import { appendToReviewFile } from '../../../core/audit/review/review-file.js';
import { writeWhole } from '../../../core/audit/write-whole.js';
import { sha256Hex } from '../../../core/format/hashing/address.js';
import { REVIEW_EXTENSION } from '../../../core/format/review/link.js';
import { readReviewFile } from '../../../core/format/review/read-file.js';
import { TieoutError } from '../../../core/platform/errors.js';
import { moveFile } from '../../../core/platform/file-system.js';
import { reviewLines } from '../../../core/verifier/portable/review-lines.js';
import { CheckedReview, checkReview } from '../../../core/verifier/review/check.js';
import type { ReviewDetail } from '../../../core/verifier/review/views.js';
import type { reviewsRequests } from '../../ipc/contracts/reviews.js';
import type { Context, Handlers } from '../context.js';
import type { Engagement } from '../engagement.js';
import { ownReview, signInto } from '../own-review.js';

const LOADED = 'loaded-';

function held(engagement: Engagement, name: string): ReviewDetail {
  const detail = engagement.view().settlement?.details.find(({ summary }) => basename(summary.path) === name);
  if (!detail) throw new TieoutError('no-such-review', 'That review is no longer loaded.');
  return detail;
}

const startsWith = (whole: Buffer, part: Buffer): boolean => whole.subarray(0, part.length).equals(part);
const firstLine = (bytes: Buffer): Buffer => bytes.subarray(0, bytes.indexOf(10) + 1);

/** Keeps a copy of the very bytes that were checked. A review that is already held can only grow. */
function load(file: string, context: Context): void {
  const engagement = context.engagement();
  const bytes = readReviewFile(file);
  const review = new CheckedReview(engagement.examination, file);
  review.read(bytes);
  if (review.damage)
    throw new TieoutError(review.damage.code, review.damage.message, { file, remedy: 'It was not loaded.' });

  const { ownReviewPath, reviewFolder } = engagement;
  const isOwn =
    review.signer!.publicKey === context.session.identity.current()?.publicKey &&
    (!existsSync(ownReviewPath) || startsWith(readReviewFile(ownReviewPath), firstLine(bytes)));
  const name = `${LOADED}${sha256Hex(firstLine(bytes)).slice(0, 16)}${REVIEW_EXTENSION}`;
  const kept = isOwn ? ownReviewPath : join(reviewFolder, name);
  appendToReviewFile(kept, (version) => {
    const existing = version ? readReviewFile(kept) : Buffer.alloc(0);
    if (startsWith(bytes, existing)) return bytes.subarray(existing.length);
    const problem = startsWith(existing, bytes)
      ? 'This is an older or shortened copy of a review that is already here.'
      : 'This review begins like one that is already here, and then differs: one of them was rewritten.';
    throw new TieoutError('review-conflict', problem, { file, remedy: 'It was not loaded.' });
  });
  engagement.reviewsChanged();
}

export const handlers = {
  'reviews.list'(_, { engagement }) {
    const { settlement } = engagement().view();
    const signedHeads = ownReview(engagement())?.countersignatures.map(({ of }) => of.head) ?? [];
    return (settlement?.details ?? []).map(
      ({
        conclusions,
        draws: _draws,
        countersignatures: _signed,
        digests: _digests,
        statements: _statements,
        ...detail
      }) => {
        const { path } = detail.summary;
        const standing = { 'sign-off': 0, accept: 0, exception: 0, withdraw: 0 };
        for (const conclusion of conclusions) if (conclusion.standing) standing[conclusion.verdict]++;
        const findings = settlement!.findings.filter((each) => each.path === path && each.code !== 'review-exception');
        const name = basename(path);
        const isOwn = path === engagement().ownReviewPath;
        const isCountersignedByUser = signedHeads.some((head) => head === detail.summary.head);
        return { ...detail, name, isOwn, isCountersignedByUser, isLoaded: name.startsWith(LOADED), standing, findings };
      },
    );
  },
  'reviews.lines'({ name, limit }, { engagement }) {
    const lines = reviewLines(held(engagement(), name)).reverse();
    const { records } = engagement().examination;
    const shown = lines.slice(0, limit).map((line) => ({
      ...line,
      record: line.subject?.type === 'entry' ? records.recordAt(line.subject.seq) : undefined,
    }));
    return { total: lines.length, lines: shown };
  },
  'reviews.load': ({ file }, context) => load(file, context),
  'reviews.remove'({ name }, { engagement }) {
    const { path } = held(engagement(), name).summary;
    if (!name.startsWith(LOADED)) throw new TieoutError('own-review', 'Your own review cannot be removed.');
    rmSync(path);
    engagement().reviewsChanged();
  },
  /** Its bytes are kept, under a name that is no longer read. */
  'reviews.setAside'({ name }, { engagement }) {
    const { path, status } = held(engagement(), name).summary;
    if (status !== 'invalid')
      throw new TieoutError('review-readable', 'Only a review that cannot be read is set aside.');
    const kept = `${path}.set-aside-${Date.now()}`;
    moveFile(path, kept);
    engagement().reviewsChanged();
    return kept;
  },
  'reviews.notes': (_, { engagement }) => engagement().view().settlement?.notes ?? [],
  'reviews.raiseNote': ({ engagement, name, link, ...remarks }, context) =>
    signInto(engagement, context, (own) => raiseNote(own, held(context.engagement(), name), link, remarks)),
  'reviews.reply': ({ engagement, number, ...remarks }, context) =>
    signInto(engagement, context, (own, settlement) => replyToNote(own, settlement, number, remarks)),
  'reviews.clearNote': ({ engagement, number, ...remarks }, context) =>
    signInto(engagement, context, (own, settlement) => clearNote(own, settlement, number, remarks)),
  'reviews.countersign': ({ engagement: id, name, head, ...remarks }, context) =>
    signInto(id, context, (own) => {
      const engagement = context.engagement();
      const other = checkReview(engagement.examination, held(engagement, name).summary.path);
      if (other.digests.at(-1) !== head) {
        throw new TieoutError('review-changed', 'That review has changed since it was shown.', {
          remedy: 'Read it again.',
        });
      }
      own.countersign(other, remarks);
    }),
  'reviews.complete': ({ engagement, note }, context) => signInto(engagement, context, (own) => own.complete({ note })),
  async 'reviews.saveCopy'({ target }, { engagement }) {
    const { examination, ownReviewPath } = engagement();
    requireOutside(examination.evidence, target);
    const bytes = readReviewFile(ownReviewPath);
    if (existsSync(target) && !startsWith(bytes, readReviewFile(target))) {
      throw new TieoutError(
        'review-conflict',
        'This file is not an earlier copy of your review, so it is not replaced.',
        {
          file: target,
          remedy: 'Choose another name.',
        },
      );
    }
    await writeWhole(target, { overwrite: true }, (write) => write(bytes));
    return true;
  },
} satisfies Handlers<typeof reviewsRequests>;
