import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { blobPath, contentAddress } from '../../../core/format/hashing/address.js';
import { parseRowBody } from '../../../core/format/provenance/entries.js';
import { appendEntry, reseal, sealed } from '../../support/evidence.js';
import {
  FINGERPRINT,
  OTHER_FINGERPRINT,
  SQL,
  eventsTable,
  md5,
  provenanceLedger,
  row,
} from '../../support/provenance.js';

const statuses = ({ rows }) => rows.map(({ status }) => status);
const blobOf = (folder, text) => join(folder, blobPath(contentAddress(Buffer.from(text))));

describe('event ids', () => {
  it('are needed for a row to verify, with one warning for the run', async () => {
    const { add, check } = provenanceLedger();
    await add([row('r1', 'a', '1'), row('r1', 'b', '2'), row('r1', 'c', '3')], { events: eventsTable(['a', '1']) });
    const checked = await check();
    expect(checked.summary.kinds['row-provenance']).toMatchObject({ total: 3, verified: 1, 'needs-review': 2 });
    expect(checked.codes.filter((code) => code === 'provenance-claimed')).toHaveLength(1);
  });

  it.each([
    ['one replaced', {}, '1,2,4', 'do not give its set hash'],
    ['one added', {}, '1,2,3,4', 'are not the 3 events'],
    ['one repeated', {}, '1,2,3,3', 'are not the 3 events'],
    ['a wrong count', { count: 2 }, '1,2,3', 'are not the 2 events'],
    ['a count that is wrong only past 32 bits', { count: 2 ** 32 + 3 }, '1,2,3', 'are not the 4,294,967,299 events'],
    ['a wrong checksum', { checksum: md5('x') }, '1,2,3', 'but not its checksum'],
  ])('fail a row with %s', async (_, changes, events, reason) => {
    const { add, check } = provenanceLedger();
    await add([row('r1', 'a', '1,2,3', changes)], { events: eventsTable(['a', events]) });
    const { counts, findings, summary } = await check();
    expect(counts).toEqual({ failed: 1 });
    expect(findings[0]).toMatchObject({ code: 'provenance-events-mismatch', id: 'a' });
    expect(findings[0].message).toContain(reason);
    expect(summary.verdict).toBe('fail');
  });

  it('may come in any order, and an extra one far down the file still fails its row', async () => {
    const { add, check } = provenanceLedger();
    const events = eventsTable(['a', '1'], ['b', 'é'], ['c', '5'], ['b', 'a'], ['stray', '7'], ['a', '2']);
    await add([row('r1', 'a', '1'), row('r1', 'b', 'a,é'), row('r1', 'c', '5')], { events });
    const checked = await check();
    expect(statuses(checked)).toEqual(['failed', 'verified', 'verified']);
    expect(checked.codes).toContain('provenance-events-stray');
  });

  it('leave a row claimed when only their listed order gives its hashes', async () => {
    const { add, check } = provenanceLedger();
    await add([row('r1', 'a', '2,3,1')], { events: eventsTable(['a', '2,3,1']) });
    expect((await check()).rows).toMatchObject([{ status: 'needs-review', order: null }]);
  });

  it('are held to their own run', async () => {
    const { add, check } = provenanceLedger();
    const events = eventsTable(['a', '1,2', 'r1'], ['a', '1,2', 'r2']);
    await add([row('r1', 'a', '1,2'), row('r2', 'a', '1,3'), row('r3', 'a', '1,2')], { events });
    expect(statuses(await check())).toEqual(['verified', 'failed', 'needs-review']);
  });

  it('of a second run fail the one row that both runs share', async () => {
    const { add, check } = provenanceLedger();
    const events = eventsTable(['a', '1', 'r1'], ['a', '2', 'r2'], ['b', '3', 'r1'], ['b', '3', 'r2']);
    await add([row('', 'a', '1'), row('', 'b', '3')], { events });
    expect(statuses(await check())).toEqual(['failed', 'verified']);
  });

  it('that name no run verify the observation that they give, and fail no other', async () => {
    const { add, check } = provenanceLedger();
    await add([row('r1', 'a', '1,2')], { events: eventsTable(['a', '1,2']) });
    await add([row('r1', 'a', '1,2'), row('r2', 'a', '1,3'), row('r3', 'a', '4')], {
      events: eventsTable(['a', '3,1']),
    });
    expect(statuses(await check())).toEqual(['verified', 'verified', 'needs-review']);
  });

  it('from a later file count, and the earlier contradiction is still reported', async () => {
    const { add, check } = provenanceLedger();
    await add([row('r1', 'a', '1')], { events: eventsTable(['a', '9']) });
    await add([row('r1', 'a', '1')], { events: eventsTable(['a', '1']) });
    const { counts, codes } = await check();
    expect(counts).toEqual({ verified: 1 });
    expect(codes).toContain('provenance-events-replaced');
  });
});

