// One open bundle, with the reviews of it that this user holds. The reviews are in the app's data folder.
import { hash, randomUUID } from 'node:crypto';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Review } from '../../core/audit/review/review.js';
import type { Finding } from '../../core/format/portable/status.js';
import { REVIEW_EXTENSION, REVIEW_NAMESPACE } from '../../core/format/review/link.js';
import type { Signer } from '../../core/format/signing/keys.js';
import type { TrustList } from '../../core/format/signing/trust-list.js';
import type { Work } from '../../core/platform/work.js';
import type { Examination } from '../../core/verifier/examination.js';
import type { Contribution, VerifySummary } from '../../core/verifier/report-types.js';
import { checkReview, type CheckedReview } from '../../core/verifier/review/check.js';
import { settleChecked, type ReviewSettlement } from '../../core/verifier/review/settle.js';
import type { ReviewState } from '../../core/verifier/review/views.js';
import { HeldEvidence } from './outside/held-evidence.js';
import type { Session } from './session.js';
import { joinLists } from './trust-store.js';

export interface EngagementView {
  readonly signers: TrustList | undefined;
  /** Undefined until verification has finished. */
  readonly settlement: ReviewSettlement | undefined;
  readonly extra: Finding[];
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
  private extra: Finding[] = [];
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
    if (this.own?.path !== path) this.own = Review.open(this.examination, path, signer);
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
      const reviews = finished && this.reviewFiles().map((path) => this.checkedReview(path));
      const settlement = reviews ? settleChecked(this.examination, reviews, this.reviewers()) : undefined;
      this.cached = {
        view: { signers, settlement, extra: this.extra, contributions: this.outside.contributions },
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

  conclusionAt(seq: number): ReviewState {
    return this.view().settlement?.stateOf(seq) ?? 'unreviewed';
  }

  reviewsChanged(): void {
    this.cached = undefined;
    this.session.announce();
  }

  /** Findings from outside the bundle, such as a comparison's, which count toward the verdict. */
  setExtraFindings(findings: readonly Finding[]): void {
    this.extra = [...findings];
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

  private checkedReview(path: string): CheckedReview {
    const version = versionOf(path);
    if (this.checked.get(path)?.version !== version)
      this.checked.set(path, { version, review: checkReview(this.examination, path) });
    return this.checked.get(path)!.review;
  }
}
