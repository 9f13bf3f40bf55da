import { sha256Hex } from '../../format/hashing/address.js';
import { MalformedBody } from '../../format/log/body.js';
import type { Finding } from '../../format/portable/status.js';
import {
  readLink,
  refuseNewerFormat,
  type Link,
  type LinkOf,
  type SignedLink,
  type SignedSubject,
} from '../../format/review/link.js';
import { readReviewFile } from '../../format/review/read-file.js';
import { TieoutError } from '../../platform/errors.js';
import { countInRanges, type SeqRanges } from '../../platform/portable/ranges.js';
import type { Examination } from '../examination.js';
import { EARLIER_REVIEW, needsNote, settlingVerdict } from '../portable/conclusions.js';
import { designOf, redraw } from '../sampling/redraw.js';
import { ascend, eachIn } from './ranges.js';
import { bindSubject, entriesCovered, labelOf, requireBox, subjectKey } from './subjects.js';
import type { Conclusion, Countersignature, LoggedDraw, Signed, Statement, Subject } from './views.js';

export interface CheckedConclusion {
  view: Conclusion;
  readonly entries: SeqRanges;
  /** Why the evidence does not support it. Such a conclusion settles nothing. */
  readonly objection: string | undefined;
  /** Of an exception: what names it in the register. One that only rewords another keeps that one's. */
  readonly exceptionId?: string;
  /** The conclusion that replaced or withdrew it. */
  endedBy?: Conclusion;
}

const NEEDS_NOTE: readonly Link['type'][] = ['abandonment', 'exception-cleared', 'review-note', 'note-reply'];

/** The problem that a check throws, if it does. */
function objectionOf(check: () => void): string | undefined {
  try {
    check();
    return undefined;
  } catch (error) {
    if (error instanceof TieoutError) return error.problem;
    throw error;
  }
}

/** One review file, read link by link against one examination. Whether its key is trusted is decided elsewhere. */
export class CheckedReview {
  /** Set if the file is damaged or is about another bundle. Nothing that it says counts then. */
  damage: Finding | undefined;
  signer: { readonly name: string; readonly publicKey: string; readonly fingerprint: string } | undefined;
  completion: Signed | undefined;
  readonly digests: string[] = [];
  readonly conclusions: CheckedConclusion[] = [];
  readonly draws: { view: LoggedDraw; readonly objection: string | undefined }[] = [];
  readonly countersignatures: Countersignature[] = [];
  readonly statements: Statement[] = [];
  private readonly standing = new Map<string, CheckedConclusion[]>();

  constructor(
    private readonly examination: Examination,
    readonly path: string,
  ) {
    if (examination.finished) return;
    throw new TieoutError('not-finished', 'The bundle is still being verified.', { remedy: 'Wait for it to finish.' });
  }

  hasStanding(subject: Subject): boolean {
    return !!this.standing.get(subjectKey(subject))?.length;
  }

  /** Takes the bytes that follow those already read. */
  read(bytes: Buffer): void {
    if (this.digests.length === 0) refuseNewerFormat(bytes, this.path);
    try {
      if (bytes.length === 0 && this.digests.length === 0) throw new MalformedBody('the file is empty');
      for (let start = 0; start < bytes.length && !this.damage;) {
        const end = bytes.indexOf(10, start);
        const signed = readLink(bytes.subarray(start, end < 0 ? undefined : end), this.path);
        if (end < 0) throw new MalformedBody('it is cut short');
        this.add(signed);
        start = end + 1;
      }
    } catch (error) {
      if (!(error instanceof MalformedBody)) throw error;
      this.fail('review-damaged', `The review is damaged at line ${this.digests.length + 1}: ${error.message}.`);
    }
  }

  fail(code: string, message: string): void {
    this.damage = { code, severity: 'error', message, path: this.path };
  }

  /** Throws MalformedBody if this line cannot come next. */
  requireInChain({ link, publicKey }: SignedLink): void {
    if (publicKey !== (this.signer?.publicKey ?? publicKey)) throw new MalformedBody('another key signed it');
    if (link.previous !== (this.digests.at(-1) ?? null)) {
      throw new MalformedBody('it does not follow the line before, so lines were removed, added or moved');
    }
    if (this.completion && link.late_reason === null) {
      throw new MalformedBody('it was added after completion and gives no reason');
    }
    if (!this.completion && link.late_reason !== null) throw new MalformedBody('it claims to follow a completion');
    if (link.type.startsWith('completion') && this.completion) throw new MalformedBody('it completes the review again');
    if (NEEDS_NOTE.includes(link.type) && link.note.trim() === '') throw new MalformedBody('it needs a note');
    if (
      link.type === 'abandonment' &&
      !this.draws.some(({ view }) => view.link === link.draw) &&
      this.hasWholeEvidence
    ) {
      throw new MalformedBody('it abandons a line that is no sample');
    }
    if (link.type === 'roll-forward') {
      const all = [link.signed_off, link.accepted, ...link.exceptions.map(({ entries }) => entries)];
      if (!all.every(ascend)) throw new MalformedBody('its ranges overlap or descend');
    }
    if (link.type !== 'conclusion' && link.type !== 'conclusion/2') return;
    if (needsNote(link.verdict) && link.note.trim() === '') throw new MalformedBody('its verdict needs a note');
    if (link.subjects.length === 0) throw new MalformedBody('it has no subject');
    if (!link.subjects.map(entriesCovered).every(ascend)) throw new MalformedBody('its ranges overlap or descend');
    if (link.bulk !== link.subjects.length > 1) throw new MalformedBody('it misstates whether it was made in bulk');
  }

