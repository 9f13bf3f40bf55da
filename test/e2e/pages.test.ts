import { beforeAll, describe, expect, it } from 'vitest';
import { stampRows } from '../../core/author/records/stamp.js';
import { exhibit, header, pdfOf, row, text } from '../core/sources/pdf/handmade.js';
import { TRANSFORM, sealed } from '../support/evidence.js';
import { NOTICE, pictureOf, scanOf } from '../support/scans.js';
import { lacksProgram, workspace } from '../support/workspace.js';
import { lacksWindow, launchApp } from './support/app.js';
import { goToEvidence, showRecord } from './support/auditor.js';

const ORDINANCE = [
  ['Purpose ........ 1', 'Parcel 300-400-500 ........ 2', 'Repeals ........ 3']
    .map((entry, at) => text(72, 700 - 20 * at, entry))
    .join(''),
  text(72, 300, 'Section 2. Parcel 300-400-500, on the north side of the fictional') +
    text(72, 286, 'river, is hereby rezoned from SR to TR.'),
];
const TWO_TABLES =
  exhibit() + header(560) + row(540, ['048-217-008', 'RH', 'C-9']) + row(520, ['048-217-020', 'SR', 'TR']);
const COLUMNS = { sourceIdColumns: ['Parcel'], sourceRawColumn: 'New zone', partial: 'A test' };

describe.skipIf(lacksWindow() || lacksProgram('pdftoppm'))('passages, named tables and scans on their pages', () => {
  const ws = workspace();
  let app;
  const viewer = () => app.page.getByTestId('source-viewer').filter({ visible: true });
  const says = (words) => viewer().getByText(words).waitFor();
  const button = (name) => viewer().getByRole('button', { name });
  const look = async (name) => {
    expect([...(await app.accessibilityProblems()), ...app.errors]).toEqual([]);
    await app.screenshot(`pages-${name}`);
  };
  const isInView = (selector) =>
    viewer()
      .locator(selector)
      .first()
      .evaluate((mark) => {
        const [own, view] = [mark, mark.closest('.pdf-scroller')].map((each) => each.getBoundingClientRect());
        return own.top > view.top && own.bottom < view.bottom;
      });

  beforeAll(async () => {
    const stamp = (name, bytes, rows, options) =>
      stampRows(ws.path('ledger'), rows, {
        transform: TRANSFORM,
        identityMapping: true,
        source: { name, bytes },
        ...options,
      });
    await stamp('ordinance.pdf', pdfOf(ORDINANCE), [{ id: '300-400-500', raw: 'TR' }]);
    await stamp('tables.pdf', pdfOf([TWO_TABLES]), [{ id: '048-217-008', raw: 'C-9' }], {
      ...COLUMNS,
      tableBoxes: ['1:60,510,460,575'],
    });
    await stamp(
      'guess.pdf',
      pdfOf([text(72, 700, 'See parcel 700-800-900.'), header()]),
      [{ id: '700-800-900', raw: 'TR', page: 2 }],
      COLUMNS,
    );
    await stamp('scan.pdf', scanOf(NOTICE), [{ id: '048-217-009', raw: 'TR' }, { id: '048-217-010', raw: 'SR' }]); // prettier-ignore
    await stamp('photo.png', pictureOf(NOTICE.replace('048-217-009', '555-217-009')), [
      { id: '555-217-009', raw: 'TR' },
    ]);
    app = await launchApp({ args: [(await sealed(ws, ws.path('ledger'))).bundle] });
    await goToEvidence(app.page);
  });

  it('opens on the passage, not on the table of contents', async () => {
    await showRecord(app.page, '300-400-500');
    await says('Page 2. The passage gives this id this value');
    expect(await isInView('[data-page="2"] .pdf-mark[data-role=id]')).toBe(true);
    expect(await viewer().locator('.pdf-mark[data-role=passage]').count()).toBe(2);
    await look('passage');
  });

  it('shows the box that the recipe draws round its table', async () => {
    await showRecord(app.page, '048-217-008');
    await says(/the verified cell.*The dotted box is the table that the analyst named/);
    expect(await isInView('.pdf-table-box')).toBe(true);
    await look('table');
  });

  it("tells Tieout's guess from the page that was recorded", async () => {
    await showRecord(app.page, '700-800-900');
    await says(/Page 1: a loose match, which is Tieout's own guess.*Page 2 was recorded with it/);
    await look('guess');
  });

  it('reads a scan by OCR when asked, can be cancelled, and marks what it finds as OCR', async () => {
    await showRecord(app.page, '048-217-009');
    await button('Read by OCR').waitFor();
    await look('scan');
    await button('Read by OCR').click();
    await button('Cancel').click();
    await button('Read by OCR').click();
    await viewer().getByRole('progressbar').waitFor();
    await app.screenshot('pages-reading');
    await says('Page 1: read by OCR, which never verifies. The passage gives this id this value');
    expect(await isInView('.pdf-mark[data-role=id][data-look=loose]')).toBe(true);
    await look('ocr');
    await showRecord(app.page, '048-217-010');
    await says('read by OCR, which never verifies. The passage gives this id another value');
    expect(await button('Read by OCR').count()).toBe(0);
  });

  it('reads a picture', async () => {
    await showRecord(app.page, '555-217-009');
    await button('Read by OCR').click();
    await says('read by OCR, which never verifies. The passage gives this id this value');
    await look('picture');
  });
});
