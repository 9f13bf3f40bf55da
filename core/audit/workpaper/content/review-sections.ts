// The parts of the report about what people did: exceptions, conclusions, review notes and countersignatures.
import { formatCount, plural, quoted } from '../../../platform/portable/text.js';
import { formatInstant } from '../../../platform/portable/time.js';
import {
  EARLIER_REVIEW,
  EXCEPTION_STATE_LABELS,
  isTestedSingly,
  registerText,
} from '../../../verifier/portable/conclusions.js';
import { stands } from '../../../verifier/review/exceptions.js';
import { statementsOf } from '../../../verifier/review/statements.js';
import { findGroup } from '../../../verifier/review/subjects.js';
import type {
  Conclusion,
  RegisteredException,
  ReviewDetail,
  ReviewNote,
  Signed,
} from '../../../verifier/review/views.js';
import {
  bullets,
  facts,
  heading,
  note,
  paragraph,
  present,
  subheading,
  type Block,
  type Cell,
  type TableRow,
} from '../blocks.js';
import {
  CONCLUSION_COLUMNS,
  SEAL_WORDS,
  allConclusions,
  conclusionRow,
  firstRows,
  remarksOf,
  reviewerName,
  type Basis,
} from './basis.js';

const MOST_ROWS = 500;
const MOST_REASONS = 20;

function exceptionRow(exception: RegisteredException): TableRow {
  const { number, label, record, state, reviewer, at, carried, answers, resolution } = exception;
  const value = record?.value ? ` (${quoted(record.value)} when raised)` : '';
  const stateCell: Cell = { text: EXCEPTION_STATE_LABELS[state], tone: stands(exception) ? 'bad' : 'signed' };
  return {
    cells: [
      number,
      label + value,
      stateCell,
      reviewer,
      `${formatInstant(at)}${carried ? ', on an earlier bundle' : ''}`,
    ],
    detail: present([
      `Note: ${exception.note}`,
      ...answers.map((each) => `The client's word (${each.by}, ${formatInstant(each.at)}): ${each.answer}`),
      resolution && `Outcome: ${resolution}`,
    ]).join('\n'),
  };
}

export function exceptionsSection({ settlement: { register, details } }: Basis): Block[] {
  const title = heading('Exception register');
  if (register.length === 0)
    return [title, paragraph(details.length === 0 ? 'No review was given.' : 'No exception was raised.')];
  return [
    title,
    paragraph(`${registerText(register)}.`),
    ...firstRows(['No.', 'About', 'State', 'Raised by', 'When'], register, MOST_ROWS, exceptionRow),
    note(
      "Corrected: the record has another value, with evidence for it. Cleared: a reviewer ended the exception. The client's word alone ends none.",
    ),
  ];
}

/** The reviewers' reasons, which would otherwise be only in the last appendix. */
export function untestedReasons(basis: Basis): Block[] {
  const { unverified_untested: count } = basis.summary.basis;
  if (count === 0) return [];
  const hasUndecided = ({ subject }: Conclusion): boolean =>
    subject.type === 'entry'
      ? basis.examination.statusOf(subject.seq) === 'needs-review'
      : !subject.only && !!findGroup(basis.examination, subject)?.counts['needs-review'];
  const reasons = allConclusions(basis)
    .filter(
      ({ conclusion: each }) =>
        each.standing && each.verdict === 'sign-off' && !isTestedSingly(each) && hasUndecided(each),
    )
    .map(({ conclusion, review }) => `${reviewerName(review)}: ${conclusion.note || 'no reason was given.'}`);
  const relied = basis.summary.basis.rows.some(
    ({ status, manners }) => status === 'needs-review' && manners.relied > 0,
  );
  return [
    subheading(`Why ${plural(count, 'item was', 'items were')} signed off though neither verified nor tested`),
    bullets([...new Set(reasons)].slice(0, MOST_REASONS).concat(relied ? 'In reliance on the earlier review.' : [])),
  ];
}

/** Conclusions that cover no item, and so are in none of the counts. */
export function mattersSection(basis: Basis): Block[] {
  const matters = allConclusions(basis).filter(
    ({ conclusion: { standing, items, verdict, subject } }) =>
      standing && items === 0 && verdict !== 'exception' && subject.type === 'group' && subject.kind !== EARLIER_REVIEW,
  );
  if (matters.length === 0) return [];
  return [
    heading('Other matters concluded on'),
    note('Omitted ids, sources, mapping lines and the like. They are not items, and are in none of the counts above.'),
    ...firstRows(CONCLUSION_COLUMNS, matters, MOST_ROWS, conclusionRow),
  ];
}

