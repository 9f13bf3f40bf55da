// Everything that exists only for Node 20. Delete this file when Node 22 is the floor.
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import type * as Driver from '@photostructure/sqlite';
import type Database from 'better-sqlite3';

const require = createRequire(import.meta.url);

/** Gives a failure the code that better-sqlite3 would: `SQLITE_BUSY`. */
function withSqliteCodes<T>(job: () => T): T {
  try {
    return job();
  } catch (error) {
    const { sqliteCodeName } = error as { sqliteCodeName?: string };
    throw sqliteCodeName ? Object.assign(error as Error, { code: sqliteCodeName }) : error;
  }
}

/** `Array.prototype.flat` would add a fifth to the time of a bulk insert. */
const flat = (values: unknown[]): unknown[] => ([] as unknown[]).concat(...values);

class Node20Statement {
  private shape: 'object' | 'list' | 'value' = 'object';
  private keepsBigInts = false;

  constructor(private readonly statement: Driver.StatementSyncInstance) {
    // Otherwise an integer past 2^53, which a stranger's database may hold, throws.
    statement.setReadBigInts(true);
  }

  raw(isOn = true): this {
    return this.shaped(isOn ? 'list' : 'object');
  }

  pluck(isOn = true): this {
    return this.shaped(isOn ? 'value' : 'object');
  }

  safeIntegers(isOn = true): this {
    this.keepsBigInts = isOn;
    return this;
  }

  columns(): unknown[] {
    return this.statement.columns();
  }

  run(...values: unknown[]): Database.RunResult {
    const { changes, lastInsertRowid } = withSqliteCodes(() => this.statement.run(...flat(values)));
    return { changes: Number(changes), lastInsertRowid: Number(lastInsertRowid) };
  }

  get(...values: unknown[]): unknown {
    const row = withSqliteCodes(() => this.statement.get(...flat(values)));
    return row && this.convert(row);
  }

  all(...values: unknown[]): unknown[] {
    return withSqliteCodes(() => this.statement.all(...flat(values))).map((row) => this.convert(row));
  }

  *iterate(...values: unknown[]): Iterable<unknown> {
    const rows = withSqliteCodes(() => this.statement.iterate(...flat(values)));
    const next = (): IteratorResult<object> => rows.next();
    let row = withSqliteCodes(next);
    try {
      for (; !row.done; row = withSqliteCodes(next)) yield this.convert(row.value);
    } finally {
      if (!row.done) rows.return?.();
    }
  }

  private shaped(shape: Node20Statement['shape']): this {
    this.shape = shape;
    this.statement.setReturnArrays(shape !== 'object');
    return this;
  }

  private convert(row: object): unknown {
    const value = (item: unknown): unknown => {
      if (item instanceof Uint8Array) return Buffer.from(item.buffer, item.byteOffset, item.byteLength);
      return typeof item === 'bigint' && !this.keepsBigInts ? Number(item) : item;
    };
    if (Array.isArray(row)) return this.shape === 'value' ? value(row[0]) : row.map(value);
    return Object.fromEntries(Object.entries(row).map(([name, item]) => [name, value(item)]));
  }
}

/** As much of better-sqlite3's interface as Tieout uses, over a driver that ships its binaries for Node 20. */
class Node20Database {
  private readonly db: Driver.DatabaseSyncInstance;

  constructor(
    readonly name: string,
    { readonly: readOnly = false, fileMustExist = false, timeout = 5000 }: Database.Options = {},
  ) {
    const { DatabaseSync } = require('#vendor/@photostructure/sqlite/dist/index.cjs') as typeof Driver;
    // Only a URI can forbid creating the file. SQLite wants a network path's server in the URI's path.
    const { host, pathname } = pathToFileURL(name);
    const uri = `file://${host && `//${host}`}${pathname}${fileMustExist && !readOnly ? '?mode=rw' : ''}`;
    const options = { readOnly, timeout, defensive: true };
    this.db = withSqliteCodes(() => new DatabaseSync(name === ':memory:' ? name : uri, options));
  }

  get open(): boolean {
    return this.db.isOpen;
  }

  get inTransaction(): boolean {
    return this.db.isOpen && this.db.isTransaction;
  }

  prepare(sql: string): Node20Statement {
    return new Node20Statement(withSqliteCodes(() => this.db.prepare(sql)));
  }

  exec(sql: string): this {
    withSqliteCodes(() => this.db.exec(sql));
    return this;
  }

  pragma(text: string, { simple = false }: Database.PragmaOptions = {}): unknown {
    const rows = this.prepare(`PRAGMA ${text}`).pluck(simple).all();
    return simple ? rows[0] : rows;
  }

  transaction<T>(job: () => T): () => T {
    return () => {
      this.exec('SAVEPOINT job');
      try {
        return job();
      } catch (error) {
        if (this.inTransaction) this.exec('ROLLBACK TO job');
        throw error;
      } finally {
        if (this.inTransaction) this.exec('RELEASE job');
      }
    };
  }

  unsafeMode(): this {
    this.db.enableDefensive(false);
    return this;
  }

  close(): this {
    if (this.db.isOpen) withSqliteCodes(() => this.db.close());
    return this;
  }
}

/** better-sqlite3 13 needs N-API 10, and crashes Node 20. */
export function loadSqlite(): typeof Database {
  return Number(process.versions.napi) >= 10
    ? require('#vendor/better-sqlite3/lib/index.js')
    : (Node20Database as never);
}

/** Adds the two built-ins that pdf.js calls and Node 20 lacks. */
export function preparePdfRuntime(): void {
  Promise.withResolvers ??= <T>(): PromiseWithResolvers<T> => {
    const parts = {} as PromiseWithResolvers<T>;
    parts.promise = new Promise<T>((resolve, reject) => Object.assign(parts, { resolve, reject }));
    return parts;
  };
  if (!ArrayBuffer.prototype.transferToFixedLength) {
    Object.defineProperty(ArrayBuffer.prototype, 'transferToFixedLength', {
      configurable: true,
      writable: true,
      value(this: ArrayBuffer, length: number = this.byteLength): ArrayBuffer {
        const copy = new Uint8Array(length);
        copy.set(new Uint8Array(this, 0, Math.min(length, this.byteLength)));
        return copy.buffer;
      },
    });
  }
}
