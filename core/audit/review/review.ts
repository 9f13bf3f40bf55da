import { createHash } from 'node:crypto';
import { MalformedBody } from '../../format/log/body.js';
import { readLink, writeLink, type Link, type LinkContent, type StatementContent } from '../../format/review/link.js';
import { readReviewFile } from '../../format/review/read-file.js';
import type { Signer } from '../../format/signing/keys.js';
import { TieoutError } from '../../platform/errors.js';
import { quoted } from '../../platform/portable/text.js';
import { requireSound, type Examination } from '../../verifier/examination.js';
import { needsNote } from '../../verifier/portable/conclusions.js';
import { errorsIn } from '../../verifier/review/appraise.js';
import { CheckedReview, checkReview } from '../../verifier/review/check.js';
import { bindSubject, findGroup, labelOf, refusal, requireBox, subjectKey } from '../../verifier/review/subjects.js';
import type { ConclusionRequest, LoggedDraw, Remarks } from '../../verifier/review/views.js';
import { drawLine } from '../sampling/draw-line.js';
import type { DrawRequest, SamplePlan } from '../../verifier/sampling/views.js';
import { requireOutside } from '../outside.js';
import { appendToReviewFile, versionOf } from './review-file.js';

/** A reviewer's own review of one bundle. Each method appends one signed link, which is on disk when it returns. */
export class Review {
  /** How much of the file has been taken in, the hash of that, and the file's version then. */
  private readonly taken = { size: 0, hash: createHash('sha256'), version: undefined as string | undefined };
  private readonly chain: CheckedReview;

  private constructor(
    readonly examination: Examination,
    readonly path: string,
    private readonly signer: Signer,
  ) {
    this.chain = new CheckedReview(examination, path);
  }

  /** The file is made by the first append. */
  static open(examination: Examination, path: string, signer: Signer): Review {
    const { type, seal, path: file } = examination.evidence;
    if (type !== 'bundle') {
      throw new TieoutError('not-a-bundle', `A ${type} cannot be reviewed.`, { file, remedy: 'Open a sealed bundle.' });
    }
    if (!seal) requireSound(examination);
    requireOutside(examination.evidence, path);
    const review = new Review(examination, path, signer);
    review.catchUp(versionOf(path));
    return review;
  }

  /** Undefined until the file exists. */
  get checked(): CheckedReview | undefined {
    return this.taken.size > 0 ? this.chain : undefined;
  }

  get publicKey(): string {
    return this.signer.publicKey;
  }

  conclude(request: ConclusionRequest): void {
    const { examination } = this;
    const { verdict, box } = request;
    const subjects = [...new Map(request.subjects.map((subject) => [subjectKey(subject), subject])).values()];
    if (subjects.length === 0) throw refusal('A conclusion needs a subject.', 'Name a token or a record.');
    if (needsNote(verdict) && !request.note?.trim()) {
      throw refusal(`${verdict === 'accept' ? 'Accepting a gap' : 'An exception'} needs a note that says why.`);
    }
    if (verdict === 'sign-off' || verdict === 'accept') requireSound(examination);
    if (box) requireBox(examination, box);
    const bound = subjects.map((subject) => bindSubject(examination, subject, verdict));
    // Whatever release 1 can read is written as it wrote it.
    const isNew = bound.some((each) => each.type === 'group' && (each.only || !findGroup(examination, each)));
    this.append(
      {
        type: isNew ? 'conclusion/2' : 'conclusion',
        verdict,
        bulk: bound.length > 1,
        subjects: bound,
        box: box ?? null,
      } as LinkContent,
      request,
      () => {
        const idle = verdict === 'withdraw' && subjects.find((subject) => !this.chain.hasStanding(subject));
        if (idle) throw refusal(`This review has no conclusion on ${quoted(labelOf(examination, idle))} to withdraw.`);
      },
    );
  }

  /** Draws a sample and records it, so that a draw which was set aside shows. */
  logDraw(request: DrawRequest & Remarks & { readonly plan?: SamplePlan }): LoggedDraw {
    this.append(drawLine(this.examination, request), request);
    return this.chain.draws.at(-1)!.view;
  }

