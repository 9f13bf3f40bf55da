import { expect, it } from 'vitest';
import { retire } from '../../../core/author/records/declare.js';
import { PARCELS } from '../../support/evidence.js';
import { auditRow, scenario } from '../../support/records.js';

const ONE = 'parcel_id,raw_value\n007,Commercial\n';
const omittedIds = async ({ findings }) =>
  (await findings()).filter(({ code }) => code === 'omitted').map(({ id }) => id);

it('accounts for every row of a source, and lists the ids that were left out', async () => {
  const ledger = scenario();
  await ledger.stamp(`${ONE}9,\n`, { source: `${PARCELS}007,Commercial\n9,\n,Commercial\n` });
  expect(await ledger.look(({ records }) => records.completeness())).toMatchObject([
    { sourceRows: 6, stamped: 1, repeats: 1, quarantined: 1, elsewhere: 0, omitted: 3 },
  ]);
  expect(await omittedIds(ledger)).toEqual(['048-217-009', '048-217-010', undefined]);
});

it('counts apart what was declared partial, and shows the reason', async () => {
  const ledger = scenario();
  await ledger.stamp(ONE, { source: PARCELS, partial: 'Only the downtown parcels' });
  expect(await ledger.summary()).toMatchObject({
    omitted: 0,
    omitted_declared: 2,
    notes: expect.arrayContaining(['Stamped in part: Only the downtown parcels']),
  });
  expect(await omittedIds(ledger)).toEqual([]);
});

it('catches a stale value kept by skipping its row in a newer source, and accepts an unchanged one', async () => {
  const ledger = scenario();
  await ledger.stamp(PARCELS, { asOf: '2026-01-01' });
  await ledger.stamp(ONE, { source: PARCELS.replace('Transitional-Res', 'Commercial'), asOf: '2026-06-01' });
  expect(await omittedIds(ledger)).toEqual(['048-217-009']);
});

it('lets later evidence make up for an omission', async () => {
  const ledger = scenario();
  await ledger.stamp(ONE, { source: PARCELS, asOf: '2026-01-01' });
  await ledger.stamp(PARCELS.replace('Transitional-Res', 'Commercial'), { asOf: '2026-06-01' });
  expect(await ledger.summary()).toMatchObject({ omitted: 0, records: { verified: 3 } });
});

it('lists a retired record, and keeps it out of the population', async () => {
  const ledger = scenario();
  await ledger.stamp(PARCELS, { origin: 'A fictional county' });
  await retire(ledger.ledger, { ids: ['007'], reason: 'Merged' });
  expect(await ledger.summary()).toMatchObject({ omitted: 0, records: { total: 2 } });
  expect(await ledger.findings()).toMatchObject([{ code: 'retired', id: '007', message: '007: Retired: Merged' }]);
});

it('says so where omissions could not be looked for', async () => {
  const ledger = scenario();
  const caveats = async () => (await ledger.summary()).notes.filter((note) => note.startsWith('Omissions'));
  await ledger.stamp(PARCELS);
  expect(await caveats()).toEqual([]);
  await ledger.stamp('parcel_id,raw_value\n9,Commercial\n', { source: `${PARCELS}9,"open\n` });
  expect(await caveats()).toEqual(['Omissions were not looked for in 1 source not read as a table.']);
  await ledger.audit([auditRow('8', 'C-2', { source: 'Never archived' })]);
  expect(await caveats()).toEqual(['Omissions were not looked for in 2 sources not read as a table.']);
});
