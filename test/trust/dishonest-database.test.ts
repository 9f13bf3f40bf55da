// The signer makes the database say one thing to Tieout and another to sqlite3 or Python, and seals it again.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { loadSqlite } from '../../core/platform/node20.js';
import { verify } from '../../core/verifier/verify.js';
import { editFile, signAgain } from '../support/bags.js';
import { sealed, smallLedger, testSigner } from '../support/evidence.js';
import { forge } from '../support/forgery.js';
import { allHold, lacksSecondOpinion, secondOpinion } from '../support/second-opinion.js';
import { workspace } from '../support/workspace.js';

const ID = '048-217-009';
const ws = workspace();
const hasPython = !lacksSecondOpinion();
let bundle, signers;
beforeAll(async () => ({ bundle, signers } = await sealed(ws, await smallLedger(ws))));

async function expectCaught(forged, code) {
  const report = await verify(forged, { signers });
  expect(report).toMatchObject({ verdict: 'fail', seal: { status: 'trusted' } });
  expect(report.findings).toContainEqual(expect.objectContaining({ code, severity: 'error' }));
  if (hasPython) expect(await secondOpinion(forged, signers)).toMatchObject({ signed: true, intact: false });
}

/** Runs SQL on a connection of its own, so that the schema can be rewritten and read afresh. */
const withSql =
  (...scripts) =>
  (copy) => {
    for (const sql of scripts) new (loadSqlite())(join(copy, 'data/evidence.sqlite')).unsafeMode().exec(sql).close();
  };
const respell = (name, from, to) =>
  `PRAGMA writable_schema = ON; UPDATE sqlite_schema SET sql = replace(sql, '${from}', '${to}') WHERE name = '${name}'`;
const unguarded = (sql) => [
  respell('entries_no_update', 'BEGIN', 'WHEN 0 BEGIN'),
  sql,
  respell('entries_no_update', 'WHEN 0 ', ''),
];

it('sealing again with nothing changed passes', async () => {
  const forged = forge(ws, bundle, () => {}, withSql(...unguarded('UPDATE entries SET kind = kind')));
  expect((await verify(forged, { signers })).verdict).toBe('pass');
  if (hasPython) expect(allHold(await secondOpinion(forged, signers))).toBe(true);
});

it.each([
  ['changes the view', respell('audit_rows', '$[2]', '$[3]')],
  [
    'puts a table in place of the view',
    "DROP VIEW audit_rows; CREATE TABLE audit_rows AS SELECT 'C-2' AS target_value",
  ],
  ['adds an index', 'CREATE INDEX by_body ON entries (body)'],
  ['adds a trigger', 'CREATE TRIGGER extra AFTER INSERT ON entries BEGIN SELECT 1; END'],
  ['removes a trigger', 'DROP TRIGGER entries_no_delete'],
  ['adds a table', 'CREATE TABLE notes (text)'],
  ['adds statistics that steer queries', 'ANALYZE'],
  ['adds a column', 'ALTER TABLE entries ADD COLUMN shown TEXT'],
  ['changes how text compares', respell('entries', 'kind TEXT', 'kind TEXT COLLATE NOCASE')],
  ['claims another version of the database', 'PRAGMA user_version = 2'],
  ['switches to write-ahead mode', 'PRAGMA journal_mode = WAL'],
])('a signer who %s is caught', async (_, sql) => {
  await expectCaught(
    forge(ws, bundle, () => {}, withSql(sql)),
    'schema-mismatch',
  );
});

