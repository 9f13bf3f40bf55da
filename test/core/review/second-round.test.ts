import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { clearException, rollForward } from '../../../core/audit/review/actions.js';
import { writeRegister } from '../../../core/audit/review/register.js';
import { Review } from '../../../core/audit/review/review.js';
import { answerExceptions, exceptionsToDo } from '../../../core/author/exceptions/exceptions.js';
import { retire } from '../../../core/author/records/declare.js';
import { compareWithEarlier } from '../../../core/verifier/compare/compare.js';
import { settleReviews } from '../../../core/verifier/review/settle.js';
import { verify } from '../../../core/verifier/verify.js';
import { sealed, smallLedger } from '../../support/evidence.js';
import { SIGNERS, ana, ben, examined, stampTable, trusted } from '../../support/reviewing.js';
import { workspace } from '../../support/workspace.js';

const ws = workspace();
const signers = ws.write('signers', SIGNERS);
const [ledger, first, register] = ['ledger', 'first.tieout-review', 'june.tieout-exceptions'].map((name) =>
  ws.path(name),
);
const table = (...values) => `parcel_id,raw_value\n${values.map((value, at) => `${'ABCDE'[at]},${value}\n`).join('')}`;
const [C, S] = ['Commercial', 'Suburban Ranch'];
const prose = (text) => ({ source: ws.write('minutes.bin', Buffer.from(`\0\x01${text}`)) });
let june, july, later, since, toDo;
let files = 0;
const fresh = (signer = ana) => Review.open(later.examination, ws.path(`review-${++files}`), signer);
const states = (exceptions) => exceptions.map(({ number, label, state }) => `${number} ${label} ${state}`);

// In July A is corrected, B is stamped again as it was, C is retired, and P-2 rests on another document.
beforeAll(async () => {
  await stampTable(ws, 'ledger', 'roll.csv', table(C, C, C, C, C), { asOf: '2026-06-01' });
  await stampTable(ws, 'ledger', 'p.csv', `parcel_id,raw_value\nP-1,${C}\nP-2,${C}\n`, {
    ...prose('P-1 P-2'),
    asOf: '2026-06-01',
  });
  june = (await sealed(ws, ledger)).bundle;
  const { examination, record, tokenOf } = await examined(june);
  const review = Review.open(examination, first, ana);
  review.conclude({ verdict: 'sign-off', subjects: [tokenOf('A'), tokenOf('P-1')] });
  for (const id of 'ABC') review.conclude({ verdict: 'exception', subjects: [record(id)], note: `Is ${id} right?` });
  await writeRegister(examination, settleReviews(examination, [first], trusted).register, register);

  await stampTable(ws, 'ledger', 'roll.csv', table(S, C, C, C, C), { asOf: '2026-07-01' });
  await stampTable(ws, 'ledger', 'p.csv', `parcel_id,raw_value\nP-2,${C}\n`, { ...prose('P-2'), asOf: '2026-07-01' });
  await retire(ledger, { ids: ['C'], reason: 'Merged' });
  await answerExceptions(ledger, register, [{ number: 2, answer: 'B is as the roll says.', by: 'Planning' }]);
  toDo = await exceptionsToDo(ledger, register);
  july = (await sealed(ws, ledger)).bundle;
  later = await examined(july);
  since = await compareWithEarlier(later.examination, june, { reviews: [first], signers: trusted });
});

