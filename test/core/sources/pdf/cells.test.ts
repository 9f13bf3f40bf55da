import { describe, expect, it } from 'vitest';
import { ID, exhibit, grid, header, pdfOf, readingOf, row, text } from './handmade.js';

const first = header() + row(680, ['048-217-008', 'RH', 'CB-1']);
const boxed = (...lines) => first + row(660, [ID, 'SR', lines]) + grid(714, 694, 674, 620);

/** The page, a claim that may be what the cell means, and one that cannot be. */
const NEARLY = {
  'a typed footnote number': [boxed('R-10 (1)'), 'R-10', 'R-1'],
  'a bracketed footnote letter': [boxed('R-10[a]'), 'R-10', 'R-1'],
  'a raised footnote number': [boxed('R-10') + text(351, 664, '2', '/F 6'), 'R-10', 'R-1'],
  'a currency sign': [boxed('$1,200'), '1,200', '$1,20'],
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

describe('where a cell ends', () => {
  it('does not join an amount to the unlabelled total under it', async () => {
    const status = async (under) => {
      const { claim } = await readingOf(pdfOf([first + row(660, [ID, 'SR', ['1,200', under]])]));
      return claim(ID, `1,200 ${under}`).status;
    };
    expect([await status('acres'), await status('9,999'), await status('Total')]).toEqual([
      'verified',
      'needs-review',
      'needs-review',
    ]);
  });

  it('doubts text that runs up to an edge at which other text is cut off', async () => {
    const clipped = (y, words) => `q 324 ${y - 5} 50 20 re W n ${text(330, y, words)} Q `;
    const status = async (above, value) => {
      const page = header() + row(680, ['048-217-008']) + clipped(680, above) + row(660, [ID]) + clipped(660, value);
      return (await readingOf(pdfOf([page]))).claim(ID, value).status;
    };
    expect(await status('Open Space', 'Light and')).toBe('needs-review');
    expect([await status('Open Space', 'R-10'), await status('CB-1', 'Light and')]).toEqual(['verified', 'verified']);
  });

  const name = ['Parks and', 'Recreation'];
  it.each([
    ['first line, between rules', row(640, [name, 'SR', 'R-10']) + grid(714, 694, 674, 654, 622)],
    ['last line, with no rules', row(640, [name]) + row(628, ['', 'SR', 'R-10'])],
  ])('reads a wrapped name as one id, with the value on its %s', async (_name, last) => {
    const above = header() + row(680, ['Library', 'RH', 'CB-1']) + row(660, ['Health', 'RH', 'CB-1']);
    const { claim } = await readingOf(pdfOf([above + last]));
    expect(claim(name.join(' '), 'R-10').status).toBe('verified');
    expect(name.map((part) => claim(part, 'R-10').status)).toEqual(['needs-review', 'needs-review']);
  });

  it('goes by the rows above where a cell stands close to its neighbour, and rows are far apart', async () => {
    const numbered = (y, id, shift = 0) => text(62 + shift, y, '1') + text(72 + shift, y, id) + text(330, y, 'R-10');
    const status = async (shift) => {
      const names =
        text(50, 700, 'No.', '/B 10') + text(90, 700, 'Parcel', '/B 10') + text(330, 700, 'New zone', '/B 10');
      const tall = [0, 1, 2, 3, 4].map((line) => text(330, 668 - 12 * line, 'x')).join('');
      const page = names + numbered(680, '048-217-008') + tall + numbered(580, ID, shift);
      return (await readingOf(pdfOf([page]))).claim(ID, 'R-10').status;
    };
    expect([await status(0), await status(-4)]).toEqual(['verified', 'needs-review']);
  });
});
