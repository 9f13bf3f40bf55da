import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { everythingFor } from '../../../core/audit/review/everything.js';
import { Review } from '../../../core/audit/review/review.js';
import { settleReviews } from '../../../core/verifier/review/settle.js';
import { sealed } from '../../support/evidence.js';
import { ana, ben, codesOf, examined, mixedLedger, trusted } from '../../support/reviewing.js';
import { workspace } from '../../support/workspace.js';

const ws = workspace();
let bundle, good, bad, path, review;
let files = 0;
const newPath = () => ws.path(`reviews/${++files}.tieout-review`);
const settle = (...paths) => settleReviews(good.examination, paths.length > 0 ? paths : [path], trusted);
const stateOf = (id) => settle().stateOf(good.row(id).seq);
const verdict = () => good.examination.summary({ signers: trusted, settlement: settle() }).verdict;
const conclude = (verdict, subject, more = {}) =>
  review.conclude({ verdict, subjects: [subject], note: 'Why', ...more });

beforeAll(async () => {
  ({ bundle } = await sealed(ws, await mixedLedger(ws)));
  good = await examined(bundle);
  bad = await examined((await sealed(ws, await mixedLedger(ws, { failing: true, name: 'failing' }))).bundle);
});
beforeEach(() => {
  path = newPath();
  review = Review.open(good.examination, path, ana);
});

describe('conclusions', () => {
  it('bring the verdict to pass only once all that is open is settled', () => {
    conclude('sign-off', good.tokenOf('P-1'));
    expect([stateOf('P-1'), stateOf('P-2'), stateOf('007'), verdict()]).toEqual([
      'signed-off',
      'signed-off',
      'unreviewed',
      'incomplete',
    ]);
    conclude('accept', good.record('Q-1'));
    expect([stateOf('Q-1'), verdict(), codesOf(settle())]).toEqual(['accepted', 'pass', []]);
  });

  it('can cover everything at once, which is recorded as bulk', () => {
    for (const each of ['sign-off', 'accept']) {
      review.conclude({ verdict: each, subjects: everythingFor(good.examination, each), note: 'All' });
    }
    expect(verdict()).toBe('pass');
    expect(settle().conclusionsOn(good.record('P-1'))).toMatchObject([{ bulk: true, items: 2, reviewer: ana.name }]);
  });

  it('can accept all the gaps of one status as a group', () => {
    conclude('accept', { type: 'group', kind: 'gaps', key: 'quarantined' });
    expect([stateOf('Q-1'), stateOf('P-1')]).toEqual(['accepted', 'unreviewed']);
    expect(settle().conclusionsOn(good.record('Q-1'))).toMatchObject([{ label: 'all quarantined records', items: 1 }]);
  });

  it("never settle a gap through its token's sign-off", () => {
    conclude('sign-off', good.tokenOf('007'));
    expect([stateOf('007'), stateOf('Q-1')]).toEqual(['signed-off', 'unreviewed']);
  });

  it('keep an exception standing through a later sign-off of the token, until it is withdrawn', () => {
    conclude('accept', good.record('Q-1'));
    conclude('exception', good.record('P-2'));
    conclude('sign-off', good.tokenOf('P-2'));
    expect([stateOf('P-2'), verdict(), codesOf(settle())]).toEqual(['exception', 'incomplete', ['review-exception']]);
    conclude('withdraw', good.record('P-2'));
    expect([stateOf('P-2'), verdict()]).toEqual(['signed-off', 'pass']);
    conclude('exception', good.record('007'));
    expect(verdict()).toBe('incomplete');
  });

  it('replace the earlier one on the same subject, and keep it on file', () => {
    conclude('exception', good.record('P-1'));
    const before = readFileSync(path, 'utf8');
    conclude('sign-off', good.record('P-1'));
    expect(
      settle()
        .conclusionsOn(good.record('P-1'))
        .map(({ standing }) => standing),
    ).toEqual([false, true]);
    expect(settle().exceptions).toBe(0);
    expect(readFileSync(path, 'utf8').startsWith(before)).toBe(true);
  });

  it('keep a box, and are there when the review is opened again', () => {
    const box = { source: [...good.examination.sources.keys()][0], page: 2, box: [10, 20.5, 110, 40] };
    conclude('sign-off', good.record('P-1'), { box, note: 'Line one\n\ttwo «é»' });
    Review.open(good.examination, path, ana).conclude({ verdict: 'sign-off', subjects: [good.record('P-2')] });
    expect(settle().details[0].conclusions).toMatchObject([
      { link: 1, label: 'P-1', box, bulk: false, note: 'Line one\n\ttwo «é»' },
      { link: 2, label: 'P-2', box: null },
    ]);
  });

  it.each([
    ['a gap signed off', () => conclude('sign-off', good.record('Q-1')), /is quarantined/],
    ['an undecided record accepted', () => conclude('accept', good.record('P-1')), /Sign it off/],
    ['a token without gaps accepted', () => conclude('accept', good.tokenOf('P-1')), /no gaps/],
    ['an acceptance without a note', () => conclude('accept', good.record('Q-1'), { note: ' ' }), /needs a note/],
    ['an exception without a note', () => conclude('exception', good.record('007'), { note: '' }), /needs a note/],
    ['a withdrawal of nothing', () => conclude('withdraw', good.record('007')), /no conclusion/],
    ['an entry that is no item', () => conclude('sign-off', { type: 'entry', seq: 0 }), /not a current item/],
    ['an unknown token', () => conclude('sign-off', { type: 'group', kind: 'records', key: 'lin:0' }), /has no/],
    ['a note that cannot be stored', () => conclude('sign-off', good.record('007'), { note: '\0' }), /NUL/],
    [
      'a box on no source',
      () => conclude('sign-off', good.record('007'), { box: { source: 'x', page: 1, box: [0, 0, 1, 1] } }),
      /not enclose/,
    ],
  ])('refuse %s, and write nothing', (_, act, message) => {
    expect(act).toThrow(message);
    expect(existsSync(path)).toBe(false);
  });

  it('allow a failed record, and its token, only an exception', () => {
    review = Review.open(bad.examination, path, ana);
    for (const subject of [bad.record('F-1'), bad.tokenOf('F-1')]) {
      expect(() => conclude('sign-off', subject)).toThrow(/only take an exception/);
      expect(() => conclude('accept', subject)).toThrow(/only take an exception/);
    }
    conclude('sign-off', bad.record('F-2'));
    conclude('exception', bad.record('F-1'));
    expect(settleReviews(bad.examination, [path], trusted).exceptions).toBe(1);
  });

  it('allow a damaged bundle only an exception, and earlier sign-offs no longer count', async () => {
    const { bundle: copy } = await sealed(ws, ws.path('ledger'));
    const intact = await examined(copy);
    Review.open(intact.examination, path, ana).conclude({ verdict: 'sign-off', subjects: [intact.record('P-1')] });
    appendFileSync(join(copy, 'README.txt'), '.');
    const { examination, record, row } = await examined(copy);
    review = Review.open(examination, path, ana);
    expect(() => conclude('sign-off', record('P-2'))).toThrow(/damaged/);
    conclude('exception', record('P-2'));
    const settlement = settleReviews(examination, [path], trusted);
    expect(settlement.isAccepted(row('P-1').seq)).toBe(false);
    expect(codesOf(settlement)).toEqual(['review-of-unsound-bundle', 'review-exception']);
  });
});

