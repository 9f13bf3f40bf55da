import { describe, expect, it } from 'vitest';
import { highlightsOfRow } from '../../../../core/audit/pages/row-highlights.js';
import { stampRows } from '../../../../core/author/records/stamp.js';
import { parsePdf } from '../../../../core/sources/pdf/parse.js';
import { TRANSFORM } from '../../../support/evidence.js';
import { scenario } from '../../../support/records.js';
import { COLUMNS, ID, exhibit, header, pdfOf, readingOf, row, sourceOf, text } from './handmade.js';

const table = (top, caption, zone, more = '048-217-010') =>
  text(72, top + 24, caption, '/B 12') +
  header(top) +
  row(top - 20, [ID, 'SR', zone]) +
  row(top - 40, [more, 'SR', 'CR-5']);
const [FIRST, SECOND] = [table(700, 'Exhibit A: North', 'C-1'), table(500, 'Exhibit B: South', 'R-10', '048-217-011')];
const ROUND_SECOND = { page: 1, box: [60, 450, 460, 515] };

async function stamped(bytes, rows, options = {}) {
  const made = scenario();
  const reading = { source: { name: 'exhibits.pdf', bytes }, sourceIdColumns: ['Parcel'], sourceRawColumn: 'New zone' };
  await stampRows(made.ledger, rows, { transform: TRANSFORM, identityMapping: true, ...reading, ...options });
  return made;
}

describe('a table that the recipe names', () => {
  it('is needed where two tables give an id different values', async () => {
    expect((await readingOf(pdfOf([FIRST + SECOND]))).claim(ID, 'R-10').status).toBe('needs-review');
  });

  it.each([
    ['pages', [FIRST, SECOND], { pages: '2' }],
    ['caption', [FIRST + SECOND], { table: { caption: 'exhibit b', boxes: [] } }],
    ['box', [FIRST + SECOND], { table: { caption: null, boxes: [ROUND_SECOND] } }],
  ])('by its %s verifies its own cell, fails another, and reads no other table', async (_, pages, named) => {
    const { claim, rows } = await readingOf(pdfOf(pages), { ...COLUMNS, ...named });
    expect(rows).toEqual([[ID, 'R-10'], ['048-217-011', 'CR-5']]); // prettier-ignore
    expect(claim(ID, 'R-10').status).toBe('verified');
    expect(claim(ID, 'C-1').status).toBe('failed');
    expect(claim('048-217-010', 'CR-5').reason).toContain('outside the table that the recipe names');
  });

  it('does not take Exhibit B for Exhibit B-2, or verify under a caption that is not there', async () => {
    const bytes = pdfOf([table(700, 'Exhibit B-2', 'R-10')]);
    for (const caption of ['Exhibit B', 'Exhibit C']) {
      const { claim } = await readingOf(bytes, { ...COLUMNS, table: { caption, boxes: [] } });
      expect(claim(ID, 'R-10').status).toBe('needs-review');
    }
  });

  it('cannot cut a cell short with its box', async () => {
    const bytes = pdfOf([
      header() + row(680, ['048-217-008', 'RH', 'CB-1']) + row(650, [ID, 'SR', ['R-10', 'withdrawn']]),
    ]);
    const boxes = [{ page: 1, box: [60, 647, 460, 715] }];
    const { claim } = await readingOf(bytes, { ...COLUMNS, table: { caption: null, boxes } });
    expect(claim(ID, 'R-10').status).toBe('needs-review');
    expect(claim('048-217-008', 'CB-1').status).toBe('verified');
  });

  it('cannot hide a correction on another page', async () => {
    const bytes = pdfOf([exhibit(), text(72, 700, `Parcel ${ID} is withdrawn.`)]);
    expect((await readingOf(bytes, { ...COLUMNS, pages: '1' })).claim(ID, 'R-10').status).toBe('needs-review');
  });

  it('cannot hide a table of corrections under the same headers', async () => {
    const bytes = pdfOf([FIRST, table(700, 'Corrections to Exhibit A', 'C-2')]);
    const { claim } = await readingOf(bytes, { ...COLUMNS, pages: '1' });
    expect(claim(ID, 'C-1').reason).toBe('A table of changes on page 2 gives it "C-2".');
    expect(claim('048-217-010', 'CR-5').status).toBe('verified');
  });

  it('holds back pass for the rows that it leaves out, and shows its box', async () => {
    const bytes = pdfOf([FIRST + SECOND]);
    const rows = [{ id: ID, raw: 'R-10' }, { id: '048-217-011', raw: 'CR-5' }]; // prettier-ignore
    const made = await stamped(bytes, rows, { tableBoxes: [`1:${ROUND_SECOND.box}`] });
    expect(await made.outcomes()).toEqual({ [ID]: 'verified', '048-217-011': 'verified' });
    expect(JSON.stringify(await made.findings())).toContain('2 rows under the same headers');
    expect((await made.summary()).verdict).toBe('incomplete');
    const [id, raw, box] = await highlightsOfRow(sourceOf(bytes), (await made.detail(ID)).history[0]);
    expect([id, raw].map(({ box: [, bottom] }) => Math.round(bottom))).toEqual([478, 478]);
    expect(box).toMatchObject({ role: 'table', ...ROUND_SECOND });
  });

  it('is named on the command line, as is a first column with no header', async () => {
    const { ws, outcomes } = scenario();
    const unheaded = (top, caption, zone) =>
      text(72, top + 24, caption, '/B 12') +
      header(top, ['', 'Previous zone', 'New zone']) +
      row(top - 20, [ID, 'SR', zone]) +
      row(top - 40, ['048-217-010', 'SR', 'CR-5']);
    ws.write('a.pdf', pdfOf([unheaded(700, 'Table 1', 'C-1') + unheaded(500, 'Table 2', 'R-10')]));
    ws.write('a.csv', `parcel_id,raw_value\n${ID},R-10\n048-217-010,CR-6\n`);
    const reading = [
      '--source',
      'a.pdf',
      '--source-id-column=',
      '--source-raw-column',
      'New zone',
      '--table-caption',
      'Table 2',
    ];
    ws.tieout('stamp', 'ledger', 'a.csv', '--transform', TRANSFORM, '--identity-mapping', ...reading);
    expect(await outcomes()).toEqual({ [ID]: 'verified', '048-217-010': 'failed: source-mismatch' });
  });
});

