import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { Review } from '../../../../core/audit/review/review.js';
import { compareOwnCopy, judgeOwnCopy, signOwnCopy, verify } from '../../../../core/index.js';
import { outsideNotesOn } from '../../../../core/verifier/outside/on-record.js';
import { settleReviews } from '../../../../core/verifier/review/settle.js';
import { TAXONOMY, sealed, testSigner } from '../../../support/evidence.js';
import { addressOf } from '../../../support/records.js';
import { SIGNERS, ana, codesOf, examined, stampTable, trusted } from '../../../support/reviewing.js';
import { workspace } from '../../../support/workspace.js';
import { header, pdfOf, row } from '../../sources/pdf/handmade.js';
import { read } from '../../sources/tables/read.js';

const ws = workspace();
const signers = ws.write('everyone', SIGNERS);
const table = (rows) => `parcel_id,raw_value\n${rows.join('\n')}\n`;
const idOf = (number) => `048-${String(number).padStart(3, '0')}`;
/** A fictional county's file, and what the analyst made of it: two values changed, one parcel dropped and one invented. */
const ROWS = Array.from({ length: 200 }, (_, at) => `${idOf(at)},${at % 4 === 0 ? 'Commercial' : 'Suburban Ranch'}`);
const EDITED = table([
  ...ROWS.with(7, '048-007,Commercial').with(120, '048-120,Transitional-Res').toSpliced(50, 1),
  '048-999,Commercial',
]);
const county = ws.write('county/parcels.csv', table(ROWS));
const listed = ({ differences }) => differences.map(({ type, key, sealed: theirs, own }) => [type, key, theirs, own]);

let bundle, examination, recordRow, plain;
beforeAll(async () => {
  await stampTable(ws, 'ledger', 'parcels.csv', EDITED);
  ({ bundle } = await sealed(ws, ws.path('ledger')));
  ({ examination, row: recordRow } = await examined(bundle));
  plain = await verify(bundle, { signers });
});

let files = 0;
const compare = (content, request) => compareOwnCopy(examination, ws.write(`own-${++files}.csv`, content), request);
const newReview = (signer = ana) => Review.open(examination, ws.path(`${++files}.tieout-review`), signer);
const reportWith = ({ path }) => verify(bundle, { signers, reviews: [path] });
async function sign(review, content, request) {
  const path = ws.write(`own-${++files}.csv`, content);
  return signOwnCopy(review, path, await compareOwnCopy(examination, path, request), { origin: 'A fictional county' });
}

