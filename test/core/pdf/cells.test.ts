import { describe, expect, it } from 'vitest';
import { ID, exhibit, grid, header, pdfOf, readingOf, row, text } from './handmade.js';

const first = header() + row(680, ['048-217-008', 'RH', 'CB-1']);
const boxed = (...lines) => first + row(660, [ID, 'SR', lines]) + grid(714, 694, 674, 620);

/** The page, a claim that may be what the cell means, and one that cannot be. */
const NEARLY = {
  'a typed footnote number': [boxed('R-10 (1)'), 'R-10', 'R-1'],
  'a bracketed footnote letter': [boxed('R-10[a]'), 'R-10', 'R-1'],
  'a raised footnote number': [boxed('R-10') + text(351, 664, '2', '/F 6'), 'R-10', 'R-1'],
  'a dash and a footnote sign': [boxed('R\x9610*'), 'R-10', 'R-1'],
  'an added hyphen and a real one': [boxed('Transi-', 'tional-', 'Res'), 'Transitional-Res', 'Transitional'],
  'a long word broken with no hyphen': [boxed('Manufactu', 'ring and', 'Trade'), 'Manufacturing and Trade', 'Trade'],
};

describe('a claim that is not quite the cell', () => {
  it.each(Object.entries(NEARLY))('needs review where the cell has %s', async (_name, [page, near, wrong]) => {
    const { claim } = await readingOf(pdfOf([page]));
    expect([claim(ID, near).status, claim(ID, wrong).status]).toEqual(['needs-review', 'failed']);
  });

  it('does not verify a footnote mark as part of the value', async () => {
    const { claim } = await readingOf(pdfOf([NEARLY['a raised footnote number'][0]]));
    expect(claim(ID, 'R-10 2')).toMatchObject({ status: 'needs-review', reason: expect.stringContaining('footnote') });
  });

  it.each(['"', 'ditto', 'Same as above'])('neither fails nor verifies against %s', async (mark) => {
    const { claim } = await readingOf(pdfOf([exhibit(text(330, 660, mark))]));
    expect([claim(ID, 'CB-1').status, claim(ID, mark).status]).toEqual(['needs-review', 'needs-review']);
  });
});
