import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { stampRows } from '../../../core/author/records/stamp.js';
import { handlers } from '../../../main/engine/handlers/records.js';
import { Session } from '../../../main/engine/session.js';
import { TRANSFORM, sealed } from '../../support/evidence.js';
import { workspace } from '../../support/workspace.js';

/** More than are looked at one by one in a search for the next that is unreviewed. */
const AGREEING = 2100;
const idAt = (at) => `500-10-${String(at).padStart(4, '0')}`;

describe('the queue of records from prose', () => {
  const ws = workspace();
  const session = new Session(
    ws.path('user'),
    async (method, text) => method === 'canProtect' || text,
    () => {},
  );
  const context = {
    work: {},
    session,
    engagement: () => session.engagement(),
    signer: () => session.identity.signer(),
  };
  const ask = async (name, input) => handlers[name](input, context);
  const select = async (query) => (await ask('records.select', { filter: {}, ...query })).selection;
  const firstIds = async (query) =>
    (await ask('records.page', { selection: await select(query), offset: 0, limit: 3 })).map(({ id }) => id);
  const signOff = (indexes) =>
    ask('records.signOffQuotations', { engagement: session.engagement().id, indexes, note: '', lateReason: '' });
  const [differing, absent] = [AGREEING + 1, AGREEING];

  beforeAll(async () => {
    const rows = Array.from({ length: AGREEING + 2 }, (_, at) => ({ id: idAt(at), raw: 'C-2' }));
    const sentence = ({ id }, at) =>
      at === absent ? '' : `Parcel ${id} is rezoned from R-1 to ${at === differing ? 'M-1' : 'C-2'}.\n\n`;
    const source = ws.write('notice.txt', rows.map(sentence).join(''));
    await stampRows(ws.path('ledger'), rows, { transform: TRANSFORM, identityMapping: true, source, read: 'passage' });
    await session.identity.create('Me', '');
    await (await session.open((await sealed(ws, ws.path('ledger'))).bundle, {})).verify({});
  });
  afterAll(() => session.close());

  it('leads with what differs and what was not found, but leaves a sample in its order', async () => {
    expect(await firstIds({})).toEqual([differing, absent, 0].map(idAt));
    expect(await firstIds({ indexes: [5, absent, differing] })).toEqual([5, absent, differing].map(idAt));
  });

  it.each([
    ['one that differs', [0, differing]],
    ['a single one, which would count as a test', [0, 0]],
  ])('refuses to sign off %s as quotations', async (_, indexes) => {
    await expect(signOff(indexes)).rejects.toMatchObject({ code: 'conclusion-refused' });
    expect(session.engagement().summary().accepted).toBe(0);
  });

  it('counts those that agree as signed off in bulk, and then goes round to the first that is left', async () => {
    await signOff(Array.from({ length: AGREEING }, (_, at) => at));
    expect(session.engagement().summary().basis).toMatchObject({
      tested_one_by_one: 0,
      signed_off_in_bulk: AGREEING,
      unverified_untested: AGREEING,
    });
    const selection = await select({});
    expect(await ask('records.quotations', { selection, offset: 0, limit: 5 })).toMatchObject({ total: 0 });
    expect(await ask('records.nextUnreviewed', { selection, after: 0 })).toEqual({ position: 1, index: absent });
    expect(await ask('records.nextUnreviewed', { selection, after: 1 })).toEqual({ position: 0, index: differing });
  });
});
