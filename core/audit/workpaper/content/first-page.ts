// What ISA 230 asks that a reviewer find: whose work, on what, what was tested and how it was picked, the results, the
// conclusion, and who prepared and reviewed it, and when.
import { formatCount, plural } from '../../../platform/portable/text.js';
import { formatInstant } from '../../../platform/portable/time.js';
import { passTone } from '../../../verifier/portable/basis-words.js';
import { registerText } from '../../../verifier/portable/conclusions.js';
import { changesText } from '../../../verifier/portable/record-change.js';
import { outcomeText, selectionText } from '../../../verifier/portable/sample-words.js';
import type { ReviewDetail } from '../../../verifier/review/views.js';
import { bullets, facts, present, subheading, type Block, type Cell } from '../blocks.js';
import { madeLine, reviewerName, type Basis } from './basis.js';
import { sampleResult, type Sample } from './sample-sections.js';
import { testedEntries } from './tested-items.js';

const MOST_LISTED = 4;
/** In points. The first page stands alone, but what little spills over from it does not get a page of its own. */
const ROOM_OF_A_SPILLED_PAGE = 520;
const NOT_STATED: Cell = { text: 'Not stated', tone: 'warn' };
const USUAL_OBJECTIVE =
  'To test that each stored value follows from its enclosed source and mapping, and that no id in a source was left out.';

const VERDICTS = {
  pass: { tone: 'good', title: 'Pass', meaning: 'Nothing contradicts a current value, and nothing is left to do.' },
  incomplete: { tone: 'warn', title: 'Incomplete', meaning: 'No check failed, but work remains.' },
  fail: { tone: 'bad', title: 'Fail', meaning: 'At least one check failed.' },
} as const;

export function verdictBanner({ summary, examination }: Basis): Extract<Block, { type: 'banner' }> {
  const { tone, title, meaning } = VERDICTS[summary.verdict];
  const text = examination.isSound
    ? `${meaning}\n${summary.basis.text}`
    : 'The evidence is not as it was sealed, or its seal is not valid. No figure in this paper can be relied on.';
  return {
    type: 'banner',
    tone: summary.verdict === 'pass' ? passTone(summary.basis) : tone,
    title: `Verdict: ${title}`,
    text,
  };
}

const firstOf = (lines: readonly string[], where: string): string[] =>
  lines.length > MOST_LISTED
    ? [...lines.slice(0, MOST_LISTED - 1), `and ${formatCount(lines.length - MOST_LISTED + 1)} more: see ${where}`]
    : [...lines];

function work({ summary: { basis }, settlement }: Basis, samples: readonly Sample[]): string {
  const sampled = new Set(samples.flatMap(({ draw }) => draw.entries));
  const inSamples = testedEntries(settlement).filter((seq) => sampled.has(seq)).length;
  const picked = `${formatCount(inSamples)} drawn at random and ${formatCount(basis.tested_one_by_one - inSamples)} picked by judgement`;
  return [
    `By machine: all ${plural(basis.items, 'item')}, against the enclosed sources and mappings.`,
    `One by one: ${basis.tested_one_by_one > 0 ? `${formatCount(basis.tested_one_by_one)}, of which ${picked}` : 'none'}.`,
    ...firstOf(
      samples.map(({ number, draw }) => `Sample ${number}: ${selectionText(draw)}.`),
      'Samples',
    ),
    ...(basis.signed_off_in_bulk > 0
      ? [`In bulk, and not tested singly: ${formatCount(basis.signed_off_in_bulk)}.`]
      : []),
    ...(basis.relied_on > 0
      ? [`In reliance on the earlier review, and not tested again: ${formatCount(basis.relied_on)}.`]
      : []),
  ].join('\n');
}

