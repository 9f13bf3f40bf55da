import { existsSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { importFile } from '../../../core/author/import/ingest.js';
import { recordProvenance } from '../../../core/author/provenance/record.js';
import { FINGERPRINT, SQL, eventsTable, md5, provenanceLedger, row } from '../../support/provenance.js';

const ROWS = [row('r1', 'a', '1,2'), row('r1', 'b', '3')];
const EVENTS = eventsTable(['a', '2,1'], ['b', '3']);

describe('importing', () => {
  it('appends nothing for a repeat, and only the new rows of a grown export', async () => {
    const { add, check } = provenanceLedger();
    const options = { events: EVENTS, good: ['r1'], members: 'training_run_id,output_row_id\nr0,a\n' };
    expect(await add([...ROWS, ROWS[0]], options)).toMatchObject({ read: 4, accepted: 3, repeats: 1 });
    expect(await add(ROWS.toReversed(), options)).toMatchObject({ accepted: 0, repeats: 3, appended: 0 });
    expect(await add([...ROWS, row('r2', 'a', '1,2')])).toMatchObject({ accepted: 1, repeats: 2 });
    expect((await check()).counts).toEqual({ verified: 2, 'needs-review': 1 });
  });

  it('knows a repeat in another spelling, and keeps an observation made at another time', async () => {
    const { add } = provenanceLedger();
    await add([row('r1', 'a', '1')]);
    const respelt = { fingerprint: FINGERPRINT.toUpperCase(), setHash: md5('1').toUpperCase() };
    const result = await add([row('r1', 'a', '1', { ...respelt, time: '2026-05-31T23:00:00.000-07:00' })]);
    expect(result.appended).toBe(0);
    expect((await add([row('r1', 'a', '1', { time: '2026-06-01 06:00:00.000001+00' })])).accepted).toBe(1);
  });

  it('upgrades earlier rows with events and SQL supplied later', async () => {
    const { ws, ledger, add, check } = provenanceLedger();
    expect((await add(ROWS, { sql: null })).warnings.join()).toContain('SQL of 1 fingerprint is not enclosed');
    await importFile(ledger, 'row-provenance', ws.write('later.csv', EVENTS));
    expect((await check()).counts).toEqual({ 'needs-review': 2 });

    ws.write('sql/unrelated.sql', 'SELECT 3');
    ws.write('sql/picture.png', Buffer.of(0x89, 0, 0xff, 0xfe, 0));
    ws.write('sql/deep/any name.txt', `\ufeff\r\n${SQL}  \r\n`);
    const result = await add(ROWS, { sql: null, sources: ws.path('sql') });
    expect(result.inputs.map(({ name }) => name)).toEqual(['rows.csv', 'any name.txt']);
    expect((await check()).counts).toEqual({ verified: 2 });
  });

  it.each([
    [{ fingerprint: 'abc' }, 'transformation_fingerprint is "abc", not 64 hex digits.'],
    [{ setHash: '' }, 'source_event_set_hash is blank.'],
    [{ count: -1 }, 'source_event_count is "-1", not a whole number.'],
    [{ count: '1.000' }, 'source_event_count is "1.000", not a whole number.'],
    [{ checksum: 'g'.repeat(32) }, 'source_event_checksum is "gggg'],
    [{ time: '01/06/2026' }, 'produced_at_utc is "01/06/2026", not a time'],
  ])('quarantines a row with %o until a later import mends it', async (changes, reason) => {
    const { add, check } = provenanceLedger();
    const bad = [ROWS[0], row('r1', 'b', '3', changes)];
    expect((await add(bad)).refusals).toEqual([{ place: 'line 3', id: 'b', reason: expect.stringContaining(reason) }]);
    expect(await add(bad)).toMatchObject({ quarantined: 1, appended: 0 });
    expect((await check()).counts).toEqual({ 'needs-review': 1, quarantined: 1 });
    await add(ROWS);
    expect((await check()).counts).toEqual({ 'needs-review': 2 });
  });

  it("does not clear a refusal by the same file's rows, another run's, or a member", async () => {
    const { add, check } = provenanceLedger();
    await add([row('r1', 'a', '1', { count: 'x' }), row('r1', 'a', '2'), row('r1', '', '2')]);
    await add([row('r2', 'a', '1')], { members: 'training_run_id,output_row_id\nr1,a\n,a\n' });
    const { counts, findings } = await check();
    expect(counts.quarantined).toBe(3);
    expect(findings.map(({ message }) => message)).toContain(
      'The row at line 4 of "rows.csv" was quarantined: output_row_id is blank.',
    );
  });

  it('does not hold earlier rows to the events of rows that were all refused', async () => {
    const { add, check } = provenanceLedger();
    await add(ROWS, { events: EVENTS });
    await add([row('r2', 'a', '8,9', { time: 'soon' })], { events: eventsTable(['a', '8,9']) });
    expect((await check()).counts).toEqual({ verified: 2, quarantined: 1 });
  });

  it.each([
    [{ events: 'output_row_id,id\na,1\n' }, 'missing-column'],
    [{ events: 'output_row_id,event_id\na,"1\n' }, 'malformed-table'],
    [{ good: ['r9'] }, 'unknown-run'],
  ])('stores nothing when given %o', async (options, code) => {
    const { add, ledger } = provenanceLedger();
    await expect(add(ROWS, options)).rejects.toMatchObject({ code });
    expect(existsSync(ledger)).toBe(false);
  });
});

describe('recording from a pipeline', () => {
  const options = { sql: SQL, run: 'r1', producedAt: new Date('2026-06-01T06:00:00Z') };

  it('stores what an export of the same rows would hold, once', async () => {
    const { ledger, add, check } = provenanceLedger();
    async function* rows() {
      yield { id: 'a', events: [2, 1] };
      yield { id: 'b', events: new Set([3n]) };
    }
    expect((await recordProvenance(ledger, rows(), options)).accepted).toBe(2);
    expect((await recordProvenance(ledger, rows(), options)).appended).toBe(0);
    expect((await add(ROWS)).appended).toBe(0);
    expect((await check()).counts).toEqual({ verified: 2 });
  });

  it('keeps awkward ids, rows without events, and the order that it was given', async () => {
    const { ledger, check } = provenanceLedger();
    const rows = [
      { id: 'é,"1"', events: ['b', 'x;"y"\n', ' A,'] },
      { id: 'empty', events: [] },
    ];
    await recordProvenance(ledger, rows, { ...options, order: 'collated' });
    expect((await check()).rows).toMatchObject(rows.map(({ id }) => ({ id, status: 'verified', order: 'collated' })));
  });

  it('only claims rows whose events it was told to leave out', async () => {
    const { ledger, check } = provenanceLedger();
    await recordProvenance(ledger, [{ id: 'a', events: [1] }], { ...options, encloseEvents: false });
    expect((await check()).counts).toEqual({ 'needs-review': 1 });
  });

  it('refuses a row given twice', async () => {
    const twice = [1, 2].map((event) => ({ id: 'a', events: [event] }));
    await expect(recordProvenance(provenanceLedger().ledger, twice, options)).rejects.toMatchObject({
      code: 'bad-row',
    });
  });
});
