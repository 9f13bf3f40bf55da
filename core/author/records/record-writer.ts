// Appends values and quarantined rows, leaving out whatever the ledger already has.
import { parseBody } from '../../format/log/body.js';
import { entriesOf } from '../../format/log/log.js';
import * as format from '../../format/records/entries.js';
import { StringTable } from '../../platform/compact/string-table.js';
import { checkpoint } from '../../platform/work.js';
import { Tally } from '../import/tally.js';
import type { LedgerWriter } from '../ledger/writer.js';
import type { RecordScope } from './scope.js';

export type BatchFields = Omit<format.BatchBody, 'dataset' | 'field' | 'recorded_at'>;

/** A batch that is written when its first new row is. */
export interface PendingBatch {
  readonly fields: BatchFields;
  /** The same for batches whose rows are interchangeable. */
  readonly identity: number;
  seq?: number;
}

export interface Rejected {
  readonly id: string;
  readonly reason: string;
  readonly file: string;
  readonly place: string;
  readonly batch?: PendingBatch;
  readonly token?: string | null;
  readonly value?: string | null;
  readonly raw?: string | null;
  readonly time?: string | null;
}

/** A NUL is in no stored text, so it can stand for null in a key. */
const NONE = '\0';

/** Text that cannot be stored as it is, spelt out for a quarantine entry. */
function spelt(text: string | null | undefined): string | null {
  return text?.toWellFormed().replaceAll('\0', '\\0') ?? null;
}

export class RecordWriter {
  readonly tally = new Tally();
  readonly tokens = new Set<string>();
  /** The columns that were last read in each source, by address. */
  readonly earlierColumns = new Map<string, format.BatchBody['read']>();
  private readonly identities = new StringTable();
  private readonly earlierBatches = new Map<number, number>();
  private readonly firstSeqOf = new Map<number, number>();
  /** Values from this position on are in `rows`. */
  private loadedFrom: number;
  // A row's key is built in three steps, so that what many rows share is kept once.
  private readonly values = new StringTable();
  private readonly raws = new StringTable();
  private readonly rows = new StringTable();
  /** What the last row had besides its id; the next often has the same. */
  private variant = { identity: -1, value: '', raw: null as string | null, number: 0, json: '' };
  private readonly quarantined = new StringTable();
  private readonly quarantinedNow = new Set<number>();
  private readonly sizeAtStart: number;
  /** How many of `quarantined` are from earlier runs; undefined until they are needed. */
  private earlierQuarantines?: number;

  constructor(
    private readonly writer: LedgerWriter,
    readonly scope: RecordScope,
  ) {
    this.loadedFrom = this.sizeAtStart = writer.log.size;
    for (const { seq, body } of entriesOf(writer.log, { kinds: [format.BATCH_KIND] })) {
      const batch = parseBody(body, format.batchBody);
      if (batch.dataset !== scope.dataset || batch.field !== scope.field) continue;
      const identity = this.identityOf(batch);
      this.earlierBatches.set(seq, identity);
      if (batch.read) this.earlierColumns.set(batch.source_address, batch.read);
      if (!this.firstSeqOf.has(identity)) this.firstSeqOf.set(identity, seq);
    }
  }

  /** Reads earlier rows only if an earlier batch was like this one, so new evidence costs the same in any ledger. */
  async batch(fields: BatchFields): Promise<PendingBatch> {
    const identity = this.identityOf(fields);
    const from = this.firstSeqOf.get(identity) ?? Infinity;
    if (from < this.loadedFrom) await this.loadValues(from);
    this.tokens.add(fields.token);
    return { fields, identity };
  }

  /** The texts must be storable. `time` is an imported row's own. */
  value(
    batch: PendingBatch,
    id: string,
    value: string,
    raw: string | null,
    place: number | null,
    time: string | null,
  ): void {
    this.tally.read++;
    if (!this.remember(batch.identity, id, value, raw, time)) return void this.tally.repeats++;
    this.tally.accepted++;
    const end = time === null ? place : `${place},"${time}"`;
    this.writer.append(format.VALUE_KIND, `[${this.seqOf(batch)},${format.quote(id)},${this.variant.json},${end}]`);
  }

