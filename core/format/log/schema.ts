// The database of format 1. These statements are frozen to the letter: a bundle must hold exactly them.
import type { Database } from 'better-sqlite3';

export const DATABASE_FILE = 'evidence.sqlite';
export const FORMAT_VERSION = 1;
/** "TIEO", in the header field that tells one program's SQLite files from another's. */
export const APPLICATION_ID = 0x5449454f;

export const ENTRIES_TABLE =
  'CREATE TABLE entries (seq INTEGER PRIMARY KEY, kind TEXT NOT NULL, salt BLOB NOT NULL, body TEXT NOT NULL) STRICT';

/** `INSERT OR REPLACE` fires no delete trigger, so this one insists that an insert takes the next position. */
export const INSERT_GUARD =
  'CREATE TRIGGER entries_no_replace BEFORE INSERT ON entries ' +
  'WHEN NEW.seq IS NOT coalesce((SELECT max(seq) FROM entries) + 1, 0) ' +
  "BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END";

export const GUARDS_AND_VIEW = [
  "CREATE TRIGGER entries_no_update BEFORE UPDATE ON entries BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END",
  "CREATE TRIGGER entries_no_delete BEFORE DELETE ON entries BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END",
  INSERT_GUARD,
  `CREATE VIEW audit_rows AS SELECT
  json_extract(b.body, '$.token') AS lineage_id,
  json_extract(v.body, '$[1]') AS parcel_id,
  json_extract(v.body, '$[2]') AS target_value,
  json_extract(b.body, '$.source_address') AS source_address,
  json_extract(b.body, '$.transform_id') AS transform_id,
  json_extract(b.body, '$.mapping_version') AS mapping_version,
  coalesce(json_extract(v.body, '$[5]'), json_extract(b.body, '$.recorded_at')) AS recorded_at
FROM entries AS v JOIN entries AS b ON b.seq = json_extract(v.body, '$[0]')
WHERE v.kind = 'value/1'
ORDER BY v.seq`,
];

/** The kinds that come by the million, which the ledger's index leaves out. */
export const BULK_KINDS = ['value/1', 'live/1', 'provenance-row/1', 'provenance-member/1', 'enrichment-row/1'];
export const NOT_BULK = BULK_KINDS.map((kind) => `kind <> '${kind}'`).join(' AND ');

/** Only a ledger has this, so that a stamp need not read ten years of values. A bundle never has an index. */
export const LEDGER_INDEX = `CREATE INDEX entries_by_kind ON entries (kind) WHERE ${NOT_BULK}`;

/** Not part of the format; larger pages make long appends and scans quicker. Set it before the first write. */
export const PAGE_SIZE = 'page_size = 16384';

export function markFormat(db: Database): void {
  db.pragma(`application_id = ${APPLICATION_ID}`);
  db.pragma(`user_version = ${FORMAT_VERSION}`);
}

export interface SchemaComparison {
  /** Each departure from format 1, as a phrase. */
  readonly differences: readonly string[];
  /** Whether the table of entries is as it should be, whatever else is not. */
  readonly readable: boolean;
}

export function compareSchema(db: Database): SchemaComparison {
  const objects = db.prepare('SELECT type, name, sql FROM sqlite_schema LIMIT 100').all() as Record<string, string>[];
  const nameIn = (sql: string): string => sql.split(' ')[2];
  const expected = new Map([ENTRIES_TABLE, ...GUARDS_AND_VIEW].map((sql) => [nameIn(sql), sql]));
  const differences: string[] = [];
  for (const { type, name, sql } of objects) {
    if (!expected.has(name)) differences.push(`it has an extra ${type}, ${name}`);
    else if (expected.get(name) !== sql) differences.push(`its ${type} ${name} was changed`);
    expected.delete(name);
  }
  for (const name of expected.keys()) differences.push(`it lacks ${name}`);

  const pragma = (name: string): unknown => db.pragma(name, { simple: true });
  const isUtf8 = pragma('encoding') === 'UTF-8';
  if (!isUtf8) differences.push('its text is not UTF-8');
  if (pragma('application_id') !== APPLICATION_ID) differences.push('its application id is not that of Tieout');
  if (pragma('user_version') !== FORMAT_VERSION) differences.push('its format version is not that of the seal');
  if (pragma('journal_mode') === 'wal') differences.push('it is in write-ahead mode');
  return { differences, readable: isUtf8 && objects.some(({ sql }) => sql === ENTRIES_TABLE) };
}
