import type { StatementType } from '../../format/review/link.js';
import { plural, quoted } from '../../platform/portable/text.js';
import type { Conclusion, LoggedDraw, ReviewDetail, Signed, Statement, Subject } from '../review/views.js';
import { verdictText } from './conclusions.js';
import { resultText } from './copy-words.js';

/** One thing that a reviewer did, in words. */
export interface ReviewLine extends Signed {
  readonly action: string;
  readonly about: string;
  readonly subject: Subject | null;
}

function describe({ verdict, subject, label, items, box, standing }: Conclusion): string {
  const facts = [
    subject.type === 'group' && items > 0 && plural(items, subject.only ? 'verified item' : 'item'),
    box && `box on page ${box.page}`,
    !standing && verdict !== 'withdraw' && 'no longer stands',
  ].filter(Boolean);
  return facts.length > 0 ? `${label} (${facts.join(', ')})` : label;
}

function line(signed: Signed, action: string, about: string, subject: Subject | null = null): ReviewLine {
  const { link, reviewer, at, note, lateReason } = signed;
  return { link, reviewer, at, note, lateReason, action, about, subject };
}

type Words = readonly [action: string, about: string];

/** Undefined for a line that its conclusions tell. A type that is not here is called by its name. */
const STATEMENT_WORDS: {
  readonly [Type in StatementType]?: (line: Statement<Type>, review: ReviewDetail) => Words | undefined;
} = {
  abandonment: ({ draw }) => ['Sample abandoned', `the draw at line ${draw}`],
  'roll-forward': ({ exceptions }) =>
    exceptions.length > 0 ? ['Brought forward', plural(exceptions.length, 'exception')] : undefined,
  'exception-cleared': ({ exception }, { statements }) => {
    const brought = statements.flatMap((each) => (each.type === 'roll-forward' ? each.exceptions : []));
    const found = brought.find(({ id }) => id === exception);
    return ['Exception cleared', found ? `number ${found.number}, on ${found.label}` : 'one of an earlier bundle'];
  },
  'own-copy': (copy) => ['Own copy compared', resultText(copy)],
  'own-copy-judgement': ({ line, verdict }) => ['Own copy judged', `${verdict}: the comparison at line ${line}`],
  'review-note': ({ about }) => ['Review note', about],
  'note-reply': () => ['Reply to a review note', ''],
  'note-cleared': () => ['Review note cleared', ''],
  engagement: ({ client, period }) => ['Engagement described', [client, period].filter(Boolean).join(', ')],
};

function statementLines(statement: Statement, review: ReviewDetail): ReviewLine[] {
  const say = STATEMENT_WORDS[statement.type] as
    ((line: Statement, review: ReviewDetail) => Words | undefined) | undefined;
  const words = say ? say(statement, review) : ([statement.type, ''] as const);
  return words ? [line(statement, ...words)] : [];
}

const sizeOf = ({ entries, design }: LoggedDraw): number => entries.length + (design?.keyEntries.length ?? 0);

/** All that a review holds, oldest first. */
export function reviewLines(review: ReviewDetail): ReviewLine[] {
  const { conclusions, draws, countersignatures, completion, statements } = review;
  return [
    ...conclusions.map((each) => line(each, verdictText(each), describe(each), each.subject)),
    ...statements.flatMap((each) => statementLines(each, review)),
    ...draws.map((each) => line(each, 'Sample drawn', `${plural(sizeOf(each), 'record')}, seed ${quoted(each.seed)}`)),
    ...countersignatures.map(({ of, ...each }) =>
      line(each, 'Countersigned', `the review by ${of.reviewer}, to line ${of.links}`),
    ),
    ...(completion ? [line(completion, 'Completed', '')] : []),
  ].sort((a, b) => a.link - b.link);
}