  quarantine({ id, reason, file, place, batch, token, value, raw, time }: Rejected): void {
    this.earlierQuarantines ??= this.loadQuarantine();
    const body = {
      id: spelt(id || null),
      reason: spelt(reason)!,
      token: spelt(token),
      value: spelt(value),
      raw: spelt(raw),
    };
    const entry = {
      ...this.scope,
      ...body,
      batch: null,
      file,
      place,
      as_of: time ?? null,
      recorded_at: this.writer.now,
    };
    const known = this.quarantined.size;
    const key = this.quarantined.intern(this.quarantineKey(entry, batch?.identity));
    this.tally.read++;
    if (key < known && (key >= this.earlierQuarantines || this.quarantinedNow.has(key)))
      return void this.tally.repeats++;
    this.tally.refuse({ place, id: body.id, reason });
    if (key < known) this.quarantinedNow.add(key);
    else this.writer.append(format.QUARANTINE_KIND, { ...entry, batch: batch ? this.seqOf(batch) : null });
  }

  private seqOf(batch: PendingBatch): number {
    return (batch.seq ??= this.writer.append(
      format.BATCH_KIND,
      format.batchBody({ ...batch.fields, ...this.scope, recorded_at: this.writer.now }, 'the batch'),
    ));
  }

  private identityOf({
    token,
    source_address,
    transform_id,
    mapping_version,
    read,
    partial,
    as_of,
  }: BatchFields): number {
    const columns = read && [read.id_columns, read.raw_column, read.sheet, read.nulls];
    return this.identities.intern(
      JSON.stringify([token, source_address, transform_id, mapping_version, columns, partial, as_of]),
    );
  }

  /** Whether the row is new. */
  private remember(identity: number, id: string, value: string, raw: string | null, time: string | null): boolean {
    const last = this.variant;
    if (last.raw !== raw || last.value !== value || last.identity !== identity) {
      const number = this.raws.intern(raw ?? NONE, this.values.intern(value, identity));
      this.variant = { identity, value, raw, number, json: `${format.quote(value)},${format.quote(raw)}` };
    }
    return this.rows.addNew(time === null ? id : `${id}${NONE}${time}`, this.variant.number);
  }

  private async loadValues(from: number): Promise<void> {
    const { log, work } = this.writer;
    for (const chunk of log.chunks({ kinds: [format.VALUE_KIND], from, to: this.loadedFrom })) {
      for (const { body } of chunk) {
        const [batch, id, value, raw, , time] = format.parseValueBody(body);
        const identity = this.earlierBatches.get(batch);
        if (identity !== undefined) this.remember(identity, id, value, raw, time);
      }
      await checkpoint(
        work,
        'Looking for rows that are already stamped',
        (chunk[0]?.seq ?? from) - from,
        this.loadedFrom - from,
      );
    }
    this.loadedFrom = from;
  }

  /** Rows with a blank id are told apart by where they stand. */
  private quarantineKey(entry: format.QuarantineBody, identity: number | undefined): string {
    const { id, place, reason, token, value, raw, as_of } = entry;
    return JSON.stringify([id ?? [place], identity, reason, token, value, raw, as_of]);
  }

  private loadQuarantine(): number {
    for (const { body } of entriesOf(this.writer.log, { kinds: [format.QUARANTINE_KIND], to: this.sizeAtStart })) {
      const entry = parseBody(body, format.quarantineBody);
      if (entry.dataset !== this.scope.dataset || entry.field !== this.scope.field) continue;
      this.quarantined.intern(this.quarantineKey(entry, this.earlierBatches.get(entry.batch ?? -1)));
    }
    return this.quarantined.size;
  }
}
