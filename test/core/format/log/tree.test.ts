import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { digestToHex } from '../../../../core/format/hashing/merkle.js';
import { NOT_UTF8 } from '../../../../core/format/log/body.js';
import { entriesOf } from '../../../../core/format/log/log.js';
import { RootJob } from '../../../../core/format/log/root-job.js';
import { ENTRIES_TABLE, GUARDS_AND_VIEW } from '../../../../core/format/log/schema.js';
import { SqliteLog, openUntrusted } from '../../../../core/format/log/sqlite-log.js';
import { logRoot } from '../../../../core/format/log/tree.js';
import { editDatabase } from '../../../support/evidence.js';
import { projectRoot, workspace } from '../../../support/workspace.js';

/** A log of numbered entries, and its root by the reference definition. */
function makeLog(size, edit = '') {
  const path = workspace().path('log.sqlite');
  const { root } = editDatabase(path, (db) =>
    db.exec(`${ENTRIES_TABLE};
      WITH RECURSIVE n(seq) AS (SELECT 0 UNION ALL SELECT seq + 1 FROM n WHERE seq < ${size - 1})
      INSERT INTO entries SELECT seq, iif(seq % 1000 = 7, 'other/1', 'value/1'), randomblob(16), '[' || seq || ']' FROM n;
      ${edit}`),
  );
  const db = openUntrusted(path);
  return { db, log: new SqliteLog(db), root };
}

it.each([1, 2, 3, 5, 8, 2048, 2049, 8193])('gives the RFC 6962 root of %i entries', async (size) => {
  const { db, log, root } = makeLog(size);
  expect(digestToHex(logRoot(log, 0, size))).toBe(root);
  expect(await new RootJob(db, log).finish({})).toBe(root);
  db.close();
});

it('gives the same root when threads share the work', async () => {
  const { db, log, root } = makeLog(50_001);
  expect(await new RootJob(db, log).finish({})).toBe(root);
  db.close();
});

it.each([
  ['the separator', "'[1]' || x'1e' || '[2]'", '[1]\x1e[2]'],
  ['nothing', "''", ''],
  ['a NUL', "CAST(x'5b005d' AS TEXT)", '[\0]'],
  ['accents', `'["é€"]'`, '["é€"]'],
  ['invalid UTF-8', "CAST(x'22ff22' AS TEXT)", NOT_UTF8],
  ['a long text', 'hex(zeroblob(5000))', '0'.repeat(10_000)],
])('hashes and reads a body of %s as it is stored', (_, sql, expected) => {
  for (const seq of [0, 4, 9]) {
    const { db, log, root } = makeLog(10, `UPDATE entries SET body = ${sql} WHERE seq = ${seq}`);
    expect(digestToHex(logRoot(log, 0, 10))).toBe(root);
    expect([...entriesOf(log)].map(({ body }) => body)).toEqual(
      Array.from({ length: 10 }, (__, at) => (at === seq ? expected : `[${at}]`)),
    );
    db.close();
  }
});

it('reads only the kinds asked for', () => {
  const { db, log } = makeLog(5000);
  expect([...entriesOf(log, { kinds: ['other/1'], from: 8 })].map(({ seq }) => seq)).toEqual([1007, 2007, 3007, 4007]);
  db.close();
});

it.each([
  ['a gap', 'DELETE FROM entries WHERE seq = 4', 'Entry 4 of the log is missing'],
  ['a short salt', "UPDATE entries SET salt = x'00' WHERE seq = 4", 'salt'],
])('has no root with %s', (_, edit, message) => {
  const { db, log } = makeLog(10, edit);
  expect(() => logRoot(log, 0, 10)).toThrow(message);
  db.close();
});

it('has the schema that the format page prints', () => {
  expect(readFileSync(join(projectRoot, 'docs/format.md'), 'utf8')).toContain(
    [ENTRIES_TABLE, ...GUARDS_AND_VIEW].join(';\n'),
  );
});
