// The analyst's own files, before any ledger holds them.
import { writeWhole } from '../../../core/audit/write-whole.js';
import type { ExtractOptions, Extraction } from '../../../core/author/extract/extraction.js';
import { USUAL } from '../../../core/author/records/readings/plan.js';
import type { Work } from '../../../core/platform/work.js';
import type { fileRequests } from '../../ipc/contracts/analyst.js';
import type { Handlers } from '../context.js';
import { bytesToDraw, pdfColumns, previewFile, previewPdfRows } from './previews.js';
import { trailsOf } from './trails.js';
import { lastReading, withFile } from './user-file.js';

const lastExtraction = lastReading<Extraction>();

function extraction(file: string, options: ExtractOptions, work: Work): Promise<Extraction> {
  return lastExtraction(file, options, async () => {
    const { openExtraction } = await import('../../../core/author/extract/extraction.js');
    return openExtraction(file, options, work);
  });
}

export const fileHandlers = {
  'analyst.preview': ({ file, reading, isLookup }, { work }) => previewFile(file, reading, isLookup, work),
  'analyst.pdfRows': ({ file, options }, { work }) => previewPdfRows(file, options, work),
  'analyst.bytes': ({ file }) => bytesToDraw(file),
  'analyst.trails': ({ rows, options }) => trailsOf(rows, options),

  async 'analyst.extract'({ file, options }, { work }) {
    const opened = await extraction(file, options, work);
    return { read: opened.read, prose: opened.prose, proposals: opened.proposals() };
  },
  async 'analyst.check'({ file, options, claims }, { work }) {
    const opened = await extraction(file, options, work);
    return claims.map(({ id, value }) => opened.check(id, value));
  },
  async 'analyst.marks'({ file, options, id, value }, { work }) {
    const opened = await extraction(file, options, work);
    const { spans = [], page } = opened.check(id, value);
    const { prose } = opened;
    const { findHighlights, findPassage } = await import('../../../core/sources/pdf/highlight.js');
    if (prose)
      return prose.placements.length > 0 ? withFile(file, (bytes) => findPassage(bytes, prose, spans, work)) : [];
    return withFile(file, (bytes) =>
      findHighlights(bytes, { id, raw: value, columns: pdfColumns(options), page }, work),
    );
  },

  /** A workbook, since there an id keeps its zeros and a code that begins with a sign is text as it stands. */
  async 'analyst.saveTaken'({ target, rows }, { work }) {
    const { writeXlsx } = await import('../../../core/audit/workpaper/spreadsheet/xlsx.js');
    const list = {
      title: 'Records',
      columns: [USUAL.id, USUAL.raw, USUAL.page].map((name) => ({ name, width: 20 })),
      expectedRows: rows.length,
      rows: () => rows.map(({ id, value, page }) => [id, value, page]),
    };
    await writeWhole(target, { ...work, overwrite: true }, (write) => writeXlsx([list], write, work));
    return rows.length;
  },
} satisfies Handlers<typeof fileRequests>;
