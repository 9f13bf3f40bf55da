import type { LedgerWriter } from '../ledger/writer.js';
import { recordOwnRun } from '../manifests/own-run.js';
import type { IngestResult } from './importer.js';

export interface Ingested extends IngestResult {
  /** How many entries the log gained: 0 for a repeat. */
  readonly appended: number;
}

/** Ends a stamp or an import with its own replay manifest, unless it changed nothing. */
export function recordedRun(writer: LedgerWriter, command: string, parameters: object, result: IngestResult): Ingested {
  if (writer.appended > 0) recordOwnRun(writer, { command, parameters: { ...parameters }, result });
  return { ...result, appended: writer.appended };
}
