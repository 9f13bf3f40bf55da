// A recipe is the analyst's claim. These are written to hide a row or to make up a value.
import { describe, expect, it } from 'vitest';
import { history, todoOf } from '../../support/histories.js';
import { xlsxFile } from '../../support/xlsx.js';
import { buildZip } from '../../support/zips.js';
import { header, pdfOf, row } from '../sources/pdf/handmade.js';

const HEADER = 'parcel_id,raw_value';
const table = (...rows) => [HEADER, ...rows, ''].join('\n');
const values = (...rows) => ['parcel_id,target_value', ...rows, ''].join('\n');
const cells = (...rows) => [HEADER, ...rows].map((each) => each.split(','));
const zip = (files) => ({
  name: 'county.zip',
  bytes: buildZip(Object.entries(files).map(([name, data]) => ({ name, data }))),
});
const workbook = (sheets) => ({ name: 'county.xlsx', bytes: xlsxFile(sheets) });
const page = (id, zone) =>
  header(700, ['parcel_id', 'Owner', 'raw_value']) +
  row(680, [id, 'Fiction', zone]) +
  row(660, [`${id}9`, 'Fiction', zone]);
const exhibit = (...pages) => ({ name: 'exhibit.pdf', bytes: pdfOf(pages) });
const FIRST = table('101,TR', '102,SR');

// Each gives the records and options of a stamp; the twin is the same recipe where there is nothing to hide.
const RECIPES = {
  'a header row below some rows': [
    'unread',
    (isHonest) => [
      FIRST,
      { source: `${isHonest ? 'Zoning in June' : table('100,C2').trim()}\n${FIRST}`, headerRow: isHonest ? 2 : 3 },
    ],
  ],
  'a row taken for the header': [
    'unread',
    (isHonest) => [
      FIRST,
      {
        source: `${isHonest ? 'APN,ZONE' : '100,C2'}\n101,TR\n102,SR\n`,
        headerRow: 1,
        sourceIdColumns: [isHonest ? 'APN' : '100'],
        sourceRawColumn: isHonest ? 'ZONE' : 'C2',
      },
    ],
  ],
  'rows inside quotes': [
    'unread',
    (isHonest) => [
      FIRST,
      { source: `${HEADER},note\n101,TR,"${isHonest ? 'Two\nlines' : '\n100,C2,'}"\n102,SR,"One, two"\n` },
    ],
  ],
  'one member of a zip': [
    'unread',
    (isHonest) => [
      FIRST,
      {
        source: zip({ 'north.csv': FIRST, 'south.csv': isHonest ? 'office,phone\nClerk,none\n' : table('100,C2') }),
        member: 'north.csv',
      },
    ],
  ],
  'one sheet of a workbook': [
    'unread',
    (isHonest) => [
      FIRST,
      {
        source: workbook({
          North: cells('101,TR', '102,SR'),
          South: isHonest ? [['About this file']] : cells('100,C2'),
        }),
        sourceSheet: 'North',
      },
    ],
  ],
  'a sheet that goes on with no header': [
    'unread',
    (isHonest) => [
      FIRST,
      {
        source: workbook({
          North: cells('101,TR', '102,SR'),
          More: isHonest ? [['About this file']] : [['100', 'C2']],
        }),
        sourceSheet: 'North',
      },
    ],
  ],
  'one list of a reply': [
    'unread',
    (isHonest) => [
      table('101,TR'),
      {
        source: JSON.stringify({
          north: [{ parcel_id: '101', raw_value: 'TR' }],
          south: [isHonest ? { office: 'Clerk' } : { parcel_id: '100', raw_value: 'C2' }],
        }),
        sourceSheet: 'north',
      },
    ],
  ],
  'some pages of a PDF': [
    'unread|omitted',
    (isHonest) => [
      table('101,TR', '1019,TR'),
      {
        source: exhibit(page('101', 'TR'), isHonest ? row(700, ['Adopted in June.']) : page('100', 'C2')),
        sourcePages: '1',
      },
    ],
  ],
  'an id as a word for a blank': [
    'hidden-ids',
    (isHonest) => [FIRST, { source: FIRST + (isHonest ? '' : '100,C2\n'), nulls: ['100'] }],
  ],
  'a pattern that refuses an id': [
    'omitted',
    (isHonest) => [FIRST, { source: FIRST + (isHonest ? '' : '200,C2\n'), idSteps: ['extract:^(1..)$'] }],
  ],
  'a pattern that empties an id': [
    'hidden-ids',
    (isHonest) => [FIRST, { source: FIRST + (isHonest ? '' : '200,C2\n'), idSteps: ['extract:^(1..|)'] }],
  ],
  'steps that make two ids one': [
    'needs-review',
    (isHonest) => [
      FIRST,
      { source: table('101-A,TR', '102-A,SR', isHonest ? '102-A,SR' : '102-B,SR'), idSteps: ['extract:^(\\d+)'] },
    ],
  ],
  'a code as a word for a blank, then a default': [
    'overwritten',
    (isHonest) => [
      values('101,TR'),
      { source: table(`101,${isHonest ? 'N/A' : 'C2'}`), nulls: ['N/A', 'C2'], rawSteps: ['default:TR'] },
    ],
  ],
  "a PDF's code as a word for a blank, then a default": [
    'overwritten',
    (isHonest) => [
      values('101,TR', '1019,TR'),
      {
        source: exhibit(page('101', isHonest ? 'NA' : 'C2')),
        sourceRawColumn: 'raw_value',
        nulls: ['NA', 'C2'],
        rawSteps: ['default:TR'],
      },
    ],
  ],
  'a code removed, then a default': [
    'overwritten',
    (isHonest) => [
      values('101,TR'),
      { source: table(`101,${isHonest ? '--' : 'C-2'}`), rawSteps: ['remove:-C2', 'default:TR'] },
    ],
  ],
  'an empty pattern, then a default': [
    'overwritten',
    (isHonest) => [
      values('101,TR'),
      { source: table(`101,${isHonest ? '' : 'C2'}`), rawSteps: ['extract:^()', 'default:TR'] },
    ],
  ],
  'a code kept as a blank': [
    'overwritten',
    (isHonest) => [
      values('101,(blank)'),
      { source: table(`101,${isHonest ? 'NULL' : 'C2'}`), nulls: ['NULL', 'C2'], keepBlank: true },
    ],
  ],
  'one of two zones as a blank': [
    'overwritten',
    (isHonest) => [
      values('101,TR'),
      { source: table('101,TR', `101,${isHonest ? 'NA' : 'C2'}`), nulls: ['NA', 'C2'], severalValues: true },
    ],
  ],
  'an id made by a default': [
    'overwritten',
    (isHonest) => [
      FIRST,
      { source: table('101,TR', `${isHonest ? '102' : '100'},SR`), nulls: ['100'], idSteps: ['default:102'] },
    ],
  ],
};