  private add(signedLink: SignedLink): void {
    const { link, digest, publicKey, fingerprint } = signedLink;
    this.requireInChain(signedLink);
    this.signer = { name: link.reviewer, publicKey, fingerprint };
    if (link.seal !== this.examination.evidence.seal?.digest) {
      return this.fail('review-other-bundle', `The review is about another bundle, whose seal digest is ${link.seal}.`);
    }
    const signed = signedPart(link, this.digests.push(digest));
    if (link.type === 'conclusion' || link.type === 'conclusion/2') {
      link.subjects.forEach((subject) => this.addConclusion(link, subject, signed));
    } else if (link.type === 'draw' || link.type === 'designed-draw') this.addDraw(link, signed);
    else if (link.type === 'countersignature') this.countersignatures.push({ ...signed, of: link.of });
    else if (link.type === 'completion' || link.type === 'completion/2') {
      this.completion = signed;
      if (link.type === 'completion') for (const draw of this.draws) draw.view = { ...draw.view, closed: true };
    } else {
      const { format: _format, seal: _seal, previous: _previous, late_reason: _late, ...content } = link;
      this.statements.push({ ...content, ...signed, digest });
      if (link.type === 'roll-forward') this.addReliance(link, signed);
      const draw = link.type === 'abandonment' && this.draws.find(({ view }) => view.link === link.draw);
      if (draw) draw.view = { ...draw.view, abandoned: signed };
    }
  }

  /** An unsound bundle has no statuses to go by, and a proof lacks nearly all that a review speaks of. */
  private get hasWholeEvidence(): boolean {
    return this.examination.isSound && this.examination.evidence.type === 'bundle';
  }

  private addConclusion(
    { verdict, bulk, box }: LinkOf<'conclusion' | 'conclusion/2'>,
    bound: SignedSubject,
    signed: Signed,
  ): void {
    const { examination } = this;
    const subject: Subject =
      bound.type === 'entry'
        ? { type: 'entry', seq: bound.seq }
        : { type: 'group', kind: bound.kind, key: bound.key, ...(bound.only && { only: bound.only }) };
    const isDisclosed = examination.isSound && bound.type === 'entry' && !!examination.statusOf(bound.seq);
    const objection = objectionOf(() => {
      if (this.hasWholeEvidence && box) requireBox(examination, box);
      if (!this.hasWholeEvidence && !isDisclosed) return;
      if (JSON.stringify(bindSubject(examination, subject, verdict)) === JSON.stringify(bound)) return;
      throw new TieoutError('review-unsupported', 'It names other entries than the bundle has.');
    });
    this.stand({ ...signed, verdict, subject, bulk, box }, entriesCovered(bound), objection);
  }

  /** That the earlier review says so is the reviewer's word; that each item can take the verdict is checked. */
  private addReliance({ earlier, signed_off, accepted }: LinkOf<'roll-forward'>, signed: Signed): void {
    const { examination } = this;
    const subject: Subject = { type: 'group', kind: EARLIER_REVIEW, key: earlier };
    for (const [verdict, entries] of [
      ['sign-off', signed_off],
      ['accept', accepted],
    ] as const) {
      if (entries.length === 0) continue;
      const objection = objectionOf(() => {
        for (const seq of this.hasWholeEvidence ? eachIn(entries) : []) {
          const status = examination.statusOf(seq);
          if (status && settlingVerdict(status) === verdict) continue;
          throw new TieoutError('review-unsupported', `Entry ${seq} cannot take that conclusion.`);
        }
      });
      this.stand({ ...signed, verdict, subject, bulk: true, box: null }, entries, objection);
    }
  }

  private stand(
    said: Omit<Conclusion, 'digest' | 'label' | 'items' | 'standing'>,
    entries: SeqRanges,
    objection: string | undefined,
  ): void {
    const { subject, verdict } = said;
    const [key, digest, standing] = [subjectKey(subject), this.digests.at(-1)!, verdict !== 'withdraw'];
    const before = this.standing.get(key) ?? [];
    const view = {
      ...said,
      digest,
      label: labelOf(this.examination, subject),
      items: countInRanges(entries),
      standing,
    };
    const exceptionId =
      verdict === 'exception' ? (before[0]?.exceptionId ?? sha256Hex(`${digest}\0${key}`)) : undefined;
    const conclusion = { view, entries, objection, exceptionId };
    this.conclusions.push(conclusion);

    // A group's sign-off and the acceptance of its gaps cover different members, so they stand side by side.
    const companion = { 'sign-off': 'accept', accept: 'sign-off', exception: undefined, withdraw: undefined }[verdict];
    const kept = before.filter((earlier) => subject.type === 'group' && earlier.view.verdict === companion);
    for (const earlier of before.filter((each) => !kept.includes(each))) {
      earlier.view = { ...earlier.view, standing: false };
      earlier.endedBy = view;
    }
    this.standing.set(key, standing ? [...kept, conclusion] : []);
  }

  private addDraw(link: LinkOf<'draw' | 'designed-draw'>, signed: Signed): void {
    if (!this.hasWholeEvidence) return;
    const { seed, dataset, field, population, plan, entries } = link;
    let design: LoggedDraw['design'] = null;
    const objection = objectionOf(() => {
      const { strata } = redraw(this.examination, link);
      if (link.type === 'designed-draw') design = designOf(this.examination, link, strata);
    });
    const view = { ...signed, seed, dataset, field, population, plan, entries, design, abandoned: null, closed: false };
    this.draws.push({ view, objection });
  }
}

function signedPart({ reviewer, at, note, late_reason }: Link, link: number): Signed {
  return { link, reviewer, at, note, lateReason: late_reason };
}

/** Checks a review's signatures, its chain and each thing it says about the evidence. Damage is not thrown. */
export function checkReview(examination: Examination, path: string): CheckedReview {
  const review = new CheckedReview(examination, path);
  review.read(readReviewFile(path));
  return review;
}
