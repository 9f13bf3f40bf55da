import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { importFile } from '../../../core/author/import/ingest.js';
import { pipeline } from './support.js';

const event = (eventType, minute, more = {}) => ({
  eventType,
  eventTime: `2026-07-01T09:0${minute}:00+02:00`,
  run: { runId: 'r1' },
  job: { namespace: 'etl', name: 'load' },
  ...more,
});
const dataset = (name, datasetVersion) => ({ namespace: 'db', name, facets: { version: { datasetVersion } } });

describe('OpenLineage events', () => {
  it('merges the events of a run across imports, in any order', async () => {
    const { add, check } = pipeline();
    const complete = event('COMPLETE', 5, { inputs: [dataset('orders', '7')], outputs: [dataset('totals', '8')] });
    const run = {
      runId: 'r1',
      facets: { nominalTime: { nominalStartTime: '2026-06-30T00:00:00Z', nominalEndTime: '2026-07-01T00:00:00Z' } },
    };
    await add(complete, {}, 'openlineage');
    const start = event('START', 1, { run, inputs: [dataset('orders'), dataset('rates', '2')] });
    expect(await add([start, complete], {}, 'openlineage')).toMatchObject({ accepted: 1, repeats: 1 });
    const { runs, codes } = await check();
    expect(codes).toEqual([]);
    expect(runs).toMatchObject([
      {
        id: 'r1',
        status: 'needs-review',
        inputs: [
          { name: 'rates', version: '2' },
          { name: 'orders', version: '7' },
        ],
        outputs: [{ name: 'totals' }],
        interval: ['2026-06-30T00:00:00Z', '2026-07-01T00:00:00Z'],
        events: [{ type: 'START', time: '2026-07-01T07:01:00Z' }, { type: 'COMPLETE' }],
      },
    ]);
  });

  it('warns of a run that failed, and once for a job of inputs without a version', async () => {
    const { add, check } = pipeline();
    const inputs = [dataset('orders')];
    await add(
      [event('FAIL', 1, { inputs }), event('COMPLETE', 2, { inputs, run: { runId: 'r2' } })],
      {},
      'openlineage',
    );
    expect((await check()).codes).toEqual(['warning run-unfinished', 'warning input-unversioned']);
  });

  it('quarantines what is not a run event', async () => {
    const events = [
      event('START', 1, { run: undefined }),
      event('DONE', 1),
      event('START', 1, { eventTime: 'today' }),
      event('START', 1, { job: { name: 'a\0' } }),
    ];
    const { refusals } = await pipeline().add(events, {}, 'openlineage');
    expect(refusals.map(({ reason }) => reason).join('\n')).toMatch(
      /not a run event.*\n.*eventType.*\n.*eventTime.*\n.*NUL/,
    );
  });

  it('leaves out a secret in a facet, and says so', async () => {
    const { ws, add } = pipeline();
    const outputs = [
      { namespace: 'db', name: 't', facets: { dataSource: { uri: 'postgres://app:hunter2@db.example/z' } } },
    ];
    const warnings = [expect.stringContaining('"outputs[0].facets.dataSource.uri"')];
    expect(await add(event('COMPLETE', 1, { outputs }), {}, 'openlineage')).toMatchObject({ accepted: 1, warnings });
    expect(readFileSync(ws.path('ledger/evidence.sqlite'), 'latin1')).not.toContain('hunter2');
  });
});

it('skips a JSON Schema that lies among the events, but not another stray document', async () => {
  const { ws, ledger } = pipeline();
  ws.write('events/a.json', JSON.stringify(event('COMPLETE', 1)));
  ws.write('events/schema.json', '{"$schema": "https://json-schema.org/draft/2020-12/schema"}');
  ws.write('events/stray.json', '{"$schema": "https://example.org/event"}');
  const result = await importFile(ledger, 'openlineage', ws.path('events'));
  expect(result).toMatchObject({ accepted: 1, quarantined: 1 });
  expect(result.warnings).toContain('schema.json is a JSON Schema, so it was skipped.');
});

it('says once for a job why its runs need review', async () => {
  const { add, check } = pipeline();
  await add([event('COMPLETE', 1), event('COMPLETE', 2, { run: { runId: 'r2' } })], {}, 'openlineage');
  const findings = [...(await check()).result.findings()];
  expect(findings).toMatchObject([{ code: 'run-needs-review', severity: 'warning', id: 'r1' }]);
  expect(findings[0].message).toMatch(/like 1 other run of its job\. .*no digest or checksum/);
});

it('says that a CSV file is not JSON', async () => {
  const { ws, ledger } = pipeline();
  const imported = importFile(ledger, 'openlineage', ws.write('events.csv', 'id,event\n1,"{}"\n'));
  await expect(imported).rejects.toThrow(/events.csv: This is a table.*row_to_json/);
});
