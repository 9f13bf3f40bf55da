import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { Review, omittedSubject, settleReviews, writeWorkpaper } from '../../../core/index.js';
import { sealed } from '../../support/evidence.js';
import { ana, examined, stampTable, trusted } from '../../support/reviewing.js';
import { lacksProgram, workspace } from '../../support/workspace.js';
import { read } from '../sources/tables/read.js';

const QUOTE = 'Parcel 048-217-009 is rezoned from Suburban Ranch to Commercial.';
const records = (id) => `parcel_id,raw_value\n${id},Commercial\n`;

describe.skipIf(lacksProgram('pdftotext'))('the evidence in a workpaper', () => {
  const ws = workspace();
  let found, options;
  const write = async (name, more) =>
    (await writeWorkpaper(found.examination, ws.path(name), { ...options, ...more })).path;
  const textOf = (pdf) => execFileSync('pdftotext', ['-layout', pdf, '-'], { encoding: 'utf8' }).replace(/\s+/g, ' ');

  beforeAll(async () => {
    const minutes = ws.write('minutes.txt', `Minutes of a fictional council.\n\n${QUOTE}\n`);
    await stampTable(ws, 'ledger', 'prose.csv', records('048-217-009'), { source: minutes, read: 'passage' });
    // A guess would take neither this separator nor this encoding.
    const source = ws.write(
      'roll.txt',
      Buffer.from('parcel_id~raw_value~note\nT-1~Commercial~\xc4\xee\xec\nT-2~Commercial~\n', 'latin1'),
    );
    await stampTable(ws, 'ledger', 'table.csv', records('T-1'), {
      source,
      read: 'table',
      separator: '~',
      encoding: 'windows-1251',
    });
    found = await examined((await sealed(ws, ws.path('ledger'))).bundle);
    const review = Review.open(found.examination, ws.path('review'), ana);
    for (const id of ['048-217-009', 'T-1']) review.conclude({ verdict: 'sign-off', subjects: [found.record(id)] });
    const omitted = [...found.examination.records.omitted()].map(omittedSubject);
    review.conclude({ verdict: 'exception', subjects: omitted, note: 'Left out' });
    options = { signers: trusted, settlement: settleReviews(found.examination, [review.path], trusted) };
  });

  it("quotes prose in the report, the record's sheet and the workbook", async () => {
    for (const pdf of [await write('report.pdf'), await write('sheet.pdf', { record: found.row('048-217-009').index })])
      expect(textOf(pdf)).toContain(`“${QUOTE}” The passage Agrees`);
    const { rows } = read('book.xlsx', readFileSync(await write('book.xlsx')), { sheet: 'Quotations' });
    expect(rows).toEqual([['048-217-009', 'C-2', 'needs-review', 'agrees', QUOTE, '', 'minutes.txt', 'tested', 'no']]);
  });

  it("reads a table by its recipe, for a record's picture and an omitted id's", async () => {
    const text = textOf(await write('tables.pdf'));
    for (const line of [2, 3]) expect(text).toContain(`2 T-1 Commercial Дом 3 T-2 Commercial roll.txt, line ${line}.`);
  });
});
