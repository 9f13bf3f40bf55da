import { describe, expect, it } from 'vitest';
import { readScans } from '../../../../core/audit/pages/read-scans.js';
import { passageFacts } from '../../../../core/audit/workpaper/content/basis.js';
import { stampRows } from '../../../../core/author/records/stamp.js';
import { TRANSFORM } from '../../../support/evidence.js';
import { scenario } from '../../../support/records.js';
import { NOTICE, pictureOf, scanOf } from '../../../support/scans.js';
import { lacksProgram } from '../../../support/workspace.js';
import { ID, exhibit, grid, pdfOf, text } from '../../sources/pdf/handmade.js';

const CLAIMS = [
  { id: ID, raw: 'TR' },
  { id: '048-217-010', raw: 'SR' },
  { id: '048-217-011', raw: 'TR' },
];

async function stamped(name, bytes, rows = CLAIMS, options = {}) {
  const made = scenario();
  await stampRows(made.ledger, rows, {
    transform: TRANSFORM,
    identityMapping: true,
    source: { name, bytes },
    ...options,
  });
  return made;
}

const rowsOf = ({ records }) => Array.from(records.select(), (index) => records.row(index));

/** The records after OCR, with the first one's highlights. OCR must change nothing that the verdict rests on. */
const read = (made) =>
  made.look(async (examination) => {
    const basis = () => [
      examination.summary(),
      [...examination.findings()],
      rowsOf(examination).map(({ status }) => status),
    ];
    const before = basis();
    const reports = await readScans(examination);
    expect(basis()).toEqual(before);
    const rows = rowsOf(examination);
    const highlights = examination.records.current(rows[0]).citation?.ocr?.highlights;
    return { reports, rows, matches: rows.map(({ match }) => match), highlights };
  });

function expectAround({ box }, wanted, slack = 12) {
  wanted.forEach((side, at) => expect(Math.abs(box[at] - side), `side ${at} of ${box}`).toBeLessThan(slack));
}

describe.skipIf(lacksProgram('pdftoppm'))('OCR', () => {
  it('grades the passages of a scanned page, says that it was OCR, and never verifies', async () => {
    const adopted = `${NOTICE}${text(72, 600, 'PASSED AND ADOPTED by the Council on June 3, 2026.', '/F 12')}`;
    const scan = scanOf(adopted, { before: [text(72, 700, 'Cover letter')] });
    const { reports, rows, highlights } = await read(await stamped('scan.pdf', scan, CLAIMS, { read: 'rezoning' }));
    expect(reports).toMatchObject([{ name: 'scan.pdf', pages: 1, unreadPages: [], records: 3, found: 2 }]);
    expect(rows).toMatchObject([
      { status: 'needs-review', ocr: true, match: 'agrees', page: 2, quote: expect.stringContaining('from SR to TR') },
      { status: 'needs-review', ocr: true, match: 'differs', page: 2 },
      { status: 'needs-review', ocr: true, match: 'not-found' },
    ]);
    expect(highlights[0]).toMatchObject({ page: 2, role: 'id', exact: false, isOcr: true });
    expectAround(highlights[0], [109, 667, 177, 680]);
  });

  it.each([
    ['a stencil', { isStencil: true }, [109, 667, 177, 680]],
    [
      'a page that lies sideways',
      { placing: '0 612 -792 0 792 0', entries: '/MediaBox[0 0 792 612]' },
      [112, 109, 125, 177],
    ],
    ['a crooked page', { placing: '612 -12 16 792 0 0' }, [122, 664, 190, 678]],
  ])('reads %s', async (_, options, box) => {
    const { matches, highlights } = await read(await stamped('scan.pdf', scanOf(NOTICE, options)));
    expect(matches).toEqual(['agrees', 'differs', 'not-found']);
    expectAround(highlights[0], box);
  });

  it.each(['png', 'jpeg'])('reads a %s picture, and marks it in pixels', async (format) => {
    const { matches, highlights } = await read(await stamped(`scan.${format}`, pictureOf(NOTICE, `-${format}`)));
    expect(matches).toEqual(['agrees', 'differs', 'not-found']);
    expectAround(highlights[0], [303, 1853, 492, 1889], 30);
  });

  it("grades a table's rows under the named headers", async () => {
    const rows = [{ id: ID, raw: 'R-10' }, { id: '048-217-008', raw: 'RH' }]; // prettier-ignore
    const columns = { sourceIdColumns: ['Parcel'], sourceRawColumn: 'New zone' };
    const found = await read(
      await stamped('scan.pdf', scanOf(exhibit() + grid(714, 694, 674, 654, 634)), rows, columns),
    );
    expect(found.matches).toEqual(['agrees', 'differs']);
    expect(found.rows[0].quote).toBe(`${ID} SR R-10`);
    expectAround(found.highlights[1], [330, 658, 352, 668]);
  });

  it("reads the picture, and not the invisible text that someone else's OCR left on it", async () => {
    const after = `3 Tr ${text(72, 670, 'Parcel 048-217-011 is hereby rezoned from SR to TR.', '/F 12')}`;
    expect((await read(await stamped('scan.pdf', scanOf(NOTICE, { after })))).matches).toEqual([
      'agrees',
      'differs',
      'not-found',
    ]);
  });

  it('leaves a document of text alone, and names a picture that cannot be decoded', async () => {
    const typed = await read(await stamped('typed.pdf', pdfOf([NOTICE])));
    expect([typed.reports, typed.rows[0].ocr]).toEqual([[], undefined]);
    const cut = await read(await stamped('cut.png', pictureOf(NOTICE).subarray(0, 60)));
    expect(cut.reports).toMatchObject([{ pages: 0, unreadPages: [1], records: 0 }]);
  });

  it('is run by `records --ocr`, and only then', async () => {
    const { ws } = await stamped('scan.png', pictureOf(NOTICE));
    expect(ws.tieout('records', 'ledger', '--json').json()[0]).toMatchObject({ match: 'not-found' });
    const [first] = ws.tieout('records', 'ledger', '--ocr', '--json').json();
    expect(first).toMatchObject({ status: 'needs-review', match: 'agrees', page: 1, ocr: true });
    expect(ws.tieout('records', 'ledger', '--ocr').stdout).toContain(`By OCR, agrees on page 1: Parcel ${ID} is`);
  });

  it("is named beside its quotation in a record's sheet", async () => {
    const { rows } = await read(await stamped('scan.png', pictureOf(NOTICE)));
    expect(JSON.stringify(passageFacts(rows[0]))).toContain('Read by OCR');
  });

  it('reports progress, and can be cancelled', async () => {
    const made = await stamped('scan.pdf', scanOf(NOTICE));
    await made.look(async (examination) => {
      const stop = new AbortController();
      const onProgress = ({ stage }) => stage === 'Reading scan.pdf by OCR' && setTimeout(() => stop.abort());
      await expect(readScans(examination, { signal: stop.signal, onProgress })).rejects.toMatchObject({
        code: 'cancelled',
      });
      expect(rowsOf(examination)[0].ocr).toBeUndefined();
    });
  });
});
