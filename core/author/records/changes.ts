// What a stamp does to the ledger's current values, worked out before its transaction is committed.
import { parseBody } from '../../format/log/body.js';
import { voidOf } from '../../format/records/corrections.js';
import {
  BATCH_KIND,
  QUARANTINE_KIND,
  RETIREMENT_KIND,
  VALUE_KIND,
  batchBody,
  parseValueBody,
  quarantineBody,
  retirementBody,
} from '../../format/records/entries.js';
import { entriesOf, type LogEntry } from '../../format/log/log.js';
import { groupBy } from '../../platform/portable/group-by.js';
import { formatInstant, instantMicros } from '../../platform/portable/time.js';
import { checkpoint } from '../../platform/work.js';
import { CurrentRows, STATE, voidedIn, type CurrentRow } from '../ledger/current-rows.js';
import type { LedgerWriter } from '../ledger/writer.js';
import type { Trouble } from '../portable/trouble-words.js';
import type { PendingBatch, RecordWriter } from './record-writer.js';

/** Counts of records. A quarantined row is in none of them. */
export interface Changes {
  readonly new: number;
  readonly changed: number;
  readonly unchanged: number;
  /** An earlier edition of this source had them, and this one has not. */
  readonly vanished: number;
  /** The ledger has a later row for them, so this stamp's is not current. */
  readonly outranked: number;
}

export interface ChangedRecord {
  readonly id: string;
  /** The ledger's current value, and this stamp's. */
  readonly before: string | null;
  readonly after: string | null;
}

/** The first thousand of each. */
export type ChangeList = Readonly<Record<Exclude<keyof Changes, 'unchanged'>, ChangedRecord[]>>;

const LISTED = 1000;
/** A run with fewer ids than this share of the ledger's asks about each, rather than reading them all. */
const LOOKUP_SHARE = 16;
const ROWS_SAMPLED = 200;
/** Fewer records than this are too few to speak of "most". */
const FEWEST_FOR_MOST = 2;

const stepOf = (transform: string): string => transform.replace(/(?<=.)@[^/]*/, '');

export class ChangeCount {
  readonly counts = { new: 0, changed: 0, unchanged: 0, vanished: 0, outranked: 0 };
  readonly list: ChangeList = { new: [], changed: [], vanished: [], outranked: [] };
  private current?: CurrentRows;
  private outrankedBy = 0;
  /** For each earlier batch, how many of the ids whose current row it holds this run has too. */
  private readonly shared = new Map<number | null, number>();
  private readonly times = new Map<PendingBatch, number>();
  private absent?: CurrentRow[];

  static async of(writer: LedgerWriter, records: RecordWriter): Promise<ChangeCount> {
    const count = new ChangeCount(writer, records);
    await count.compare();
    return count;
  }

  private constructor(
    private readonly writer: LedgerWriter,
    private readonly records: RecordWriter,
  ) {}

  /**
   * The ids that have vanished, but for those that the source `stillHas`. A dataset may hold other towns, and documents
   * on a few parcels, so only the batches that this stamp is a later edition of are looked at.
   */
  findVanished(transform: string, time: number, stillHas: ReadonlySet<string>): string[] {
    if (this.shared.size === 0) return [];
    const { ids } = this.records.rows;
    const absent =
      this.absent ?? Array.from(this.current!.chunks(), (rows) => rows.filter(([id]) => ids.find(id) < 0)).flat();
    const standing = absent.filter(
      ([id, , state, since]) => state !== STATE.retired && since <= time && !stillHas.has(id),
    );
    const vanished = [...groupBy(standing, (row) => row[4])].flatMap(([batch, rows]) =>
      batch !== null && this.isEarlierEdition(batch, rows.length, transform) ? rows : [],
    );
    for (const [id, before] of vanished) this.note('vanished', id, before, null);
    return vanished.map(([id]) => id);
  }

  /** The positions of earlier editions' quarantined rows that have no id, and so can never be superseded. */
  findStaleRows(transform: string, time: number): number[] {
    const { writer, records } = this;
    const voided = voidedIn(writer);
    const standing = (kind: string): LogEntry[] =>
      writer.index.ofKind(kind, 0, records.sizeAtStart).filter(({ seq }) => !voidOf(voided, seq));
    const retired = new Set(standing(RETIREMENT_KIND).map(({ body }) => parseBody(body, retirementBody).entry));
    const idless = standing(QUARANTINE_KIND)
      .map(({ seq, body }) => ({ seq, ...parseBody(body, quarantineBody) }))
      .filter(({ seq, id, batch }) => id === null && batch !== null && !retired.has(seq));
    return [...groupBy(idless, ({ batch }) => batch!)].flatMap(([seq, rows]) => {
      const { dataset, field, token, as_of, recorded_at } = parseBody(writer.log.entry(seq)!.body, batchBody);
      const isInScope = dataset === records.scope.dataset && field === records.scope.field;
      const isThisStamp = [...records.batches.values()].some(
        ({ fields }) => fields.token === token && fields.as_of === as_of,
      );
      const isEarlier = isInScope && !isThisStamp && instantMicros(as_of ?? recorded_at) <= time;
      return isEarlier && this.isEarlierEdition(seq, Infinity, transform) ? rows.map((row) => row.seq) : [];
    });
  }