function noteRow({ number, about, replies, cleared, ...raised }: ReviewNote): TableRow {
  const said = (what: string, { reviewer, at, note: text }: Signed): string =>
    `${what} by ${reviewer}, ${formatInstant(at)}${text && `: ${text}`}`;
  return {
    cells: [number, about, cleared ? { text: 'Cleared', tone: 'signed' } : { text: 'Open', tone: 'warn' }],
    detail: present([
      said('Raised', raised),
      ...replies.map((reply) => said('Reply', reply)),
      cleared && said('Cleared', cleared),
    ]).join('\n'),
  };
}

export function notesSection({ settlement: { notes } }: Basis): Block[] {
  return notes.length === 0
    ? []
    : [heading('Review notes'), ...firstRows(['No.', 'On', 'State'], notes, MOST_ROWS, noteRow)];
}

function reviewBlocks(review: ReviewDetail): Block[] {
  const { summary, conclusions, completion, countersignatures, countersignedBy, problem, links } = review;
  const standing = conclusions.filter((conclusion) => conclusion.standing);
  const late = [...conclusions, ...review.draws, ...countersignatures, ...review.statements].filter(
    ({ lateReason }) => lateReason !== null,
  ).length;
  const period =
    conclusions.length > 0 && `\n${formatInstant(conclusions[0].at)} to ${formatInstant(conclusions.at(-1)!.at)}`;
  const made = `${formatCount(conclusions.length)} made, ${formatCount(standing.length)} standing${period || ''}`;
  const relied = statementsOf(review, 'roll-forward').findLast(({ reviews }) => reviews.length > 0);
  return [
    subheading(reviewerName(review)),
    facts(
      ['Signature', SEAL_WORDS[summary.status]],
      problem !== null && ['Does not count', { text: problem, tone: 'bad' }],
      summary.fingerprint !== null && ['Key fingerprint', summary.fingerprint],
      summary.status !== 'invalid' && ['Conclusions', conclusions.length > 0 ? made : 'None'],
      relied && [
        'Relies on',
        [
          ...relied.reviews.map((each) => `The review by ${each.reviewer}, last line ${each.head}`),
          `of the bundle with the seal digest ${relied.earlier}`,
        ].join('\n'),
      ],
      ...countersignatures.map(({ of, ...link }) => {
        const what = `The review of ${of.reviewer} up to line ${of.links}, on ${formatInstant(link.at)}`;
        return ['Countersigns', [what, ...remarksOf(link)].join('\n')] as const;
      }),
      ...countersignedBy.map(({ reviewer, at, current }) => {
        const text = `${reviewer}, ${formatInstant(at)}`;
        const cell: Cell = current ? text : { text: `${text}; the review has grown since`, tone: 'warn' };
        return ['Countersigned by', cell] as const;
      }),
      summary.status !== 'invalid' && [
        'Completed',
        completion ? [formatInstant(completion.at), ...remarksOf(completion)].join('\n') : 'Not yet',
      ],
      late > 0 && ['After completion', { text: plural(late, 'addition'), tone: 'warn' }],
      summary.head !== null && [`Digest of last line (${formatCount(links)})`, summary.head],
    ),
  ];
}

export function reviewsSection({ settlement }: Basis): Block[] {
  if (settlement.details.length === 0)
    return [heading('Reviewers'), paragraph('No review was given, so nobody has concluded.')];
  return [
    heading('Reviewers'),
    ...settlement.details.flatMap(reviewBlocks),
    note(
      "A review file that was later cut short or added to ends in another digest. Times are by each reviewer's clock.",
    ),
  ];
}

export function conclusionsSection(basis: Basis): Block[] {
  const all = allConclusions(basis);
  return all.length === 0
    ? []
    : [
        heading('All conclusions'),
        note(
          'An item can be under several conclusions, so this list is not to be added up. Work done counts each item once.',
        ),
        ...firstRows(CONCLUSION_COLUMNS, all, MOST_ROWS, conclusionRow),
      ];
}
