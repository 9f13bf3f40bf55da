import { describe, expect, it } from 'vitest';
import { parsePdf } from '../../../../core/sources/pdf/parse.js';
import { COLUMNS, ID, X, exhibit, grid, header, pdfOf, readingOf, row, sourceOf, text } from './handmade.js';

const [BEFORE, AFTER, OTHER] = ['048-217-008', '048-217-010', '048-300-001'];
const PLAIN = [[BEFORE, 'CB-1'], [ID, 'R-10'], [AFTER, 'CR-5']]; // prettier-ignore
const WRAPPED = [[BEFORE, 'CB-1'], [ID, 'Mixed Use'], [AFTER, 'CR-5']]; // prettier-ignore
const first = header() + row(680, [BEFORE, 'RH', 'CB-1']);
const prose = (y, words) => text(72, y, words);
const footer = (number) => text(72, 40, 'June 2026') + text(330, 40, `Page ${number}`);
const typed = (...lines) => lines.map((line, at) => text(72, 700 - 12 * at, line, '/M 10')).join('');
const turned = (matrix, rotate) => ({
  content: `${matrix} cm ${exhibit()}`,
  entries: `/MediaBox[0 0 792 792]/Rotate ${rotate}`,
});

const READABLE = {
  'a page turned a quarter': [[turned('0 1 -1 0 792 0', 90)], PLAIN],
  'a page turned a half': [[turned('-1 0 0 -1 792 792', 180)], PLAIN],
  'a page turned three quarters': [[turned('0 -1 1 0 0 792', 270)], PLAIN],
  'a sideways table among upright prose': [
    [
      `q 0 1 -1 0 1100 0 cm ${exhibit()} Q ${[760, 748, 736].map((y) => prose(y, 'Upright words, '.repeat(6))).join('')}`,
    ],
    PLAIN,
  ],
  'a header in another case': [[exhibit().replace('New zone', 'NEW_ZONE')], PLAIN],
  'a wrapped header': [
    [exhibit().replace(header(), header(712, ['Parcel', ['Previous', 'zone'], ['New', 'zone']]))],
    PLAIN,
  ],
  'a caption right above the header, in the same type': [[text(72, 713, 'Exhibit A', '/B 10') + exhibit()], PLAIN],
  'a header under a group name': [[exhibit() + text(230, 714, 'Zoning before and after the vote', '/B 10')], PLAIN],
  'a wrapped cell': [[first + row(660, [ID, 'SR', ['Mixed', 'Use']]) + row(628, [AFTER, 'SR', 'CR-5'])], WRAPPED],
  'a wrapped cell, with no space between rows': [
    [
      header(692) +
        row(680, [BEFORE, 'RH', 'CB-1']) +
        row(668, [ID, 'SR', ['Mixed', 'Use']]) +
        row(644, [AFTER, 'SR', 'CR-5']),
    ],
    WRAPPED,
  ],
  'a wrapped cell that sits on the bottom, with no space between rows': [
    [
      header(692) +
        row(680, [BEFORE, 'RH', 'CB-1']) +
        row(656, [ID, 'SR']) +
        row(668, ['', '', ['Mixed', 'Use']]) +
        row(644, [AFTER, 'SR', 'CR-5']),
    ],
    WRAPPED,
  ],
  'a wrapped cell with one-and-a-half spacing': [
    [first + row(654, [ID, 'SR', 'Mixed']) + text(330, 636, 'Use') + row(610, [AFTER, 'SR', 'CR-5'])],
    WRAPPED,
  ],
  'small capitals': [
    [exhibit(text(330, 660, 'R') + text(337.2, 660, 'URAL', '/F 7'))],
    [PLAIN[0], [ID, 'RURAL'], PLAIN[2]],
  ],
  'a note and a footer in the columns': [
    [exhibit() + row(620, ['Form 7150', '', 'Page 1 of 1']) + row(600, ['Note: 1', 'see map'])],
    PLAIN,
  ],
  'a cell wrapped at a hyphen, and a wrapped id': [
    [first + row(660, [['048-217-', '009'], 'SR', ['Transitional-', 'Res']]) + row(628, [AFTER, 'SR', 'CR-5'])],
    [PLAIN[0], [ID, 'Transitional-Res'], PLAIN[2]],
  ],
  'a typewritten report': [
    [
      typed(
        'PARCEL       NEW ZONE  ACRES',
        '-----------  --------  -----',
        `${BEFORE}  CB-1       1.20`,
        `${ID}  Mixed      0.45`,
        '             Use',
        `${AFTER}  CR-5      12.00`,
      ),
    ],
    WRAPPED,
  ],
  'a table drawn column by column': [
    [
      header() +
        [0, 2].map((at) => PLAIN.map((cells, line) => text(X[at], 680 - 12 * line, cells[at / 2])).join('')).join(''),
    ],
    PLAIN,
  ],
  'short numbers at the right of a wide column': [
    [header() + row(680, [BEFORE, 'RH']) + text(440, 680, '7') + row(660, [ID, 'SR']) + text(434.4, 660, '12')],
    [[BEFORE, '7'], [ID, '12']], // prettier-ignore
  ],
  'a continuation page with no header': [
    [first + footer(1), row(720, [ID, 'SR', 'R-10']) + footer(2), row(720, [AFTER, 'SR', 'CR-5']) + footer(3)],
    PLAIN,
  ],
  'a header alone at the foot of a page': [
    [header(60), PLAIN.map(([id, raw], at) => row(720 - 20 * at, [id, 'SR', raw])).join('')],
    PLAIN,
  ],
  'a repeated header with the columns in another order': [
    [
      first,
      header(700, ['New zone', 'Parcel', 'Previous zone']) +
        row(680, ['R-10', ID, 'SR']) +
        row(660, ['CR-5', AFTER, 'SR']),
    ],
    PLAIN,
  ],
  'two levels of heading': [
    [first + text(72, 660, 'North', '/B 10') + text(72, 640, 'Ward one') + row(620, [ID, 'SR', 'R-10'])],
    PLAIN.slice(0, 2),
  ],
  'a total that is not under the id': [[exhibit() + row(626, ['', 'Total', '3 zones'], '/B 10')], PLAIN],
  'a subtotal in the type of the rows': [
    [header() + row(680, [BEFORE, 'RH', '1,200']) + row(668, ['', 'Subtotal', '1,200']) + row(656, [ID, 'SR', '(75)'])],
    [[BEFORE, '1,200'], [ID, '(75)']], // prettier-ignore
  ],
  'currency signs at the far left of their cells': [
    [
      header() +
        row(680, [BEFORE, 'RH']) +
        text(300, 680, '$') +
        text(355, 680, '1,200') +
        row(660, [ID, 'SR']) +
        text(369, 660, '75'),
    ],
    [[BEFORE, '$ 1,200'], [ID, '75']], // prettier-ignore
  ],
  'dots that lead from the id': [[exhibit(undefined, text(72, 660, `${ID} . . . . . . .`))], PLAIN],
  'page numbers under the ids': [
    [first + text(72, 40, '1'), header() + row(680, [ID, 'SR', 'R-10']) + text(72, 40, '2')],
    PLAIN.slice(0, 2),
  ],
  'a heading between rows, and a total': [
    [
      first +
        text(72, 660, 'District 2', '/B 10') +
        row(640, [ID, 'SR', 'R-10']) +
        row(620, [AFTER, 'SR', 'CR-5']) +
        row(600, ['Total', '', '3']),
    ],
    PLAIN,
  ],
  'prose and a note after the table': [
    [
      exhibit() +
        prose(622, 'Source: county roll') +
        prose(600, 'The parcels above were heard on 16 June 2026, and all were approved by the Board.') +
        footer(1),
    ],
    PLAIN,
  ],
  'a heading across a ruled table, and a form number under it': [
    [
      first +
        text(72, 660, 'District two') +
        row(640, [ID, 'SR', 'R-10']) +
        row(620, [AFTER, 'SR', 'CR-5']) +
        grid(714, 694, 674) +
        grid(654, 634, 614) +
        text(72, 603, 'Form 7150') +
        text(250, 603, 'Page 1'),
    ],
    PLAIN,
  ],
  'two tables side by side': [
    [
      header(700, ['Parcel', 'New zone', 'Parcel', 'New zone']) +
        row(680, [BEFORE, 'CB-1', AFTER, 'CR-5']) +
        row(660, [ID, 'R-10']),
    ],
    PLAIN,
  ],
  'a list of owners as well': [
    [
      exhibit() +
        header(560, ['Parcel', 'Owner']) +
        row(540, [ID, 'Example Ranch']) +
        row(520, [OTHER, 'Example Farm']),
    ],
    PLAIN,
  ],
  'a list of owners on the next page': [
    [exhibit(), header(700, ['Parcel', 'Owner']) + row(680, [OTHER, 'Example Farm'])],
    PLAIN,
  ],
  'prose that agrees': [
    [prose(740, `Parcel ${ID} moves from SR to R-10. Parcel ${AFTER} moves from SR to CR.`) + exhibit()],
    PLAIN,
  ],
};

