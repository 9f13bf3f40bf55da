// The expected words were read from the pages' pictures by a model, and the table's are its scraper's.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { listRecords } from '../../core/audit/records/list-records.js';
import { stampRows } from '../../core/author/records/stamp.js';
import { bytesSource } from '../../core/platform/byte-source.js';
import { parsePdf } from '../../core/sources/pdf/parse.js';
import { pdfFile } from '../e2e/support/documents.js';
import { TRANSFORM } from '../support/evidence.js';
import { lacksProgram, lacksShared, shared, workspace } from '../support/workspace.js';

describe.skipIf(lacksShared() || lacksProgram('pdftoppm'))('real scans', () => {
  async function readByOcr(source, rows, options = {}) {
    const ledger = workspace().path('ledger');
    await stampRows(ledger, rows, { transform: TRANSFORM, identityMapping: true, source, ...options });
    const records = await listRecords(ledger, { ocr: true });
    expect(records.filter(({ status, ocr }) => status !== 'needs-review' || !ocr)).toEqual([]);
    return records;
  }

  /** One page of a long scan, with its pictures as they are. */
  function pageOf(file, page) {
    const path = workspace().path('page.pdf');
    execFileSync('pdfseparate', ['-f', page, '-l', page, shared('data', file), path], { stdio: 'ignore' });
    return path;
  }

  it.each([
    ['a colour JPEG', 'pdf/rivergrove-setbacks-scanned.pdf', '1', 'Section 5.080', 'Section 5.999'],
    ['JBIG2', 'rezoning/omaha-staff-report-c10-11-099.pdf', '1', 'C10-11-099', 'C10-11-098'],
    ["JBIG2 under another's OCR", 'pdf/rivergrove-land-development-ordinance-ocr.pdf', '1', '54-89', '54-88'],
  ])('finds what is on a page of %s, and not what is not', async (_, file, page, there, absent) => {
    const rows = [there, absent].map((id) => ({ id, raw: 'ZZ-9' }));
    const [found, missed] = await readByOcr(pageOf(file, page), rows);
    expect(found).toMatchObject({ match: expect.stringMatching(/mentioned|differs/), page: 1 });
    expect(missed.match).toBe('not-found');
  });

  it('grades a picture of a page of the parcel table', async () => {
    const guide = shared('data/pdf/nycha-block-lot-guide-08272018');
    const columns = { idColumns: ['BLOCK', 'LOT'], rawColumn: 'ZIP CODE' };
    const pdf = await parsePdf(
      bytesSource('page.pdf', readFileSync(pageOf('pdf/nycha-block-lot-guide-08272018.pdf', '4'))),
    );
    const onPage = new Set(pdf.read(columns).rows.map(({ id }) => id));
    const scraped = parse(readFileSync(`${guide}.csv`), { columns: true });
    const zips = new Map(
      scraped.map((row) => [`${row.BLOCK}-${row.LOT}`, row['ZIP CODE']]).filter(([id]) => onPage.has(id)),
    );
    const picture = execFileSync('pdftoppm', ['-r', '300', '-gray', '-png', '-f', '4', '-l', '4', `${guide}.pdf`], {
      maxBuffer: 1 << 26,
    });
    const bytes = await pdfFile((page) => page.image(picture, 0, 0, { fit: [792, 792] }), { size: [792, 792] });
    // Every other claim is wrong.
    const rows = [...zips].map(([id, zip], at) => ({ id, raw: at % 2 === 0 ? zip : String(Number(zip) + 1) }));
    const reading = { sourceIdColumns: columns.idColumns, sourceRawColumn: columns.rawColumn };
    const records = await readByOcr({ name: 'scan.pdf', bytes }, rows, reading);
    const right = records.filter(({ match }, at) => match === (at % 2 === 0 ? 'agrees' : 'differs'));
    console.log(`OCR graded ${right.length} of ${records.length} rows rightly`);
    expect(records.filter(({ match }, at) => at % 2 === 1 && match === 'agrees')).toEqual([]);
    expect(right.length).toBeGreaterThanOrEqual(Math.max(5, 0.7 * records.length));
  });
});
