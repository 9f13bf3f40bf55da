import { createHash } from 'node:crypto';
import { queryEnrichments } from '../../core/audit/enrichments/query.js';
import { importFile } from '../../core/author/import/ingest.js';
import { enrichmentsKind } from '../../core/verifier/enrichments/kind.js';
import { checkedKind } from './checked-kind.js';
import { workspace } from './workspace.js';

export const sha256 = (text, encoding = 'utf8') => createHash('sha256').update(text, encoding).digest('hex');
export const TENANT = '6F9619FF-8B86-D011-B42D-00C04FC964FF';

/** As SQL Server writes a time. */
export const daysAgo = (days) =>
  `${new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 23).replace('T', ' ')}4567`;

let made = 0;

/** A fictional row as SQL Server exports it, for the input "in" and the output "out". */
export function call(changes = {}) {
  return {
    LineageId: `AAAAAAAA-0000-4000-8000-${String(++made).padStart(12, '0')}`,
    TenantId: TENANT,
    SourceTable: 'dbo.Permits',
    SourceRecordId: '007',
    DatasourceId: 'db-1',
    EnrichmentType: 'LandUse',
    WorkflowId: 'flow-1',
    WorkflowExecutionId: 'run-1',
    ModelId: 'model-1',
    ModelProvider: 'Example Models',
    InputHash: sha256('in').toUpperCase(),
    OutputHash: `0x${sha256('out').toUpperCase()}`,
    ResultSummary: 'Residential',
    TokensUsed: 100,
    ProcessedAt: '2026-06-16 09:30:00.1234567',
    IsSuccess: 1,
    ErrorMessage: 'NULL',
    ...changes,
  };
}

export function toCsv(rows) {
  const cell = (value) => (/[",\n]/.test(value) ? `"${value.replaceAll('"', '""')}"` : value);
  return [Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => `${cells.map(cell).join()}\r\n`).join('');
}

export function enrichmentLedger() {
  const ws = workspace();
  const ledger = ws.path('ledger');
  return {
    ws,
    ledger,
    add: (rows, options = {}, name = 'lineage.csv') =>
      importFile(ledger, 'enrichments', ws.write(name, toCsv(rows)), options),
    check: (path = ledger) => checkedKind(path, enrichmentsKind),
    ask: (question, tenant = TENANT) => queryEnrichments(ledger, tenant, question),
  };
}