  /** Signs another reviewer's chain as it stands. Pass a checked review to sign the very one that was shown. */
  countersign(other: string | CheckedReview, remarks: Remarks = {}): void {
    const review = typeof other === 'string' ? checkReview(this.examination, other) : other;
    const { signer, digests, path: file } = review;
    const [error] = errorsIn(review);
    if (error) throw new TieoutError(error.code, error.message, { file, damaged: true });
    if (signer!.publicKey === this.signer.publicKey) {
      throw new TieoutError('own-review', 'This review was signed with your own key.', {
        file,
        remedy: 'Only another reviewer can countersign it.',
      });
    }
    const { name: reviewer, fingerprint } = signer!;
    const of = { reviewer, fingerprint, first: digests[0], head: digests.at(-1)!, links: digests.length };
    this.append({ type: 'countersignature', of }, remarks);
  }

  /** Signs a line of one of the later types into the review, and gives its digest. */
  state(content: StatementContent, remarks: Remarks = {}, requireApt?: () => void): string {
    this.append(content as LinkContent, remarks, requireApt);
    return this.chain.digests.at(-1)!;
  }

  /** Locks the review: whatever is added afterwards needs a `lateReason`. */
  complete(remarks: Remarks = {}): void {
    const type = this.chain.draws.length > 0 ? 'completion/2' : 'completion';
    this.append({ type }, remarks, () => {
      if (!this.chain.completion) return;
      throw new TieoutError('review-completed', 'This review is already complete.', { file: this.path });
    });
  }

  /** Takes in what other writers have appended. */
  private readNews(version: string | undefined): void {
    const { taken, path: file } = this;
    const bytes = version ? readReviewFile(file) : Buffer.alloc(0);
    if (!createHash('sha256').update(bytes.subarray(0, taken.size)).digest().equals(taken.hash.copy().digest())) {
      throw new TieoutError('review-changed', 'The review was cut, changed or removed since it was opened.', {
        file,
        remedy: 'Put it back as it was, then try again.',
        damaged: true,
      });
    }
    if (version) this.takeIn(bytes.subarray(taken.size), version);
  }

  private takeIn(bytes: Buffer, version: string): void {
    if (this.chain.damage) return;
    this.chain.read(bytes);
    this.taken.hash.update(bytes);
    this.taken.size += bytes.length;
    this.taken.version = version;
  }

  private catchUp(version: string | undefined): void {
    const { chain, path: file } = this;
    if (version !== this.taken.version) this.readNews(version);
    if (chain.damage) {
      const { code, message } = chain.damage;
      const remedy = 'Nothing was added. Restore it from a copy, or start another file.';
      throw new TieoutError(code, message, { file, remedy, damaged: code === 'review-damaged' });
    }
    if (chain.signer && chain.signer.publicKey !== this.signer.publicKey) {
      throw new TieoutError(
        'review-other-key',
        `This is the review of ${quoted(chain.signer.name)}, under another key.`,
        {
          file,
          remedy: 'Each reviewer keeps a file of their own.',
        },
      );
    }
  }

  private append(content: LinkContent, { note = '', lateReason }: Remarks, requireApt?: () => void): void {
    const { chain, signer, path } = this;
    let line!: Buffer;
    const written = appendToReviewFile(path, (version) => {
      this.catchUp(version);
      requireApt?.();
      if (chain.completion && !lateReason?.trim()) {
        throw new TieoutError('review-completed', 'This review is complete, and locked.', {
          file: path,
          remedy: 'To add to it, give the reason for the late addition.',
        });
      }
      const link: Link = {
        format: 1,
        seal: this.examination.evidence.seal!.digest,
        previous: chain.digests.at(-1) ?? null,
        reviewer: signer.name.trim() || signer.fingerprint,
        at: new Date().toISOString(),
        ...content,
        note,
        late_reason: chain.completion ? lateReason! : null,
      };
      return (line = readableLine(link, signer, chain));
    });
    this.takeIn(line, written);
  }
}

/** A line that could not be read back would spoil the whole review for ever. */
function readableLine(link: Link, signer: Signer, chain: CheckedReview): Buffer {
  const line = writeLink(link, signer);
  try {
    chain.requireInChain(readLink(line.subarray(0, -1), chain.path));
    return line;
  } catch (error) {
    throw error instanceof MalformedBody ? refusal(`This cannot be recorded: ${error.message}.`) : error;
  }
}