describe('a review file', () => {
  it("is refused inside the bundle, for a ledger, under another's key and for another bundle", async () => {
    conclude('sign-off', good.record('007'));
    const ledger = await examined(ws.path('ledger'));
    expect(() => Review.open(good.examination, join(bundle, 'new/mine'), ana)).toThrow(/into a bundle/);
    expect(() => Review.open(ledger.examination, newPath(), ana)).toThrow(/ledger cannot be reviewed/);
    expect(() => Review.open(good.examination, path, ben)).toThrow(/another key/);
    expect(() => Review.open(bad.examination, path, ana)).toThrow(/another bundle/);
  });

  it('never replaces a file that is something else', () => {
    const other = ws.write('notes.txt', 'My notes\n');
    expect(() => Review.open(good.examination, other, ana)).toThrow(/damaged at line 1/);
    expect(readFileSync(other, 'utf8')).toBe('My notes\n');
  });

  it('is not added to once it has been cut behind its writer', () => {
    conclude('sign-off', good.record('007'));
    const first = readFileSync(path);
    conclude('exception', good.record('P-1'));
    writeFileSync(path, first);
    expect(() => conclude('sign-off', good.record('P-2'))).toThrow(/cut, changed or removed/);
  });

  it('is locked by completion, after which an addition says who, when and why', () => {
    review.complete({ note: 'Done' });
    expect(() => conclude('sign-off', good.record('007'))).toThrow(/complete, and locked/);
    expect(() => review.complete({ lateReason: 'Again' })).toThrow(/already complete/);
    conclude('sign-off', good.record('007'), { lateReason: 'The county replied' });
    const { reviews, findings } = settle();
    expect(reviews[0]).toMatchObject({ completed: true, status: 'trusted', conclusions: 1 });
    expect(findings).toMatchObject([{ code: 'review-late-addition', severity: 'warning' }]);
    expect(findings[0].message).toMatch(/ana@example.org.* UTC.*The county replied/);
  });
});

describe('countersigning', () => {
  let second, firstLine;
  beforeEach(() => {
    conclude('sign-off', good.record('P-1'));
    firstLine = readFileSync(path);
    conclude('exception', good.record('P-2'));
    second = newPath();
    Review.open(good.examination, second, ben).countersign(path);
  });

  it("signs the other's head", () => {
    const { details } = settle(path, second);
    expect(details[0].countersignedBy).toMatchObject([
      { reviewer: ben.name, current: true, of: { head: details[0].summary.head } },
    ]);
    expect(codesOf(settle(path, second))).toEqual(['review-exception']);
    expect(codesOf(settle(second))).toEqual(['review-countersigned-absent']);
  });

  it('shows that the other was cut, or cut and continued', () => {
    writeFileSync(path, firstLine);
    expect(settle(path, second).findings).toMatchObject([{ code: 'review-cut', severity: 'error', path }]);
    Review.open(good.examination, path, ana).complete();
    expect(codesOf(settle(path, second))).toEqual(['review-cut']);
    expect(settle(path, second).details[0].countersignedBy).toEqual([]);
  });

  it('shows that the other has grown, until it is countersigned again', () => {
    conclude('withdraw', good.record('P-2'));
    expect(codesOf(settle(path, second))).toEqual(['review-grown']);
    Review.open(good.examination, second, ben).countersign(path);
    expect(codesOf(settle(path, second))).toEqual([]);
  });

  it("refuses one's own review, and a damaged one", () => {
    expect(() => review.countersign(path)).toThrow(/your own key/);
    appendFileSync(second, 'x');
    expect(() => review.countersign(second)).toThrow(/damaged at line 2/);
  });
});
