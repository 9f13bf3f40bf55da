import type { Database, Statement } from 'better-sqlite3';
import type { EntryQuery, LogEntry, LogReader, SaltedEntry } from '../../format/log/log.js';
import { INSERT_GUARD } from '../../format/log/schema.js';
import { SALT_BYTES, SqliteLog } from '../../format/log/sqlite-log.js';
import { TieoutError } from '../../platform/errors.js';
import { LIMITS, formatBytes } from '../../platform/limits.js';

const ROWS_PER_INSERT = 256;

/** Appends inside an open transaction, many entries to a statement, and reads the log with them in it. */
export class Appender implements LogReader {
  private readonly stored: SqliteLog;
  private readonly insertOne: Statement;
  private readonly insertMany: Statement;
  private kind = '';
  private bodies: string[] = [];

  private unguarded = false;

  constructor(private readonly db: Database) {
    this.stored = new SqliteLog(db, true);
    // randomblob is ChaCha20, seeded by the operating system.
    const salt = `randomblob(${SALT_BYTES})`;
    this.insertOne = db.prepare(`INSERT INTO entries VALUES (?, ?, ${salt}, ?)`);
    this.insertMany = db.prepare(
      `INSERT OR FAIL INTO entries (kind, salt, body)
       SELECT ?, ${salt}, column1 FROM (VALUES ${Array(ROWS_PER_INSERT).fill('(?)').join()})`,
    );
  }

  get size(): number {
    return this.stored.size + this.bodies.length;
  }

  append(kind: string, body: string): number {
    if (body.length * 3 > LIMITS.bodyBytes && Buffer.byteLength(body) > LIMITS.bodyBytes) {
      throw new TieoutError(
        'entry-too-large',
        `An entry of kind ${kind} would be larger than ${formatBytes(LIMITS.bodyBytes)}.`,
        {
          remedy: 'Enclose large content as a source instead.',
        },
      );
    }
    if (kind !== this.kind || this.bodies.length === ROWS_PER_INSERT) this.flush();
    this.kind = kind;
    return this.stored.size + this.bodies.push(body) - 1;
  }

  /** Call before the commit. */
  finish(): void {
    this.flush();
    if (this.unguarded) this.db.exec(INSERT_GUARD);
  }

  flush(): void {
    const { stored, kind, bodies } = this;
    if (bodies.length === 0) return;
    if (bodies.length === ROWS_PER_INSERT) {
      // The guard doubles the cost of a bulk insert, in which SQLite itself numbers the rows. Nobody else ever sees it missing.
      if (!this.unguarded) this.db.exec('DROP TRIGGER IF EXISTS entries_no_replace');
      this.unguarded = true;
      const last = this.insertMany.run(kind, bodies).lastInsertRowid;
      if (last !== stored.size + bodies.length - 1) throw new Error('Entries were not appended in order.');
    } else bodies.forEach((body, index) => this.insertOne.run(stored.size + index, kind, body));
    stored.size += bodies.length;
    this.bodies = [];
  }

  entry(seq: number): SaltedEntry | undefined {
    if (seq >= this.stored.size) this.flush();
    return this.stored.entry(seq);
  }

  chunks(query?: EntryQuery): Iterable<readonly LogEntry[]> {
    this.flush();
    return this.stored.chunks(query);
  }
}
