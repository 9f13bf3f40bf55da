import { MalformedBody, parseBody } from '../../format/log/body.js';
import type { LogEntry } from '../../format/log/log.js';
import { OWN_RUN_KIND, parseOwnRun, type OwnRunBody } from '../../format/manifests/entries.js';
import type { Seq } from '../../format/portable/numbers.js';
import { VOID_KIND, WITHHELD_KIND, voidBody, withheldBody } from '../../format/records/corrections.js';
import type { VoidedRun, Withheld } from '../../format/records/corrections.js';
import * as format from '../../format/records/entries.js';
import { RECIPE_KIND } from '../../format/records/recipe.js';
import { instantMicros } from '../../platform/portable/time.js';
import { LATER_RECIPE, RecipeParser } from './recipe-parser.js';
import { ROW, type Batch, type RowStore, type Snapshot } from './row-store.js';

export interface MappingEntry extends format.MappingBody {
  readonly seq: Seq;
}

export interface Voided extends VoidedRun {
  /** How many rows stopped counting. */
  readonly rows: number;
}

/** One literal: fields added to `body` would make it a hash table, several times as large and slow to read. */
export function asBatch(body: format.BatchBody, seq: Seq, number: number, store: RowStore): Batch {
  return {
    token: body.token,
    source_address: body.source_address,
    transform_id: body.transform_id,
    mapping_version: body.mapping_version,
    dataset: body.dataset,
    field: body.field,
    read: body.read,
    partial: body.partial,
    via: body.via,
    as_of: body.as_of,
    recorded_at: body.recorded_at,
    seq,
    number,
    scope: store.scopeNumber(body),
    time: instantMicros(body.as_of ?? body.recorded_at),
    tokenText: store.intern(body.token),
    runs: [],
    latest: -Infinity,
    recipe: null,
    columns: body.read,
    run: 0,
    voidedBy: 0,
  };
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
  readonly runs = new Map<number, OwnRunBody>();
  readonly voids: Voided[] = [];
  /** By address, the last such entry. */
  readonly withheld = new Map<string, Withheld>();
  /** The ids that have a value under a batch of a later kind, whose dataset and field cannot be told. */
  readonly laterIds = new Set<string>();
  private readonly recipes = new RecipeParser();
  private readonly snapshots: Snapshot[] = [];
  /** The positions of batches of a later kind, whose rows are passed over. */
  private readonly laterBatches = new Set<number>();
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
      case RECIPE_KIND:
        return this.recipe(seq, body);
      case VOID_KIND:
        return this.void(seq, body);
      case WITHHELD_KIND: {
        const withheld = { ...parseBody(body, withheldBody), seq };
        return void this.withheld.set(withheld.address, withheld);
      }
    }
  }

  /** Told of Tieout's own runs and of kinds that it does not know, once they have been found well formed. */
  notice(entry: LogEntry): void {
    const { seq, kind } = entry;
    if (kind === OWN_RUN_KIND) this.run(seq, parseOwnRun(entry));
    else if (/^batch\/\d+$/.test(kind)) this.laterBatches.add(seq);
    else if (/^recipe\/\d+$/.test(kind)) {
      const batch = this.batchesBySeq.get(seq - 1);
      if (batch) batch.recipe = LATER_RECIPE;
    }
  }

  private run(seq: Seq, run: OwnRunBody): void {
    const { batches } = this.store;
    this.runs.set(seq, run);
    for (let at = batches.length - 1; at >= 0 && !batches[at].run && batches[at].seq >= seq - run.entries; at--) {
      batches[at].run = seq;
    }
  }

  private recipe(seq: Seq, body: string): void {
    if (this.laterBatches.has(seq - 1)) return;
    const batch = this.batchesBySeq.get(seq - 1);
    if (!batch) throw new MalformedBody('the entry before it is not a batch');
    batch.recipe = this.recipes.parse(body);
    batch.columns = batch.recipe.columns;
  }

  private void(seq: Seq, text: string): void {
    const { store } = this;
    const body = parseBody(text, voidBody);
    const ownRun = this.runs.get(body.run);
    if (!ownRun) throw format.pointsNowhere('run', body.run);
    const from = Math.max(0, body.run - ownRun.entries);
    const isInside = (entry: { seq: Seq }): boolean => entry.seq >= from && entry.seq < body.run;
    const batches = store.batches.filter((batch) => isInside(batch) && batch.voidedBy === 0);
    if (batches.some(({ runs }) => runs.length > 0 && store.seq.get(runs.at(-1)! - 1) > body.run)) {
      throw new MalformedBody('a batch of its run has rows outside the run');
    }
    for (const batch of batches) batch.voidedBy = seq;
    for (const snapshot of this.snapshots.filter(isInside)) {
      this.snapshots.splice(this.snapshots.indexOf(snapshot), 1);
      store.scopes[snapshot.scope].snapshot = this.snapshots.findLast(({ scope }) => scope === snapshot.scope);
    }
    this.lastBatch = this.lastSnapshot = undefined;
    this.voids.push({ ...body, seq, from, ownRun, rows: store.voidRows(from, body.run) });
  }

  private batchAt(seq: Seq): Batch {
    if (this.lastBatch?.seq === seq) return this.lastBatch;
    const batch = this.batchesBySeq.get(seq);
    if (!batch) throw format.pointsNowhere('batch', seq);
    if (batch.voidedBy !== 0) throw new MalformedBody('its batch was voided');
    return (this.lastBatch = batch);
  }

  private value(seq: Seq, body: string): void {
    const { store } = this;
    const fields = format.parseValueBody(body);
    if (this.laterBatches.size > 0 && this.laterBatches.has(fields[0])) return void this.laterIds.add(fields[1]);
    const batch = this.batchAt(fields[0]);
    const time = ownTime(fields[5]);
    const record = store.ids.intern(fields[1], batch.scope);
    const row = store.addRow(seq, ROW.value, record, batch, batch.as_of === null ? time : undefined);
    store.value.set(row, this.internValue(fields[2]));
    store.detail.set(row, this.internDetail(fields[3]));
  }

  private batch(seq: Seq, body: format.BatchBody): void {
    const { store } = this;
    if (body.read?.id_columns.length === 0) throw new MalformedBody('it names no id column');
    const batch = asBatch(body, seq, store.batches.length + 1, store);
    store.batches.push(batch);
    this.batchesBySeq.set(seq, batch);
  }

  private mapping(entry: MappingEntry): void {
    const earlier = this.mappings.get(entry.version);
    if (earlier) earlier.push(entry);
    else this.mappings.set(entry.version, [entry]);
  }

  private quarantine(seq: Seq, body: format.QuarantineBody): void {
    const { store } = this;
    const scope = store.scopeNumber(body);
    const batch = body.batch === null || this.laterBatches.has(body.batch) ? undefined : this.batchAt(body.batch);
    if (batch && batch.scope !== scope) throw new MalformedBody('its dataset or field is not that of its batch');
    const record = body.id === null ? store.ids.addUnlisted('', scope) : store.ids.intern(body.id, scope);
    const time = body.as_of !== null ? instantMicros(body.as_of) : undefined;
    const row = store.addRow(seq, ROW.quarantined, record, batch, time);
    store.value.set(row, store.intern(body.value));
    store.detail.set(row, store.intern(body.token));
  }

  private irrecoverable(seq: Seq, body: format.IrrecoverableBody): void {
    const { store } = this;
    const record = store.ids.intern(body.id, store.scopeNumber(body));
    const row = store.addRow(seq, ROW.irrecoverable, record, undefined, undefined);
    store.value.set(row, store.intern(body.value));
  }

  private retirement(seq: Seq, body: format.RetirementBody): void {
    const { store } = this;
    if ((body.id === null) === (body.entry === null)) throw new MalformedBody('it must name an id or an entry');
    const named = body.entry === null ? 0 : store.rowAt(body.entry);
    if (body.entry !== null && (named === 0 || store.ids.text(store.record.get(named)) !== '')) {
      throw format.pointsNowhere('row with a blank id', body.entry);
    }
    const record = body.id === null ? store.record.get(named) : store.ids.intern(body.id, store.scopeNumber(body));
    store.addRow(seq, ROW.retired, record, undefined, instantMicros(body.as_of ?? body.recorded_at));
  }

  private snapshot(seq: Seq, body: format.SnapshotBody): void {
    const scope = this.store.scopeNumber(body);
    this.lastSnapshot = this.store.scopes[scope].snapshot = { ...body, seq, scope, rows: 0 };
    this.snapshots.push(this.lastSnapshot);
  }

  private live(seq: Seq, body: string): void {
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
