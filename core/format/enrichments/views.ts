// What the command line and the window are told about enrichments. Plain data. The rows that `tieout enrichments --json`
// prints keep the names of the source table's columns; fields may be added, and none is ever removed or changed.
import type { Status, StatusCounts } from '../portable/status.js';
import type { Side } from './entries.js';
import type { TextEncoding } from './hashes.js';

export interface EnrichmentRow {
  readonly LineageId: string;
  readonly TenantId: string;
  readonly SourceTable: string;
  readonly SourceRecordId: string;
  readonly DatasourceId: string;
  readonly EnrichmentType: string;
  readonly WorkflowId: string;
  readonly WorkflowExecutionId: string;
  readonly ModelId: string;
  readonly ModelProvider: string;
  readonly InputHash: string | null;
  readonly OutputHash: string | null;
  readonly ResultSummary: string | null;
  readonly TokensUsed: number | null;
  readonly ProcessedAt: string;
  readonly IsSuccess: boolean;
  readonly ErrorMessage: string | null;
}

export interface CheckedEnrichment extends EnrichmentRow {
  readonly Status: Status;
  readonly Reason: string;
  /** Its position in the log. */
  readonly Seq: number;
}

export type EnrichedRecord = Pick<EnrichmentRow, 'SourceTable' | 'SourceRecordId' | 'DatasourceId'>;

export interface UsageRow {
  readonly ModelId: string;
  readonly EnrichmentType: string;
  readonly Count: number;
  /** Over the rows that have a token count, as in SQL; null if none has. */
  readonly TotalTokens: number | null;
  readonly MeanTokens: number | null;
  readonly FirstRun: string;
  readonly LastRun: string;
}

export interface Usage {
  /** Both ends are included. */
  readonly from: string;
  readonly to: string;
  readonly rows: readonly UsageRow[];
  /** Days (UTC) that have successful rows, in order. */
  readonly days: readonly { readonly day: string; readonly count: number; readonly tokens: number }[];
}

export interface TextMatch extends CheckedEnrichment {
  readonly Side: Side;
  readonly Encoding: TextEncoding;
  /** False if it matches only after its line ends, or a final line break, are changed. */
  readonly Exact: boolean;
}

/** The rows of one model version for one tenant: what a reviewer concludes on. */
export interface ModelSummary {
  readonly key: string;
  readonly tenant: string;
  readonly model: string;
  readonly providers: readonly string[];
  readonly types: readonly string[];
  readonly counts: StatusCounts;
  readonly unsuccessful: number;
  /** Rows whose summary or error looks like personal data. */
  readonly personal: number;
}

export interface EnrichedRecords extends Iterable<EnrichedRecord> {
  readonly count: number;
}
