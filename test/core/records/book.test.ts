import { afterAll, beforeAll, expect, it } from 'vitest';
import { Examination, examine } from '../../../core/verifier/examination.js';
import { scenario, tokenOf } from '../../support/records.js';

const TABLE = [
  'parcel_id,raw_value',
  '048-217-0091,Commercial',
  '048 217 009,Commercial',
  '048-217-009,Suburban Ranch',
  'Ñandú-7,Commercial',
  'AB-12,',
].join('\n');
const ledger = scenario();
let examination;
const ids = (filter) => Array.from(examination.records.select(filter), (handle) => examination.records.row(handle).id);

beforeAll(async () => {
  await ledger.stamp(TABLE);
  examination = await examine(ledger.ledger);
});
afterAll(() => examination.close());

it('forgives punctuation and case in a search, and puts the exact id first', () => {
  expect(ids({ search: '048-217-009' })).toEqual(['048-217-009', '048 217 009', '048-217-0091']);
  expect(ids({ search: 'ab12' })).toEqual(['AB-12']);
  expect(ids({ search: 'ñANDÚ 7' })).toEqual(['Ñandú-7']);
  expect(ids({ search: '999' })).toEqual([]);
});

it('takes a pasted list, and says which ids match nothing', () => {
  const pasted = ['048-217-009', 'ab12', 'ñandú7', '048', '--'];
  expect(ids({ ids: pasted })).toEqual(['048-217-009', 'Ñandú-7', 'AB-12']);
  expect(examination.records.unmatched(pasted)).toEqual(['048', '--']);
});

it('filters by status, value, token and mapping line', () => {
  expect(ids({ statuses: ['quarantined'] })).toEqual(['AB-12']);
  expect(ids({ value: 'SR' })).toEqual(['048-217-009']);
  expect(ids({ value: 'absent' })).toEqual([]);
  expect(ids({ token: tokenOf(TABLE) })).toHaveLength(4);
  expect(ids({ mapping: { version: 'taxonomy@1', raw: 'Commercial' } })).toHaveLength(3);
  expect(examination.records.mappings()[0].lines.map(({ records }) => records)).toEqual([0, 1, 3]);
});

it('calls nothing verified until verification has finished', async () => {
  const early = await Examination.open(ledger.ledger);
  const seen = new Set();
  const onProgress = () => {
    for (const handle of early.records.select())
      seen.add(early.records.detail(handle).history[0].status).add(early.records.row(handle).status);
    seen.add(early.summary().records.verified + early.records.tokens()[0].counts.verified);
  };
  await early.verify({ onProgress });
  expect(seen).toEqual(new Set(['pending', 0]));
  expect(early.summary().records.verified).toBe(4);
  await early.close();
});
