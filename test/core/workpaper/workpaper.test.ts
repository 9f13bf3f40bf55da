import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { appendFileSync, cpSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { Review } from '../../../core/audit/review/review.js';
import { writeWorkpaper } from '../../../core/audit/workpaper/write-workpaper.js';
import { stamp } from '../../../core/author/records/stamp.js';
import { allowedSignersLine, parseTrustList } from '../../../core/format/signing/trust-list.js';
import { compareWithEarlier } from '../../../core/verifier/compare/compare.js';
import { examine, withExamination } from '../../../core/verifier/examination.js';
import { settleReviews } from '../../../core/verifier/review/settle.js';
import { TAXONOMY, TRANSFORM, sealed, testSigner } from '../../support/evidence.js';
import { lacksProgram, workspace } from '../../support/workspace.js';
import { read } from '../sources/tables/read.js';

const ws = workspace();
const PARCELS = 'parcel_id,raw_value\n007,Commercial\n=1+1,Suburban Ranch\n地块-3,Transitional-Res\n009,Unheard-of\n';
const [first, second] = [testSigner('Первый'), testSigner('second@example.org')];
let bundle, examination, view, trustFile;

beforeAll(async () => {
  const source = ws.write('county.csv', `${PARCELS}010,Commercial\n`);
  const mapping = ws.write('taxonomy.csv', TAXONOMY);
  await stamp(ws.path('ledger'), ws.write('parcels.csv', PARCELS), { transform: TRANSFORM, mapping, source });
  ({ bundle } = await sealed(ws, ws.path('ledger')));
  examination = await examine(bundle);
  const entry = (id) => [{ type: 'entry', seq: examination.records.row(examination.records.find(id)[0]).seq }];
  const review = Review.open(examination, ws.path('first.tieout-review'), first);
  review.logDraw({ size: 2, seed: 'a-seed' });
  review.conclude({ verdict: 'sign-off', subjects: entry('007') });
  review.conclude({ verdict: 'exception', subjects: entry('地块-3'), note: '@Σημείωση on the zone' });
  review.complete();
  Review.open(examination, ws.path('second.tieout-review'), second).countersign(review.path);
  const lines = [testSigner(), first, second].map(({ name, publicKey }) => allowedSignersLine(name, publicKey));
  trustFile = ws.write('trusted', lines.join('\n'));
  const signers = parseTrustList(lines.join('\n'));
  view = { signers, settlement: settleReviews(examination, [review.path, ws.path('second.tieout-review')], signers) };
});
afterAll(() => examination.close());

const write = async (name, options = {}) =>
  (await writeWorkpaper(examination, ws.path(name), { ...view, ...options })).path;
const textOf = (path) => execFileSync('pdftotext', ['-layout', path, '-'], { encoding: 'utf8' }).replace(/\s+/g, ' ');
const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');

describe.skipIf(lacksProgram('pdftotext'))('the PDF', () => {
  it('says what was checked, what was found and who concluded', async () => {
    const text = textOf(await write('report.pdf', { reference: 'File B-12' }));
    const digest = sha256(readFileSync(join(bundle, 'seal.json')));
    for (const expected of [
      'Verdict: Incomplete',
      'Reference File B-12',
      '4 records of parcels.zoning_code',
      `Seal digest ${digest} Page 2 of`,
      testSigner().fingerprint,
      'Verified 3 75.0%',
      'Quarantined 1 25.0%',
      'county.csv 5 3 0 1 0 1',
      '010 county.csv line 6',
      'Seed a-seed',
      '地块-3 1 Exception Первый',
      '1 raised: 1 standing',
      'Note: @Σημείωση on the zone',
      'Countersigned by second@example.org',
      ...view.settlement.reviews.map(({ head }) => head),
      ...examination.summary().not_proven,
    ]) {
      expect(text).toContain(expected);
    }
  });

  it('reports a comparison with an earlier bundle, and so does the workbook', async () => {
    const later = ws.write('later.csv', 'parcel_id,raw_value\n007,Suburban Ranch\n');
    await stamp(ws.path('ledger'), later, { transform: TRANSFORM, mapping: ws.path('taxonomy.csv') });
    await withExamination((await sealed(ws, ws.path('ledger'))).bundle, async (next) => {
      const since = await compareWithEarlier(next, bundle);
      for (const name of ['since.pdf', 'since.xlsx']) await writeWorkpaper(next, ws.path(name), { since });
    });
    expect(textOf(ws.path('since.pdf'))).toMatch(
      /Only appended to.*1 value changed, 0 added.*007 parcels.zoning_code C-2 SR/,
    );
    const [change] = read('since.xlsx', readFileSync(ws.path('since.xlsx')), { sheet: 'Changes' }).rows;
    expect(change.slice(0, 6)).toEqual(['changed', '007', 'parcels', 'zoning_code', 'C-2', 'SR']);
  });

  it('marks a reviewer whose key is not trusted', async () => {
    const settlement = settleReviews(examination, [ws.path('first.tieout-review')]);
    const text = textOf(await write('untrusted.pdf', { signers: undefined, settlement }));
    expect(text).toContain('Prepared by Первый (key not trusted)');
    expect(text).toContain('0 tested one by one, 0 signed off in bulk');
    expect(text).toContain('analyst@example.org, as the seal claims');
  });

  it("gives one record's sheet", async () => {
    const text = textOf(await write('sheet.pdf', { record: examination.records.find('007')[0] }));
    expect(text).toMatch(
      /Record 007.*Verified; tested and signed off.*The source says Commercial.*county.csv, line 2.*Первый/,
    );
  });

  it('says first that damaged evidence fails, and so does the command', async () => {
    const damaged = ws.path('damaged');
    cpSync(bundle, damaged, { recursive: true });
    appendFileSync(join(damaged, 'README.txt'), '!');
    const { status, json } = ws.tieout('workpaper', damaged, 'damaged.pdf', '--signers', trustFile, '--json');
    expect([status, json().verdict]).toEqual([1, 'fail']);
    expect(textOf(ws.path('damaged.pdf'))).toMatch(/Verdict: Fail The evidence is not as it was sealed.*README\.txt/);
    await withExamination(damaged, (other) => writeWorkpaper(other, ws.path('damaged-sheet.pdf'), { record: 0 }));
    expect(textOf(ws.path('damaged-sheet.pdf'))).toContain('The bundle fails');
  });
});

describe('the lists', () => {
  it('are in the workbook, with ids as they are', async () => {
    const book = readFileSync(await write('lists.xlsx'));
    const sheet = (name) => read('lists.xlsx', book, { sheet: name }).rows;
    expect(sheet('Records').map((row) => [row[0], ...row.slice(3, 6)].join())).toEqual([
      '007,C-2,verified,signed-off',
      '=1+1,SR,verified,unreviewed',
      '地块-3,TR,verified,exception',
      '009,,quarantined,unreviewed',
    ]);
    expect(sheet('Summary')[0]).toEqual(['Verdict', 'incomplete']);
    expect(sheet('Conclusions').map((row) => row[9])).toEqual(['', '@Σημείωση on the zone']);
    expect(sheet('Findings').map((row) => row[1])).toEqual([...examination.findings(view)].map(({ code }) => code));
    expect(sheet('Samples')).toHaveLength(2);
    expect(sheet('Omitted')).toEqual([['010', 'parcels', 'zoning_code', 'county.csv', 'line 6', 'no']]);
  });

  it('are written one to a CSV file by the command', () => {
    const { status } = ws.tieout(
      'workpaper',
      bundle,
      'c.csv',
      '--list',
      'conclusions',
      '--review',
      'first.tieout-review',
    );
    expect(status).toBe(0);
    expect(parse(readFileSync(ws.path('c.csv')), { bom: true, columns: true })).toMatchObject([
      { subject: '007', conclusion: 'sign-off', reviewer: 'Первый', trusted: 'no' },
      { subject: '地块-3', note: "'@Σημείωση on the zone" },
    ]);
  });
});

describe('the target', () => {
  it('is replaced only on request', async () => {
    const path = ws.write('taken.csv', 'mine');
    await expect(write('taken.csv')).rejects.toMatchObject({ code: 'target-exists' });
    expect(readFileSync(path, 'utf8')).toBe('mine');
    expect(readFileSync(await write('taken.csv', { overwrite: true }), 'utf8')).toContain('007');
  });

  it('leaves nothing behind when it is refused or cancelled', async () => {
    const before = readdirSync(ws.folder, { recursive: true });
    await expect(writeWorkpaper(examination, join(bundle, 'a.csv'))).rejects.toMatchObject({ code: 'inside-bundle' });
    await expect(write('a.docx')).rejects.toThrow('.pdf, .xlsx or .csv');
    await expect(write('a.xlsx', { record: 0 })).rejects.toThrow('is a PDF');
    await expect(write('no-folder/a.csv')).rejects.toMatchObject({ file: ws.path('no-folder/a.csv') });
    await expect(write('a.xlsx', { signal: AbortSignal.abort() })).rejects.toMatchObject({ code: 'cancelled' });
    expect(readdirSync(ws.folder, { recursive: true })).toEqual(before);
  });
});