it.each([
  ['a key twice', 'batch/1', (_, text) => text.replace('{', '{"source_address":"sha256:other",')],
  ['a key twice, once escaped', 'batch/1', (_, text) => text.replace('{', '{"\\u0074oken":"lin:other",')],
  ['invalid UTF-8', 'value/1', (_, text) => Buffer.from(text.replace('TR', 'TR\xff'), 'latin1')],
  ['an overlong spelling of a letter', 'value/1', (_, text) => Buffer.from(text.replace('TR', 'T\xc1\x92'), 'latin1')],
  ['half of a surrogate pair', 'value/1', (_, text) => text.replace('TR', 'TR\\ud800')],
  ['a NUL and more after the JSON', 'value/1', (_, text) => `${text}\0more`],
  ['a second value after the first', 'value/1', (_, text) => `${text}\x1e${text}`],
  ['JSON5, which SQLite reads', 'value/1', (_, text) => text.replace(']', ',]')],
  ['a byte-order mark', 'value/1', (_, text) => `\ufeff${text}`],
])('a body with %s is caught', async (_, kind, change) => {
  await expectCaught(
    forge(ws, bundle, (log) => log.rewrite(kind, '', change)),
    'entry-malformed',
  );
});

it.each([
  ['leaves a gap', "DELETE FROM entries WHERE kind = 'value/1' AND instr(body, '048-217-010')", 'log-gap'],
  [
    'puts a row before the first',
    `INSERT INTO entries SELECT -1, kind, salt, replace(body, 'TR', 'C-2') FROM entries WHERE instr(body, '${ID}')`,
    'log-gap',
  ],
  [
    'moves a byte from the kind to the salt',
    "UPDATE entries SET salt = CAST(salt || 'v' AS BLOB), kind = 'alue/1' WHERE kind = 'value/1'",
    'log-malformed',
  ],
  ['hides a NUL in a kind', "UPDATE entries SET kind = kind || char(0) WHERE kind = 'value/1'", 'entry-malformed'],
  [
    'seals the log of another ledger',
    `UPDATE entries SET body = json_set(body, '$.id', 'other') WHERE seq = 0`,
    'ledger-mismatch',
  ],
])('a signer who %s is caught', async (_, sql, code) => {
  await expectCaught(
    forge(ws, bundle, ({ db }) => db.exec(sql)),
    code,
  );
});

it('a kind stored as bytes, which the view would not show, is caught', async () => {
  const asBytes = unguarded(`UPDATE entries SET kind = CAST(kind AS BLOB) WHERE instr(body, '${ID}')`);
  const scripts = [respell('entries', ') STRICT', ') /**/'), ...asBytes, respell('entries', '/**/', 'STRICT')];
  await expectCaught(
    forge(ws, bundle, () => {}, withSql(...scripts)),
    'database-corrupt',
  );
});

it('rows out of order on their page, so that a look-up and a scan disagree, are caught', async () => {
  const swapTwoCells = (copy) => {
    const bytes = readFileSync(join(copy, 'data/evidence.sqlite'));
    const pageSize = bytes.readUInt16BE(16);
    const pointers = Math.floor(bytes.indexOf(`"${ID}"`) / pageSize) * pageSize + 8;
    const last = pointers + 2 * (bytes.readUInt16BE(pointers - 5) - 2);
    bytes
      .subarray(last, last + 4)
      .swap32()
      .swap16();
    writeFileSync(join(copy, 'data/evidence.sqlite'), bytes);
  };
  await expectCaught(
    forge(ws, bundle, () => {}, swapTwoCells),
    'database-corrupt',
  );
});

it.each([
  ['fewer entries than there are', (seal) => seal.log.size--, 'log-size-mismatch'],
  ['the root of another log', (seal) => (seal.log.root = '0'.repeat(64)), 'log-root-mismatch'],
])('a seal that gives %s is caught', async (_, change, code) => {
  const forged = forge(ws, bundle, () => {});
  const seal = JSON.parse(readFileSync(join(forged, 'seal.json'), 'utf8'));
  change(seal);
  editFile(join(forged, 'seal.json'), () => JSON.stringify(seal, null, 2));
  signAgain(forged, testSigner());
  await expectCaught(forged, code);
});

it('a write-ahead file beside the database is caught, even if it is listed', async () => {
  const withJournal = (copy) => writeFileSync(join(copy, 'data/evidence.sqlite-shm'), 'x');
  await expectCaught(
    forge(ws, bundle, () => {}, withJournal),
    'bag-manifest-malformed',
  );
});