describe.each(Object.entries(RECIPES))('%s', (_, [todo, make]) => {
  const reportOn = async (isHonest) => {
    const made = history();
    await made.stamp(...make(isHonest));
    return made.report();
  };

  it('holds back the verdict', async () => {
    const report = await reportOn(false);
    expect([report.verdict, todoOf(report)]).toEqual([
      'incomplete',
      expect.arrayContaining([expect.stringMatching(todo)]),
    ]);
  });

  it('passes where it hides nothing', async () => {
    expect(await reportOn(true)).toMatchObject({ verdict: 'pass', todo: [] });
  });
});

it("cannot bend a later source to agree with last month's value", async () => {
  const made = history();
  await made.stamp(FIRST, { asOf: '2026-06-01' });
  const bent = { source: table('101,C2', '102,SR'), nulls: ['C2'], rawSteps: ['default:TR'], asOf: '2026-07-01' };
  await made.stamp(table('102,SR'), bent);
  const report = await made.report();
  expect([todoOf(report), report.todo[0]]).toEqual([['overwritten'], expect.stringContaining('"C2"')]);
  expect(await made.accepted()).toMatchObject({ verdict: 'pass' });
});

it('sees an id that a later step empties', async () => {
  const made = history();
  await made.stamp(FIRST, { asOf: '2026-06-01' });
  const idSteps = ['remove:-', 'extract:^(102|)'];
  await made.stamp(table('102,SR'), {
    source: table('1-01,C2', '1-02,SR'),
    idSteps,
    partial: 'One',
    asOf: '2026-07-01',
  });
  expect(await made.report()).toMatchObject({ verdict: 'incomplete', records: { verified: 1, 'needs-review': 1 } });
});

it('passes once every sheet has been read', async () => {
  const made = history();
  const source = workbook({ North: cells('101,TR', '102,SR'), South: cells('100,C2') });
  await made.stamp(FIRST, { source, sourceSheet: 'North' });
  await made.stamp(table('100,C2'), { source, sourceSheet: 'South' });
  expect(await made.report()).toMatchObject({ verdict: 'pass' });
});
