import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { abandonSample, clearNote, raiseNote, replyToNote } from '../../../core/audit/review/actions.js';
import { everythingFor } from '../../../core/audit/review/everything.js';
import { Review } from '../../../core/audit/review/review.js';
import { mappingLineSubject, omittedSubject, sourceSubject } from '../../../core/verifier/portable/conclusions.js';
import { settleReviews } from '../../../core/verifier/review/settle.js';
import { sealed } from '../../support/evidence.js';
import { ana, ben, examined, mixedLedger, stampTable, trusted } from '../../support/reviewing.js';
import { workspace } from '../../support/workspace.js';

const ws = workspace();
let mixed;
let files = 0;

beforeAll(async () => {
  mixed = await examined((await sealed(ws, await mixedLedger(ws))).bundle);
});

function desk({ examination } = mixed) {
  const [first, second] = [ana, ben].map((signer) => Review.open(examination, ws.path(`review-${++files}`), signer));
  const settled = () =>
    settleReviews(
      examination,
      [first, second].filter(({ checked }) => checked).map(({ path }) => path),
      trusted,
    );
  const summary = () => examination.summary({ signers: trusted, settlement: settled() });
  const settleAll = () => {
    for (const verdict of ['sign-off', 'accept'])
      first.conclude({ verdict, subjects: everythingFor(examination, verdict), note: 'Agreed' });
  };
  return { first, second, settled, summary, settleAll };
}

describe('the basis of a verdict', () => {
  it('puts each item under one heading, however many conclusions cover it', () => {
    const { first, second, summary, settleAll } = desk();
    settleAll();
    first.conclude({ verdict: 'accept', subjects: [mixed.record('Q-1')], note: 'Again' });
    for (const review of [first, second]) review.conclude({ verdict: 'sign-off', subjects: [mixed.record('P-1')] });
    expect(summary()).toMatchObject({ verdict: 'pass', accepted: 6 });
    expect(summary().basis).toMatchObject({
      ...{ items: 6, verified_by_machine: 3, tested_one_by_one: 1, signed_off_in_bulk: 4, gaps_accepted: 1 },
      ...{ not_reviewed: 0, unverified_untested: 1 },
    });
  });

  it('leaves out what needs review when a sign-off is of verified records only', () => {
    const { first, summary } = desk();
    const only = (id) => () =>
      first.conclude({ verdict: 'sign-off', subjects: [{ ...mixed.tokenOf(id), only: 'verified' }] });
    expect(only('P-1')).toThrow('covers nothing that is verified');
    only('007')();
    expect(summary().todo_items[0]).toMatchObject({ code: 'needs-review', facts: { count: 2 } });
  });
});

describe('a logged sample', () => {
  it('holds back a pass until it is tested, even in a completed review', () => {
    const { first, summary, settleAll } = desk();
    settleAll();
    const { entries } = first.logDraw({ size: 2, seed: 'a', status: 'needs-review' });
    first.logDraw({ size: 6, seed: 'a' });
    first.complete();
    expect(summary()).toMatchObject({
      verdict: 'incomplete',
      todo_items: [{ facts: { untested: 2 } }, { facts: { untested: 5 } }],
    });
    for (const seq of entries)
      first.conclude({ verdict: 'sign-off', subjects: [{ type: 'entry', seq }], lateReason: 'Forgot' });
    expect(summary().todo_items).toMatchObject([{ target: { type: 'sample', number: 2 }, facts: { untested: 3 } }]);
  });

  it('is abandoned only by its author and with a reason, which is reported', () => {
    const { first, second, settled, summary, settleAll } = desk();
    settleAll();
    first.logDraw({ size: 3, seed: 'a' });
    expect(() => abandonSample(first, settled(), 1, {})).toThrow('needs a note');
    expect(() => abandonSample(second, settled(), 1, { note: 'No' })).toThrow('only its author');
    abandonSample(first, settled(), 1, { note: 'Wrong population' });
    expect(summary()).toMatchObject({
      verdict: 'pass',
      basis: { text: expect.stringContaining('1 sample abandoned') },
    });
    expect([...mixed.examination.findings({ settlement: settled() })].slice(0, 1)).toMatchObject([
      { code: 'sample-abandoned', message: expect.stringContaining('Wrong population') },
    ]);
  });
});

