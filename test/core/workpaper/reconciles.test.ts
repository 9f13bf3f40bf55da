// One engagement, with overlapping conclusions. Each figure expected here was counted by hand from the set-up.
import { execFileSync, spawnSync } from 'node:child_process';
import { appendFileSync, cpSync, readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { beforeAll, describe, expect, it } from 'vitest';
import { writeArchive } from '../../../core/audit/archive/write-archive.js';
import { describeEngagement } from '../../../core/audit/review/actions.js';
import { everythingFor } from '../../../core/audit/review/everything.js';
import { Review } from '../../../core/audit/review/review.js';
import { writeWorkpaper } from '../../../core/audit/workpaper/write-workpaper.js';
import { mappingLineSubject } from '../../../core/verifier/portable/conclusions.js';
import { settleReviews } from '../../../core/verifier/review/settle.js';
import { sealed } from '../../support/evidence.js';
import { SIGNERS, ana, ben, examined, mixedLedger, stampTable, trusted } from '../../support/reviewing.js';
import { cliPath, lacksProgram, workspace } from '../../support/workspace.js';
import { read } from '../sources/tables/read.js';

const ws = workspace();
const reviews = ['one/my review.tieout-review', 'two/my review.tieout-review', 'copy.tieout-review'].map((name) =>
  ws.path(name),
);
const HEADLINE =
  '13 of 16 items verified by machine. By reviewers: 5 tested one by one (1 with an exception), 9 signed off in bulk, 1 gap accepted, 1 not reviewed.';
const TABLE = [
  ['Verified', 13, 4, 9, 0, 0],
  ['Needs review', 2, 1, 0, 0, 1],
  ['Quarantined', 1, 0, 0, 1, 0],
  ['Total', 16, 5, 9, 1, 1],
];
let bundle, examination, settlement, sampled;

beforeAll(async () => {
  await mixedLedger(ws);
  const rows = Array.from({ length: 10 }, (_, at) => `N-${at},Commercial,Lot ${at}\n`).join('');
  await stampTable(ws, 'ledger', 'more.csv', `parcel_id,raw_value,remark\n${rows}`);
  ({ bundle } = await sealed(ws, ws.path('ledger')));
  const found = await examined(bundle);
  ({ examination } = found);
  const [first, second] = [ana, ben].map((signer, at) => Review.open(examination, reviews[at], signer));
  describeEngagement(first, {
    client: 'A fictional county',
    period: 'June 2026',
    conclusion: 'One parcel is in doubt.',
  });
  first.conclude({ verdict: 'sign-off', subjects: everythingFor(examination, 'sign-off', 'verified') });
  const { entries } = first.logDraw({
    size: 3,
    seed: 's',
    source: examination.records.current(found.row('N-1')).source_address,
  });
  sampled = entries.map((seq) => examination.records.row(examination.records.recordAt(seq)).id);
  // Each is signed off twice, and the gap accepted twice.
  for (const id of [...sampled, ...sampled, 'P-1'])
    first.conclude({ verdict: 'sign-off', subjects: [found.record(id)] });
  for (const subjects of [everythingFor(examination, 'accept'), [found.record('Q-1')]])
    first.conclude({ verdict: 'accept', subjects, note: 'Agreed' });
  first.conclude({ verdict: 'exception', subjects: [found.record('007')], note: 'Looks residential' });
  first.conclude({
    verdict: 'exception',
    subjects: [mappingLineSubject(examination.records.mappings()[0].version, 3)],
    note: 'Should be RR',
  });
  second.countersign(first.path);
  cpSync(first.path, reviews[2]);
  settlement = settleReviews(examination, reviews, trusted);
});

const write = async (name) => (await writeWorkpaper(examination, ws.path(name), { signers: trusted, settlement })).path;

describe.skipIf(lacksProgram('pdftotext'))('the report', () => {
  let pages;
  beforeAll(async () => {
    const text = execFileSync('pdftotext', ['-layout', await write('report.pdf'), '-'], { encoding: 'utf8' });
    pages = text.split('\f').map((page) => page.replace(/\s+/g, ' '));
  });

  it('has on its first page what a reviewer looks for', () => {
    for (const expected of [
      HEADLINE,
      'Client A fictional county Period June 2026 Prepared by ana@example.org',
      'Reviewed by ben@example.org',
      'Objective To test',
      'Population 16 records',
      'One by one: 5, of which 3 drawn at random and 2 picked by judgement.',
      'Sample 1: 3 drawn at random from 10 records from more.csv',
      'Sample 1: 3 clean, 0 deviations, 0 not reviewed',
      'Exceptions: 2 raised: 2 standing',
      'Conclusion One parcel is in doubt.',
    ]) {
      expect(pages[0]).toContain(expected);
    }
  });

  it('gives the same figures further on, and calls no bulk conclusion a plain sign-off', () => {
    const text = pages.join(' ');
    expect(text).toContain(TABLE.flat().join(' '));
    expect(text).toMatch(/of more\.csv 10 Signed off in bulk/);
    expect(text).not.toContain(ws.folder);
  });

  it("shows each tested record's row and each exception's, from the source", () => {
    const text = pages.join(' ');
    for (const id of sampled) {
      const line = Number(id.slice(2)) + 2;
      expect(text).toMatch(new RegExp(`${line} ${id} Commercial Lot ${line - 2} [^.]*more\\.csv, line ${line}\\.`));
    }
    expect(text).toMatch(/Looks residential.*4 007 Commercial.*parcels\.csv, line 4\./);
    expect(text).toMatch(
      /Should be RR Line raw target 2 Transitional-Res TR 3 Suburban Ranch SR.*taxonomy\.csv, line 3\./,
    );
  });
});

it('gives the same figures in the workbook, whose records add up to them', async () => {
  const book = readFileSync(await write('book.xlsx'));
  const sheet = (name) => read('book.xlsx', book, { sheet: name }).rows;
  expect(sheet('Work done')).toEqual(TABLE.map((row) => row.map(String)));
  expect(sheet('Summary')[1][1]).toContain(HEADLINE);
  const count = (...manners) => sheet('Records').filter((row) => manners.includes(row[6])).length;
  expect([count('tested', 'tested-exception'), count('bulk'), count('gap-accepted'), count('none')]).toEqual([
    5, 9, 1, 1,
  ]);
  expect(
    sheet('Findings')
      .find((row) => row[1] === 'review-copy')
      .slice(3),
  ).toEqual([expect.stringContaining('in my review.tieout-review,'), '', 'copy.tieout-review']);
  expect(Object.values(unzipSync(book)).filter((part) => Buffer.from(part).includes(ws.folder))).toEqual([]);
});

describe('the archive', () => {
  const options = () => ({ signers: ws.write('signers', SIGNERS), reviews: reviews.slice(0, 2) });

  it.skipIf(lacksProgram('sha256sum'))('checks as its instructions say, and shows a changed file', async () => {
    await writeArchive(bundle, ws.path('file.zip'), options());
    const files = unzipSync(readFileSync(ws.path('file.zip')));
    for (const [name, bytes] of Object.entries(files)) ws.write(name, bytes);
    expect(Object.keys(files)).toEqual(
      expect.arrayContaining(
        ['workpaper.pdf', 'workpaper.xlsx', 'exceptions.xlsx'].map((name) => `file/workpapers/${name}`),
      ),
    );
    const readme = readFileSync(ws.path('file/README.txt'), 'utf8');
    const run = (program, ...args) => spawnSync(program, args, { cwd: ws.path('file'), encoding: 'utf8' });
    const verify = () => run(process.execPath, cliPath, .../^ {2}tieout (verify .*)/m.exec(readme)[1].split(' '));
    expect(readme).toContain('It exits 3');
    expect(readme).not.toContain(ws.folder);
    expect(verify()).toMatchObject({ status: 3, stdout: expect.stringContaining(HEADLINE) });
    expect(run('sha256sum', '-c', 'SHA256SUMS').status).toBe(0);
    appendFileSync(ws.path('file/reviews/my-review.tieout-review'), 'x');
    expect([verify().status, run('sha256sum', '-c', 'SHA256SUMS').status]).toEqual([1, 1]);
  });

  it('replaces no folder, stays out of the bundle, and names a file that is missing', async () => {
    ws.write('taken/mine.txt', 'mine');
    await expect(writeArchive(bundle, ws.path('taken'), { overwrite: true })).rejects.toMatchObject({
      code: 'target-exists',
    });
    await expect(writeArchive(bundle, `${bundle}/file`)).rejects.toMatchObject({ code: 'inside-bundle' });
    await expect(writeArchive(bundle, ws.path('new'), { reviews: [ws.path('absent')] })).rejects.toMatchObject({
      file: ws.path('absent'),
    });
  });
});
