// Reads an enrichment row as SQL Server exports it. A reason never quotes a cell: in a row whose columns have slipped,
// it could be personal data, or another tenant's.
import { SHA256 } from '../../format/enrichments/entries.js';
import type { EnrichmentRow } from '../../format/enrichments/views.js';
import { nameProblem } from '../../format/refusal.js';
import { instantMicros, parseInstant } from '../../platform/portable/time.js';

export const NAME_COLUMNS = [
  'LineageId',
  'TenantId',
  'SourceTable',
  'SourceRecordId',
  'DatasourceId',
  'EnrichmentType',
  'WorkflowId',
  'WorkflowExecutionId',
  'ModelId',
  'ModelProvider',
] as const;

export const COLUMNS = {
  required: [...NAME_COLUMNS, 'ProcessedAt', 'IsSuccess'],
  optional: ['InputHash', 'OutputHash', 'ResultSummary', 'TokensUsed', 'ErrorMessage', 'InputText', 'OutputText'],
} as const;

export const ALL_COLUMNS = [...COLUMNS.required, ...COLUMNS.optional];

/** '' stands for NULL. */
export type Cells = Readonly<Record<(typeof ALL_COLUMNS)[number], string>>;

/** `values` are in the order of ALL_COLUMNS. */
export function toCells(values: readonly string[]): Cells {
  const cells: Record<string, string> = {};
  ALL_COLUMNS.forEach((column, at) => (cells[column] = values[at] === 'NULL' ? '' : values[at]));
  return cells as Cells;
}

const BITS = new Map([
  ['1', true],
  ['true', true],
  ['0', false],
  ['false', false],
]);

/** Null if blank, undefined if it is no SHA-256. A varbinary is exported with `0x`. */
function parseHash(cell: string): string | null | undefined {
  const hash = cell.trim().toLowerCase().replace(/^0x/, '');
  return hash === '' ? null : SHA256.test(hash) ? hash : undefined;
}

/** The row, or why it is refused. */
export function parseRow(cells: Cells): EnrichmentRow | string {
  for (const column of NAME_COLUMNS) {
    const problem = nameProblem(column, cells[column]);
    if (problem) return problem;
  }
  const [InputHash, OutputHash] = [parseHash(cells.InputHash), parseHash(cells.OutputHash)];
  if (InputHash === undefined) return 'InputHash is not 64 hex digits.';
  if (OutputHash === undefined) return 'OutputHash is not 64 hex digits.';
  const tokens = cells.TokensUsed.trim();
  if (!/^(?:\d{1,12}(?:\.0{1,2})?)?$/.test(tokens)) return 'TokensUsed is not a whole number.';
  const ProcessedAt = parseInstant(cells.ProcessedAt);
  if (!ProcessedAt || Number.isNaN(instantMicros(ProcessedAt))) {
    return 'ProcessedAt is not a time such as 2026-06-16 09:30:00.1234567.';
  }
  const IsSuccess = BITS.get(cells.IsSuccess.trim().toLowerCase().replace(/\.0$/, ''));
  if (IsSuccess === undefined) return 'IsSuccess is not 1, 0, true or false.';
  for (const column of ['ResultSummary', 'ErrorMessage'] as const) {
    if (cells[column].trim() !== '' && nameProblem(column, cells[column])) return nameProblem(column, cells[column])!;
  }
  return {
    LineageId: cells.LineageId,
    TenantId: cells.TenantId,
    SourceTable: cells.SourceTable,
    SourceRecordId: cells.SourceRecordId,
    DatasourceId: cells.DatasourceId,
    EnrichmentType: cells.EnrichmentType,
    WorkflowId: cells.WorkflowId,
    WorkflowExecutionId: cells.WorkflowExecutionId,
    ModelId: cells.ModelId,
    ModelProvider: cells.ModelProvider,
    InputHash,
    OutputHash,
    ResultSummary: cells.ResultSummary || null,
    TokensUsed: tokens === '' ? null : Number(tokens),
    ProcessedAt,
    IsSuccess,
    ErrorMessage: cells.ErrorMessage || null,
  };
}