describe('tables', () => {
  it.each(Object.entries(READABLE))('reads %s', async (_name, [pages, expected]) => {
    const { rows, claim } = await readingOf(pdfOf(pages));
    expect(rows).toEqual(expected);
    for (const [id, raw] of expected) {
      expect(claim(id, raw)).toMatchObject({ status: 'verified', raw });
      expect(claim(id, 'SR')).toMatchObject({ status: 'failed', raw });
      expect(claim(id, raw.split(/[ -]/)[0].slice(0, 5) + (/[ -]/.test(raw) ? '' : '0')).status).not.toBe('verified');
    }
    expect(claim(OTHER, 'R-10').status).toBe('needs-review');
  });

  it('joins several id columns with hyphens, in the order named', async () => {
    const bytes = pdfOf([
      header(700, ['Lot', 'Block', 'Zone']) + row(680, ['1', '23', 'A']) + row(660, ['12', '3', 'B']),
    ]);
    const { rows, claim } = await readingOf(bytes, { idColumns: ['Block', 'Lot'], rawColumn: 'Zone' });
    expect(rows).toEqual([['23-1', 'A'], ['3-12', 'B']]); // prettier-ignore
    expect([claim('23-1', 'A').status, claim('1-23', 'A').status]).toEqual(['verified', 'needs-review']);
  });

  it('suggests the headers of its tables, the longest table first', async () => {
    const owners = header(760, ['Parcel', ['Owner of', 'record']]) + row(730, [ID, 'Example Ranch']);
    const pdf = await parsePdf(sourceOf(pdfOf([owners, prose(740, 'Exhibit A') + exhibit() + footer(2)])));
    expect(pdf.headers()).toEqual([
      ['Parcel', 'Previous zone', 'New zone'],
      ['Parcel', 'Owner of record'],
    ]);
  });

  it('takes an identical repeat of a row as agreement', async () => {
    const { rows, claim } = await readingOf(pdfOf([exhibit(), exhibit()]));
    expect(rows).toEqual([...PLAIN, ...PLAIN]);
    expect(claim(ID, 'R-10')).toEqual({ status: 'verified', raw: 'R-10', page: 1 });
  });

  it('fails a truncated claim where rules show the whole cell', async () => {
    const { claim } = await readingOf(
      pdfOf([first + row(660, [ID, 'SR', ['Mixed', 'Use']]) + grid(714, 694, 674, 642)]),
    );
    expect(claim(ID, 'Mixed')).toEqual({ status: 'failed', raw: 'Mixed Use', page: 1 });
  });
});

