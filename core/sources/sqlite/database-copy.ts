// A stranger's database is read from a private copy, and only its stored tables are: a view, a virtual table or a
// computed column would run the stranger's SQL, and an index could disagree with its table.
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Database } from 'better-sqlite3';
import { openUntrusted } from '../../format/log/sqlite-log.js';
import type { ByteSource } from '../../platform/byte-source.js';
import { TieoutError, errorCode, explainError } from '../../platform/errors.js';
import { formatCount, plural } from '../../platform/portable/text.js';
import { makeScratch, type Scratch } from '../../platform/scratch.js';
import { MAX_SHEETS, inMegabytes } from '../limits.js';

const COPY_BYTES = 1 << 22;
const MAX_CELL_BYTES = 128 << 20;
/** The least that a row takes in the file. More rows than fit mean that pages are reached twice. */
const ROW_BYTES = 4;
const COMPUTED_ON_READING = 2;

export interface StoredTable {
  readonly name: string;
  readonly columns: readonly string[];
}

export type StoredValue = string | number | bigint | Uint8Array | null;

const identifier = (name: string): string => `"${name.replaceAll('"', '""')}"`;
const isTooLarge = (value: StoredValue): boolean => value instanceof Uint8Array && value.length > MAX_CELL_BYTES;
const folders = new FinalizationRegistry<Scratch>((scratch) => scratch.remove());

export class DatabaseCopy {
  readonly tables: readonly StoredTable[];
  private readonly path: string;

  constructor(private readonly bytes: ByteSource) {
    const head = Buffer.from(bytes.read(0, 100));
    this.checkWhole(head);
    const scratch = makeScratch();
    folders.register(this, scratch);
    this.path = join(scratch.path, 'source.sqlite');
    let db: Database | undefined;
    try {
      // Takes the copy out of write-ahead mode, in which even a reader writes files.
      appendFileSync(this.path, head.fill(1, 18, 20), { mode: 0o600 });
      for (let at = head.length; at < bytes.size; at += COPY_BYTES) {
        appendFileSync(this.path, bytes.read(at, COPY_BYTES));
      }
      this.tables = this.listTables((db = openUntrusted(this.path)));
    } catch (error) {
      throw this.explain(error);
    } finally {
      db?.close();
    }
  }

  /** In the order in which they are stored. */
  *rows(table: StoredTable, columns: readonly string[]): Generator<StoredValue[]> {
    const db = openUntrusted(this.path);
    try {
      // Drivers disagree on where a text with a NUL in it ends, so that is taken as bytes.
      const bounded = (name: string): string =>
        `CASE WHEN octet_length(${name}) > ${MAX_CELL_BYTES} THEN zeroblob(${MAX_CELL_BYTES + 1})
         WHEN typeof(${name}) = 'text' AND instr(${name}, char(0)) THEN CAST(${name} AS BLOB) ELSE ${name} END`;
      const cells = columns.map(identifier).map(bounded).join() || '1';
      const query = db.prepare(`SELECT ${cells} FROM ${identifier(table.name)} NOT INDEXED`);
      let count = 0;
      for (const row of query.raw().safeIntegers().iterate() as Iterable<StoredValue[]>) {
        if (++count > this.bytes.size / ROW_BYTES) throw this.fault('Its pages run in a circle.');
        if (row.some(isTooLarge)) {
          throw this.fault(`A cell of row ${count} is over ${inMegabytes(MAX_CELL_BYTES)}.`, 'too-large');
        }
        yield row;
      }
    } catch (error) {
      throw this.explain(error);
    } finally {
      db.close();
    }
  }

  private checkWhole(head: Buffer): void {
    if (head.length < 100) throw this.fault('It is cut off inside its header.');
    const pageBytes = head.readUInt16BE(16) === 1 ? 65536 : head.readUInt16BE(16);
    const isCounted = head.readUInt32BE(24) === head.readUInt32BE(92);
    const { size } = this.bytes;
    const length = pageBytes * (isCounted ? head.readUInt32BE(28) : Math.ceil(size / pageBytes));
    if (length > size) throw this.fault(`It is cut off: it has ${formatCount(size)} of ${plural(length, 'byte')}.`);
  }

  private listTables(db: Database): StoredTable[] {
    const stored = `type = 'table' AND rootpage > 0 AND sql LIKE 'CREATE TABLE %'`;
    const query = db.prepare(`SELECT name FROM sqlite_schema WHERE ${stored} LIMIT ${MAX_SHEETS + 1}`);
    const names = query.pluck().all().map(String);
    if (names.length > MAX_SHEETS) throw this.fault(`It has over ${plural(MAX_SHEETS, 'table')}.`, 'too-large');
    return names.map((name) => {
      const columns = db.pragma(`table_xinfo(${identifier(name)})`) as { name: string; hidden: number }[];
      return { name, columns: columns.filter(({ hidden }) => hidden !== COMPUTED_ON_READING).map((each) => each.name) };
    });
  }

  private explain(error: unknown): unknown {
    const isDamage = /^SQLITE_(CORRUPT|NOTADB|FORMAT|TOOBIG|SCHEMA|ERROR)/.test(errorCode(error) ?? '');
    return isDamage ? this.fault(`SQLite says: ${(error as Error).message}.`) : (explainError(error) ?? error);
  }

  private fault(problem: string, code = 'malformed-table'): TieoutError {
    const remedy = 'Download it again, or export the table that is needed.';
    return new TieoutError(code, `This database cannot be read. ${problem}`, { file: this.bytes.name, remedy });
  }
}

const copies = new WeakMap<ByteSource, DatabaseCopy>();

/** The copy is removed when nothing refers to it, and at the latest when the process ends. */
export function copyOf(bytes: ByteSource): DatabaseCopy {
  if (!copies.has(bytes)) copies.set(bytes, new DatabaseCopy(bytes));
  return copies.get(bytes)!;
}