it('holds back a pass until the author of a review note clears it', () => {
  const { first, second, settled, summary, settleAll } = desk();
  settleAll();
  expect(() => raiseNote(first, settled().details[0], 1, { note: 'Mine' })).toThrow('another reviewer');
  expect(() => raiseNote(second, settled().details[0], 9, { note: 'Which?' })).toThrow('no line 9');
  raiseNote(second, settled().details[0], 2, { note: 'Why is this acceptable?' });
  replyToNote(first, settled(), 1, { note: 'It is one parcel.' });
  expect(() => clearNote(first, settled(), 1)).toThrow('who raised it');
  first.state({ type: 'note-cleared', on: settled().notes[0].digest });
  expect(summary()).toMatchObject({ verdict: 'incomplete', todo_items: [{ code: 'review-notes' }] });
  clearNote(second, settled(), 1);
  expect(summary().verdict).toBe('pass');
  expect(settled().notes).toMatchObject([
    { replies: [{ note: 'It is one parcel.' }], cleared: { reviewer: ben.name } },
  ]);
});

it('takes conclusions on an omitted id, a source and a mapping line, none of which clears a failure', async () => {
  const source = ws.write('whole.csv', 'parcel_id,raw_value\nA,Commercial\nB,Commercial\n');
  await stampTable(ws, 'short', 'part.csv', 'parcel_id,raw_value\nA,Commercial\n', { source });
  const short = await examined((await sealed(ws, ws.path('short'))).bundle);
  const { records } = short.examination;
  const subjects = [
    sourceSubject(records.tokens()[0].sourceAddress),
    mappingLineSubject(records.mappings()[0].version, 4),
  ];
  const { first, summary } = desk(short);
  first.conclude({ verdict: 'sign-off', subjects });
  expect(summary().todo_items).toMatchObject([{ code: 'omitted' }]);
  first.conclude({
    verdict: 'accept',
    subjects: [...records.omitted()].map(omittedSubject),
    note: 'Outside the county',
  });
  expect(summary()).toMatchObject({
    verdict: 'pass',
    omitted: 1,
    basis: { others: [{ code: 'omitted-accepted', count: 1 }] },
  });
  first.conclude({ verdict: 'exception', subjects: [subjects[1]], note: 'Should be C-1' });
  expect(summary().verdict).toBe('incomplete');

  await stampTable(ws, 'short', 'wrong.csv', 'parcel_id,raw_value,target_value\nF,Commercial,TR\n');
  const failing = desk(await examined((await sealed(ws, ws.path('short'))).bundle));
  failing.first.conclude({ verdict: 'sign-off', subjects });
  expect(failing.summary().verdict).toBe('fail');
});

describe('a review on disk', () => {
  const begun = () => {
    const { first, settled } = desk();
    first.conclude({ verdict: 'sign-off', subjects: [mixed.record('007')] });
    const again = () =>
      Review.open(mixed.examination, first.path, ana).conclude({
        verdict: 'sign-off',
        subjects: [mixed.record('P-1')],
      });
    return { path: first.path, bytes: readFileSync(first.path), settled, again };
  };

  it('is whole after a crash in the middle of a line', () => {
    const { path, bytes, settled, again } = begun();
    writeFileSync(`${path}.adding`, `${bytes.length}\n{"format":1,"seal":"unfinished"}\n`);
    appendFileSync(path, '{"format":1,"se');
    expect(settled().reviews).toMatchObject([{ status: 'trusted', conclusions: 1 }]);
    again();
    expect(settled().reviews).toMatchObject([{ status: 'trusted', conclusions: 2 }]);
  });

  it.each([
    ['cut short', (bytes) => bytes.subarray(0, -9)],
    ['ending in what no journal explains', (bytes) => Buffer.concat([bytes, Buffer.from('stray')])],
    ['saved as UTF-16', (bytes) => Buffer.from(`\ufeff${bytes}`, 'utf16le')],
    ['of a later format', () => Buffer.from('{"format":2,"more":true}\n')],
    ['empty', () => Buffer.alloc(0)],
  ])('is named and left alone when it is %s', (_, spoil) => {
    const { path, bytes, again } = begun();
    writeFileSync(path, spoil(bytes));
    writeFileSync(`${path}.adding`, `${bytes.length}\n{"format":1}\n`);
    expect(again).toThrow(path);
    expect(readFileSync(path)).toEqual(spoil(bytes));
  });
});
