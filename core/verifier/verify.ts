import { isLedger } from '../format/ledger/database.js';
import { readTrustList } from '../format/signing/trust-list.js';
import { TieoutError } from '../platform/errors.js';
import { unknownOptions } from '../platform/options.js';
import type { Work } from '../platform/work.js';
import { byList, type Comparison, type ComparisonReport } from './compare/views.js';
import { withExamination, type Examination } from './examination.js';
import { readRoots } from './outside/pki/roots.js';
import { checkOutsideEvidence, rootFiles } from './outside/rooted.js';
import type { VerifyReport } from './report-types.js';
import type { View } from './summary.js';

export interface VerifyOptions {
  /** An allowed_signers file. Without one, no signer is trusted and the verdict cannot be `pass`. */
  readonly signers?: string;
  /** Review files about this bundle. */
  readonly reviews?: readonly string[];
  /** An earlier bundle of the same ledger, and reviews of it. */
  readonly since?: string;
  readonly sinceReviews?: readonly string[];
  /** RFC 3161 replies, each for the seal or for one of the reviews. */
  readonly timestamps?: readonly string[];
  /** Files of the auditor's own root certificates. Without any, timestamps and signed PDFs are unchecked. */
  readonly roots?: readonly string[];
}

export interface Verification {
  readonly examination: Examination;
  readonly view: View;
  readonly since?: Comparison;
}

export function refuseLedger(path: string): void {
  if (!isLedger(path)) return;
  throw new TieoutError('not-a-bundle', 'This is a ledger, which has no seal.', {
    file: path,
    remedy: 'Export it and use the bundle, or see its state with "status".',
  });
}

/** For a caller that streams the findings instead of holding them all. */
export async function withVerification<T>(
  path: string,
  options: VerifyOptions,
  job: (verification: Verification) => T | Promise<T>,
  work: Work = {},
): Promise<T> {
  refuseLedger(path);
  const signers = options.signers === undefined ? undefined : readTrustList(options.signers);
  const { reviews = [], since: earlier, sinceReviews = [] } = options;
  if (sinceReviews.length > 0 && earlier === undefined) {
    throw new TieoutError('bad-option', '--since-review needs --since.', { remedy: 'Name the earlier bundle too.' });
  }
  const rootPaths = options.roots ?? [];
  const roots = rootPaths.length > 0 ? readRoots(rootPaths) : undefined;
  const conclude = async (examination: Examination): Promise<T> => {
    const settlement =
      reviews.length > 0
        ? (await import('./review/settle.js')).settleReviews(examination, [...reviews], signers)
        : undefined;
    const outside = await checkOutsideEvidence(examination, { ...options, roots }, work);
    const view = { signers, settlement, contributions: [...outside, rootFiles(rootPaths)] };
    if (earlier === undefined) return job({ examination, view });
    const { compareWithEarlier } = await import('./compare/compare.js');
    const since = await compareWithEarlier(examination, earlier, { reviews: [...sinceReviews], signers }, work);
    const { settleReviews } = await import('./review/settle.js');
    const carrying =
      since.exceptions.length > 0
        ? (settlement ?? settleReviews(examination, [], signers)).carrying(since.exceptions)
        : settlement;
    return job({ examination, view: { ...view, settlement: carrying, extra: since.findings }, since });
  };
  return withExamination(path, conclude, work);
}

function withWholeLists({ changes, ...summary }: Comparison): ComparisonReport {
  return { ...summary, ...byList((list) => [...changes(list)]), value_changed: [...changes('value_changed')] };
}

/** Verifies a bundle or a proof. Bad evidence is a report with the verdict `fail`, not an error. */
export function verify(
  path: string,
  options: VerifyOptions = {},
  work: Work = {},
): Promise<VerifyReport & { readonly since?: ComparisonReport }> {
  unknownOptions('verify', options, ['signers', 'reviews', 'since', 'sinceReviews', 'timestamps', 'roots']);
  return withVerification(
    path,
    options,
    ({ examination, view, since }) => ({
      ...examination.summary(view),
      ...(since && { since: withWholeLists(since) }),
      findings: [...examination.findings(view)],
    }),
    work,
  );
}
