// CI runs this on Node 24 too, where better-sqlite3 itself must give what is expected of its stand-in.
import { existsSync } from 'node:fs';
import { expect, it } from 'vitest';
import { loadSqlite } from '../../../core/platform/node20.js';
import { workspace } from '../../support/workspace.js';

const Database = loadSqlite();
const withCode = (code) => expect.objectContaining({ code: expect.stringMatching(code) });

it('gives rows, lists and values, with blobs as buffers and large integers as numbers', () => {
  const db = new Database(':memory:');
  const query = () => db.prepare("SELECT x'01' AS blob, 1 << 60 AS large, ? AS given");
  expect(query().get('a')).toEqual({ blob: Buffer.of(1), large: 2 ** 60, given: 'a' });
  expect([...query().raw().iterate(['b'])]).toEqual([[Buffer.of(1), 2 ** 60, 'b']]);
  expect(query().pluck().all(null)).toEqual([Buffer.of(1)]);
  expect(query().safeIntegers().get(null).large).toBe(2n ** 60n);
});

it('opens a path as it is spelt, and creates nothing that must exist', () => {
  const path = workspace().path('a %41 #é.sqlite');
  expect(() => new Database(path, { fileMustExist: true })).toThrow(withCode('SQLITE_CANTOPEN'));
  expect(existsSync(path)).toBe(false);
  new Database(path).exec('CREATE TABLE t (a)').close();
  expect(existsSync(path)).toBe(true);
  expect(() => new Database(path, { readonly: true }).exec('DROP TABLE t')).toThrow(withCode('SQLITE_READONLY'));
});

it('lets go of its lock when an iteration is left early, and rolls back a failed transaction', () => {
  const path = workspace().path('db');
  const reader = new Database(path).exec('CREATE TABLE t (a UNIQUE); INSERT INTO t VALUES (1), (2)');
  const writer = new Database(path, { timeout: 0 });
  for (const row of reader.prepare('SELECT a FROM t').iterate()) {
    expect(row).toEqual({ a: 1 });
    expect(() => writer.exec('INSERT INTO t VALUES (3)')).toThrow(withCode('SQLITE_BUSY'));
    break;
  }
  const twice = writer.transaction(() => writer.exec('INSERT INTO t VALUES (3); INSERT INTO t VALUES (3)'));
  expect(twice).toThrow(withCode('SQLITE_CONSTRAINT'));
  expect(writer.prepare('INSERT INTO t VALUES (3)').run()).toEqual({ changes: 1, lastInsertRowid: 3 });
});
