// The log entries of AI enrichment (format 1). An entry names an earlier one by its position.
//
//   enrichment-batch/1    {"tenant", "source_table", "datasource", "type", "workflow", "model", "provider", "recorded_at"}
//   enrichment-row/1      [batch, lineage id, record id, execution id, input hash, output hash, summary, tokens,
//                          processed at, success, error]
//   enrichment-text/1     [row, "input" | "output", address]    an enclosed text, stored as the bytes that were hashed
//   enrichment-extract/1  {"tenant", "unattributed"}    this log is one tenant's part of another, which also had so many
//                                                       quarantined rows without a tenant
//   enrichment-refusal/1  see core/verifier/kinds/refused-rows.ts; the scope is the tenant, the id the lineage id
import {
  address,
  count,
  filledText,
  flag,
  instant,
  nullable,
  object,
  oneOf,
  text,
  tuple,
  when,
  type ShapeOf,
} from '../log/body.js';
import type { EnrichmentRow } from './views.js';

export const ENTRY = {
  batch: 'enrichment-batch/1',
  row: 'enrichment-row/1',
  text: 'enrichment-text/1',
  extract: 'enrichment-extract/1',
  refusal: 'enrichment-refusal/1',
} as const;

export const SIDES = ['input', 'output'] as const;
export type Side = (typeof SIDES)[number];

export const SHA256 = /^[0-9a-f]{64}$/;
const hash = nullable(when<string>('64 lower-case hex digits', (v) => typeof v === 'string' && SHA256.test(v)));

export const batchBody = object({
  tenant: filledText,
  source_table: filledText,
  datasource: filledText,
  type: filledText,
  workflow: filledText,
  model: filledText,
  provider: filledText,
  recorded_at: instant,
});
export type BatchBody = ShapeOf<typeof batchBody>;

export const rowBody = tuple(
  count,
  filledText,
  filledText,
  filledText,
  hash,
  hash,
  nullable(text),
  nullable(count),
  instant,
  flag,
  nullable(text),
);
type RowBody = ShapeOf<typeof rowBody>;

export const textBody = tuple(count, oneOf(...SIDES), address);
export const extractBody = object({ tenant: filledText, unattributed: count });

export function toBatchBody(row: EnrichmentRow, recordedAt: string): BatchBody {
  return {
    tenant: row.TenantId,
    source_table: row.SourceTable,
    datasource: row.DatasourceId,
    type: row.EnrichmentType,
    workflow: row.WorkflowId,
    model: row.ModelId,
    provider: row.ModelProvider,
    recorded_at: recordedAt,
  };
}

export function toRowBody(row: EnrichmentRow, batch: number): RowBody {
  const ids = [row.LineageId, row.SourceRecordId, row.WorkflowExecutionId] as const;
  const outcome = [row.ResultSummary, row.TokensUsed, row.ProcessedAt, row.IsSuccess, row.ErrorMessage] as const;
  return [batch, ...ids, row.InputHash, row.OutputHash, ...outcome];
}

export function toRow(batch: BatchBody, body: RowBody): EnrichmentRow {
  return {
    LineageId: body[1],
    TenantId: batch.tenant,
    SourceTable: batch.source_table,
    SourceRecordId: body[2],
    DatasourceId: batch.datasource,
    EnrichmentType: batch.type,
    WorkflowId: batch.workflow,
    WorkflowExecutionId: body[3],
    ModelId: batch.model,
    ModelProvider: batch.provider,
    InputHash: body[4],
    OutputHash: body[5],
    ResultSummary: body[6],
    TokensUsed: body[7],
    ProcessedAt: body[8],
    IsSuccess: body[9],
    ErrorMessage: body[10],
  };
}

export function hashOf(row: EnrichmentRow, side: Side): string | null {
  return side === 'input' ? row.InputHash : row.OutputHash;
}

const GUID = /^\{?([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})\}?$/i;

/** The spelling in which ids are compared: a GUID's case and braces mean nothing, and any other id is exact text. */
export function foldId(id: string): string {
  return GUID.exec(id)?.[1].toLowerCase() ?? id;
}
