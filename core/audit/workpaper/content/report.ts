// The engagement's workpaper: the result on the first page, then the work, then the lists behind it.
import type { Work } from '../../../platform/work.js';
import type { Block, Paper } from '../blocks.js';
import { filesSection, kindSections, tokensSection, unverifiedSection } from './appendices.js';
import { evidenceName, footerOf, type Basis } from './basis.js';
import { comparisonSection } from './comparison-section.js';
import { findingsSection } from './findings-section.js';
import { firstPage } from './first-page.js';
import { completenessSection, coverageSection, populationLines, scopeSection } from './population-sections.js';
import {
  conclusionsSection,
  exceptionsSection,
  mattersSection,
  notesSection,
  reviewsSection,
  untestedReasons,
} from './review-sections.js';
import { sampleItemsSection, samplesOf, samplesSection } from './sample-sections.js';
import { notProvenSection, rungsSection, sealSection } from './seal-sections.js';
import { REPORT_APPENDICES, REPORT_SECTIONS, fillSlot } from './slots.js';
import { testedItemsSection } from './tested-items.js';

function numbered(blocks: readonly Block[], label: (index: number) => string): Block[] {
  let count = 0;
  return blocks.map((block) =>
    block.type === 'heading' ? { ...block, text: `${label(count++)} ${block.text}` } : block,
  );
}

export async function reportPaper(basis: Basis, work: Work): Promise<Paper> {
  const samples = samplesOf(basis);
  const population = await populationLines(basis, work);
  const body = [
    ...scopeSection(basis, population),
    ...coverageSection(basis),
    ...untestedReasons(basis),
    ...exceptionsSection(basis),
    ...mattersSection(basis),
    ...samplesSection(samples),
    ...comparisonSection(basis),
    ...completenessSection(basis),
    ...(await fillSlot(REPORT_SECTIONS, basis, work)),
    ...(await findingsSection(basis, work)),
    ...notesSection(basis),
    ...reviewsSection(basis),
    ...sealSection(basis),
    ...rungsSection(basis),
    ...notProvenSection(basis),
  ];
  const appendices = [
    ...sampleItemsSection(basis, samples),
    ...(await testedItemsSection(basis, work)),
    ...unverifiedSection(basis),
    ...tokensSection(basis),
    ...(await fillSlot(REPORT_APPENDICES, basis, work)),
    ...filesSection(basis),
    ...kindSections(basis),
    ...conclusionsSection(basis),
  ];
  return {
    title: 'Verification workpaper',
    subtitle: evidenceName(basis),
    footer: footerOf(basis),
    madeAt: basis.madeAt,
    blocks: [
      ...firstPage(basis, samples, population),
      ...numbered(body, (index) => `${index + 1}.`),
      ...numbered(appendices, (index) => `Appendix ${String.fromCharCode(65 + index)}.`),
    ],
  };
}
