// How far one checked review counts, given the auditor's list of keys and the other reviews beside it.
import type { Finding } from '../../format/portable/status.js';
import { REVIEW_NAMESPACE } from '../../format/review/link.js';
import type { TrustList } from '../../format/signing/trust-list.js';
import { plural, quoted } from '../../platform/portable/text.js';
import { formatInstant } from '../../platform/portable/time.js';
import type { Examination } from '../examination.js';
import type { SealStatus } from '../report-types.js';
import type { CheckedConclusion, CheckedReview } from './check.js';
import type { Countersignature, ReviewDetail, Signed } from './views.js';

export interface Appraisal {
  readonly detail: ReviewDetail;
  readonly findings: readonly Finding[];
  /** Those that are heeded: none of a damaged review, or of a copy of another. */
  readonly conclusions: readonly CheckedConclusion[];
  /** False for those too. What holds a verdict back is heeded whoever signed it. */
  readonly isHeeded: boolean;
  /** Whether its sign-offs and acceptances count. */
  readonly settles: boolean;
}

type Problem = readonly [code: string, message: string];

const finding = ({ path }: CheckedReview, severity: Finding['severity'], [code, message]: Problem): Finding => ({
  code,
  severity,
  message,
  path,
});

/** What is wrong with a review in itself, whoever signed it. */
export function errorsIn(review: CheckedReview): Finding[] {
  if (review.damage) return [review.damage];
  const unsupported = ({ link }: Signed, what: string, objection: string): Finding =>
    finding(review, 'error', [
      'review-unsupported',
      `The bundle does not support the ${what} at line ${link} of the review. ${objection}`,
    ]);
  return [
    ...review.conclusions.flatMap(({ view, objection }) =>
      objection && view.standing ? [unsupported(view, 'conclusion', objection)] : [],
    ),
    ...review.draws.flatMap(({ view, objection }) => (objection ? [unsupported(view, 'sample', objection)] : [])),
  ];
}

const isSameChain = ({ signer, digests }: CheckedReview, fingerprint: string, first: string): boolean =>
  signer?.fingerprint === fingerprint && digests[0] === first;

const isOf = ({ of }: Countersignature, review: CheckedReview): boolean =>
  isSameChain(review, of.fingerprint, of.first);

function standingOf(
  examination: Examination,
  review: CheckedReview,
  names: string[] | undefined,
): [SealStatus, Problem?] {
  const { name, publicKey, fingerprint } = review.signer!;
  const because = (reason: string): string => `The review by ${quoted(name)} settles nothing, because ${reason}.`;
  if (publicKey === examination.evidence.seal?.signedBy?.publicKey) {
    return ['untrusted', ['review-by-signer', because('its key also sealed the bundle')]];
  }
  if (!names) {
    return [
      'signer-unchecked',
      ['review-key-unchecked', because(`no list of trusted keys was given for ${fingerprint}`)],
    ];
  }
  if (names.length === 0) {
    return ['untrusted', ['review-key-untrusted', because(`its key ${fingerprint} is not trusted for reviews`)]];
  }
  if (examination.isSound) return ['trusted'];
  return ['trusted', ['review-of-unsound-bundle', because('the bundle is damaged or its seal is not good')]];
}

/** Two files of one chain: only the longer is heeded, and neither settles if they part ways. */
function relationToCopies(review: CheckedReview, intact: readonly CheckedReview[]): Finding | undefined {
  const { signer, digests } = review;
  const copies = intact.filter((other) => other !== review && isSameChain(other, signer!.fingerprint, digests[0]));
  const forked = copies.find((other) => {
    const last = Math.min(other.digests.length, digests.length) - 1;
    return other.digests[last] !== digests[last];
  });
  if (forked) {
    return finding(review, 'error', ['review-forked', `This review and ${forked.path} begin alike and then differ.`]);
  }
  const lead = (other: CheckedReview): number =>
    other.digests.length - digests.length || intact.indexOf(review) - intact.indexOf(other);
  const fuller = copies.find((other) => lead(other) > 0);
  return (
    fuller &&
    finding(review, 'warning', ['review-copy', `All of this review is in ${fuller.path}, which is used instead.`])
  );
}

