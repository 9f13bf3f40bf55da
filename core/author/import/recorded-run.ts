import type { LedgerWriter } from '../ledger/writer.js';
import { recordOwnRun } from '../manifests/own-run.js';
import type { IngestResult } from './importer.js';

export interface Ingested extends IngestResult {
  /** How many entries the log gained: 0 for a repeat. */
  readonly appended: number;
  /** The number by which this run can be voided; null if it wrote nothing. */
  readonly run: number | null;
}

/** Ends a stamp or an import with its own replay manifest, unless it changed nothing. */
export function recordedRun(
  writer: LedgerWriter,
  command: string,
  parameters: object,
  result: IngestResult,
  appendedBefore = 0,
): Ingested {
  const appended = writer.appended - appendedBefore;
  if (appended === 0) return { ...result, appended, run: null };
  recordOwnRun(writer, { command, parameters: { ...parameters }, result });
  return { ...result, appended: appended + 1, run: writer.isRehearsal ? null : writer.log.size - 1 };
}
