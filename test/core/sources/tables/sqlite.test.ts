import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { loadSqlite } from '../../../../core/platform/node20.js';
import { readLayer } from '../../../support/layers.js';
import { workspace } from '../../../support/workspace.js';

const { path } = workspace();
let made = 0;

function database(sql) {
  const file = path(`${made++}.db`);
  new (loadSqlite())(file).exec(sql).close();
  return { 'a.db': readFileSync(file) };
}

const ZONES = `CREATE TABLE zones (apn, zone); INSERT INTO zones VALUES ('007', 'R-1');`;

describe('an SQLite table', () => {
  it('keeps every digit and character, whatever its names', async () => {
    const given = database(`PRAGMA journal_mode = WAL; CREATE TABLE "a""; b" ("x"" y");
      INSERT INTO "a""; b" VALUES (9007199254740993), (12.0), (1e21), (NULL), ('007'), (x'00ff'), ('R-1' || char(0) || '0')`);
    const { columns, rows } = await readLayer(given);
    expect(columns).toEqual(['x" y']);
    expect(rows.flat()).toEqual(['9007199254740993', '12', '1000000000000000000000', '', '007', '00ff', '522d310030']);
  });

  it('is chosen by its columns or its name, and the others are listed', async () => {
    const given = database(`${ZONES} CREATE TABLE owners (apn, name); CREATE TABLE more (apn, zone, note)`);
    await expect(readLayer(given)).rejects.toMatchObject({ code: 'several-sheets' });
    expect((await readLayer(given, { expectColumns: ['name'] })).reader.sheets).toEqual(['owners']);
    expect((await readLayer(given, { sheet: 'ZONES' })).unread).toEqual([
      { code: 'table', name: 'owners', looksLikeRows: false },
      { code: 'table', name: 'more', looksLikeRows: true },
    ]);
  });

  it("runs none of the file's own SQL", async () => {
    const endless = 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n';
    const given = database(`${ZONES} ALTER TABLE zones ADD huge AS (zeroblob(1e9));
      CREATE VIEW endless AS ${endless}; CREATE VIEW gpkg_geometry_columns AS ${endless}`);
    expect(await readLayer(given)).toMatchObject({ columns: ['apn', 'zone'], rows: [['007', 'R-1']] });
    await expect(readLayer(given, { sheet: 'endless' })).rejects.toMatchObject({ code: 'missing-sheet' });
    await expect(readLayer(database(`CREATE VIEW endless AS ${endless}`))).rejects.toThrow('save its rows as a table');
  });

  it('is refused while changes wait in its -wal file', async () => {
    await expect(readLayer({ ...database(ZONES), 'a.db-wal': 'frames' })).rejects.toThrow('-wal');
    expect((await readLayer({ ...database(ZONES), 'a.db-wal': '' })).rows).toHaveLength(1);
  });
});