const uprights = X.map((x) => `${x - 6} 714 m ${x - 6} 650 l S\n`).join('');
const last = first + row(660, [ID, 'SR', 'R-10']);

/** In each, a careless reader would find R-10 for ID. */
const DOUBTFUL = {
  prose: [prose(700, `Parcel ${ID} has the new zone R-10.`)],
  'a second row with another value': [exhibit(), header() + row(680, [ID, 'SR', 'C-2'])],
  'a second row with a blank value': [exhibit() + row(620, [ID, 'SR'])],
  'a second row, with the id spelt with spaces': [exhibit() + row(620, ['048 217 009', 'SR', 'C-2'])],
  'a second row, with a remark on the id': [exhibit() + row(620, [`${ID} (part)`, 'SR', 'C-2'])],
  'a second row that is struck out': [`${exhibit()}${row(620, [ID, 'SR', 'R-10'])} 70 623 m 400 623 l S`],
  'a second row in a table of corrections': [
    exhibit(),
    header(700, ['Parcel', 'Corrected zone']) + row(680, [ID, 'C-2']),
  ],
  'a second row in a table with no header': [row(700, [ID, 'SR', 'C-2']), exhibit()],
  'a mention in hidden text': [`${exhibit()} 1 g ${prose(300, `See ${ID}`)}`],
  'a mention off the page': [exhibit() + prose(-50, `See ${ID}`)],
  'prose that gives another value': [
    exhibit(),
    prose(700, `On appeal the Board placed parcel ${ID}`) + prose(688, 'in the CB-1 zone.'),
  ],
  'prose that takes it back': [exhibit(), prose(700, `The application for parcel ${ID} is withdrawn.`)],
  'a following table with other headers': [
    first + header(640, ['Parcel', 'Acres', 'Old zone']) + row(620, [ID, '2', 'R-10']),
  ],
  'a following table with another id header': [
    first + header(660, ['APN', 'Acres', 'Prior use']) + row(640, [ID, '2', 'R-10']),
  ],
  'a following table in the same type': [first + row(660, ['APN', 'Acres', 'Old zone']) + row(640, [ID, '2', 'R-10'])],
  'another table on the next page': [first, row(700, ['APN', 'Acres', 'Prior use']) + row(680, [ID, '2', 'R-10'])],
  'rows under a new caption': [first + prose(640, 'Exhibit B') + row(620, [ID, 'SR', 'R-10'])],
  'rows under a centred caption': [first + text(225, 660, 'Exhibit B', '/B 10') + row(640, [ID, 'SR', 'R-10'])],
  'rows under a new heading on the next page': [
    first,
    prose(720, 'Applications heard in 2019') + row(700, [ID, 'SR', 'R-10']),
  ],
  'rows on the next page in other places': [first, text(72, 700, ID) + text(300, 700, 'R-10') + text(420, 700, 'C-2')],
  'rows after a page of prose': [first, prose(700, 'Nothing is listed here.'), row(700, [ID, 'SR', 'R-10'])],
  'a cell that runs on to the next page': [last, row(720, ['', '', 'Overlay']) + row(700, [AFTER, 'SR', 'CR-5'])],
  'a cell that runs on below a repeated header': [
    last,
    header() + row(680, ['', '', 'Overlay']) + row(660, [AFTER, 'SR', 'CR-5']),
  ],
  'a cell that runs on past a page number under the ids': [
    header(100) + row(80, [BEFORE, 'RH', 'CB-1']) + row(60, [ID, 'SR', 'R-10']) + text(72, 40, '1'),
    header() + row(680, ['', '', 'Overlay']) + text(72, 40, '2'),
  ],
  'a cell that runs on past a form number that is on one page only': [
    header(100) + row(80, [BEFORE, 'RH', 'CB-1']) + row(60, [ID, 'SR', 'R-10']) + text(72, 40, 'F7150'),
    header() + row(680, ['', '', 'Overlay']),
  ],
  'a cell that runs on above the only row of the next page, between upright rules': [
    last + uprights,
    row(700, ['', '', 'Overlay']) + row(680, [AFTER, 'SR', 'CR-5']) + uprights,
  ],
  'a cell that began on the page before': [
    first + row(660, ['', '', 'Overlay']),
    header() + row(680, [ID, 'SR', 'R-10']),
  ],
  'a second paragraph that is nearer to the next row': [
    header() +
      row(684, [BEFORE, 'RH', 'CB-1']) +
      row(660, [ID, 'SR', 'R-10']) +
      row(636, ['', '', 'Overlay']) +
      row(622, [AFTER, 'SR', 'CR-5']),
  ],
  'a wrapped line beside one that begins with "Total"': [
    first + row(660, [ID, ['SR', 'Total ban'], ['R-10', 'Overlay']]),
  ],
  'rows under a short paragraph': [
    first + prose(660, 'These were heard') + prose(648, 'in June') + row(628, [ID, 'SR', 'R-10']),
  ],
  'an id that ends in an ellipsis': [exhibit(undefined, text(72, 660, `${ID}...`))],
  'a cell whose last line seems part of the repeated header': [
    last,
    row(700, ['Parcel', 'Previous zone', ['New zone', 'Overlay']]) + row(668, [AFTER, 'SR', 'CR-5']),
  ],
  'a cell whose last line is alone on the next page': [last, row(720, ['', '', 'Overlay'])],
  'a cell whose last line, alone on the next page, reads like a caption': [last, row(720, ['', '', 'if not sold'])],
  'an unruled value that wraps beside two ids': [
    first + row(660, [ID, 'SR', ['R-10', 'Overlay']]) + row(648, [AFTER, 'SR']),
  ],
  'a second row in a table beside it': [
    exhibit() + grid(714, 694, 674, 654, 634) + text(470, 680, ID) + text(550, 680, 'C-2'),
  ],
  'a second value with no id': [last + row(640, ['', 'SR', 'C-2']) + row(620, [AFTER, 'SR', 'CR-5'])],
  'an id that spans two ruled rows': [
    `${first}${text(72, 650, ID)}${row(660, ['', 'SR', 'R-10'])}${row(640, ['', 'SR', 'C-2'])}${grid(714, 694, 674, 634)} 194 654 m 454 654 l S`,
  ],
  'a value that spans two ruled rows': [
    `${last}${row(640, [AFTER, 'SR'])}${grid(714, 694, 674, 634)} 66 654 m 324 654 l S`,
  ],
  'a remark under the id': [last + text(72, 648, '(north part)')],
  'a remark under the id in other type, beside a wrapped value': [
    last + text(72, 648, 'north part', '/B 10') + text(330, 648, 'Overlay'),
  ],
  'a wrapped line that runs under the next header': [
    last + text(460, 700, 'Notes', '/B 10') + text(330, 648, 'Overlay district with its own conditions'),
  ],
  'a cell divided by a rule that the header lacks': [
    `${first}${row(660, [ID, 'SR', 'R-10'])}${text(353, 660, 'A')} 352 655 m 352 672 l S`,
  ].map((page) => page.replace('330 700', '310 700')),
  'an id broken across pages': [
    first + row(60, ['048-217-', 'SR', 'R-10']),
    header() + row(680, ['009', '', 'Overlay']) + row(660, [AFTER, 'SR', 'CR-5']),
  ],
  'a remark beside the value': [exhibit() + text(420, 660, '(denied)')],
  'a value that overflows its cell': [
    last.replace('(SR)', '(Suburban ranch and homestead)') + grid(714, 694, 674, 654),
  ],
  'a sentence whose words fall under the headers': [
    text(72, 700, 'Parcel', '/B 10') +
      text(150, 700, 'New zone', '/B 10') +
      text(72, 680, BEFORE) +
      text(150, 680, 'CB-1') +
      text(100, 660, ID) +
      text(160, 660, 'R-10') +
      text(184, 660, 'x'),
  ],
  'two columns of one name': [exhibit().replace('Previous zone', 'New zone')],
  'a header of which the name is only a line': [exhibit() + text(330, 712, 'Rejected', '/B 10')],
  'a longer id': [exhibit(undefined, text(72, 660, `${ID}A`))],
};

