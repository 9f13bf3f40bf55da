// Each record's current row, cached in tables beside the log. The cache follows from the log alone: it catches up when
// it is next needed, whoever wrote meanwhile, and its tables may be dropped. It only informs what a stamp reports.
import { parseBody } from '../../format/log/body.js';
import type { LogEntry } from '../../format/log/log.js';
import { VOID_KIND, readVoid, voidOf, type VoidedRun } from '../../format/records/corrections.js';
import * as format from '../../format/records/entries.js';
import { instantMicros } from '../../platform/portable/time.js';
import { checkpoint } from '../../platform/work.js';
import type { RecordScope } from '../records/scope.js';
import type { LedgerWriter } from './writer.js';

export const STATE = { value: 0, quarantined: 1, irrecoverable: 2, retired: 3 } as const;

/** `value` is the record's latest value, also under a gap. `time` is in microseconds; `batch` is a position. */
export type CurrentRow = readonly [
  id: string,
  value: string | null,
  state: number,
  time: number,
  batch: number | null,
  seq: number,
];

const TABLES = {
  cache_position: '(size INTEGER NOT NULL)',
  cache_scopes: '(scope INTEGER PRIMARY KEY, dataset TEXT, field TEXT, UNIQUE (dataset, field))',
  cache_batches: '(seq INTEGER PRIMARY KEY, scope INTEGER, time INTEGER, dated INTEGER)',
  cache_records: `(scope INTEGER, id TEXT, value TEXT, state INTEGER, time INTEGER, batch INTEGER, seq INTEGER,
    PRIMARY KEY (scope, id)) WITHOUT ROWID`,
};
const COLUMNS = 'id, value, state, time, batch, seq';
const IS_LATER = '(excluded.time, excluded.seq) > (time, seq)';
const BEFORE_ALL = Number.MIN_SAFE_INTEGER;
const ENTRIES_AT_ONCE = 1 << 19;
const ROWS_AT_ONCE = 1 << 12;

const OWN_MICROS = `unixepoch(substr(e.body ->> 5, 1, 19)) * 1000000
  + CAST(substr(rtrim(substr(e.body ->> 5, 21), 'Z') || '000000', 1, 6) AS INTEGER)`;

// Sorted, since inserting in the order of the key touches each page once.
const TAKE_VALUES = `INSERT INTO cache_records
  SELECT b.scope, e.body ->> 1, e.body ->> 2, ${STATE.value},
    iif(b.dated OR e.body ->> 5 IS NULL, b.time, ${OWN_MICROS}), b.seq, e.seq
  FROM entries AS e CROSS JOIN cache_batches AS b ON b.seq = e.body ->> 0
  WHERE e.seq >= ? AND e.seq < ? AND e.kind = '${format.VALUE_KIND}' ORDER BY 1, 2
  ON CONFLICT DO UPDATE SET value = excluded.value, state = excluded.state, time = excluded.time,
    batch = excluded.batch, seq = excluded.seq WHERE ${IS_LATER}`;
const TAKE_DATED_GAP = `INSERT INTO cache_records VALUES (?, ?, NULL, ?, ?, ?, ?)
  ON CONFLICT DO UPDATE SET state = excluded.state, time = excluded.time, batch = coalesce(excluded.batch, batch),
    seq = excluded.seq WHERE ${IS_LATER}`;
// A gap with no date follows the row that was current when it was written.
const TAKE_UNDATED_GAP = `INSERT INTO cache_records VALUES (?, ?, NULL, ?, ?, ?, ?)
  ON CONFLICT DO UPDATE SET state = excluded.state, seq = excluded.seq WHERE excluded.seq > seq`;

export function voidedIn({ index, log }: LedgerWriter): VoidedRun[] {
  return index.ofKind(VOID_KIND).map(({ seq, body }) => readVoid(log, seq, body));
}

class CatchUp {
  private readonly scopes = new Map<string, number>();
  private readonly voided: readonly VoidedRun[];

  constructor(private readonly writer: LedgerWriter) {
    this.voided = voidedIn(writer);
  }

  async to(size: number): Promise<void> {
    const { index, work } = this.writer;
    const cached = index.sql("SELECT count(*) FROM sqlite_schema WHERE type = 'table' AND name GLOB 'cache_*'");
    const isWhole = cached.pluck().get() === Object.keys(TABLES).length;
    let start = isWhole ? (index.sql('SELECT size FROM cache_position').pluck().get() as number) : Infinity;
    if (start > size || this.voided.some(({ seq }) => seq >= start)) start = this.reset();
    for (let from = start; from < size; from += ENTRIES_AT_ONCE) {
      await checkpoint(work, 'Reading what the ledger holds', from - start, size - start);
      this.take(from, Math.min(size, from + ENTRIES_AT_ONCE));
    }
    if (start < size) index.sql('UPDATE cache_position SET size = ?').run(size);
  }