it('leaves a row claimed when the SQL given has another fingerprint', async () => {
  const { add, check } = provenanceLedger();
  await add([row('r1', 'a', '1')], { events: eventsTable(['a', '1']), sql: 'SELECT 2' });
  const { counts, codes } = await check();
  expect(counts).toEqual({ 'needs-review': 1 });
  expect(codes).toContain('provenance-sql-unused');
});

it('groups rows by run for sign-off, and tabulates them', async () => {
  const { add, check } = provenanceLedger();
  const rows = [row('r1', 'a', '1'), row('', 'b', '2'), row('', 'c', '3'), row('r1', '', '4')];
  await add(rows, { members: 'training_run_id,output_row_id\nr2,a\nr2,b\nr2,lost\n', good: ['r1'] });
  const checked = await check();
  const [a, b, c] = checked.rows.map(({ seq }) => [seq, seq]);
  expect(checked.counts).toEqual({ 'needs-review': 3, quarantined: 1, unstamped: 1 });
  expect(checked.groups).toMatchObject([
    { key: 'run:r1', entries: [a] },
    { key: 'run:r2', total: 3, entries: [a, b, expect.anything()] },
    { key: `sql:${FINGERPRINT}`, entries: [c] },
    { key: 'quarantine', total: 1 },
  ]);
  expect(checked.tables[0].rows[1]).toEqual(['r2', 3, 0, 2, 0, 1, '']);
  expect(checked.tables[1].rows[1]).toEqual(['r2', 'r1', 1, 0, 2, 'fail']);
});

describe('a dishonest signer', () => {
  const EVENTS = eventsTable(['a', '1,2']);
  const change = (kind, from, to) => (db) =>
    db.prepare('UPDATE entries SET body = replace(body, ?, ?) WHERE kind = ?').run(from, to, kind);

  async function afterEditing(edit) {
    const { ws, ledger, add, check } = provenanceLedger();
    await add([row('r1', 'a', '1,2')], { events: EVENTS });
    const { bundle } = await sealed(ws, ledger);
    reseal(ws, bundle, edit);
    return check(bundle);
  }

  it('who changes nothing is verified', async () => {
    expect(await afterEditing(() => {})).toMatchObject({ counts: { verified: 1 }, summary: { errors: 0 } });
  });

  it.each([
    ['edits a set hash', change('provenance-row/1', md5('1,2'), md5('1,3')), 'provenance-events-mismatch'],
    ['edits the events', (_, data) => appendFileSync(blobOf(data, EVENTS), 'b,1\n'), 'provenance-events-damaged'],
    ['edits the SQL', (_, data) => appendFileSync(blobOf(data, SQL), ' '), 'provenance-sql-mismatch'],
    [
      'passes the SQL off as another',
      (db) =>
        ['batch', 'sql'].forEach((kind) =>
          change(`provenance-${kind}/1`, `:"${FINGERPRINT}`, `:"${OTHER_FINGERPRINT}`)(db),
        ),
      'provenance-row-sql',
    ],
  ])('who %s is caught', async (_, edit, code) => {
    const { counts, codes, summary } = await afterEditing(edit);
    expect(counts).toEqual({ failed: 1 });
    expect(codes).toContain(code);
    expect(summary.verdict).toBe('fail');
  });

  it('cannot point at entries that are not there', async () => {
    const address = contentAddress(Buffer.from(EVENTS));
    const { codes } = await afterEditing((db) => {
      appendEntry(db, 'provenance-row/1', [0, 'b', md5('1'), 1, md5('1|1')]);
      appendEntry(db, 'provenance-member/1', [0, 'b']);
      appendEntry(db, 'provenance-events/1', { address, sheet: null, order: null, rows: [[0, 1e9]] });
    });
    expect(codes.filter((code) => code === 'entry-malformed')).toHaveLength(3);
  });
});

it("reads a row's usual spelling exactly as it reads any other", () => {
  const attempt = (body) => {
    try {
      return parseRowBody(body);
    } catch (error) {
      return error.message;
    }
  };
  const number = fc.oneof(fc.maxSafeNat().map(String), fc.constantFrom('01', '-1', '1.5', '1e3', '9007199254740993'));
  const id = fc
    .oneof(fc.string(), fc.string({ unit: 'binary' }))
    .chain((text) => fc.constantFrom(`"${text}"`, JSON.stringify(text)));
  const time = fc.constantFrom('', ',null', ',"2026-06-01T06:00:00.5Z"', ',"2026-02-30T06:00:00Z"', ',"Z"');
  const property = fc.property(number, id, number, time, (batch, name, count, at) => {
    const body = `[${batch},${name},"${md5('a')}",${count},"${md5('b')}"${at}]`;
    expect(attempt(body)).toEqual(attempt(` ${body}`));
  });
  fc.assert(property, { seed: 5, numRuns: 1000 });
});
