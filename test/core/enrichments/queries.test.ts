import { readFileSync } from 'node:fs';
import { beforeAll, expect, it, vi } from 'vitest';
import { queryEnrichments } from '../../../core/audit/enrichments/query.js';
import { TENANT, call, daysAgo, enrichmentLedger, sha256 } from '../../support/enrichments.js';
import { sealed } from '../../support/evidence.js';

const { ws, ledger, add, ask, check } = enrichmentLedger();
const [EARLY, LATE] = [daysAgo(29), daysAgo(1)];
const inLog = (time) => `${time.replace(' ', 'T')}Z`;

beforeAll(() =>
  add([
    call({ ResultSummary: 'second', ProcessedAt: '2020-06-16 09:30:00.1234568' }),
    call({ ResultSummary: 'first', ProcessedAt: '2020-06-16 09:30:00.1234567' }),
    call({ ResultSummary: 'third', ProcessedAt: LATE, ModelId: 'model-2', IsSuccess: 0 }),
    call({ SourceRecordId: '7', ProcessedAt: LATE, TokensUsed: 11 }),
    call({ SourceRecordId: '7', ProcessedAt: EARLY, TokensUsed: 20, SourceTable: 'dbo.Notes' }),
    call({ SourceRecordId: '8', ProcessedAt: daysAgo(2), TokensUsed: 'NULL', OutputHash: sha256('a\r\nb', 'utf16le') }),
    call({ SourceRecordId: '=9', ProcessedAt: LATE, TokensUsed: 'NULL', EnrichmentType: 'Sentiment' }),
    call({ SourceRecordId: '10', ProcessedAt: daysAgo(31), TokensUsed: 1000 }),
    call({ SourceRecordId: '10', ProcessedAt: daysAgo(-1), TokensUsed: 5000 }),
    call({ TenantId: 'other', ProcessedAt: LATE, ResultSummary: 'theirs', InputHash: sha256('their input') }),
  ]),
);

it("gives a record's history, newest first to the seventh digit, within one tenant", async () => {
  const summaries = (tenant) => ask((rows) => rows.history('007').map((row) => row.ResultSummary), tenant);
  expect(await summaries(TENANT.toLowerCase())).toEqual(['third', 'second', 'first']);
  expect(await summaries('other')).toEqual(['theirs']);
  expect(await summaries('OTHER')).toEqual([]);
});

it('lists the distinct records that a model enriched successfully', async () => {
  const records = (...query) =>
    ask((rows) => rows.records(...query).map((row) => `${row.SourceTable} ${row.SourceRecordId}`));
  const permits = (...ids) => ids.map((id) => `dbo.Permits ${id}`);
  expect(await records('model-1')).toEqual([...permits('007', 7), 'dbo.Notes 7', ...permits(8, '=9', 10)]);
  expect(await records('model-1', { type: 'Sentiment' })).toEqual(permits('=9'));
  expect(await records('model-2')).toEqual([]);
});

it('sums the successful rows of the last 30 days as SQL would', async () => {
  const usage = await ask((rows) => rows.usage());
  const times = (first, last) => ({ ModelId: 'model-1', FirstRun: inLog(first), LastRun: inLog(last) });
  expect(usage.rows).toEqual([
    { EnrichmentType: 'LandUse', Count: 3, TotalTokens: 31, MeanTokens: 15.5, ...times(EARLY, LATE) },
    { EnrichmentType: 'Sentiment', Count: 1, TotalTokens: null, MeanTokens: null, ...times(LATE, LATE) },
  ]);
  expect(usage.days.at(-1)).toEqual({ day: LATE.slice(0, 10), count: 2, tokens: 11 });
  expect((await check()).tables[1].rows[0].slice(0, 5)).toEqual(['model-1', 'LandUse', '3', '31', '15.5']);
});

it('takes another window, a date meaning its whole day', async () => {
  const total = (window) => ask((rows) => rows.usage(window).rows[0]?.TotalTokens);
  expect(await total({ days: 32 })).toBe(1031);
  expect(await total({ from: '2020-06-16', to: '2020-06-16' })).toBe(200);
  expect(await total({ to: '2020-06-15' })).toBeUndefined();
  await expect(total({ from: 'June' })).rejects.toMatchObject({ code: 'bad-date' });
  await expect(total({ from: '2020-06-17', to: '2020-06-16' })).rejects.toMatchObject({ code: 'bad-window' });
});

it("ends a bundle's window at its seal, however late it is opened", async () => {
  const { bundle } = await sealed(ws, ledger);
  const counts = (path) => queryEnrichments(path, TENANT, (rows) => rows.usage().rows.map(({ Count }) => Count));
  vi.setSystemTime(Date.now() + 100 * 86_400_000);
  try {
    expect([await counts(bundle), await counts(ledger)]).toEqual([[3, 1], []]);
  } finally {
    vi.useRealTimers();
  }
});

it("checks a held text against the hashes, and never against another tenant's", async () => {
  const matches = (text) => ask((rows) => rows.matchText(text, { record: '8' }));
  expect(await matches(Buffer.from('\ufeffin'))).toMatchObject([{ Side: 'input', Encoding: 'utf-8', Exact: true }]);
  expect(await matches('a\r\nb')).toMatchObject([{ Side: 'output', Encoding: 'utf-16le', Exact: true }]);
  expect(await matches('a\nb\n')).toMatchObject([{ Side: 'output', Exact: false }]);
  expect(await matches('In')).toEqual([]);
  expect(await ask((rows) => rows.matchText('their input'))).toEqual([]);
});

it('answers on the command line', () => {
  const run = (...args) => ws.tieout('enrichments', ledger, '--tenant', TENANT, ...args);
  expect(
    run('--record', '007', '--json')
      .json()
      .map((row) => row.ResultSummary),
  ).toEqual(['third', 'second', 'first']);
  expect(run('--usage').stdout).toMatch(/model-1 +LandUse +3 +31 +15\.5/);
  expect(run('--model', 'model-1', '--type', 'Sentiment', '--csv', 'redo.csv').status).toBe(0);
  expect(readFileSync(ws.path('redo.csv'), 'utf8')).toBe(
    "\ufeffSourceTable,SourceRecordId,DatasourceId\r\ndbo.Permits,'=9,db-1\r\n",
  );
  const sentiment = ['--model', 'model-1', '--type', 'Sentiment'];
  expect(run(...sentiment).stdout).toMatch(
    /^model-1 enriched 1 record.*\n\n {2}Table .*\n {2}dbo\.Permits +=9 +db-1\n$/,
  );
  expect(run(...sentiment, '--json').json()).toEqual([
    { SourceTable: 'dbo.Permits', SourceRecordId: '=9', DatasourceId: 'db-1' },
  ]);
  expect(run('--model', 'unused', '--json').json()).toEqual([]);
  expect(run('--check-text', ws.write('held.txt', 'something else')).status).toBe(1);
  expect(run()).toMatchObject({ status: 2, stderr: expect.stringContaining('--usage') });
});
