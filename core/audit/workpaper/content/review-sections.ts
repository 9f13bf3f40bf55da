// The parts of the report about what people did: samples, exceptions, conclusions and countersignatures.
import { formatCount, plural } from '../../../platform/portable/text.js';
import { formatInstant } from '../../../platform/portable/time.js';
import type { LoggedDraw, ReviewDetail } from '../../../verifier/review/views.js';
import type { SampleEvaluation, SampleItem } from '../../../verifier/sampling/views.js';
import { evaluateSample } from '../../sampling/evaluate.js';
import {
  facts,
  heading,
  note,
  paragraph,
  present,
  subheading,
  type Block,
  type Cell,
  type TableRow,
  type Tone,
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

export interface Sample {
  readonly number: number;
  readonly review: ReviewDetail;
  readonly draw: LoggedDraw;
  readonly evaluation: SampleEvaluation;
}

const SAMPLE_RESULTS: Readonly<Record<SampleEvaluation['conclusion'], readonly [title: string, tone: Tone]>> = {
  'within-tolerance': ['Within tolerance', 'good'],
  'exceeds-tolerance': ['Exceeds tolerance', 'bad'],
  unfinished: ['Unfinished', 'warn'],
  abandoned: ['Abandoned', 'warn'],
  'no-plan': ['No tolerable rate set', 'neutral'],
};

export const OUTCOME_LABELS = { clean: 'Clean', deviation: 'Deviation', unreviewed: 'Not reviewed' } as const;
const OUTCOME_TONES = { clean: 'good', deviation: 'bad', unreviewed: 'warn' } as const;

/** Every logged draw, so that one that was put aside still shows. */
export function samplesOf({ examination, settlement }: Basis): Sample[] {
  return settlement.details
    .flatMap((review) => review.draws.map((draw) => ({ review, draw })))
    .map(({ review, draw }, at) => ({
      number: at + 1,
      review,
      draw,
      evaluation: evaluateSample(examination, draw, settlement),
    }));
}

function sampleResult({ evaluation }: Sample): Exclude<Cell, string | number> {
  const [text, tone] = SAMPLE_RESULTS[evaluation.conclusion];
  return { text, tone };
}

/** With its figures, since a result means little without the sample's size and the rate that was tolerated. */
export function sampleSummary(sample: Sample): Cell {
  const { text, tone } = sampleResult(sample);
  return { text: `${text}. ${sample.evaluation.statement}`, tone };
}

function sampleBlocks(sample: Sample): Block[] {
  const { number, review, draw, evaluation } = sample;
  const { plan } = draw;
  const { size, clean, deviations, unreviewed, statement } = evaluation;
  const within = present([draw.dataset, draw.field]).join('.');
  const { text: title, tone } = sampleResult(sample);
  return [
    subheading(
      `Sample ${number}: ${formatCount(size)} of ${plural(draw.population, 'record')}${within && ` in ${within}`}`,
    ),
    facts(
      ['Drawn', `${formatInstant(draw.at)} by ${reviewerName(review)}`],
      [
        'Plan',
        plan
          ? `${plan.confidence}% confidence, ${plan.tolerable}% tolerable, ${plan.expected}% expected; ${plan.finite ? 'hypergeometric' : 'binomial'}`
          : 'None was logged.',
      ],
      ['Seed', draw.seed],
      [
        'Outcome',
        `${formatCount(clean)} clean, ${plural(deviations, 'deviation')}, ${formatCount(unreviewed)} not reviewed`,
      ],
      remarksOf(draw).length > 0 && ['Remarks', remarksOf(draw).join('\n')],
    ),
    { type: 'banner', tone, title, text: statement },
  ];
}

export function samplesSection(samples: readonly Sample[]): Block[] {
  if (samples.length === 0) return [heading('Sample'), paragraph('No sample is logged in the reviews given.')];
  return [
    heading(samples.length > 1 ? 'Samples' : 'Sample'),
    ...samples.flatMap(sampleBlocks),
    note(
      'Every logged draw is shown. Rows with a blank id and omitted ids are not in the population. The seal digest, the seed and the size determine a draw, so anyone can repeat it with tieout sample draw.',
    ),
  ];
}

export function sampleItemsSection({ settlement }: Basis, samples: readonly Sample[]): Block[] {
  if (samples.length === 0) return [];
  const toRow = ({ seq, id, value, outcome, reason }: SampleItem, at: number): TableRow => {
    const own = settlement
      .conclusionsOn({ type: 'entry', seq })
      .filter((one) => one.standing && one.subject.type === 'entry');
    const basis = own.map(
      ({ reviewer, at: when, bulk }) => `${reviewer}, ${formatInstant(when)}${bulk ? ', in bulk' : ''}`,
    );
    const label: Cell = { text: OUTCOME_LABELS[outcome], tone: OUTCOME_TONES[outcome] };
    return { cells: [at + 1, id, value ?? '', label, reason === label.text ? '' : reason, basis.join('\n')] };
  };
  return [
    heading('Sampled records'),
    ...samples.flatMap(({ number, evaluation }) => [
      subheading(`Sample ${number}, in the order drawn`),
      ...firstRows(['No.', 'Id', 'Value', 'Outcome', 'Why', 'Concluded by'], evaluation.items, MOST_ROWS, toRow),
    ]),
  ];
}

export function exceptionsSection(basis: Basis): Block[] {
  const raised = allConclusions(basis).filter(({ conclusion }) => conclusion.verdict === 'exception');
  const standing = raised.filter(({ conclusion }) => conclusion.standing);
  const cleared = raised.length - standing.length;
  const none = basis.settlement.details.length === 0 ? 'No review was given.' : 'No exception stands.';
  return present([
    heading('Exceptions'),
    ...(standing.length > 0 ? firstRows(CONCLUSION_COLUMNS, standing, MOST_ROWS, conclusionRow) : [paragraph(none)]),
    cleared > 0 &&
      paragraph(
        `${plural(cleared, 'exception was', 'exceptions were')} raised and later withdrawn or replaced: see the conclusions.`,
      ),
  ]);
}

function reviewBlocks(review: ReviewDetail): Block[] {
  const { summary, conclusions, completion, countersignatures, countersignedBy, problem, links } = review;
  const standing = conclusions.filter((conclusion) => conclusion.standing);
  const bulk = standing.filter((conclusion) => conclusion.bulk).length;
  const late = [...conclusions, ...review.draws, ...countersignatures].filter(
    ({ lateReason }) => lateReason !== null,
  ).length;
  const period =
    conclusions.length > 0 && `\n${formatInstant(conclusions[0].at)} to ${formatInstant(conclusions.at(-1)!.at)}`;
  const made = `${formatCount(conclusions.length)} made; ${formatCount(standing.length)} standing, ${formatCount(bulk)} of them in bulk${period || ''}`;
  return [
    subheading(reviewerName(review)),
    facts(
      ['Signature', SEAL_WORDS[summary.status]],
      problem !== null && ['Does not count', { text: problem, tone: 'bad' }],
      summary.fingerprint !== null && ['Key fingerprint', summary.fingerprint],
      summary.status !== 'invalid' && ['Conclusions', conclusions.length > 0 ? made : 'None'],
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
      summary.head !== null && [`Chain head (line ${formatCount(links)})`, summary.head],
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
      "A review file that was later cut short or added to has another chain head. Times are by each reviewer's clock.",
    ),
  ];
}

export function conclusionsSection(basis: Basis): Block[] {
  const all = allConclusions(basis);
  return all.length === 0
    ? []
    : [heading('All conclusions'), ...firstRows(CONCLUSION_COLUMNS, all, MOST_ROWS, conclusionRow)];
}
