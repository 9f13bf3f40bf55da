import { describe, expect, it } from 'vitest';
import { impactOf } from '../../../core/audit/impact/impact.js';
import { listRecords } from '../../../core/audit/records/list-records.js';
import { importFile } from '../../../core/author/import/ingest.js';
import { markRunGood } from '../../../core/author/provenance/record.js';
import { backfill } from '../../../core/author/records/backfill.js';
import { withExamination } from '../../../core/verifier/examination.js';
import { provenanceKind } from '../../../core/verifier/provenance/kind.js';
import { HEADER, provenanceLedger, row } from '../../support/provenance.js';
import { auditRow, scenario } from '../../support/records.js';
import { pipeline } from '../manifests/support.js';

describe('the symlinks facet', () => {
  const event = (job: string, inputs: object[], outputs: object[]): object => ({
    eventType: 'COMPLETE',
    eventTime: '2026-06-01T00:00:00Z',
    run: { runId: job },
    job: { namespace: 'etl', name: job },
    inputs,
    outputs,
  });
  const table = { namespace: 'hive://metastore', name: 'db.zones' };
  const folder = { namespace: 's3://lake', name: 'warehouse/zones' };
  const report = event('report', [table], [{ ...table, name: 'db.fees' }]);
  const load = (output: object): object => event('load', [{ namespace: 's3://raw', name: 'rates' }], [output]);

  it('joins a folder to the table that it stands for, also in events imported before', async () => {
    const { ledger, add } = pipeline();
    await add([load(folder), report], {}, 'openlineage');
    expect((await impactOf(ledger, 'rates')).outputs).not.toContain('db.fees');
    const linked = load({ ...folder, facets: { symlinks: { identifiers: [{ ...table, type: 'TABLE' }] } } });
    await add([linked, report], {}, 'openlineage');
    expect((await impactOf(ledger, 'rates')).outputs).toContain('db.fees');
    expect((await add([linked, report], {}, 'openlineage')).appended).toBe(0);
  });
});

describe('is_good_run', () => {
  function withColumn() {
    const { ws, ledger } = provenanceLedger();
    const add = (...rows: string[]) =>
      importFile(ledger, 'row-provenance', ws.write('rows.csv', [`${HEADER},is_good_run`, ...rows].join('\n')));
    const good = () =>
      withExamination(ledger, (examination) =>
        examination.result(provenanceKind).runs.flatMap((run) => (run.good ? run.run : [])),
      );
    return { ledger, add, good };
  }

  it('marks the runs whose rows all say so', async () => {
    const { add, good } = withColumn();
    const rows = [`${row('r1', 'a', '1')},t`, `${row('r2', 'a', '1')},FALSE`];
    const { warnings } = await add(...rows, `${row('r3', 'a', '1')},1`, `${row('r3', 'b', '2')},0`);
    expect(await good()).toEqual(['r1']);
    expect(warnings.join()).toContain('both true and false for run "r3"');
  });

  it('leaves a mark that a person withdrew', async () => {
    const { ledger, add, good } = withColumn();
    await add(`${row('r1', 'a', '1')},true`);
    await markRunGood(ledger, 'r1', { withdraw: true });
    expect((await add(`${row('r1', 'a', '1')},true`)).warnings.join()).toContain('says otherwise');
    expect(await good()).toEqual([]);
  });

  it('refuses a word that is neither true nor false', async () => {
    await expect(withColumn().add(`${row('r1', 'a', '1')},maybe`)).rejects.toMatchObject({ code: 'bad-row' });
  });
});

it('reads times as ogr2ogr writes them', async () => {
  const { audit, detail } = scenario();
  await audit([auditRow('048-217-009', 'TR', { time: '2026/06/03 09:30:00+02' })]);
  expect((await detail('048-217-009')).history[0].recorded_at).toBe('2026-06-03T07:30:00Z');
});

it('adopts a live table that has no lineage_id yet, and backfills it from a source', async () => {
  const { ledger, ws, file, outcomes } = scenario();
  const live = await importFile(ledger, 'live-values', file('parcel_id,zoning_code\n007,C-2\n008,TR\n009,SR\n'));
  expect([live.accepted, await outcomes()]).toEqual([
    3,
    { '007': 'unstamped', '008': 'unstamped', '009': 'unstamped' },
  ]);
  const source = file('parcel_id,raw_value\n007,Commercial\n008,Commercial\n');
  const options = { transform: 'zoning@1.0.0/load', mapping: ws.path('taxonomy.csv'), source };
  const { accepted, warnings } = await backfill(ledger, options);
  expect([accepted, warnings.join()]).toEqual([2, expect.stringContaining('009 is one')]);
  expect(await outcomes()).toEqual({ '007': 'unstamped', '008': 'failed: live-value-differs', '009': 'unstamped' });
  expect(warnings.join()).toContain('until the live table has the token');
  const [{ token }] = await listRecords(ledger);
  await importFile(
    ledger,
    'live-values',
    file(`parcel_id,zoning_code,lineage_id\n007,C-2,${token}\n008,C-2,${token}\n`),
  );
  expect(await outcomes()).toEqual({ '007': 'verified', '008': 'verified' });
});