  scopeNumber({ dataset, field }: RecordScope): number {
    const key = `${dataset}\0${field}`;
    if (!this.scopes.has(key)) {
      const { index } = this.writer;
      index.sql('INSERT OR IGNORE INTO cache_scopes VALUES (NULL, ?, ?)').run(dataset, field);
      const found = index.sql('SELECT scope FROM cache_scopes WHERE dataset = ? AND field = ?');
      this.scopes.set(key, found.pluck().get(dataset, field) as number);
    }
    return this.scopes.get(key)!;
  }

  private reset(): number {
    const { index } = this.writer;
    for (const [name, columns] of Object.entries(TABLES)) {
      index.sql(`DROP TABLE IF EXISTS ${name}`).run();
      index.sql(`CREATE TABLE ${name} ${columns}`).run();
    }
    index.sql('INSERT INTO cache_position VALUES (0)').run();
    return 0;
  }

  private take(from: number, to: number): void {
    const { index } = this.writer;
    const standing = (kind: string): LogEntry[] =>
      index.ofKind(kind, from, to).filter(({ seq }) => !voidOf(this.voided, seq));
    for (const { seq, body } of standing(format.BATCH_KIND)) {
      const batch = parseBody(body, format.batchBody);
      const row = [seq, this.scopeNumber(batch), instantMicros(batch.as_of ?? batch.recorded_at), batch.as_of ? 1 : 0];
      index.sql('INSERT INTO cache_batches VALUES (?, ?, ?, ?)').run(row);
    }
    index.sql(TAKE_VALUES).run(from, to);
    const gaps = [format.QUARANTINE_KIND, format.IRRECOVERABLE_KIND, format.RETIREMENT_KIND].flatMap(standing);
    for (const gap of gaps.sort((one, other) => one.seq - other.seq)) this.takeGap(gap);
  }

  private takeGap({ seq, kind, body }: LogEntry): void {
    const { index } = this.writer;
    const put = (
      gap: RecordScope & { id: string | null },
      state: number,
      time?: number,
      batch?: number | null,
    ): void => {
      const row = [this.scopeNumber(gap), gap.id, state, time ?? BEFORE_ALL, batch ?? null, seq];
      if (gap.id !== null) index.sql(time === undefined ? TAKE_UNDATED_GAP : TAKE_DATED_GAP).run(row);
    };
    if (kind === format.IRRECOVERABLE_KIND) put(parseBody(body, format.irrecoverableBody), STATE.irrecoverable);
    else if (kind === format.RETIREMENT_KIND) {
      const gap = parseBody(body, format.retirementBody);
      put(gap, STATE.retired, instantMicros(gap.as_of ?? gap.recorded_at));
    } else {
      const gap = parseBody(body, format.quarantineBody);
      const ofBatch = index.sql('SELECT time FROM cache_batches WHERE seq = ?').pluck().get(gap.batch);
      put(gap, STATE.quarantined, gap.as_of ? instantMicros(gap.as_of) : (ofBatch as number | undefined), gap.batch);
    }
  }
}

/** The current rows of one dataset and field, as they stood when the log had a given size. */
export class CurrentRows {
  /** Undefined if the log then had no records at all. */
  static async at(writer: LedgerWriter, size: number, scope: RecordScope): Promise<CurrentRows | undefined> {
    if (size <= 1) return undefined;
    const catchUp = new CatchUp(writer);
    await catchUp.to(size);
    return new CurrentRows(writer, catchUp.scopeNumber(scope));
  }

  private constructor(
    private readonly writer: LedgerWriter,
    private readonly scope: number,
  ) {}

  get(id: string): CurrentRow | undefined {
    const one = this.writer.index.sql(`SELECT ${COLUMNS} FROM cache_records WHERE scope = ? AND id = ?`);
    return one.raw().get(this.scope, id) as CurrentRow | undefined;
  }

  exceeds(count: number): boolean {
    const past = this.writer.index.sql('SELECT 1 FROM cache_records WHERE scope = ? LIMIT 1 OFFSET ?');
    return past.get(this.scope, count) !== undefined;
  }

  /** In the order of their ids. They cross from SQLite as JSON, which is quicker than a row at a time. */
  *chunks(): Iterable<readonly CurrentRow[]> {
    const next = this.writer.index.sql(
      `SELECT json_group_array(json_array(${COLUMNS}))
       FROM (SELECT * FROM cache_records WHERE scope = ? AND id > ? ORDER BY id LIMIT ${ROWS_AT_ONCE})`,
    );
    for (let after = ''; ;) {
      const rows = JSON.parse(next.pluck().get(this.scope, after) as string) as CurrentRow[];
      if (rows.length === 0) return;
      yield rows;
      after = rows.at(-1)![0];
    }
  }
}