function results({ summary, settlement, since }: Basis, samples: readonly Sample[]): string {
  const { basis, omitted, errors } = summary;
  const count = (...statuses: string[]): number =>
    basis.rows.reduce((sum, row) => sum + (statuses.includes(row.status) ? row.items : 0), 0);
  const found = [
    `${formatCount(basis.verified_by_machine)} verified`,
    `${formatCount(count('needs-review'))} for a person to decide`,
    `${formatCount(count('failed'))} failed`,
    plural(count('irrecoverable', 'quarantined', 'unstamped'), 'gap'),
  ];
  const ofSample = (sample: Sample): string => {
    const { number, evaluation } = sample;
    const isDone = evaluation.unreviewed === 0 && evaluation.conclusion !== 'abandoned';
    const limit = isDone
      ? `; upper deviation limit ${evaluation.upperLimit.toFixed(1)}% at ${evaluation.confidence}% confidence`
      : '';
    return `Sample ${number}: ${outcomeText(evaluation)}${limit}. ${sampleResult(sample).text}.`;
  };
  return present([
    `By machine: ${found.join(', ')}; ${plural(omitted, 'id')} omitted; ${plural(errors, 'error')}.`,
    ...firstOf(samples.map(ofSample), 'Samples'),
    `Exceptions: ${registerText(settlement.register).toLowerCase()}.`,
    since?.compared && `Since the earlier bundle: ${changesText(since)}.`,
  ]).join('\n');
}

function preparedLine(review: ReviewDetail): string {
  const last = [...review.conclusions, ...review.draws]
    .map(({ at }) => at)
    .sort()
    .at(-1)!;
  const state = review.completion
    ? `completed ${formatInstant(review.completion.at)}`
    : `last worked on ${formatInstant(last)}; not completed`;
  return `${reviewerName(review)}, ${state}`;
}

function people({ settlement: { details, notes } }: Basis): { prepared: Cell; reviewed: Cell } {
  const prepared = details.filter(({ conclusions, draws }) => conclusions.length + draws.length > 0).map(preparedLine);
  const reviewed = details.flatMap(({ countersignedBy, summary }) => {
    const latest = new Map(countersignedBy.map((each) => [each.reviewer, each]));
    return [...latest.values()].map(({ reviewer, at, current }) => {
      const whose = prepared.length > 1 ? ` (the work of ${summary.reviewer})` : '';
      return `${reviewer}${whose}, ${formatInstant(at)}${current ? '' : '; work has been added since'}`;
    });
  });
  const open = notes.filter(({ cleared }) => !cleared).length;
  const noted =
    notes.length > 0
      ? [`${plural(notes.length, 'review note')}, ${open > 0 ? `${formatCount(open)} still open` : 'all cleared'}`]
      : [];
  const nobody = (more: string[] = []): Cell => ({ text: ['Nobody', ...more].join('\n'), tone: 'warn' });
  return {
    prepared: prepared.join('\n') || nobody(),
    reviewed: reviewed.length > 0 ? [...reviewed, ...noted].join('\n') : nobody(noted),
  };
}

/** The workbook's summary gives the same lines. */
export function engagementFacts(
  basis: Basis,
  samples: readonly Sample[],
  population: readonly string[],
): (readonly [string, Cell])[] {
  const { client, period, objective, conclusion, concluded } = basis.engagement;
  const { prepared, reviewed } = people(basis);
  return present<readonly [string, Cell]>([
    ['Client', client || NOT_STATED],
    ['Period', period || NOT_STATED],
    basis.reference && ['Reference', basis.reference],
    ['Prepared by', prepared],
    ['Reviewed by', reviewed],
    ['Objective', objective || USUAL_OBJECTIVE],
    ['Population', firstOf(population, 'Scope').join('\n') || 'No records'],
    ['Tested, and how picked', work(basis, samples)],
    ['Results', results(basis, samples)],
    ['Conclusion', concluded ? `${conclusion}\n(${concluded.reviewer}, ${formatInstant(concluded.at)})` : NOT_STATED],
    ['Paper made', madeLine(basis)],
  ]);
}

export function firstPage(basis: Basis, samples: readonly Sample[], population: readonly string[]): Block[] {
  const { todo } = basis.summary;
  return present<Block>([
    verdictBanner(basis),
    ...engagementFacts(basis, samples, population).map((fact) => facts(fact)),
    todo.length > 0 && subheading('Left to do'),
    todo.length > 0 && bullets(todo),
    { type: 'turn', unless: ROOM_OF_A_SPILLED_PAGE },
  ]);
}
