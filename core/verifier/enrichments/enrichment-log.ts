import {
  ENTRY,
  batchBody,
  extractBody,
  foldId,
  rowBody,
  textBody,
  toRow,
  type BatchBody,
  type Side,
} from '../../format/enrichments/entries.js';
import { describePersonalData } from '../../format/enrichments/personal-data.js';
import type { EnrichmentRow } from '../../format/enrichments/views.js';
import { MalformedBody, parseBody, type ShapeOf } from '../../format/log/body.js';
import type { LogEntry, LogReader } from '../../format/log/log.js';
import { FloatColumn, IntColumn, RisingColumn } from '../../platform/compact/column.js';
import { HexTable } from '../../platform/compact/hex-table.js';
import { StringTable } from '../../platform/compact/string-table.js';
import { instantMicros } from '../../platform/portable/time.js';
import { itemAt } from '../kinds/grouped-items.js';
import { Quarantine } from '../kinds/refused-rows.js';

/** The bits of `EnrichmentLog.flags`. */
export const SUCCEEDED = 1;
export const PERSONAL = 2;
export const REPEATED_ID = 4;

export interface Batch {
  readonly body: BatchBody;
  /** Indexes into the log's tenants and models. */
  readonly tenant: number;
  readonly model: number;
}

/** What queries need of a log's enrichments, held compactly. Rows are numbered in the log's order. */
export class EnrichmentLog {
  readonly tenants = new StringTable();
  /** Each in the scope of its tenant, as are `records`. */
  readonly models = new StringTable();
  readonly records = new StringTable();
  readonly record = new IntColumn();
  readonly processedAt = new FloatColumn();
  /** What SQL Server's seven-digit times have past the microsecond. */
  readonly nanos = new IntColumn();
  /** NaN for null. */
  readonly tokens = new FloatColumn();
  readonly flags = new IntColumn();
  /** The enclosed texts of those rows that have any, in the log's order. */
  readonly texts = new Map<number, { readonly side: Side; readonly address: string }[]>();
  readonly extracts: ShapeOf<typeof extractBody>[] = [];
  readonly refused: Quarantine;

  private readonly seqs = new RisingColumn();
  private readonly batchSeqs = new IntColumn();
  private readonly batches = new Map<number, Batch>();
  private readonly lineageIds = new HexTable();

  constructor(readonly log: LogReader) {
    this.refused = new Quarantine(log, foldId);
  }

  get length(): number {
    return this.seqs.length;
  }

  seq(row: number): number {
    return this.seqs.get(row);
  }

  batch(row: number): Batch {
    return this.batches.get(this.batchSeqs.get(row))!;
  }

  has(row: number, flag: number): boolean {
    return (this.flags.get(row) & flag) !== 0;
  }

  /** Reads the whole row from the log again. */
  read(row: number): EnrichmentRow {
    return toRow(this.batch(row).body, parseBody(this.log.entry(this.seq(row))!.body, rowBody));
  }

  accept(entry: LogEntry): void {
    switch (entry.kind) {
      case ENTRY.row:
        return this.acceptRow(entry);
      case ENTRY.batch: {
        const body = parseBody(entry.body, batchBody);
        const tenant = this.tenants.intern(foldId(body.tenant));
        return void this.batches.set(entry.seq, { body, tenant, model: this.models.intern(body.model, tenant) });
      }
      case ENTRY.text: {
        const [seq, side, address] = parseBody(entry.body, textBody);
        const row = itemAt(this, seq);
        if (row === undefined) throw new MalformedBody(`entry ${seq} is not an earlier enrichment row`);
        if (!this.texts.get(row)?.push({ side, address })) this.texts.set(row, [{ side, address }]);
        return;
      }
      case ENTRY.extract:
        return void this.extracts.push(parseBody(entry.body, extractBody));
      case ENTRY.refusal:
        return this.refused.accept(entry);
    }
  }

  private acceptRow({ seq, body }: LogEntry): void {
    const parsed = parseBody(body, rowBody);
    const batch = this.batches.get(parsed[0]);
    if (!batch) throw new MalformedBody(`entry ${parsed[0]} is not an earlier enrichment batch`);
    const values = toRow(batch.body, parsed);
    const row = this.seqs.push(seq);
    this.batchSeqs.push(parsed[0]);
    this.record.push(this.records.intern(foldId(values.SourceRecordId), batch.tenant));
    this.processedAt.set(row, instantMicros(values.ProcessedAt));
    this.nanos.push(Number(values.ProcessedAt.slice(26, -1).padEnd(3, '0')));
    this.tokens.set(row, values.TokensUsed ?? NaN);
    const isFirst = this.lineageIds.addNew(foldId(values.LineageId), batch.tenant);
    const personal = describePersonalData(values) ? PERSONAL : 0;
    this.flags.push((values.IsSuccess ? SUCCEEDED : 0) | personal | (isFirst ? 0 : REPEATED_ID));
    // The second clears a row that was refused for want of a tenant.
    for (const scope of [values.TenantId, null]) this.refused.see(scope, values.LineageId, seq, batch.body.recorded_at);
  }
}
