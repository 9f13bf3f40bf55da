// Enrichment lineage from a TypeScript pipeline, straight into a ledger.
import { randomUUID } from 'node:crypto';
import { enrichmentHash } from '../../format/enrichments/hashes.js';
import type { EnrichmentRow } from '../../format/enrichments/views.js';
import { unknownOptions } from '../../platform/options.js';
import { checkpoint } from '../../platform/work.js';
import { recordedRun, type Ingested } from '../import/recorded-run.js';
import { writeLedger, type WriteOptions } from '../ledger/ledger.js';
import type { LedgerWriter } from '../ledger/writer.js';
import { ALL_COLUMNS, type Cells } from './parse-row.js';
import { EnrichmentRecorder } from './recorder.js';

type Defaulted = 'LineageId' | 'InputHash' | 'OutputHash' | 'ResultSummary' | 'TokensUsed' | 'ErrorMessage';

/** LineageId defaults to a new GUID and ProcessedAt to now; give both, and a retry appends nothing. */
export interface Enrichment
  extends Omit<EnrichmentRow, Defaulted | 'ProcessedAt'>, Partial<Pick<EnrichmentRow, Defaulted>> {
  readonly ProcessedAt?: Date | string;
  /** Hashed, where no hash is given. Stored only with `includeText`. */
  readonly InputText?: string | null;
  readonly OutputText?: string | null;
}

function cellsOf(row: Enrichment, now: string, includeText: boolean): Cells {
  const hash = (text?: string | null): string | null => (typeof text === 'string' ? enrichmentHash(text) : null);
  const filled = {
    ...row,
    LineageId: row.LineageId ?? randomUUID(),
    ProcessedAt: row.ProcessedAt instanceof Date ? row.ProcessedAt.toISOString() : (row.ProcessedAt ?? now),
    InputHash: row.InputHash ?? hash(row.InputText),
    OutputHash: row.OutputHash ?? hash(row.OutputText),
    ...(!includeText && { InputText: null, OutputText: null }),
  };
  return Object.fromEntries(ALL_COLUMNS.map((column) => [column, String(filled[column] ?? '')])) as Cells;
}

/** Stores the rows in one transaction. Their text is hashed, and stays out of the ledger unless `includeText` is set. */
export function recordEnrichments(
  ledger: string,
  rows: Iterable<Enrichment> | AsyncIterable<Enrichment>,
  options: { readonly includeText?: boolean } = {},
  work: WriteOptions = {},
): Promise<Ingested> {
  const { includeText = false } = options;
  const job = async (writer: LedgerWriter): Promise<Ingested> => {
    const recorder = await EnrichmentRecorder.open(writer);
    const { tally } = recorder;
    tally.warn(...unknownOptions('recordEnrichments', options, ['includeText']));
    for await (const row of rows) {
      recorder.add(cellsOf(row, writer.now, includeText), () => ({ file: 'the pipeline', place: `row ${tally.read}` }));
      if (tally.read % 1024 === 0) await checkpoint(writer.work, 'Recording enrichments', tally.read, 0);
    }
    recorder.warnOfPersonalData();
    return recordedRun(writer, 'record enrichments', { includeText }, tally.result([], ['enrichments']));
  };
  return writeLedger(ledger, job, work);
}