describe('doubt', () => {
  it.each(Object.entries(DOUBTFUL))('needs review: %s', async (_name, pages) => {
    const { claim } = await readingOf(pdfOf(pages));
    expect(claim(ID, 'R-10')).toMatchObject({ status: 'needs-review', reason: expect.stringMatching(/^[A-Z].*\.$/) });
  });

  it('lists no row of a following table', async () => {
    for (const name of Object.keys(DOUBTFUL).filter((name) => /^(a following|another table|rows )/.test(name))) {
      expect((await readingOf(pdfOf(DOUBTFUL[name]))).rows, name).toEqual([PLAIN[0]]);
    }
  });

  it('does not take a cell that ends in an ellipsis for the whole value', async () => {
    const { claim } = await readingOf(pdfOf([exhibit(text(330, 660, 'Mixed\x85'))]));
    expect([claim(ID, 'Mixed…').status, claim(ID, 'Mixed Use').status]).toEqual(['needs-review', 'needs-review']);
  });

  it('does not read a raised mark as part of the value', async () => {
    const { claim } = await readingOf(pdfOf([exhibit(text(330, 660, 'R-1') + text(346.2, 664, '0', '/F 6'))]));
    expect([claim(ID, 'R-10').status, claim(ID, 'R-1').status]).toEqual(['needs-review', 'needs-review']);
  });

  it('locates an id when no columns are named, or the headers are not there', async () => {
    for (const columns of [null, { ...COLUMNS, rawColumn: 'Zone' }]) {
      const { rows, claim } = await readingOf(pdfOf(['', exhibit()]), columns);
      expect(rows).toEqual([]);
      expect(claim(ID, 'R-10')).toMatchObject({ status: 'needs-review', page: 2 });
      expect(claim(OTHER, 'R-10')).toMatchObject({ status: 'needs-review', page: null });
    }
  });
});
