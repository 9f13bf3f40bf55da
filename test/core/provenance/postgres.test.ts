import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { gate } from '../../../core/audit/provenance/query.js';
import { importFile } from '../../../core/author/import/ingest.js';
import { eventSetDigest, outputRowId } from '../../../core/format/provenance/hashes.js';
import { manualSection } from '../../support/manual.js';
import { lacksPostgres, startPostgres } from '../../support/postgres.js';
import { FINGERPRINT, SQL, provenanceLedger } from '../../support/provenance.js';
import { cliPath } from '../../support/workspace.js';

const page = manualSection('pipelines.md', 'Row provenance in PostgreSQL');
const [TABLE, RECORD, COMMANDS, USUAL_KEY] = [...page.matchAll(/```\w+\n(.*?)```/gs)].map((match) => match[1]);

const PERMITS = `
  SET client_min_messages = error;
  DROP TABLE IF EXISTS permits, row_provenance;
  CREATE TABLE permits (permit_id bigint, parcel_id text, issued_at timestamptz);
  INSERT INTO permits VALUES (9, '007', '2026-06-02Z'), (10, '007', '2026-06-03Z'), (11, '008', '2026-06-03Z');`;
const REISSUE = 'UPDATE permits SET permit_id = 100 WHERE permit_id = 10;';
const CHANGED_ROW = outputRowId(['007', '2026-06-01 00:00:00+00']);

describe.skipIf(lacksPostgres())('the documented recipe, on PostgreSQL', () => {
  let postgres;
  beforeAll(() => void (postgres = startPostgres()));
  afterAll(() => postgres?.stop());

  const record = (ws, run) => postgres.psql(RECORD, { cwd: ws.folder, variables: { run, fingerprint: FINGERPRINT } });

  it("keeps each run's observation, so that the gate sees a replaced event", async () => {
    const { ws, ledger, check } = provenanceLedger();
    postgres.psql(PERMITS + TABLE);
    ws.write('record.sql', RECORD);
    ws.write('weekly.sql', `${SQL}\n`);
    const script = `set -e; tieout() { "${process.execPath}" "${cliPath}" "$@"; }\n${COMMANDS}`;
    const week = (RUN) =>
      spawnSync('sh', ['-c', script], { cwd: ws.folder, env: { ...postgres.env, RUN }, encoding: 'utf8' });

    expect(week('w1')).toMatchObject({ status: 0, stdout: expect.stringContaining('now marked good') });
    record(ws, 'w1');
    expect(postgres.psql('SELECT count(*) FROM row_provenance')).toBe('2');

    postgres.psql(REISSUE);
    expect(week('w2')).toMatchObject({ status: 1, stdout: expect.stringContaining('added 100; removed 10') });
    expect(await gate(ledger, { run: 'w2' })).toMatchObject({ mismatched_rows: 1, phantom: [CHANGED_ROW] });
    expect((await check()).counts).toEqual({ verified: 4 });
  });

  it('hides that change under the usual key', async () => {
    const { ws, ledger, check } = provenanceLedger();
    postgres.psql(PERMITS + TABLE.replace(/ +PRIMARY KEY.*\n/, USUAL_KEY));
    const week = (run, options) => {
      record(ws, run);
      // Each line of the events names its run and output row, so that file is the membership too.
      const members = ws.path('events.csv');
      return importFile(ledger, 'row-provenance', ws.path('provenance.csv'), { members, ...options });
    };
    await week('w1', { good: ['w1'] });
    postgres.psql(REISSUE);
    await week('w2');
    const hidden = await gate(ledger, { run: 'w2' });
    expect(hidden).toMatchObject({ baseline: 'w1', mismatched_rows: 0, phantom: [], shared_rows: 2 });
    expect(hidden.notes.join()).toContain('a change would not show');

    await week('w2', { events: ws.path('events.csv') });
    expect((await check()).rows.filter(({ status }) => status === 'failed')).toMatchObject([{ id: CHANGED_ROW }]);
  });

  it.each([
    ['numeric', 'bigint', fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n).map(String)],
    ['bytewise', 'uuid', fc.uuid()],
    ['bytewise', 'text COLLATE "C"', fc.string({ unit: fc.constantFrom(...'aB-_ 1é\uff5e\u{1f600}'), minLength: 1 })],
    ['collated', 'text COLLATE "en-US-x-icu"', fc.string({ unit: fc.constantFrom(...'aAbB-_. 19é'), minLength: 1 })],
  ])('hashes random sets in %s order as a %s column does', (order, type, id) => {
    const sets = fc.sample(fc.array(id, { minLength: 1, maxLength: 20 }), { seed: 7, numRuns: 100 });
    const queries = sets.map(
      (ids) =>
        `SELECT md5(string_agg(id::text, ',' ORDER BY id::${type})) FROM unnest(ARRAY['${ids.join("','")}']) id;`,
    );
    expect(sets.map((ids) => eventSetDigest(ids, order).setHash)).toEqual(
      postgres.psql(queries.join('\n')).split('\n'),
    );
  });
});