describe('an own copy of a source', () => {
  it('exposes a source that was edited before stamping, with exactly the edited parcels', async () => {
    expect(plain.verdict).toBe('pass');
    const comparison = await compareOwnCopy(examination, county, { of: 'source' });
    expect(comparison).toMatchObject({ result: 'differs', compared: 201, differing: 4, undecided: 0 });
    expect(listed(comparison)).toEqual([
      ['value', '048-007', 'Commercial', 'Suburban Ranch'],
      ['value', '048-120', 'Transitional-Res', 'Commercial'],
      ['not-in-copy', '048-999', 'Commercial', null],
      ['only-in-copy', '048-050', null, 'line 52'],
    ]);
    expect(recordRow('048-007').status).toBe('verified');
  });

  it('holds back pass until it is judged, never fails the bundle, and stays in sight', async () => {
    const review = newReview();
    const line = await sign(review, table(ROWS), { of: 'source' });
    const open = await reportWith(review);
    expect(open).toMatchObject({ verdict: 'incomplete', errors: 0, todo_items: [{ code: 'own-copy-unjudged' }] });
    const notesOn = (id) =>
      outsideNotesOn(examination, recordRow(id), settleReviews(examination, [review.path], trusted).details, []);
    expect(notesOn('048-007')).toMatchObject([{ tone: 'warn', text: expect.stringContaining('"Suburban Ranch"') }]);
    expect(notesOn('048-008')).toMatchObject([{ tone: 'good' }]);

    expect(() => judgeOwnCopy(review, line, 'explained', {})).toThrow('needs a note');
    expect(() => judgeOwnCopy(review, 9, 'explained', { note: 'Why' })).toThrow('Line 9');
    judgeOwnCopy(review, line, 'exception', { note: 'Edited.' });
    expect((await reportWith(review)).verdict).toBe('incomplete');
    judgeOwnCopy(review, line, 'explained', { note: 'Rezoned since.' });
    const judged = await reportWith(review);
    expect([judged.verdict, codesOf(judged), judged.not_proven]).toEqual([
      'pass',
      ['own-copy-differs'],
      plain.not_proven,
    ]);
    expect(judged.basis.others).toMatchObject([{ code: 'own-copies-differ' }]);
  });

  it('confirms the same bytes, keeps the copy beside the review, and leaves the bundle alone', async () => {
    const review = newReview();
    await sign(review, EDITED, { of: 'source' });
    const report = await reportWith(review);
    expect(report).toMatchObject({ verdict: 'pass', warnings: 0, not_proven: plain.not_proven.slice(1) });
    expect(report.basis.text).toContain("1 of 1 source confirmed by the auditor's own copy");
    expect(report.outside.own_copies).toMatchObject([
      { result: 'identical', origin: 'A fictional county', copy: { address: addressOf(EDITED) } },
    ]);
    expect(readFileSync(join(`${review.path}.copies`, addressOf(EDITED).slice(7)), 'utf8')).toBe(EDITED);

    await sign(review, table(ROWS), { of: 'source' });
    expect((await reportWith(review)).not_proven).toEqual(plain.not_proven);
  });

  it("confirms nothing on the word of the bundle's own signer, or from other bytes that agree", async () => {
    const own = newReview(testSigner());
    await sign(own, EDITED, { of: 'source' });
    expect(await reportWith(own)).toMatchObject({ not_proven: plain.not_proven, basis: { others: [] } });
    const review = newReview();
    await sign(review, `\ufeff${EDITED.replaceAll('\n', '\r\n')}`, { of: 'source' });
    expect(await reportWith(review)).toMatchObject({
      not_proven: plain.not_proven,
      basis: { others: [{ code: 'sources-agreed' }] },
    });
  });

  it('is not escaped by saving the file in another way', async () => {
    const published = `\ufeffZoning of a fictional county\n\n${table(ROWS).replaceAll(',', '\t')}`;
    const comparison = await compare(Buffer.from(published, 'utf16le'), { of: 'source' });
    expect(comparison.differences.map(({ key }) => key)).toEqual(['048-007', '048-120', '048-999', '048-050']);
    expect(comparison.method).toContain('utf-16le, header in row 3');
  });

  it.each(['APN,Zone\n1,2\n', '\0\x01'])(
    'neither confirms nor accuses with a file that the recipe does not fit',
    async (content) => {
      expect(await compare(content, { of: 'source' })).toMatchObject({
        result: 'undecided',
        differences: [],
        agreeing_entries: [],
      });
    },
  );

  it('refuses a file from the bundle, and one that changed before signing', async () => {
    await expect(compare(EDITED, { of: 'source', sealed: 'x.csv' })).rejects.toMatchObject({ code: 'which-source' });
    const enclosed = readdirSync(bundle, { recursive: true }).find((name) =>
      name.endsWith(addressOf(EDITED).slice(-40)),
    );
    await expect(compareOwnCopy(examination, join(bundle, enclosed), { of: 'source' })).rejects.toMatchObject({
      code: 'inside-bundle',
    });
    const comparison = await compare(EDITED, { of: 'source' });
    await expect(signOwnCopy(newReview(), county, comparison, { origin: 'Here' })).rejects.toMatchObject({
      code: 'copy-changed',
    });
  });

  it("re-performs a PDF's table", async () => {
    const exhibit = (zone) =>
      pdfOf([
        header() +
          row(680, ['P-1', 'RH', 'Commercial']) +
          row(660, ['P-2', 'RH', zone]) +
          row(640, ['P-3', 'SR', 'Commercial']),
      ]);
    const claims = table(['P-1,Commercial', 'P-2,Commercial', 'P-3,Commercial']);
    const source = ws.write('exhibit.pdf', exhibit('Commercial'));
    await stampTable(ws, 'pdf', 'claims.csv', claims, {
      source,
      sourceIdColumns: ['Parcel'],
      sourceRawColumn: 'New zone',
    });
    const opened = await examined((await sealed(ws, ws.path('pdf'))).bundle);
    const comparison = await compareOwnCopy(opened.examination, ws.write('own.pdf', exhibit('Suburban Ranch')), {
      of: 'source',
    });
    expect(listed(comparison)).toEqual([['value', 'P-2', 'Commercial', 'Suburban Ranch']]);
  });
});

