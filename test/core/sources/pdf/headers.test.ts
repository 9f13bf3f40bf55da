import { describe, expect, it } from 'vitest';
import { COLUMNS, ID, X, exhibit, grid, header, pdfOf, readingOf, row, text } from './handmade.js';

const bold = (x, y, words) => text(x, y, words, '/B 10');
const body = exhibit().replace(header(), '');
const named = (...names) => header(700, ['Parcel', ...names]) + body;
const raised = (x, mark) => text(x, 704, mark, '/B 6');
const frame = (...walls) =>
  [714, 694, 674, 654].map((y) => `${walls[0]} ${y} m ${walls.at(-1)} ${y} l S\n`).join('') +
  walls.map((x) => `${x} 714 m ${x} 654 l S\n`).join('');
const sideBySide =
  header(700, ['Parcel', 'Acres', 'Case', 'New zone']) +
  row(680, ['048-217-008', '2', 'Z-1', 'CB-1']) +
  row(660, [ID, '3', 'Z-2', 'R-10']);

/** The page, the name that finds the column with R-10, and a name that must not. */
const HEADERS = {
  'a footnote sign': [named('Previous zone', 'New zone*'), 'New zone', 'Previous zone'],
  'a raised footnote number': [exhibit() + raised(376, '1'), 'New zone', 'New zone 2'],
  'a word broken at a hyphen': [
    header(712, ['Parcel', 'Before', ['Classifi-', 'cation']]) + body,
    'Classification',
    'cation',
  ],
  'an underlined first line': [
    `${header(712, ['Parcel', 'Before', ['New', 'zone']])}330 710.5 m 351 710.5 l S ${grid(724, 694, 674, 654, 634)}${body}`,
    'New zone',
    'zone',
  ],
  'a group name over two columns': [
    named('Before', 'After') + bold(205, 713, 'Zoning district of each parcel'),
    'Zoning district of each parcel After',
    'Zoning district of each parcel Before',
  ],
  'a group name that brushes one column': [named('Before', 'After') + bold(300, 713, 'Zoning'), 'After', 'Before'],
  'a group name between two columns': [
    bold(72, 713, 'Parcel') + bold(265, 713, 'Zoning') + header(700, ['', 'Before', 'After']) + body,
    'After',
    'Zoning',
  ],
  'a lower tier, far below the name of the id': [
    header(720, ['Parcel']) + header(700, ['', 'Before', 'After']) + body,
    'After',
    'Before',
  ],
  'an upper tier, far above the name of the id': [named('Before') + bold(330, 720, 'After'), 'After', 'Before'],
  'a wrapped name that is drawn last, as spreadsheets do': [
    `${header(700, ['Parcel', 'Before'])}${body}${header(706, ['', '', ['New', 'zone']])}`,
    'New zone',
    'New',
  ],
  'numbers under the names': [
    header(712) + row(698, ['(1)', '(2)', '(3)'], '/B 10') + body,
    'New zone',
    'Previous zone',
  ],
};

const read = (page, rawColumn = 'New zone') => readingOf(pdfOf([page]), { ...COLUMNS, rawColumn });
const statusIn = async (page, rawColumn?) => (await read(page, rawColumn)).claim(ID, 'R-10').status;

describe('headers', () => {
  it.each(Object.entries(HEADERS))('reads one with %s', async (_name, [page, right, wrong]) => {
    const { rows, claim } = await read(page, right);
    expect(rows.map(([, raw]) => raw)).toEqual(['CB-1', 'R-10', 'CR-5']);
    expect([claim(ID, 'R-10').status, claim(ID, 'SR').status]).toEqual(['verified', 'failed']);
    expect(await statusIn(page, wrong)).not.toBe('verified');
  });

  it('follows a justified name across its cell', async () => {
    const name = bold(72, 712, 'Assessor') + bold(160, 712, 'Parcel') + bold(72, 700, 'Number');
    const bytes = pdfOf([name + header(700, ['', 'Before', 'New zone']) + body + grid(724, 694, 674, 654, 634)]);
    const status = async (id) => (await readingOf(bytes, { ...COLUMNS, idColumns: [id] })).claim(ID, 'R-10').status;
    expect([await status('Assessor Parcel Number'), await status('Parcel')]).toEqual(['verified', 'needs-review']);
  });

  it('does not choose between a name under a group and the same name under a line of its own', async () => {
    const names = header(700, ['Parcel', 'Acres', 'Zone']) + header(712, ['', '', '', ['Proposed', 'Zone']]);
    const page = names + bold(205, 713, 'As it stood before the ordinance') + body;
    expect(await statusIn(page, 'As it stood before the ordinance Zone')).toBe('verified');
    expect(await statusIn(page, 'Zone')).toBe('needs-review');
  });

  it('does not go by a group name that cannot be seen', async () => {
    const page = (colour) =>
      `${named('Before', 'After')} ${colour} g ${bold(205, 713, 'Zoning district of each parcel')}`;
    expect([await statusIn(page(0), 'After'), await statusIn(page(1), 'After')]).toEqual(['verified', 'needs-review']);
  });

  it('does not take the id from one ruled table and the value from the table beside it', async () => {
    expect(await statusIn(sideBySide + frame(66, 194, 324, 454, 540))).toBe('verified');
    expect(await statusIn(sideBySide + frame(66, 194, 300) + frame(X[2] - 6, 454, 540))).toBe('needs-review');
  });
});
