import { afterAll } from 'vitest';
import { stamp } from '../../core/author/records/stamp.js';
import { allowedSignersLine, parseTrustList } from '../../core/format/signing/trust-list.js';
import { examine } from '../../core/verifier/examination.js';
import { PARCELS, TAXONOMY, TRANSFORM, testSigner } from './evidence.js';

export const ana = testSigner('ana@example.org');
export const ben = testSigner('ben@example.org');
export const SIGNERS = [testSigner(), ana, ben]
  .map((each) => `${allowedSignersLine(each.name, each.publicKey)}\n`)
  .join('');
export const trusted = parseTrustList(SIGNERS);

/** Stamps a fictional table that is its own source, unless `options` names another. */
export function stampTable(ws, ledger, name, table, options = {}) {
  const mapping = ws.write('taxonomy.csv', TAXONOMY);
  return stamp(ws.path(ledger), ws.write(name, table), {
    transform: TRANSFORM,
    mapping,
    origin: 'Fiction',
    ...options,
  });
}

/** Three records that verify, P-1 and P-2 that need review, and Q-1 in quarantine. `failing` adds F-1, failed, and F-2. */
export async function mixedLedger(ws, { failing = false, name = 'ledger' } = {}) {
  await stampTable(ws, name, 'parcels.csv', `${PARCELS}Q-1,Unheard of\n`);
  const source = ws.write('minutes.bin', Buffer.from('\0\x01The council rezoned P-1 and P-2.'));
  await stampTable(ws, name, 'prose.csv', 'parcel_id,raw_value\nP-1,Commercial\nP-2,Commercial\n', { source });
  if (failing) {
    await stampTable(
      ws,
      name,
      'wrong.csv',
      'parcel_id,raw_value,target_value\nF-1,Commercial,TR\nF-2,Commercial,C-2\n',
    );
  }
  return ws.path(name);
}

const opened = [];
afterAll(() => Promise.all(opened.splice(0).map((examination) => examination.close())));

/** An examination that is closed after the test file, with the subjects that name a record and its token. */
export async function examined(path) {
  const examination = await examine(path);
  opened.push(examination);
  const row = (id) => examination.records.row(examination.records.find(id)[0]);
  return {
    examination,
    row,
    record: (id) => ({ type: 'entry', seq: row(id).seq }),
    tokenOf: (id) => ({ type: 'group', kind: 'records', key: row(id).token }),
  };
}

export const codesOf = ({ findings }) => findings.map(({ code }) => code);
