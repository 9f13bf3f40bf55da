import type { Finding } from '../../format/portable/status.js';
import type { TrustList } from '../../format/signing/trust-list.js';
import type { IntColumn } from '../../platform/compact/column.js';
import { TieoutError } from '../../platform/errors.js';
import { countInRanges, toRanges } from '../../platform/portable/ranges.js';
import type { Work } from '../../platform/work.js';
import type { Evidence } from '../evidence.js';
import { withExamination, type Examination } from '../examination.js';
import { verdictText } from '../portable/conclusions.js';
import { checkReview, type CheckedReview } from '../review/check.js';
import { settleChecked, type ReviewSettlement } from '../review/settle.js';
import { carryExceptions } from './carry.js';
import { compareSeals, explainRewrite, hasKeyChanged, proveAppendOnly } from './history.js';
import { FATE, compareRecords } from './records.js';
import type { Comparison, EarlierConclusion } from './views.js';

export interface CompareOptions {
  /** Reviews of the earlier bundle. They show what was concluded then, and settle nothing now. */
  readonly reviews?: readonly string[] | ((earlierSealDigest: string) => readonly string[]);
  readonly signers?: TrustList;
}

const NOT_COMPARED = {
  compared: false,
  append_only: false,
  appended: null,
  consistency_proof: null,
  counts: { added: 0, changed: 0, retired: 0, removed: 0, value_changed: 0 },
  restamped: 0,
  reliance: { signed_off: [], accepted: [] },
  exceptions: [],
  changes: () => [],
  unchanged: 0,
  concluded_unchanged: 0,
  concluded_entries: [],
  reviews: [],
  review_keys: [],
  conclusions: [],
} as const;

const TOLD_BY_THE_REGISTER = ['review-exception', 'exception-carried'];

function requireBundle({ type, path }: Evidence): void {
  if (type === 'bundle') return;
  throw new TieoutError('not-a-bundle', `A ${type} cannot be compared.`, {
    file: path,
    remedy: 'Name a sealed bundle.',
  });
}

function unsoundness(examination: Examination, which: string): Finding[] {
  if (examination.isSound) return [];
  const message = `Nothing was compared, because ${which} is damaged or its seal is not good. ${examination.damage()}`;
  return [{ code: 'since-unsound', severity: 'error', message, path: examination.evidence.path }];
}

function earlierConclusions(
  reviews: readonly CheckedReview[],
  { details }: ReviewSettlement,
  fates: Uint8Array,
): EarlierConclusion[] {
  const heeded = reviews.flatMap(({ conclusions, damage }, at) =>
    conclusions.filter(
      ({ view, objection }) =>
        !damage && view.standing && !objection && (details[at].problem === null || view.verdict === 'exception'),
    ),
  );
  return heeded.flatMap(({ view, entries }) => {
    const { label, verdict, reviewer, at, note } = view;
    let [records, unchanged] = [0, 0];
    for (const [first, last] of entries) {
      for (const fate of fates.subarray(first, last + 1)) {
        if (fate !== FATE.noRecord) records++;
        if (fate === FATE.same) unchanged++;
      }
    }
    return records > 0 ? [{ label, verdict, how: verdictText(view), reviewer, at, note, records, unchanged }] : [];
  });
}

function* concludedAndSame(settlement: ReviewSettlement, fates: Uint8Array): Iterable<number> {
  for (let seq = 0; seq < fates.length; seq++) if (fates[seq] === FATE.same && settlement.isAccepted(seq)) yield seq;
}

function relianceOn(settlement: ReviewSettlement, successors: IntColumn, size: number): Comparison['reliance'] {
  const [signed, accepted]: number[][] = [[], []];
  for (let seq = 0; seq < size; seq++) {
    if (successors.get(seq) === 0 || !settlement.isAccepted(seq)) continue;
    (settlement.stateOf(seq) === 'accepted' ? accepted : signed).push(successors.get(seq) - 1);
  }
  return {
    signed_off: toRanges(Float64Array.from(signed).sort()),
    accepted: toRanges(Float64Array.from(accepted).sort()),
  };
}

async function compare(
  later: Examination,
  earlier: Examination,
  options: CompareOptions,
  work: Work,
): Promise<Comparison> {
  const [before, after] = [earlier.evidence, later.evidence];
  requireBundle(before);
  const { signers, reviews: given = [] } = options;
  const head = {
    earlier: { path: before.path, ...earlier.summary({ signers }).seal },
    key_changed: hasKeyChanged(before, after),
  };
  const findings = [...unsoundness(earlier, 'the earlier bundle'), ...unsoundness(later, 'this bundle')];
  if (findings.length === 0) findings.push(...compareSeals(before, after));
  if (findings.some(({ severity }) => severity === 'error')) return { ...head, ...NOT_COMPARED, findings };

  const proof = await proveAppendOnly(before, after, work);
  if (!proof) findings.unshift(await explainRewrite(before, after, work));
  const scope = { earlierSize: before.log.size, isAppendOnly: !!proof };
  const { fates, successors, ...records } = await compareRecords(earlier.records, later.records, scope, work);

  const files = typeof given === 'function' ? given(before.seal!.digest) : given;
  const reviews = files.map((file) => checkReview(earlier, file));
  const settlement = settleChecked(earlier, reviews, signers);
  // A position in the earlier log means nothing in this one.
  const reviewFindings = settlement.findings
    .filter(({ code }) => !TOLD_BY_THE_REGISTER.includes(code))
    .map(({ seq: _seq, ...finding }) => ({
      ...finding,
      message: `For the earlier bundle: ${finding.message}`,
    }));
  const concluded = proof ? toRanges(concludedAndSame(settlement, fates)) : [];
  return {
    ...head,
    compared: true,
    append_only: !!proof,
    appended: proof ? after.log.size - before.log.size : null,
    consistency_proof: proof ?? null,
    ...records,
    concluded_unchanged: countInRanges(concluded),
    concluded_entries: concluded,
    reliance: proof && reviews.length > 0 ? relianceOn(settlement, successors, before.log.size) : NOT_COMPARED.reliance,
    exceptions: carryExceptions(settlement.register, later),
    reviews: settlement.reviews,
    review_keys: settlement.details.map((each) => ({ public_key: each.publicKey, trusted_as: each.trustedAs })),
    conclusions: proof ? earlierConclusions(reviews, settlement, fates) : [],
    findings: [...findings, ...reviewFindings],
  };
}

/** Verifies an earlier bundle of the same ledger, proves that the log was only appended to, and lists what changed. */
export async function compareWithEarlier(
  examination: Examination,
  earlierPath: string,
  options: CompareOptions = {},
  work: Work = {},
): Promise<Comparison> {
  requireBundle(examination.evidence);
  return withExamination(earlierPath, (earlier) => compare(examination, earlier, options, work), work);
}
