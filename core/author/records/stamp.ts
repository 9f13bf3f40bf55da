import { checkpoint } from '../../platform/work.js';
import { isBlank } from '../../sources/table/cells.js';
import { recordedRun, type Ingested } from '../import/recorded-run.js';
import { writeLedger, type WriteOptions } from '../ledger/ledger.js';
import type { LedgerWriter } from '../ledger/writer.js';
import { preview, type Preview } from './preview.js';
import { USUAL, resolveColumns } from './source-columns.js';
import { stampTable, type StampOptions } from './stamp-table.js';
import { Stamper, type StampSettings } from './stamper.js';

export type { StampOptions };

const ROWS_PER_CHECKPOINT = 4096;

export interface StampResult extends Ingested {
  readonly tokens: string[];
  /** With `dryRun`. */
  readonly preview?: Preview;
}

function runStamp(
  ledger: string,
  settings: StampSettings,
  run: WriteOptions,
  feed: (writer: LedgerWriter, stamper: Stamper) => Promise<void>,
): Promise<StampResult> {
  const job = async (writer: LedgerWriter): Promise<StampResult> => {
    const stamper = await Stamper.start(writer, settings);
    await feed(writer, stamper);
    const result = { ...recordedRun(writer, 'stamp', settings, stamper.result()), tokens: [...stamper.records.tokens] };
    return run.dryRun ? { ...result, preview: await preview(writer) } : result;
  };
  return writeLedger(ledger, job, run);
}

/** Stamps a table of records, in one transaction. The ledger is created if need be; a repeat appends nothing. */
export function stamp(
  ledger: string,
  records: string,
  options: StampOptions,
  run: WriteOptions = {},
): Promise<StampResult> {
  return runStamp(ledger, options, run, (writer, stamper) => stampTable(writer, stamper, records, options));
}

/** Give `raw` for the mapping to turn into a value, `value` for the pipeline's own result, or both. */
export interface StampRow {
  readonly id: string;
  readonly raw?: string | null;
  readonly value?: string | null;
  readonly page?: number;
}

export interface StampRowsOptions extends StampSettings {
  /** A file, or bytes in hand; for a structured payload, pass what `payloadBytes` gives. */
  readonly source: string | { readonly name: string; readonly bytes: Uint8Array };
}

/** Stamps rows as a pipeline makes them. If `rows` throws, nothing is stored. */
export function stampRows(
  ledger: string,
  rows: Iterable<StampRow> | AsyncIterable<StampRow>,
  { source, ...settings }: StampRowsOptions,
  run: WriteOptions = {},
): Promise<StampResult> {
  return runStamp(ledger, settings, run, async (writer, stamper) => {
    const blob =
      typeof source === 'string' ? await writer.stageFile(source) : writer.stageBytes(source.name, source.bytes);
    const { sourceIdColumns: idColumns = [USUAL.id], sourceRawColumn = USUAL.raw, sourceSheet: sheet } = settings;
    const wanted = { idColumns, rawColumns: [sourceRawColumn], sheet, nulls: stamper.nulls };
    const batch = await stamper.cite(blob, resolveColumns(blob.open(), wanted, stamper.records.tally));
    let line = 0;
    for await (const { id, raw = null, value = null, page } of rows) {
      const hint = Number.isSafeInteger(page) && page! > 0 ? page! : null;
      stamper.add(batch, { id: isBlank(id, stamper.nulls) ? '' : id, raw, value, hint, line: ++line });
      if (line % ROWS_PER_CHECKPOINT === 0) await checkpoint(writer.work, 'Stamping', line, 0);
    }
  });
}
