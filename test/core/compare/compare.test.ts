import { appendFileSync, cpSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { Review } from '../../../core/audit/review/review.js';
import { exportBundle } from '../../../core/author/export/export.js';
import { importFile } from '../../../core/author/import/ingest.js';
import { retire } from '../../../core/author/records/declare.js';
import { compareWithEarlier } from '../../../core/verifier/compare/compare.js';
import { verify } from '../../../core/verifier/verify.js';
import { reseal, sealed, smallLedger } from '../../support/evidence.js';
import { SIGNERS, ana, ben, codesOf, examined, mixedLedger, stampTable } from '../../support/reviewing.js';
import { workspace } from '../../support/workspace.js';

const ws = workspace();
const signers = ws.write('signers', SIGNERS);
const [june, july, juneReview] = ['june', 'july', 'review'].map((name) => ws.path(name));
const compare = (later, since, sinceReviews) => verify(later, { signers, since, sinceReviews });
const ids = (changes) => changes.map(({ id }) => id);
let before;

function copyOf(bundle, name) {
  cpSync(bundle, ws.path(name), { recursive: true });
  return ws.path(name);
}

beforeAll(async () => {
  const ledger = await mixedLedger(ws);
  await sealed(ws, ledger, 'june');
  before = await examined(june);
  const review = Review.open(before.examination, juneReview, ana);
  review.conclude({ verdict: 'sign-off', subjects: [before.tokenOf('007'), before.record('P-1')] });
  await stampTable(
    ws,
    'ledger',
    'july.csv',
    'parcel_id,raw_value\n048-217-010,Commercial\n048-217-009,Transitional-Res\nN-1,Commercial\n',
  );
  await retire(ledger, { ids: ['P-2'], reason: 'Merged' });
  await sealed(ws, ledger, 'july');
});

describe('the next period', () => {
  it('is proven to be only appended to, and lists what changed', async () => {
    const { since, verdict } = await compare(july, june);
    expect(since).toMatchObject({ append_only: true, key_changed: false, unchanged: 3, removed: [], findings: [] });
    expect([ids(since.added), ids(since.retired)]).toEqual([['N-1'], ['P-2']]);
    expect(since.changed).toMatchObject([
      { id: '048-217-009', before: { value: 'TR' }, after: { value: 'TR' } },
      { id: '048-217-010', before: { value: 'SR' }, after: { value: 'C-2' } },
    ]);
    expect(verdict).toBe('incomplete');
  });

  it('gives any stretch of a list', async () => {
    const { counts, changes } = await compareWithEarlier((await examined(july)).examination, june);
    expect(counts).toEqual({ added: 1, changed: 2, retired: 1, removed: 0, value_changed: 1 });
    expect(ids([...changes('changed', 1, 5)])).toEqual(['048-217-010']);
  });

  it('prints the same comparison on the command line', async () => {
    const printed = ws.tieout('verify', july, '--signers', signers, '--since', june, '--json').json();
    expect(printed).toEqual(await compare(july, june));
    expect(printed.since.retired).toMatchObject([{ id: 'P-2', field: 'zoning_code', after: null }]);
  });

  it('is the same bundle when nothing was appended', async () => {
    expect((await compare(june, june)).since).toMatchObject({
      append_only: true,
      appended: 0,
      unchanged: 6,
      added: [],
    });
  });

  it('shows what was concluded before and has not changed, which settles nothing now', async () => {
    const { since, accepted } = await compare(july, june, [juneReview]);
    const seqs = ['007', 'P-1'].map((id) => before.row(id).seq);
    expect(since).toMatchObject({ concluded_unchanged: 2, concluded_entries: seqs.map((seq) => [seq, seq]) });
    expect(since.conclusions).toMatchObject([
      { records: 3, unchanged: 1 },
      { label: 'P-1', records: 1, unchanged: 1 },
    ]);
    expect(accepted).toBe(0);
    expect((await verify(july, { since: june, sinceReviews: [juneReview] })).since.concluded_unchanged).toBe(0);
    expect(codesOf(await verify(july, { signers, reviews: [juneReview] }))).toContain('review-other-bundle');
  });

  it('counts a record whose row is the same but which now fails as changed', async () => {
    const ledger = copyOf(ws.path('ledger'), 'with-live');
    const live = `parcel_id,zoning_code,lineage_id\n007,TR,${before.row('007').token}\n`;
    await importFile(ledger, 'live-values', ws.write('live.csv', live));
    const { since } = await compare((await sealed(ws, ledger)).bundle, june, [juneReview]);
    expect(since.changed.find(({ id }) => id === '007').after.status).toBe('failed');
    expect(since.concluded_unchanged).toBe(1);
  });

  it('flags a changed key', async () => {
    await exportBundle(ws.path('ledger'), ws.path('rekeyed.zip'), { signer: ben });
    const { since } = await compare(ws.path('rekeyed.zip'), june);
    expect(since).toMatchObject({ append_only: true, key_changed: true });
    expect(since.findings).toMatchObject([{ code: 'since-key-changed', severity: 'warning' }]);
  });

  it('fails when history was rewritten, though the bundle alone does not', async () => {
    const rewritten = copyOf(july, 'rewritten');
    const { seq } = before.row('P-1');
    const edit =
      "UPDATE entries SET body = replace(replace(body, 'C-2', 'SR'), 'Commercial', 'Suburban Ranch') WHERE seq = ?";
    reseal(ws, rewritten, (db) => db.prepare(edit).run(seq));
    expect((await verify(rewritten, { signers })).verdict).toBe('incomplete');
    const { since, verdict } = await compare(rewritten, june, [juneReview]);
    expect(verdict).toBe('fail');
    expect(since).toMatchObject({
      append_only: false,
      concluded_unchanged: 0,
      findings: [{ code: 'since-rewritten', seq }],
    });
    expect(ids(since.changed)).toContain('P-1');
  });

  it('fails when the log is shorter', async () => {
    const report = await compare(june, july);
    expect([report.verdict, codesOf(report.since)]).toEqual(['fail', ['since-shortened', 'since-sealed-later']]);
    expect(ids(report.since.removed)).toEqual(['N-1']);
  });

  it('fails against another ledger, and against a damaged bundle', async () => {
    const damaged = copyOf(june, 'damaged');
    appendFileSync(join(damaged, 'README.txt'), '.');
    const { bundle: other } = await sealed(ws, await smallLedger(ws, 'other'));
    for (const [earlier, code] of [
      [other, 'since-other-ledger'],
      [damaged, 'since-unsound'],
    ]) {
      const { verdict, since } = await compare(july, earlier);
      expect([verdict, since.compared, since.append_only, codesOf(since)]).toEqual(['fail', false, false, [code]]);
    }
  });

  it('is not compared with a ledger', async () => {
    await expect(compare(july, ws.path('ledger'))).rejects.toThrow(/ledger cannot be compared/);
  });
});
