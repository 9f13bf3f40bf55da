// One open bundle, with the reviews of it that this user holds. The reviews are in the app's data folder.
import { hash, randomUUID } from 'node:crypto';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Review } from '../../core/audit/review/review.js';
import type { Finding } from '../../core/format/portable/status.js';
import { REVIEW_EXTENSION, REVIEW_NAMESPACE } from '../../core/format/review/link.js';
import type { Signer } from '../../core/format/signing/keys.js';
import type { TrustList } from '../../core/format/signing/trust-list.js';
import { TieoutError } from '../../core/platform/errors.js';
import type { Work } from '../../core/platform/work.js';
import type { Comparison } from '../../core/verifier/compare/views.js';
import type { Examination } from '../../core/verifier/examination.js';
import type { Contribution, VerifySummary } from '../../core/verifier/report-types.js';
import { CheckedReview, checkReview } from '../../core/verifier/review/check.js';
import { settleChecked, type ReviewSettlement } from '../../core/verifier/review/settle.js';
import type { CarriedException, ReviewState } from '../../core/verifier/review/views.js';
import { EarlierBundles } from './earlier-bundles.js';
import { HeldEvidence } from './outside/held-evidence.js';
import type { Session } from './session.js';
import { joinLists } from './trust-store.js';

export interface EngagementView {
  readonly signers: TrustList | undefined;
  /** Undefined until verification has finished. */
  readonly settlement: ReviewSettlement | undefined;
  /** Of earlier bundles: from the comparison, and those that are remembered and in no review here. */
  readonly carried: readonly CarriedException[];
  readonly extra: readonly Finding[];
  readonly contributions: readonly Contribution[];
}

function versionOf(path: string): string {
  const { size, mtimeMs, ino } = statSync(path);
  return `${size} ${mtimeMs} ${ino}`;
}

export class Engagement {
  /** Tells this opening from any other, so that a conclusion meant for one bundle never lands on the next. */
  readonly id: string = randomUUID();
  readonly reviewFolder: string;
  readonly outside: HeldEvidence;
  private readonly closing = new AbortController();
  private readonly closers: (() => unknown)[] = [];
  private readonly checked = new Map<string, { version: string; review: CheckedReview }>();
  private own: Review | undefined;
  private verification: Promise<void> | undefined;
  private comparison: Comparison | undefined;
  private remembered: EarlierBundles | undefined;
  private cached: { view: EngagementView; finished: boolean; summary?: VerifySummary } | undefined;

  constructor(
    readonly examination: Examination,
    private readonly session: Session,
  ) {
    this.reviewFolder = join(session.userData, 'reviews', examination.evidence.seal?.digest ?? 'unsealed');
    this.outside = new HeldEvidence(this, session.userData);
  }

  /** One file for each key that the user has had. It may not exist yet. */
  get ownReviewPath(): string {
    const key = this.session.identity.current()?.publicKey ?? '';
    return join(this.reviewFolder, `own-${hash('sha256', key).slice(0, 12)}${REVIEW_EXTENSION}`);
  }

  get earlier(): EarlierBundles | undefined {
    const { finished, isSound, evidence } = this.examination;
    if (!finished || !isSound || evidence.type !== 'bundle') return undefined;
    return (this.remembered ??= new EarlierBundles(this.examination, join(this.session.userData, 'reviewed')));
  }

  /** The digest of the bundle that was compared, or else of the last that is remembered. */
  get earlierSeal(): string | undefined {
    return this.comparison?.earlier.digest ?? this.earlier?.latest?.seal;
  }

  verify({ onProgress }: Work): Promise<void> {
    this.verification ??= this.examination
      .verify({ onProgress, signal: this.closing.signal })
      .then(() => this.outside.check({ onProgress, signal: this.closing.signal }));
    return this.verification;
  }

  /** The user's trusted keys, and their own. */
  reviewers(): TrustList {
    const me = this.session.identity.current();
    const own: TrustList = {
      namesOf: (key, namespace) => (key === me?.publicKey && namespace === REVIEW_NAMESPACE ? [me.name] : []),
    };
    return joinLists([own, this.session.trust.list()]);
  }

  reviewFiles(): string[] {
    const names = existsSync(this.reviewFolder) ? readdirSync(this.reviewFolder) : [];
    return names
      .filter((name) => name.endsWith(REVIEW_EXTENSION))
      .sort()
      .map((name) => join(this.reviewFolder, name));
  }

