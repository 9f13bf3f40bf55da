import { plural, quoted } from '../../platform/portable/text.js';
import type { Conclusion, ReviewDetail, Signed, Subject } from '../review/views.js';
import { VERDICT_LABELS } from './conclusions.js';

/** One thing that a reviewer did, in words. */
export interface ReviewLine extends Signed {
  readonly action: string;
  readonly about: string;
  readonly subject: Subject | null;
}

function describe({ verdict, subject, label, items, bulk, box, standing }: Conclusion): string {
  const facts = [
    subject.type === 'group' && verdict !== 'withdraw' && plural(items, 'item'),
    bulk && 'in bulk',
    box && `box on page ${box.page}`,
    !standing && verdict !== 'withdraw' && 'no longer stands',
  ].filter(Boolean);
  return facts.length > 0 ? `${label} (${facts.join(', ')})` : label;
}

function line(signed: Signed, action: string, about: string, subject: Subject | null = null): ReviewLine {
  const { link, reviewer, at, note, lateReason } = signed;
  return { link, reviewer, at, note, lateReason, action, about, subject };
}

/** All that a review holds, oldest first. */
export function reviewLines({ conclusions, draws, countersignatures, completion }: ReviewDetail): ReviewLine[] {
  return [
    ...conclusions.map((each) => line(each, VERDICT_LABELS[each.verdict], describe(each), each.subject)),
    ...draws.map((each) =>
      line(each, 'Sample drawn', `${plural(each.entries.length, 'record')}, seed ${quoted(each.seed)}`),
    ),
    ...countersignatures.map(({ of, ...each }) =>
      line(each, 'Countersigned', `the review by ${of.reviewer}, to line ${of.links}`),
    ),
    ...(completion ? [line(completion, 'Completed', '')] : []),
  ].sort((a, b) => a.link - b.link);
}