describe("a recipe's other rules, in a PDF", () => {
  it('finds and highlights an id through its steps, and verifies none that they merge', async () => {
    const bytes = pdfOf([exhibit() + row(620, ['0482-17-010', 'SR', 'CR-5'])]);
    const rows = [{ id: '048217009', raw: 'R-10' }, { id: '048217010', raw: 'CR-5' }]; // prettier-ignore
    const made = await stamped(bytes, rows, { idSteps: ['remove:-'], partial: 'Two' });
    expect(await made.outcomes()).toEqual({ '048217009': 'verified', '048217010': 'needs-review: ids-merged' });
    const found = await highlightsOfRow(sourceOf(bytes), (await made.detail('048217009')).history[0]);
    expect(found.map(({ role, exact }) => [role, exact])).toEqual([['id', true], ['raw', true]]); // prettier-ignore
  });

  it("keeps the analyst's page apart from a page where the id merely occurs", async () => {
    const bytes = pdfOf([text(72, 700, 'See parcels 048-217-098 and 048-217-099 below.'), exhibit()]);
    const made = await stamped(bytes, [{ id: '048-217-098', raw: 'TR', page: 2 }, { id: '048-217-099', raw: 'TR' }]); // prettier-ignore
    expect((await made.detail('048-217-098')).history[0].place).toEqual({ unit: 'page', number: 2, confirmed: false });
    expect((await made.detail('048-217-099')).history[0]).toMatchObject({
      place: null,
      reason: expect.stringContaining('page 1'),
    });
  });
});

describe("the list of a PDF's tables", () => {
  it('gives each its caption, columns, rows and a box that names it', async () => {
    const pdf = await parsePdf(sourceOf(pdfOf([FIRST + SECOND])));
    const tables = pdf.tables();
    expect(tables.map(({ caption, page, columns }) => [caption, page, ...columns])).toEqual([
      ['Exhibit A: North', 1, 'Parcel', 'Previous zone', 'New zone'],
      ['Exhibit B: South', 1, 'Parcel', 'Previous zone', 'New zone'],
    ]);
    expect(tables[1].rows().map(({ cells }) => cells)).toEqual([[ID, 'SR', 'R-10'], ['048-217-011', 'SR', 'CR-5']]); // prettier-ignore
    const reading = pdf.read({ ...COLUMNS, table: { caption: null, boxes: tables[0].boxes } });
    expect(reading.judge(ID, (raw) => raw === 'C-1').status).toBe('verified');
  });
});