  /** Appends to the user's own review, and brings every screen up to date. */
  writeReview<T>(signer: Signer, append: (review: Review) => T): T {
    const path = this.ownReviewPath;
    if (this.own?.path !== path || !existsSync(path)) this.own = Review.open(this.examination, path, signer);
    try {
      const result = append(this.own);
      if (this.own.checked) this.checked.set(path, { version: versionOf(path), review: this.own.checked });
      return result;
    } finally {
      this.reviewsChanged();
    }
  }

  /** The same object until something changes. */
  view(): EngagementView {
    const { finished, evidence } = this.examination;
    if (this.cached?.finished !== finished) {
      const signers = this.session.trust.listForSeal(evidence.seal?.digest, evidence.seal?.signedBy?.publicKey);
      const settled = finished ? this.settle() : { settlement: undefined, carried: [] };
      this.cached = {
        view: {
          signers,
          ...settled,
          extra: this.comparison?.findings ?? [],
          contributions: [...this.outside.contributions, this.uncomparedKeys(settled.settlement)],
        },
        finished,
      };
    }
    return this.cached!.view;
  }

  summary(): VerifySummary {
    const view = this.view();
    if (!this.examination.finished) return this.examination.summary(view);
    return (this.cached!.summary ??= this.examination.summary(view));
  }

  /** Those of this bundle that the user raised, and so may clear. */
  ownExceptionIds(): Set<string> {
    const conclusions = this.checked.get(this.ownReviewPath)?.review.conclusions ?? [];
    return new Set(conclusions.flatMap(({ exceptionId }) => exceptionId ?? []));
  }

  conclusionAt(seq: number): ReviewState {
    return this.view().settlement?.stateOf(seq) ?? 'unreviewed';
  }

  reviewsChanged(): void {
    this.cached = undefined;
    this.session.announce();
  }

  /** Its findings and its exceptions count toward the verdict. */
  setComparison(comparison: Comparison | undefined): void {
    this.comparison = comparison;
    this.reviewsChanged();
  }

  onClose(closer: () => unknown): void {
    this.closers.push(closer);
  }

  async close(): Promise<void> {
    this.closing.abort();
    await Promise.allSettled([this.verification]);
    await Promise.allSettled(this.closers.splice(0).map(async (closer) => closer()));
    await this.examination.close();
  }

  /** Says which of the keys that this engagement rests on were trusted without a look at their fingerprints. */
  private uncomparedKeys(settlement: ReviewSettlement | undefined): Contribution {
    const used = {
      signer: [this.examination.evidence.seal?.signedBy?.publicKey],
      reviewer: settlement?.details.map(({ publicKey }) => publicKey) ?? [],
    };
    const notes = this.session.trust
      .entries()
      .filter((each) => each.role !== 'list' && each.comparison === 'none' && used[each.role].includes(each.publicKey))
      .map(({ name, role }) => `The key of the ${role} ${name} was trusted without comparing its fingerprint.`);
    return { notes };
  }

  private settle(): Pick<EngagementView, 'settlement' | 'carried'> {
    const reviews = this.reviewFiles().map((path) => this.checkedReview(path));
    const compared = this.comparison?.exceptions ?? [];
    let settlement = settleChecked(this.examination, reviews, this.reviewers(), compared);
    const known = new Set(settlement.register.map(({ id }) => id));
    const carried = [...compared, ...(this.earlier?.exceptions.filter(({ id }) => !known.has(id)) ?? [])];
    if (carried.length > compared.length) settlement = settlement.carrying(carried);
    // A review that cannot be read would take its exceptions out of what is remembered.
    if (reviews.length > 0 && reviews.every(({ damage }) => !damage)) this.earlier?.remember(settlement.register);
    return { settlement, carried };
  }

  /** One that cannot be read at all counts as damaged, so that the bundle still opens and the Reviews screen says why. */
  private readReview(path: string): CheckedReview {
    try {
      return checkReview(this.examination, path);
    } catch (error) {
      if (!(error instanceof TieoutError)) throw error;
      const unread = new CheckedReview(this.examination, path);
      unread.fail(error.code, [error.problem, error.remedy].filter(Boolean).join(' '));
      return unread;
    }
  }

  private checkedReview(path: string): CheckedReview {
    const version = versionOf(path);
    if (this.checked.get(path)?.version !== version) this.checked.set(path, { version, review: this.readReview(path) });
    return this.checked.get(path)!.review;
  }
}