  notices(): Trouble[] {
    const { changed, unchanged, vanished, outranked } = this.counts;
    const kept = changed + unchanged;
    const notices: Trouble[] = [];
    if (changed >= FEWEST_FOR_MOST && changed > unchanged) notices.push({ code: 'changes-most', changed, of: kept });
    if (vanished >= FEWEST_FOR_MOST && vanished > kept) notices.push({ code: 'most-vanished', vanished, kept });
    if (outranked > 0) {
      const time = formatInstant(new Date(this.outrankedBy / 1000).toISOString().replace('T00:00:00.000Z', ''));
      notices.push({ code: 'outranked', count: outranked, id: this.list.outranked[0].id, time });
    }
    return notices;
  }

  private async compare(): Promise<void> {
    const { writer, records } = this;
    const { ids } = records.rows;
    const current = (this.current = await CurrentRows.at(writer, records.sizeAtStart, records.scope));
    const seen = new Uint8Array(current ? ids.size : 0);
    const meet = (item: number, row: CurrentRow | undefined): void => {
      if (row) seen[item] = Number(this.compareOne(item, row));
    };
    if (current?.exceeds(ids.size * LOOKUP_SHARE))
      for (let item = 0; item < ids.size; item++) meet(item, current.get(ids.text(item)));
    else if (current) {
      this.absent = [];
      let done = 0;
      for (const rows of current.chunks()) {
        for (const row of rows) {
          const item = ids.find(row[0]);
          if (item >= 0) meet(item, row);
          else if (row[2] !== STATE.retired) this.absent.push(row);
        }
        await checkpoint(writer.work, 'Comparing with the ledger', Math.min(ids.size, (done += rows.length)), ids.size);
      }
    }
    for (let item = 0; item < ids.size; item++) {
      if ((item < seen.length && seen[item]) || records.rows.variantOf(item) < 0) continue;
      if (this.counts.new++ < LISTED)
        this.list.new.push({ id: ids.text(item), before: null, after: records.stamped(item)!.value });
    }
  }

  /** Gives false if the record is new, as one is that had no value or was retired. */
  private compareOne(item: number, [id, before, state, time, batch]: CurrentRow): boolean {
    this.shared.set(batch, (this.shared.get(batch) ?? 0) + 1);
    const stamped = this.records.stamped(item);
    if (!stamped) return true;
    const isSame = before === stamped.value && state === STATE.value;
    // A repeat appends nothing, so whatever is current stays so.
    if (this.records.rows.isRepeat(item) ? !isSame : time > this.timeOf(stamped.batch)) {
      if (this.counts.outranked === 0) this.outrankedBy = time;
      this.note('outranked', id, state === STATE.retired ? null : before, stamped.value);
    } else if (before === null || state === STATE.retired) return false;
    else if (before === stamped.value) this.counts.unchanged++;
    else this.note('changed', id, before, stamped.value);
    return true;
  }

  private timeOf(batch: PendingBatch): number {
    if (!this.times.has(batch)) this.times.set(batch, instantMicros(batch.fields.as_of ?? this.writer.now));
    return this.times.get(batch)!;
  }

  private note(kind: keyof ChangeList, id: string, before: string | null, after: string | null): void {
    if (this.counts[kind]++ < LISTED) this.list[kind].push({ id, before, after });
  }

  /** It shares most of its records with this stamp; or it shares some, and the same step of a pipeline made it. */
  private isEarlierEdition(seq: number, absent: number, transform: string): boolean {
    const { log } = this.writer;
    const shared = this.shared.get(seq) ?? 0;
    if (shared >= absent) return true;
    const entry = log.entry(seq);
    if (entry?.kind !== BATCH_KIND || stepOf(parseBody(entry.body, batchBody).transform_id) !== stepOf(transform))
      return false;
    if (shared > 0) return true;
    // Later editions may have taken over all its other records.
    return Array.from(entriesOf(log, { kinds: [VALUE_KIND], from: seq, to: seq + ROWS_SAMPLED }), ({ body }) =>
      parseValueBody(body),
    ).some(([batch, id]) => batch === seq && this.records.rows.ids.find(id) >= 0);
  }
}
