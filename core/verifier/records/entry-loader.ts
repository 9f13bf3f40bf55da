import { MalformedBody, parseBody } from '../../format/log/body.js';
import type { LogEntry } from '../../format/log/log.js';
import * as format from '../../format/records/entries.js';
import { instantMicros } from '../../platform/portable/time.js';
import { ROW, type Batch, type RowStore, type Snapshot } from './row-store.js';

export interface MappingEntry extends format.MappingBody {
  readonly seq: number;
}

function ownTime(text: string | null): number | undefined {
  const time = text === null ? undefined : instantMicros(text);
  if (Number.isNaN(time)) throw new MalformedBody('its time is not a UTC time');
  return time;
}

/** Parses the entries about records into a RowStore. */
export class EntryLoader {
  /** By version. More than one is a conflict, unless they say the same. */
  readonly mappings = new Map<string, MappingEntry[]>();
  private readonly batchesBySeq = new Map<number, Batch>();
  private lastBatch?: Batch;
  private lastSnapshot?: Snapshot;

  private readonly internValue: RowStore['intern'];
  private readonly internDetail: RowStore['intern'];

  constructor(private readonly store: RowStore) {
    this.internValue = store.columnInterner();
    this.internDetail = store.columnInterner();
  }

  accept({ seq, kind, body }: LogEntry): void {
    switch (kind) {
      case format.VALUE_KIND:
        return this.value(seq, body);
      case format.LIVE_KIND:
        return this.live(seq, body);
      case format.BATCH_KIND:
        return this.batch(seq, parseBody(body, format.batchBody));
      case format.MAPPING_KIND:
        return this.mapping({ ...parseBody(body, format.mappingBody), seq });
      case format.QUARANTINE_KIND:
        return this.quarantine(seq, parseBody(body, format.quarantineBody));
      case format.IRRECOVERABLE_KIND:
        return this.irrecoverable(seq, parseBody(body, format.irrecoverableBody));
      case format.RETIREMENT_KIND:
        return this.retirement(seq, parseBody(body, format.retirementBody));
      case format.SNAPSHOT_KIND:
        return this.snapshot(seq, parseBody(body, format.snapshotBody));
    }
  }

  private batchAt(seq: number): Batch {
    if (this.lastBatch?.seq !== seq) this.lastBatch = this.batchesBySeq.get(seq);
    if (!this.lastBatch) throw format.pointsNowhere('batch', seq);
    return this.lastBatch;
  }

  private value(seq: number, body: string): void {
    const { store } = this;
    const fields = format.parseValueBody(body);
    const batch = this.batchAt(fields[0]);
    const time = ownTime(fields[5]);
    const record = store.ids.intern(fields[1], batch.scope);
    const row = store.addRow(seq, ROW.value, record, batch, batch.as_of === null ? time : undefined);
    store.value.set(row, this.internValue(fields[2]));
    store.detail.set(row, this.internDetail(fields[3]));
  }

  private batch(seq: number, body: format.BatchBody): void {
    const { store } = this;
    if (body.read?.id_columns.length === 0) throw new MalformedBody('it names no id column');
    const batch: Batch = Object.assign(body, {
      seq,
      number: store.batches.length + 1,
      scope: store.scopeNumber(body),
      time: instantMicros(body.as_of ?? body.recorded_at),
      tokenText: store.intern(body.token),
      runs: [],
      latest: -Infinity,
    });
    store.batches.push(batch);
    this.batchesBySeq.set(seq, batch);
  }

  private mapping(entry: MappingEntry): void {
    const earlier = this.mappings.get(entry.version);
    if (earlier) earlier.push(entry);
    else this.mappings.set(entry.version, [entry]);
  }

  /** A gap with no date of its own follows the row that is current when it is written, and yields to any later one. */
  private timeOfCurrent(record: number): number {
    const current = this.store.currentRow.get(record);
    return current === 0 ? -Infinity : this.store.timeOf(current);
  }

  private quarantine(seq: number, body: format.QuarantineBody): void {
    const { store } = this;
    const scope = store.scopeNumber(body);
    const batch = body.batch === null ? undefined : this.batchAt(body.batch);
    if (batch && batch.scope !== scope) throw new MalformedBody('its dataset or field is not that of its batch');
    const record = body.id === null ? store.ids.addUnlisted('', scope) : store.ids.intern(body.id, scope);
    const time = body.as_of !== null ? instantMicros(body.as_of) : batch ? undefined : this.timeOfCurrent(record);
    const row = store.addRow(seq, ROW.quarantined, record, batch, time);
    store.value.set(row, store.intern(body.value));
    store.detail.set(row, store.intern(body.token));
  }

  private irrecoverable(seq: number, body: format.IrrecoverableBody): void {
    const { store } = this;
    const record = store.ids.intern(body.id, store.scopeNumber(body));
    const row = store.addRow(seq, ROW.irrecoverable, record, undefined, this.timeOfCurrent(record));
    store.value.set(row, store.intern(body.value));
  }

  private retirement(seq: number, body: format.RetirementBody): void {
    const { store } = this;
    if ((body.id === null) === (body.entry === null)) throw new MalformedBody('it must name an id or an entry');
    const named = body.entry === null ? 0 : store.rowAt(body.entry);
    if (body.entry !== null && (named === 0 || store.ids.text(store.record.get(named)) !== '')) {
      throw format.pointsNowhere('row with a blank id', body.entry);
    }
    const record = body.id === null ? store.record.get(named) : store.ids.intern(body.id, store.scopeNumber(body));
    store.addRow(seq, ROW.retired, record, undefined, instantMicros(body.as_of ?? body.recorded_at));
  }

  private snapshot(seq: number, body: format.SnapshotBody): void {
    const scope = this.store.scopeNumber(body);
    this.lastSnapshot = this.store.scopes[scope].snapshot = { ...body, seq, scope, rows: 0 };
  }

  private live(seq: number, body: string): void {
    const { store, lastSnapshot: snapshot } = this;
    const [snapshotSeq, id, value, token, updated] = format.parseLiveBody(body);
    if (snapshot?.seq !== snapshotSeq) throw new MalformedBody(`entry ${snapshotSeq} is not the snapshot before it`);
    const time = ownTime(updated);
    snapshot.rows++;
    const row = store.addRow(seq, ROW.live, store.ids.intern(id, snapshot.scope), undefined, time);
    store.value.set(row, this.internValue(value));
    store.detail.set(row, this.internDetail(token));
  }
}