describe('a corrected bundle', () => {
  it('tells values that changed from records that were only stamped again', async () => {
    const report = await verify(july, { signers, since: june });
    expect(report.since).toMatchObject({
      counts: { changed: 5, value_changed: 1, retired: 1 },
      restamped: 4,
      unchanged: 1,
    });
    expect(report.since.value_changed).toMatchObject([{ id: 'A', before: { value: 'C-2' }, after: { value: 'SR' } }]);
    expect([...since.changes('restamped', 1, 3)].map(({ id }) => id)).toEqual(['D', 'E']);
  });

  it('keeps every exception standing but the one whose value was corrected, whatever is signed off in bulk', async () => {
    expect(states(since.exceptions)).toEqual(['1 A corrected', '2 B open', '3 C open']);
    const review = fresh();
    review.conclude({ verdict: 'sign-off', subjects: ['A', 'P-1', 'P-2'].map(later.tokenOf) });
    const options = { signers, reviews: [review.path], since: june };
    expect((await verify(july, options)).verdict).toBe('pass');
    const report = await verify(july, { ...options, sinceReviews: [first] });
    expect(report).toMatchObject({
      verdict: 'incomplete',
      todo: ['Resolve 2 exceptions.'],
      basis: { under_exception: 1 },
    });
  });

  it('shows the analyst what is left, and brings the answer back without clearing anything', () => {
    expect(toDo.map(({ progress }) => progress)).toEqual(['corrected', 'answered', 'to-do']);
    const { register: carried, exceptions } = settleReviews(later.examination, [], trusted).carrying(since.exceptions);
    expect(carried[1]).toMatchObject({
      state: 'answered',
      answers: [{ answer: 'B is as the roll says.', by: 'Planning' }],
    });
    expect(exceptions).toBe(2);
  });

  it('rolls forward only what rests on the same, as reliance, and passes once the rest is done', async () => {
    const review = fresh();
    expect(rollForward(review, since)).toEqual({ signed_off: 3, accepted: 0, exceptions: 2 });
    const settled = () => settleReviews(later.examination, [review.path], trusted);
    const manners = ['A', 'B', 'D', 'P-1', 'P-2'].map((id) => settled().mannerOf(later.row(id).seq));
    expect(manners).toEqual(['none', 'exception', 'relied', 'relied', 'none']);
    for (const id of ['P-2', 'B']) review.conclude({ verdict: 'sign-off', subjects: [later.record(id)] });
    expect((await verify(july, { signers, reviews: [review.path] })).todo).toEqual(['Resolve 1 exception.']);
    expect(() => clearException(review, settled(), 3, {})).toThrow('needs a note');
    clearException(review, settled(), 3, { note: 'The merger is on the map.' });
    const report = await verify(july, { signers, reviews: [review.path], since: june, sinceReviews: [first] });
    expect(report).toMatchObject({
      verdict: 'pass',
      basis: { relied_on: 3, tested_one_by_one: 2, signed_off_in_bulk: 0 },
    });
    expect(states(settled().register)).toEqual(['1 A corrected', '2 B cleared', '3 C cleared']);
  });

  it('lets no untrusted key clear an exception, and relies on no untrusted review', async () => {
    const review = fresh(ben);
    const held = (list) =>
      settleReviews(later.examination, review.checked ? [review.path] : [], list).carrying(since.exceptions);
    clearException(review, held(trusted), 2, { note: 'Fine' });
    expect([held(trusted).exceptions, held(undefined).exceptions]).toEqual([1, 2]);
    const unchecked = await compareWithEarlier(later.examination, june, { reviews: [first] });
    expect(rollForward(fresh(), unchecked)).toEqual({ signed_off: 0, accepted: 0, exceptions: 2 });
  });

  it('reopens a corrected exception when a third bundle puts the value back', async () => {
    const review = fresh();
    rollForward(review, since);
    await stampTable(ws, 'ledger', 'again.csv', `parcel_id,raw_value\nA,${C}\n`, { asOf: '2026-08-01' });
    const report = await verify((await sealed(ws, ledger)).bundle, {
      signers,
      since: july,
      sinceReviews: [review.path],
    });
    expect(states(report.since.exceptions)).toEqual(['1 A open', '2 B open', '3 C open']);
  });
});

describe("the analyst's side of the register", () => {
  it('reads the file with a byte order mark and CRLF, as a mail program may leave it', async () => {
    const resaved = ws.write('resaved', `\ufeff${readFileSync(register, 'utf8').replaceAll('\n', '\r\n')}`);
    expect(await exceptionsToDo(ledger, resaved)).toHaveLength(3);
  });

  it('names what is wrong with another ledger, another file, another number and an empty answer', async () => {
    const answer = (...args) => answerExceptions(...args).catch(({ code }) => code);
    const one = [{ number: 1, answer: 'Done' }];
    expect(await answer(await smallLedger(ws, 'other'), register, one)).toBe('other-ledger');
    expect(await answer(ledger, first, one)).toBe('bad-register');
    expect(await answer(ledger, register, [{ number: 9, answer: 'Done' }])).toBe('no-such-exception');
    expect(await answer(ledger, register, [{ number: 1, answer: ' ' }])).toBe('bad-option');
  });
});
