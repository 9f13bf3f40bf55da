// Reads the log from SQLite. Crossing into SQLite once a row would cost more than hashing the row, so runs of ordinary
// entries come packed in one string; anything unusual falls back to a row at a time.
import { isAscii, isUtf8 } from 'node:buffer';
import type { Database, Statement } from 'better-sqlite3';
import { LIMITS } from '../../platform/limits.js';
import { loadSqlite } from '../../platform/node20.js';
import type { Seq } from '../portable/numbers.js';
import { NOT_UTF8, TOO_LARGE } from './body.js';
import type { EntryQuery, LogEntry, LogReader, SaltedEntry } from './log.js';
import { BULK_KINDS, NOT_BULK } from './schema.js';

export const CHUNK_ENTRIES = 2048;
export const SALT_BYTES = 16;
/** Positions are kept in 32-bit arrays. */
const MAX_LOG_SIZE = 0x7fffffff;
const MAX_PACKED_BODY = 4096;
const MAX_KIND_BYTES = 200;

/** Consecutive entries; `bodies` are joined by SEPARATOR. */
export interface PackedRun {
  readonly kinds: readonly string[];
  readonly bodies: Buffer;
  readonly salts: Buffer | null;
}
export const SEPARATOR = 0x1e;
/** A text literal: SQLite would convert a blob, or call `char`, again for each row. */
const SEPARATOR_SQL = `'${String.fromCharCode(SEPARATOR)}'`;

export interface RawEntry {
  readonly seq: Seq;
  readonly kind: Buffer;
  readonly salt: Buffer;
  /** Null if it is past the size limit. */
  readonly body: Buffer | null;
}

/** Opens a stranger's database, which can then neither write nor run anything from its own schema. */
export function openUntrusted(path: string): Database {
  const db = new (loadSqlite())(path, { readonly: true, fileMustExist: true });
  try {
    for (const pragma of ['trusted_schema = OFF', 'cell_size_check = ON', 'cache_size = -2000']) db.pragma(pragma);
    // Nobody else has this private copy, so the lock need not be taken afresh for each statement.
    db.pragma('locking_mode = EXCLUSIVE');
  } catch (error) {
    db.close();
    throw error;
  }
  return db;
}

function decode({ seq, kind, body }: RawEntry): LogEntry {
  return { seq, kind: kind.toString(), body: body === null ? TOO_LARGE : isUtf8(body) ? body.toString() : NOT_UTF8 };
}

/** Neighbours of one kind share one string, which makes comparing them free. */
function splitKinds(list: string, count: number): string[] {
  const [first] = list.split('\x1e', 1);
  if (`${list}\x1e` === `${first}\x1e`.repeat(count)) return new Array<string>(count).fill(first);
  let previous = '';
  return list.split('\x1e').map((kind) => (kind === previous ? previous : (previous = kind)));
}

export class SqliteLog implements LogReader {
  private readonly statements = new Map<string, Statement>();
  size: number;

  /** `indexed` is for a ledger. An index in a bundle could disagree with its table, and is never used. */
  constructor(
    private readonly db: Database,
    private readonly indexed = false,
  ) {
    const last = this.sql('SELECT max(seq) FROM entries NOT INDEXED').pluck().get() as number | null;
    this.size = Math.max(0, Math.min((last ?? -1) + 1, MAX_LOG_SIZE));
  }

  entry(seq: Seq): SaltedEntry | undefined {
    if (!Number.isInteger(seq) || seq < 0 || seq >= this.size) return undefined;
    const [raw] = this.rawEntries(seq, seq + 1);
    return raw && { ...decode(raw), salt: raw.salt };
  }

  *chunks({ kinds, from = 0, to = this.size }: EntryQuery = {}): Iterable<readonly LogEntry[]> {
    const end = Math.min(to, this.size);
    for (let start = this.next(from, kinds); start < end; start = this.next(start, kinds)) {
      const stop = Math.min(start + CHUNK_ENTRIES, end);
      const packed = this.unpack(start, stop);
      if (packed) yield kinds ? packed.filter(({ kind }) => kinds.includes(kind)) : packed;
      else {
        const entries: LogEntry[] = [];
        let bytes = 0;
        for (const raw of this.rawEntries(start, stop, kinds)) {
          entries.push(decode(raw));
          if ((bytes += raw.body?.length ?? 0) > LIMITS.bodyBytes) break;
        }
        yield entries;
        if (bytes > LIMITS.bodyBytes) {
          start = entries.at(-1)!.seq + 1;
          continue;
        }
      }
      start = stop;
    }
  }

