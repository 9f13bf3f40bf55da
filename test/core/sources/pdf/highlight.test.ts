import { describe, expect, it } from 'vitest';
import { highlightsOfRow } from '../../../../core/audit/pages/row-highlights.js';
import { stampRows } from '../../../../core/author/records/stamp.js';
import { findHighlights } from '../../../../core/sources/pdf/highlight.js';
import { TRANSFORM } from '../../../support/evidence.js';
import { scenario } from '../../../support/records.js';
import { COLUMNS, ID, VALUE, exhibit, header, pdfOf, row, sourceOf, text } from './handmade.js';

const find = (pages, request = {}, work = {}) =>
  findHighlights(sourceOf(pdfOf(pages)), { id: ID, raw: 'R-10', columns: COLUMNS, page: null, ...request }, work);

const kinds = (highlights) => highlights.map(({ page, role, exact }) => `${page} ${role}${exact ? ' exact' : ''}`);

function expectAround({ box }, wanted) {
  wanted.forEach((side, at) => expect(Math.abs(box[at] - side), `side ${at}`).toBeLessThan(3));
}

const PROSE = text(72, 700, `Parcel ${ID} becomes R-10.`);

describe('highlights', () => {
  it('outlines the two cells, with a good hint, a bad one or none', async () => {
    for (const page of [2, 3, 99, null]) {
      const found = await find([PROSE, exhibit(), ''], { page });
      expect(kinds(found)).toEqual(['2 id exact', '2 raw exact']);
      expectAround(found[0], [72, 658, 129, 668]);
      expectAround(found[1], [330, 658, 352, 668]);
    }
  });

  it('gives boxes in user space on a turned page', async () => {
    const found = await find([{ content: `0 1 -1 0 792 0 cm ${exhibit()}`, entries: '/Rotate 90' }]);
    expectAround(found[1], [124, 330, 134, 352]);
  });

  it('looks back for the header of a continuation page', async () => {
    const pages = [1, 2, 3].map((page) => (page === 1 ? header() : '') + row(680, [`048-217-00${page}`, 'SR', 'TR']));
    expect(kinds(await find([...pages, row(680, [ID, 'SR', 'R-10'])], { page: 4 }))).toEqual([
      '4 id exact',
      '4 raw exact',
    ]);
  });

  it('finds an id in prose whatever its spaces and punctuation, but not inside a longer one', async () => {
    const found = await find([text(72, 700, `Lots ${ID}1 and 048 217.009 become R 10, not R-100.`, '/M 10')]);
    expect(kinds(found)).toEqual(['1 id', '1 raw']);
    expectAround(found[0], [204, 698, 270, 708]);
    expectAround(found[1], [318, 698, 342, 708]);
  });

  it('does not take an id for part of a longer one that goes on after a dot or a dash', async () => {
    expect(await find([text(72, 700, `Lots ${ID}.001 and 12-${ID} become R-10.`)])).toEqual([]);
  });

  it('passes over a table of contents, even on the hinted page', async () => {
    const entries = ['Purpose ........ 1', `Rezoning of ${ID} to R-10 ........ 2`, 'Repeals ........ 3'];
    const contents = entries.map((entry, at) => text(72, 700 - 20 * at, entry)).join('');
    const headed = text(72, 730, 'Contents') + row(700, [`Rezoning of ${ID}`, '', '2']);
    for (const first of [contents, headed])
      for (const page of [null, 1]) expect(kinds(await find([first, PROSE], { page }))).toEqual(['2 id', '2 raw']);
  });

  it("never marks a value in another id's row", async () => {
    const found = await find([exhibit()], { columns: null, raw: 'CR-5' });
    expect(kinds(found)).toEqual(['1 id']);
    expect(kinds(await find([exhibit()], { columns: null }))).toEqual(['1 id', '1 raw']);
  });

  it('prefers a row elsewhere to a mention on the hinted page, and the row that has the value', async () => {
    expect(kinds(await find([PROSE, exhibit()], { page: 1 }))).toEqual(['2 id exact', '2 raw exact']);
    const [, value] = await find([exhibit() + row(620, [ID, 'SR', 'C-2'])], { raw: 'C-2' });
    expectAround(value, [330, 618, 347, 628]);
  });

  it('points to a cell that cannot be seen, without calling it exact', async () => {
    expect(kinds(await find([exhibit(`3 Tr ${VALUE}`)]))).toEqual(['1 id', '1 raw']);
  });

  it("marks a passage's id and value on their very letters", async () => {
    const bytes = pdfOf([text(72, 700, `In its title, lot ${ID} is hereby rezoned from SR to WM.`)]);
    const { ledger, detail } = scenario();
    const source = { name: 'ordinance.pdf', bytes };
    await stampRows(ledger, [{ id: ID, raw: 'WM' }], { transform: TRANSFORM, identityMapping: true, source });
    const found = await highlightsOfRow(sourceOf(bytes), (await detail(ID)).history[0]);
    expect(kinds(found)).toEqual(['1 id exact', '1 raw exact', '1 passage exact']);
    // As `pdftotext -bbox` has them.
    expectAround(found[0], [130, 698, 187, 708]);
    expectAround(found[1], [323, 698, 340, 708]);
  });

  it('finds nothing for an id that is not there', async () => {
    expect(await find([exhibit()], { id: '999-999-999' })).toEqual([]);
  });

  it('answers the next request after one is cancelled', async () => {
    await expect(find([exhibit()], {}, { signal: AbortSignal.abort() })).rejects.toMatchObject({ code: 'cancelled' });
    expect(await find([exhibit()])).toHaveLength(2);
  });
});