function* countersignatureProblems(review: CheckedReview, intact: readonly CheckedReview[]): Iterable<Finding> {
  // Countersigning a review again brings the earlier countersignature up to date.
  const latest = new Map(review.countersignatures.map((each) => [`${each.of.fingerprint} ${each.of.first}`, each]));
  for (const countersignature of latest.values()) {
    const { of, reviewer } = countersignature;
    const which = `The review by ${quoted(of.reviewer)} that ${quoted(reviewer)} countersigned`;
    const [given] = intact
      .filter((other) => isOf(countersignature, other))
      .sort((a, b) => b.digests.length - a.digests.length);
    if (!given) yield finding(review, 'warning', ['review-countersigned-absent', `${which} was not given.`]);
    else if (given.digests[of.links - 1] !== of.head) {
      yield finding(given, 'error', [
        'review-cut',
        `${which} had ${plural(of.links, 'line')} ending in ${of.head}. This copy is older, cut short or rewritten.`,
      ]);
    } else if (given.digests.length > of.links) {
      const added = plural(given.digests.length - of.links, 'line');
      yield finding(given, 'warning', ['review-grown', `${which} has gained ${added} since.`]);
    }
  }
}

function* remarksOn(review: CheckedReview): Iterable<Finding> {
  const conclusions = review.conclusions.map(({ view }) => view);
  for (const { standing, verdict, reviewer, label, note, subject } of conclusions) {
    if (!standing || verdict !== 'exception') continue;
    const message = `${quoted(reviewer)} raised an exception on ${quoted(label)}: ${quoted(note)}`;
    yield {
      ...finding(review, 'warning', ['review-exception', message]),
      ...(subject.type === 'entry' && { seq: subject.seq }),
    };
  }
  const links = [
    ...conclusions,
    ...review.draws.map(({ view }) => view),
    ...review.countersignatures,
    ...review.statements,
  ];
  const late = new Map(links.filter(({ lateReason }) => lateReason !== null).map((each) => [each.link, each]));
  for (const { link, reviewer, at, lateReason } of late.values()) {
    const added = `${quoted(reviewer)} added line ${link} on ${formatInstant(at)}, after completing the review`;
    yield finding(review, 'warning', ['review-late-addition', `${added}: ${quoted(lateReason!)}`]);
  }
}

function appraiseDamaged({ path, signer }: CheckedReview, damage: Finding): Appraisal {
  const who = { reviewer: signer?.name ?? null, fingerprint: signer?.fingerprint ?? null };
  const detail: ReviewDetail = {
    summary: { path, ...who, status: 'invalid', conclusions: 0, head: null, completed: false },
    publicKey: null,
    trustedAs: null,
    problem: damage.message,
    links: 0,
    digests: [],
    conclusions: [],
    draws: [],
    countersignatures: [],
    countersignedBy: [],
    completion: null,
    statements: [],
  };
  return { detail, findings: [damage], conclusions: [], isHeeded: false, settles: false };
}

export function appraise(
  examination: Examination,
  review: CheckedReview,
  all: readonly CheckedReview[],
  signers: TrustList | undefined,
): Appraisal {
  if (review.damage) return appraiseDamaged(review, review.damage);
  const { path, digests } = review;
  const { name, publicKey, fingerprint } = review.signer!;
  const intact = all.filter(({ damage }) => !damage);
  const names = signers?.namesOf(publicKey, REVIEW_NAMESPACE, name);
  const [status, distrust] = standingOf(examination, review, names);
  const copy = relationToCopies(review, intact);
  const isRedundant = copy?.severity === 'warning';
  const findings = isRedundant
    ? [copy]
    : [
        ...errorsIn(review),
        ...(copy ? [copy] : []),
        ...(distrust ? [finding(review, 'warning', distrust)] : []),
        ...countersignatureProblems(review, intact),
        ...remarksOn(review),
      ];

  const isTrusted = (other: CheckedReview): boolean =>
    standingOf(
      examination,
      other,
      signers?.namesOf(other.signer!.publicKey, REVIEW_NAMESPACE, other.signer!.name),
    )[0] === 'trusted';
  const countersignedBy = intact
    .filter((other) => other.signer!.publicKey !== publicKey && isTrusted(other))
    .flatMap((other) => other.countersignatures)
    .filter((each) => isOf(each, review) && digests[each.of.links - 1] === each.of.head)
    .map((each) => ({ ...each, current: each.of.links === digests.length }));

  const counts = { conclusions: review.conclusions.length, head: digests.at(-1)!, completed: !!review.completion };
  const detail: ReviewDetail = {
    summary: { path, reviewer: name, fingerprint, status, ...counts },
    publicKey,
    trustedAs: status === 'trusted' ? names![0] : null,
    problem: copy?.message ?? distrust?.[1] ?? null,
    links: digests.length,
    digests,
    conclusions: review.conclusions.map(({ view }) => view),
    draws: review.draws.filter(({ objection }) => !objection).map(({ view }) => view),
    countersignatures: [...review.countersignatures],
    countersignedBy,
    completion: review.completion ?? null,
    statements: [...review.statements],
  };
  return {
    detail,
    findings,
    conclusions: isRedundant ? [] : review.conclusions,
    isHeeded: !isRedundant,
    settles: !copy && !distrust,
  };
}
