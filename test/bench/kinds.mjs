// A million enrichments, and a million provenance rows with their events: the kinds whose rows are widest.
import { hash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { at, remove, report, tieout, writeLines } from './harness.mjs';

const MILLION = 1_000_000;
const MEMORY = { megabytes: 250 };

const guid = (text) =>
  hash('md5', text)
    .toUpperCase()
    .replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');

function enrichments() {
  const header =
    'LineageId,TenantId,SourceTable,SourceRecordId,DatasourceId,EnrichmentType,WorkflowId,WorkflowExecutionId,ModelId,' +
    'ModelProvider,InputHash,OutputHash,ResultSummary,TokensUsed,ProcessedAt,IsSuccess,ErrorMessage';
  writeLines('rows.csv', header, MILLION, (row) =>
    [
      [guid(`row ${row}`), `t${row % 3}`, 'Tickets', `R-${row >> 1}`, 'desk', `type${row % 4}`, 'triage'],
      [guid(`run ${row}`), `m${row % 5}`, 'Example', hash('sha256', `in ${row}`), hash('sha256', `out ${row}`)],
      ['Positive', row % 2000, `2026-06-16 12:00:00.${String(row).padStart(7, '0')}`, 1, 'NULL'],
    ].join(),
  );
  report('`import enrichments`, 1,000,000 rows', tieout('import', 'kind', 'enrichments', 'rows.csv'), MEMORY);
  tieout('export', 'kind', 'kind-bundle', '--key', 'key');
  report('`enrichments --model`', tieout('enrichments', 'kind-bundle', '--tenant', 't1', '--model', 'm1'), MEMORY);
}

function provenance() {
  const sql = 'SELECT 1';
  const header =
    'output_row_id,transformation_fingerprint,source_event_set_hash,source_event_count,source_event_checksum,' +
    'produced_at_utc,training_run_id';
  const id = (row) => hash('md5', `row ${row}`);
  writeFileSync(at('query.sql'), sql);
  writeLines('rows.csv', header, MILLION, (row) => {
    const events = `${2 * row},${2 * row + 1}`;
    return [id(row), hash('sha256', sql), hash('md5', events), 2, hash('md5', `2|${events}`), '2026-06-16', 'r'].join();
  });
  writeLines('events.csv', 'output_row_id,event_id', 2 * MILLION, (event) => `${id(event >> 1)},${event}`);
  const imported = tieout(
    'import',
    'kind',
    'row-provenance',
    'rows.csv',
    '--events',
    'events.csv',
    '--source',
    'query.sql',
  );
  report('`import row-provenance`, with 2,000,000 events', imported, MEMORY);
  tieout('export', 'kind', 'kind-bundle', '--key', 'key');
  const verified = tieout('verify', 'kind-bundle', '--json');
  if (JSON.parse(verified.stdout).kinds['row-provenance'].verified !== MILLION) throw new Error('Not all verified.');
  report('`verify`, recomputing every event set', verified, MEMORY);
}

export function kinds() {
  for (const measureKind of [enrichments, provenance]) {
    measureKind();
    remove('kind', 'kind-bundle', 'rows.csv', 'events.csv');
  }
}