  /** Undefined unless every position in the range holds an ordinary, short entry. A body may hold the separator. */
  packedRun(from: number, to: number, withSalts: boolean): PackedRun | undefined {
    const joined = (column: string, separator: string): string => `CAST(group_concat(${column}, ${separator}) AS BLOB)`;
    const [count, kindList, bodies, salts] = this.sql(
      `SELECT count(*), ${joined('kind', SEPARATOR_SQL)}, ${joined('body', SEPARATOR_SQL)}, ${withSalts ? joined('salt', "''") : 'NULL'}
       FROM entries NOT INDEXED WHERE seq >= ? AND seq < ?
       AND octet_length(kind) <= ${MAX_KIND_BYTES} AND octet_length(body) <= ${MAX_PACKED_BODY}
       ${withSalts ? `AND octet_length(salt) = ${SALT_BYTES}` : ''}`,
    )
      .raw()
      .get(from, to) as [number, Buffer | null, Buffer | null, Buffer | null];
    if (count !== to - from || !kindList || !bodies || !isAscii(kindList)) return undefined;
    const kinds = splitKinds(kindList.toString('latin1'), count);
    return kinds.length === count ? { kinds, bodies, salts } : undefined;
  }

  /** The stored bytes, a row at a time. The connection is busy until the iteration ends. */
  rawEntries(from: number, to: number, kinds?: readonly string[]): Iterable<RawEntry> {
    const bytes = (column: string, most: number): string =>
      `coalesce(substr(CAST(${column} AS BLOB), 1, ${most}), x'') AS ${column}`;
    return this.sql(
      `SELECT seq, ${bytes('kind', MAX_KIND_BYTES)}, ${bytes('salt', SALT_BYTES + 1)},
       CASE WHEN octet_length(body) <= ${LIMITS.bodyBytes} THEN CAST(body AS BLOB) END AS body
       FROM entries NOT INDEXED WHERE seq >= ? AND seq < ? ${kinds ? `AND entries.kind IN (${kinds.map(() => '?').join()})` : ''}`,
    ).iterate(from, to, ...(kinds ?? [])) as Iterable<RawEntry>;
  }

  private unpack(from: number, to: number): LogEntry[] | undefined {
    const run = this.packedRun(from, to, false);
    if (!run) return undefined;
    const encoding = isAscii(run.bodies) ? 'latin1' : isUtf8(run.bodies) ? 'utf8' : undefined;
    const bodies = encoding && run.bodies.toString(encoding).split('\x1e');
    if (bodies?.length !== to - from) return undefined;
    return bodies.map((body, index) => ({ seq: from + index, kind: run.kinds[index], body }));
  }

  /** The first position at or after `from` that holds one of these kinds. */
  private next(from: number, kinds?: readonly string[]): number {
    const first = (how: string, where: string, ...values: string[]): number =>
      (this.sql(`SELECT seq FROM entries ${how} WHERE seq >= ? ${where} ORDER BY seq LIMIT 1`)
        .pluck()
        .get(from, ...values) as number | undefined) ?? Infinity;
    if (!kinds) return Math.max(from, first('NOT INDEXED', ''));
    if (this.indexed && !kinds.some((kind) => BULK_KINDS.includes(kind))) {
      return Math.min(...kinds.map((kind) => first('', `AND kind = ? AND ${NOT_BULK}`, kind)));
    }
    return Math.max(from, first('NOT INDEXED', `AND kind IN (${kinds.map(() => '?').join()})`, ...kinds));
  }

  private sql(text: string): Statement {
    let statement = this.statements.get(text);
    if (!statement) this.statements.set(text, (statement = this.db.prepare(text)));
    return statement;
  }
}
