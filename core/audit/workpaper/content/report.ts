// The engagement's workpaper: the result on the first page, then the work, then the lists behind it.
import { formatCount, plural } from '../../../platform/portable/text.js';
import { formatInstant } from '../../../platform/portable/time.js';
import type { Work } from '../../../platform/work.js';
import type { ReviewDetail } from '../../../verifier/review/views.js';
import { bullets, facts, present, subheading, type Block, type Paper } from '../blocks.js';
import { filesSection, kindSections, tokensSection, unverifiedSection } from './appendices.js';
import { evidenceName, footerOf, madeLine, reviewerName, type Basis } from './basis.js';
import { comparisonSection } from './comparison-section.js';
import { findingsSection } from './findings-section.js';
import * as population from './population-sections.js';
import * as people from './review-sections.js';
import { notProvenSection, rungsSection, sealSection } from './seal-sections.js';
import { REPORT_APPENDICES, REPORT_SECTIONS, fillSlot } from './slots.js';

const VERDICTS = {
  pass: {
    tone: 'good',
    title: 'Pass',
    meaning: 'The signer is trusted, and every item is verified or was accepted by a trusted reviewer.',
  },
  incomplete: { tone: 'warn', title: 'Incomplete', meaning: 'No check failed, but work remains.' },
  fail: { tone: 'bad', title: 'Fail', meaning: 'At least one check failed.' },
} as const;

export function verdictBanner({ summary, settlement, examination }: Basis): Extract<Block, { type: 'banner' }> {
  const { tone, title, meaning } = VERDICTS[summary.verdict];
  const { records, errors, omitted } = summary;
  const counts = present([
    records.total > 0 && `${formatCount(records.verified)} of ${plural(records.total, 'record')} verified`,
    records.failed > 0 && `${formatCount(records.failed)} failed`,
    omitted > 0 && `${plural(omitted, 'id')} omitted`,
    plural(errors, 'error'),
    settlement.details.length > 0 ? plural(settlement.exceptions, 'exception') : 'no review',
  ]);
  const text = examination.isSound
    ? `${meaning}\n${counts.join('; ')}.`
    : 'The evidence is not as it was sealed, or its seal is not valid. No figure in this paper can be relied on.';
  return { type: 'banner', tone, title: `Verdict: ${title}`, text };
}

function concludedLine(review: ReviewDetail): string {
  const state = review.completion ? `completed ${formatInstant(review.completion.at)}` : 'review not completed';
  return `${reviewerName(review)}, ${state}`;
}

function summaryBlocks(basis: Basis, samples: readonly people.Sample[]): Block[] {
  const { details } = basis.settlement;
  const concluded = details.filter(({ conclusions }) => conclusions.length > 0).map(concludedLine);
  const countersigned = details.flatMap(({ countersignedBy }) =>
    countersignedBy.map(
      ({ reviewer, at, current }) =>
        `${reviewer}, ${formatInstant(at)}${current ? '' : ' (the review has grown since)'}`,
    ),
  );
  const { todo } = basis.summary;
  return present([
    verdictBanner(basis),
    facts(
      basis.reference && ['Reference', basis.reference],
      ['Concluded by', concluded.join('\n') || 'Nobody'],
      ['Countersigned by', countersigned.join('\n') || 'Nobody'],
      ...samples.map((sample) => [`Sample ${sample.number}`, people.sampleSummary(sample)] as const),
      ['Paper made', madeLine(basis)],
    ),
    todo.length > 0 && subheading('Left to do'),
    todo.length > 0 && bullets(todo),
  ]);
}

function numbered(blocks: readonly Block[], label: (index: number) => string): Block[] {
  let count = 0;
  return blocks.map((block) =>
    block.type === 'heading' ? { ...block, text: `${label(count++)} ${block.text}` } : block,
  );
}

export async function reportPaper(basis: Basis, work: Work): Promise<Paper> {
  const samples = people.samplesOf(basis);
  const body = [
    ...(await population.scopeSection(basis, work)),
    ...sealSection(basis),
    ...rungsSection(basis),
    ...population.coverageSection(basis),
    ...population.completenessSection(basis),
    ...(await fillSlot(REPORT_SECTIONS, basis, work)),
    ...comparisonSection(basis),
    ...people.samplesSection(samples),
    ...people.exceptionsSection(basis),
    ...(await findingsSection(basis, work)),
    ...people.reviewsSection(basis),
    ...notProvenSection(basis),
  ];
  const appendices = [
    ...unverifiedSection(basis),
    ...tokensSection(basis),
    ...(await fillSlot(REPORT_APPENDICES, basis, work)),
    ...filesSection(basis),
    ...kindSections(basis),
    ...people.sampleItemsSection(basis, samples),
    ...people.conclusionsSection(basis),
  ];
  return {
    title: 'Verification workpaper',
    subtitle: evidenceName(basis),
    footer: footerOf(basis),
    madeAt: basis.madeAt,
    blocks: [
      ...summaryBlocks(basis, samples),
      ...numbered(body, (index) => `${index + 1}.`),
      ...numbered(appendices, (index) => `Appendix ${String.fromCharCode(65 + index)}.`),
    ],
  };
}
