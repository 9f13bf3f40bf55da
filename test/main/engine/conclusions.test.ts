import { copyFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { Review } from '../../../core/audit/review/review.js';
import { stamp } from '../../../core/author/records/stamp.js';
import { handlers as conclusions } from '../../../main/engine/handlers/conclusions.js';
import { handlers as identity } from '../../../main/engine/handlers/identity.js';
import { handlers as records } from '../../../main/engine/handlers/records.js';
import { Session } from '../../../main/engine/session.js';
import { TRANSFORM, sealed, testSigner } from '../../support/evidence.js';
import { workspace } from '../../support/workspace.js';

const GAPS = 20_001;

describe("the engine's conclusions", () => {
  const ws = workspace();
  const keyStore = async (method, text) => method === 'canProtect' || text;
  const session = new Session(ws.path('user'), keyStore, () => {});
  const context = {
    work: {},
    session,
    engagement: () => session.engagement(),
    signer: () => session.identity.signer(),
  };
  const ask = async (name, input) => ({ ...conclusions, ...identity, ...records })[name](input, context);
  const select = async (query) => (await ask('records.select', { filter: {}, ...query })).selection;
  const conclude = (name, input) =>
    ask(name, { engagement: session.engagement().id, note: 'Why', lateReason: '', ...input });
  const recordOf = (id) => {
    const book = session.engagement().examination.records;
    return book.row(book.find(id)[0]);
  };
  const subjectOf = (id) => ({ type: 'entry', seq: recordOf(id).seq });

  beforeAll(async () => {
    const gaps = Array.from({ length: GAPS }, (_, at) => `gap-${at},\n`).join('');
    const table = ws.write('parcels.csv', `parcel_id,raw_value\nA,R-1\nB,R-2\nC,R-3\n${gaps}`);
    await stamp(ws.path('ledger'), table, { transform: TRANSFORM, identityMapping: true });
    await session.identity.create('Me', '');
    await (await session.open((await sealed(ws, ws.path('ledger'))).bundle, {})).verify({});
  });
  afterAll(() => session.close());

  it('records nothing that was meant for another opening', async () => {
    const stale = conclude('conclusions.add', { engagement: 'earlier', subject: subjectOf('A'), verdict: 'sign-off' });
    await expect(stale).rejects.toMatchObject({ code: 'stale-bundle' });
    expect(session.engagement().reviewFiles()).toEqual([]);
  });

  it("shows a stranger's sign-off as not counting, and under the trusted name once their key is trusted", async () => {
    const { examination, reviewFolder } = session.engagement();
    const stranger = testSigner('Me');
    Review.open(examination, ws.path('theirs'), stranger).conclude({ verdict: 'sign-off', subjects: [subjectOf('A')] });
    mkdirSync(reviewFolder, { recursive: true });
    copyFileSync(ws.path('theirs'), join(reviewFolder, 'theirs.tieout-review'));
    session.keysChanged();
    const on = () => ask('conclusions.on', { subject: subjectOf('A') });
    expect(await on()).toMatchObject({
      mine: undefined,
      offered: ['sign-off', 'exception'],
      conclusions: [{ counts: false }],
    });

    session.trust.addKey('A colleague', stranger.publicKey, 'reviewer');
    session.keysChanged();
    expect((await on()).conclusions).toMatchObject([{ reviewer: 'Me', trustedAs: 'A colleague', counts: true }]);
  });

  it('wants each record of a sample looked at, even if its token is signed off', async () => {
    const next = async (query) => ask('records.nextUnreviewed', { selection: await select(query), after: -1 });
    await conclude('conclusions.addMany', { many: { tokens: [recordOf('A').token] }, verdict: 'sign-off' });
    expect(await next({ filter: { statuses: ['verified'] } })).toBeNull();
    const seqs = ['A', 'C', 'B'].map((id) => recordOf(id).seq);
    expect(await next({ seqs })).toEqual({ position: 1, index: recordOf('C').index });
  });

  it('accepts a very long list of gaps only if it is all of them', async () => {
    const everything = ask('conclusions.onMany', { many: { selection: await select({}) } });
    await expect(everything).rejects.toMatchObject({ code: 'too-many' });
    const many = { selection: await select({ filter: { statuses: ['quarantined'] } }) };
    expect((await ask('conclusions.onMany', { many })).eligible).toMatchObject({ accept: GAPS, 'sign-off': 0 });
    expect(session.engagement().summary().unsettled).toBe(GAPS);
    await conclude('conclusions.addMany', { many, verdict: 'accept' });
    expect(session.engagement().summary().unsettled).toBe(0);
  });

  it('goes on counting what a replaced key signed, and starts a review for the new one', async () => {
    await ask('identity.retire', {});
    await ask('identity.create', { name: 'Me again', passphrase: '' });
    await conclude('conclusions.add', { subject: subjectOf('B'), verdict: 'sign-off' });
    const { unsettled, reviews } = session.engagement().summary();
    expect([unsettled, ...reviews.map(({ status }) => status)]).toEqual([0, 'trusted', 'trusted', 'trusted']);
  });
});
