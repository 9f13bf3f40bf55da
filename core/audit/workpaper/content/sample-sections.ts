// Every logged draw, so that one that was put aside still shows.
import { formatInstant } from '../../../platform/portable/time.js';
import { deviantKeyItems, outcomeText, selectionText } from '../../../verifier/portable/sample-words.js';
import type { NumberedSample } from '../../../verifier/review/unfinished.js';
import type { SampleEvaluation, SampleItem } from '../../../verifier/sampling/views.js';
import { evaluateSample } from '../../sampling/evaluate.js';
import {
  facts,
  heading,
  note,
  paragraph,
  subheading,
  type Block,
  type Cell,
  type TableRow,
  type Tone,
} from '../blocks.js';
import { firstRows, remarksOf, reviewerName, type Basis } from './basis.js';

const MOST_ROWS = 500;
/** In points: a sample's facts and its result, which belong on one page. */
const SAMPLE_HEIGHT = 190;

export interface Sample extends NumberedSample {
  readonly evaluation: SampleEvaluation;
}

const SAMPLE_RESULTS: Readonly<Record<SampleEvaluation['conclusion'], readonly [title: string, tone: Tone]>> = {
  'within-tolerance': ['Within tolerance', 'good'],
  'exceeds-tolerance': ['Exceeds tolerance', 'bad'],
  unfinished: ['Unfinished', 'warn'],
  abandoned: ['Abandoned', 'warn'],
  'no-plan': ['No tolerable rate set', 'neutral'],
};

const OUTCOME_LABELS = { clean: 'Clean', deviation: 'Deviation', unreviewed: 'Not reviewed' } as const;
const OUTCOME_TONES = { clean: 'good', deviation: 'bad', unreviewed: 'warn' } as const;

export function samplesOf({ examination, settlement }: Basis): Sample[] {
  return settlement.samples.map((sample) => ({
    ...sample,
    evaluation: evaluateSample(examination, sample.draw, settlement),
  }));
}

export function sampleResult({ evaluation }: Sample): Exclude<Cell, string | number> {
  if (evaluation.conclusion === 'within-tolerance' && deviantKeyItems(evaluation) > 0)
    return { text: 'Within tolerance, apart from its key items', tone: 'warn' };
  const [text, tone] = SAMPLE_RESULTS[evaluation.conclusion];
  return { text, tone };
}

function sampleBlocks(sample: Sample): Block[] {
  const { number, review, draw, evaluation } = sample;
  const { plan, design } = draw;
  const { text: title, tone } = sampleResult(sample);
  const planned =
    plan &&
    `${plan.confidence}% confidence, ${plan.tolerable}% tolerable, ${plan.expected}% expected; ${plan.finite ? 'allowing' : 'not allowing'} for the size of the population`;
  const strata = design?.strata ?? [];
  return [
    { type: 'turn', unless: SAMPLE_HEIGHT },
    subheading(`Sample ${number}`),
    facts(
      ['Picked', selectionText(draw)],
      design?.changedSince && ['Earlier seal digest', design.changedSince],
      ['Drawn', `${formatInstant(draw.at)} by ${reviewerName(review)}`],
      ['Plan', planned ?? 'None was logged.'],
      ['Seed', draw.seed],
      ['Outcome', outcomeText(evaluation)],
      remarksOf(draw).length > 0 && ['Remarks', remarksOf(draw).join('\n')],
    ),
    { type: 'banner', tone, title, text: evaluation.statement },
    ...(strata.length > 0
      ? firstRows(['Stratum', 'Records', 'Drawn'], strata, MOST_ROWS, (each) => ({
          cells: [each.name || '(none)', each.population, each.size],
        }))
      : []),
  ];
}

export function samplesSection(samples: readonly Sample[]): Block[] {
  if (samples.length === 0) return [heading('Samples'), paragraph('No sample is logged in the reviews given.')];
  return [
    { type: 'turn', unless: SAMPLE_HEIGHT + 50 },
    heading('Samples'),
    ...samples.flatMap(sampleBlocks),
    note(
      'Every logged draw is shown. A gap or a failure counts as a deviation. Rows with a blank id and omitted ids are not in the population. The seal digest and the seed determine a draw, so anyone can repeat it with tieout sample draw.',
    ),
  ];
}

export function sampleItemsSection({ settlement }: Basis, samples: readonly Sample[]): Block[] {
  if (samples.length === 0) return [];
  const toRow = ({ seq, id, value, outcome, reason, isKey }: SampleItem, at: number): TableRow => {
    const own = settlement
      .conclusionsOn({ type: 'entry', seq })
      .filter((one) => one.standing && one.subject.type === 'entry');
    const basis = own.map(
      ({ reviewer, at: when, bulk }) => `${reviewer}, ${formatInstant(when)}${bulk ? ', in bulk' : ''}`,
    );
    const label: Cell = { text: OUTCOME_LABELS[outcome], tone: OUTCOME_TONES[outcome] };
    return {
      cells: [
        at + 1,
        isKey ? `${id} (key item)` : id,
        value ?? '',
        label,
        reason === label.text ? '' : reason,
        basis.join('\n'),
      ],
    };
  };
  return [
    heading('Sampled records'),
    ...samples.flatMap(({ number, evaluation }) => [
      subheading(`Sample ${number}, in the order drawn`),
      ...firstRows(['No.', 'Id', 'Value', 'Outcome', 'Why', 'Concluded by'], evaluation.items, MOST_ROWS, toRow),
    ]),
  ];
}