describe('an independent population', () => {
  const ids = EDITED.trim()
    .split('\n')
    .slice(1)
    .map((line) => line.split(',')[0]);

  it('is reconciled both ways', async () => {
    const comparison = await compare(table(ROWS.with(3, '48003,x')), { of: 'population' });
    expect(listed(comparison)).toEqual([
      ['spelling', '048-003', '048-003', '48003'],
      ['not-in-copy', '048-999', null, null],
      ['only-in-copy', '048-050', null, null],
    ]);
  });

  it('pairs ids loosely only when asked, and one with one', async () => {
    const bare = ids.map((id) => Number(id.replace('-', '')));
    expect(await compare(bare.join('\n'), { of: 'population' })).toMatchObject({ differing: 200 });
    const loosely = await compare([...bare, '048-001'].join('\n'), { of: 'population', loose: true });
    expect(listed(loosely)).toEqual([['only-in-copy', '48001', null, null]]);
  });

  it('agrees with a bare list, and with a roll whose ids need steps', async () => {
    expect(await compare(ids.join(' \r\n'), { of: 'population' })).toMatchObject({ result: 'agrees', compared: 200 });
    const roll = `Owner;Account\n${ids.map((id) => `Fictional;No. ${id.slice(1)}`).join('\n')}\nFictional;\n`;
    await expect(compare(roll, { of: 'population' })).rejects.toMatchObject({ code: 'which-column' });
    const review = newReview();
    await sign(review, roll, { of: 'population', idColumns: ['Account'], idSteps: ['extract:(\\S+)$', 'pad:7'] });
    const report = await reportWith(review);
    expect(report.basis.others).toMatchObject([{ code: 'populations-agreed' }]);
    expect(report.not_proven.slice(0, 3)).toEqual(plain.not_proven.slice(0, 3));
    expect(report.not_proven[3]).not.toBe(plain.not_proven[3]);
  });
});

describe('the approved mapping', () => {
  it('is compared line by line, with the records that each difference touches', async () => {
    const comparison = await compare('Code,Zone\nCommercial,C-1\nSuburban Ranch,SR\nRural,RH\n', { of: 'mapping' });
    expect(listed(comparison)).toEqual([
      ['not-in-copy', 'Transitional-Res', 'TR', null],
      ['value', 'Commercial', 'C-2', 'C-1'],
      ['only-in-copy', 'Rural', null, 'RH'],
    ]);
    expect(comparison.differences.map(({ records }) => records)).toEqual([1, EDITED.split('Commercial').length - 1, 0]);
    expect(comparison.differences[0].entries).toEqual([[recordRow('048-120').seq, recordRow('048-120').seq]]);
  });

  it('agrees whatever the order of its lines and columns', async () => {
    const turned = TAXONOMY.trim()
      .split('\n')
      .map((line) => `note\t${line.split(',').reverse().join('\t')}`);
    const review = newReview();
    await sign(review, [turned[0], ...turned.slice(1).reverse()].join('\n'), { of: 'mapping' });
    const report = await reportWith(review);
    expect(report.not_proven).toEqual(plain.not_proven.with(1, 'That the right document and column were chosen.'));
  });
});

it('goes from the command line into the report and the workpaper', () => {
  ws.write('signers', SIGNERS + ws.tieout('keygen', 'a.key', '--name', 'auditor@example.org').stdout);
  const signing = ['--review', 'r.tieout-review', '--key', 'a.key', '--origin', 'The portal'];
  const compared = ws.tieout('own-copy', 'source', bundle, county, ...signing);
  expect(compared).toMatchObject({
    status: 3,
    stdout: expect.stringMatching(/048-007 +Another value +Commercial +Suburban Ranch/),
  });
  const judged = ws.tieout(
    'own-copy',
    'judge',
    bundle,
    'r.tieout-review',
    '--key',
    'a.key',
    '--line',
    '1',
    '--as',
    'explained',
    '--note',
    'Later.',
  );
  expect(judged.status).toBe(0);
  const given = ['--signers', 'signers', '--review', 'r.tieout-review'];
  expect(ws.tieout('verify', bundle, ...given)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/Outside evidence\n.*4 of 201 records/),
  });
  expect(ws.tieout('workpaper', bundle, 'w.xlsx', ...given).status).toBe(0);
  expect(
    read('w.xlsx', readFileSync(ws.path('w.xlsx')), { sheet: 'Own-copy differences' }).rows.map((cells) => cells[2]),
  ).toEqual(['048-007', '048-120', '048-999', '048-050']);
});
