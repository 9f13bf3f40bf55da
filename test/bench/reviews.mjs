// Adding a conclusion must not cost more as a review grows.
import { copyFileSync } from 'node:fs';
import { Review, readSigner, withExamination } from '../../dist/core/index.js';
import { at, measure, median, remove, report, tieout, writeLines } from './harness.mjs';

const [SHORT, LONG, TIMED] = [100, 10_000, 200];

export async function reviews() {
  writeLines('reviewed.csv', 'parcel_id,raw_value', LONG + TIMED, (row) => `P-${row},R-1`);
  tieout('stamp', 'reviewed', 'reviewed.csv', '--transform', 'bench@1.0.0/load', '--identity-mapping');
  tieout('export', 'reviewed', 'reviewed-bundle', '--key', 'key');
  tieout('keygen', 'reviewer-key', '--name', 'reviewer');
  const signer = await readSigner(at('reviewer-key'));

  await withExamination(at('reviewed-bundle'), (examination) => {
    const signOff = (review, row) => {
      const subjects = [{ type: 'entry', seq: examination.records.row(row).seq }];
      const started = performance.now();
      review.conclude({ verdict: 'sign-off', subjects });
      return (performance.now() - started) / 1000;
    };
    const both = [LONG, SHORT].map((size) => {
      const review = Review.open(examination, at(`review-${size}`), signer);
      for (let row = 0; row < size; row++) signOff(review, row);
      copyFileSync(review.path, at(`review-${size}-copy`));
      return review;
    });
    const rounds = Array.from({ length: TIMED }, (_, round) => both.map((review) => signOff(review, LONG + round)));
    const [long, short] = [0, 1].map((which) => ({ seconds: 1000 * median(rounds.map((round) => round[which])) }));
    report('`conclude` in a review of 10,000 (the median call, times 1,000)', long, {
      beside: 'in one of 100',
      theirs: short,
      ratio: 1.5,
    });
  });

  const command = (size) => () =>
    tieout('review', 'sign-off', 'reviewed-bundle', `review-${size}-copy`, '--key', 'reviewer-key', '--id', 'P-0');
  const [long, short] = measure([command(LONG), command(SHORT)]);
  report('`review sign-off`, which first checks all 10,000 signatures', long, { beside: 'with 100', theirs: short });
  remove('reviewed', 'reviewed-bundle', 'reviewed.csv');
}
