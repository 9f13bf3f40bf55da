// What a scan says of a record, as far as OCR can tell: a row under the named headers, or else a passage.
import { withScans, type ScannedSheets } from '../../sources/ocr/read-scan.js';
import { onPaper } from '../../sources/ocr/scanned-sheet.js';
import { Passages } from '../../sources/passages/passages.js';
import type { ProseDocument } from '../../sources/passages/portable/document.js';
import type { PageContent } from '../../sources/pdf/content.js';
import { cellHighlights, looseHighlights, rowsWithId } from '../../sources/pdf/highlight-boxes.js';
import { namedTable } from '../../sources/pdf/named-table.js';
import { listsPage } from '../../sources/pdf/page-list.js';
import { passageHighlights } from '../../sources/pdf/passage-highlights.js';
import { proseOfPages } from '../../sources/pdf/prose/read-pdf-prose.js';
import type { HighlightRequest, PdfColumns, PdfHighlight } from '../../sources/pdf/reading.js';
import { layOut, type LinedPage } from '../../sources/pdf/table/lines.js';
import type { Row } from '../../sources/pdf/table/rows.js';
import type { Citation, RecordClaim } from '../../verifier/records/views.js';

/** One scanned source, read in one way. */
export class ScanGrader {
  private readonly pages: readonly PageContent[];
  private readonly lined: readonly LinedPage[];
  private readonly rows: readonly Row[];
  private readonly document: ProseDocument;
  private readonly passages: Passages;

  constructor(
    pages: readonly PageContent[],
    private readonly sheets: ScannedSheets,
    private readonly reading: Pick<HighlightRequest, 'columns' | 'idOf'> & Pick<PdfColumns, 'pages'>,
  ) {
    const { columns, idOf } = reading;
    const read = (this.pages = withScans(pages, sheets));
    this.lined = layOut(read).filter(({ page }) => listsPage(reading.pages, page));
    this.rows = columns ? namedTable(layOut(read), columns).rows : [];
    this.document = proseOfPages(read);
    this.passages = new Passages(this.document, {
      pages: reading.pages ?? undefined,
      idSteps: idOf && ((written) => idOf([written]) || null),
    });
  }

  grade({ id, codes, accepts }: RecordClaim): Citation {
    const request = { ...this.reading, id, raw: codes[0] ?? null, page: null };
    const own = rowsWithId(this.rows, request).filter(({ raw }) => raw !== '');
    const row = own.find(({ raw }) => !accepts(raw)) ?? own.at(0);
    if (row) {
      const match = accepts(row.raw)
        ? 'agrees'
        : row.doubt === 'header' || row.doubt === null
          ? 'differs'
          : 'mentioned';
      return this.cite({ match, quote: row.lines.map(({ text }) => text).join(' ') }, cellHighlights([row], request));
    }
    const { match, quote, spans } = this.passages.grade({ id, values: codes, accepts });
    if (spans) return this.cite({ match, quote }, passageHighlights(this.document, spans, this.pages));
    const loose = looseHighlights(this.lined, request);
    return this.cite({ match: loose.length > 0 ? 'mentioned' : 'not-found' }, loose);
  }

  private cite(citation: Citation, found: readonly PdfHighlight[]): Citation {
    const highlights = found.map(({ page, role, box }): PdfHighlight => {
      const sheet = this.sheets.get(page);
      return { page, role, box: sheet ? onPaper(box, sheet) : box, exact: false, isOcr: true };
    });
    return { ...citation, ocr: { page: highlights[0]?.page ?? null, highlights } };
  }
}
