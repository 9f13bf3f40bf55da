import { extname } from 'node:path';
import type { TrustList } from '../../format/signing/trust-list.js';
import { TieoutError } from '../../platform/errors.js';
import type { Work } from '../../platform/work.js';
import type { Comparison } from '../../verifier/compare/views.js';
import type { Examination } from '../../verifier/examination.js';
import type { Contribution, Verdict, VerdictBasis } from '../../verifier/report-types.js';
import { settleChecked, type ReviewSettlement } from '../../verifier/review/settle.js';
import { engagementIn } from '../../verifier/review/statements.js';
import { requireOutside } from '../outside.js';
import { requireFree, writeWhole } from '../write-whole.js';
import type { Basis, Excerpt } from './content/basis.js';
import { LISTS } from './content/lists.js';
import { populationLines } from './content/population-sections.js';
import { recordPaper } from './content/record-sheet.js';
import { reportPaper } from './content/report.js';
import { workbookLists } from './content/workbook.js';
import type { PaperSize } from './pdf/draw-paper.js';
import type { WriteBytes } from './spreadsheet/list.js';
import { pathHider } from './without-paths.js';

const FORMATS = ['pdf', 'xlsx', 'csv'] as const;
export type WorkpaperFormat = (typeof FORMATS)[number];
export type WorkpaperList = keyof typeof LISTS;

export interface WorkpaperOptions {
  /** By default, the target's extension. */
  readonly format?: WorkpaperFormat;
  /** What a CSV file holds; by default the records. */
  readonly list?: WorkpaperList;
  /** The handle of one record: the PDF is then that record's sheet. */
  readonly record?: number;
  readonly excerpt?: Excerpt;
  /** For the report, by each record's current entry. A record that has none here is drawn from its source. */
  readonly excerpts?: ReadonlyMap<number, Excerpt>;
  /** For the first page, where no trusted review says. */
  readonly client?: string;
  readonly period?: string;
  readonly signers?: TrustList;
  readonly settlement?: ReviewSettlement;
  /** A comparison with an earlier bundle. Its findings count toward the verdict. */
  readonly since?: Comparison;
  readonly contributions?: readonly Contribution[];
  /** Your own name for the engagement or the paper. */
  readonly reference?: string;
  readonly paper?: PaperSize;
  /** Replace a file that is already there. */
  readonly overwrite?: boolean;
}

export interface WrittenWorkpaper {
  readonly path: string;
  readonly format: WorkpaperFormat;
  readonly verdict: Verdict;
  readonly basis: VerdictBasis;
}

/** Refuses what can be refused before a bundle is verified, and gives the format. */
export function checkTarget(target: string, options: WorkpaperOptions): WorkpaperFormat {
  const refuse = (problem: string, remedy: string): TieoutError =>
    new TieoutError('usage', problem, { file: target, remedy });
  const format = FORMATS.find((known) => known === (options.format ?? extname(target).slice(1).toLowerCase()));
  if (!format)
    throw refuse('The name does not say which kind of workpaper to write.', 'End it in .pdf, .xlsx or .csv.');
  if (options.record !== undefined && format !== 'pdf')
    throw refuse("One record's sheet is a PDF.", 'End the name in .pdf.');
  if (options.list !== undefined && format !== 'csv')
    throw refuse('Only a CSV file holds a single list.', 'End the name in .csv.');
  requireFree(target, options);
  return format;
}

async function render(
  basis: Basis,
  format: WorkpaperFormat,
  options: WorkpaperOptions & Work,
  write: WriteBytes,
): Promise<void> {
  // Each format's libraries are loaded only for that format.
  if (format === 'csv') {
    const { writeCsv } = await import('./spreadsheet/csv.js');
    return writeCsv(LISTS[options.list ?? 'records'](basis), write, options);
  }
  if (format === 'xlsx') {
    const { writeXlsx } = await import('./spreadsheet/xlsx.js');
    return writeXlsx(workbookLists(basis, await populationLines(basis, options)), write, options);
  }
  const { drawPaper } = await import('./pdf/draw-paper.js');
  const { record, excerpt } = options;
  const paper =
    record === undefined ? await reportPaper(basis, options) : await recordPaper(basis, record, options, excerpt);
  write(await drawPaper(paper, options.paper, options));
}

function basisOf(examination: Examination, options: WorkpaperOptions): Basis {
  const { signers, since, reference, contributions = [], excerpts = new Map() } = options;
  const { type, path: file } = examination.evidence;
  if (type === 'ledger') {
    throw new TieoutError('not-a-bundle', 'A ledger is not sealed, so no workpaper can rest on it.', {
      file,
      remedy: 'Export a bundle, and name that.',
    });
  }
  if (!examination.finished)
    throw new TieoutError('unfinished', 'Verification has not finished.', { remedy: 'Wait for it.' });
  const given = options.settlement ?? settleChecked(examination, [], signers);
  const settlement = since?.exceptions.length ? given.carrying(since.exceptions) : given;
  const reviews = [...settlement.reviews, ...(since?.reviews ?? [])];
  const files = [...reviews, ...contributions.flatMap((each) => each.files ?? []), ...(since ? [since.earlier] : [])];
  const hide = pathHider([file, ...files.map(({ path }) => path)]);
  const view = { signers, settlement, extra: since?.findings, contributions };
  const summary = examination.summary(view);
  const said = engagementIn(settlement.details);
  return {
    examination,
    settlement: {
      ...settlement,
      details: settlement.details.map((each) => ({ ...each, problem: each.problem && hide(each.problem) })),
    },
    summary: { ...summary, rungs: summary.rungs.map((rung) => ({ ...rung, summary: hide(rung.summary) })) },
    *findings() {
      for (const finding of examination.findings(view))
        yield { ...finding, message: hide(finding.message), ...(finding.path && { path: hide(finding.path) }) };
    },
    since,
    contributions,
    reference: reference?.trim() || undefined,
    engagement: {
      ...said,
      client: said.client || (options.client ?? ''),
      period: said.period || (options.period ?? ''),
    },
    excerpts,
    madeAt: new Date(),
  };
}

/** Writes a workpaper of a verified bundle or proof, whatever its verdict. The file appears whole or not at all. */
export async function writeWorkpaper(
  examination: Examination,
  target: string,
  options: WorkpaperOptions & Work = {},
): Promise<WrittenWorkpaper> {
  const format = checkTarget(target, options);
  const basis = basisOf(examination, options);
  requireOutside(examination.evidence, target);
  await writeWhole(target, options, (write) => render(basis, format, options, write));
  return { path: target, format, verdict: basis.summary.verdict, basis: basis.summary.basis };
}
