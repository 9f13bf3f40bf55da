// Finds entries without reading the ledger through, so that a write costs the same in its tenth year as in its first.
// The indexes are made at the first write that needs them. They are never exported, and no verifier reads them.
import type { Database, Statement } from 'better-sqlite3';
import type { LogEntry } from '../../format/log/log.js';
import { NOT_BULK } from '../../format/log/schema.js';
import { SOURCE_KIND } from '../../format/log/shared-entries.js';
import { OWN_RUN_KIND } from '../../format/manifests/entries.js';
import { BATCH_KIND } from '../../format/records/entries.js';
import type { Appender } from './appender.js';

const KEYS = {
  sources: [SOURCE_KIND, 'address'],
  batches_of_source: [BATCH_KIND, 'source_address'],
  batches_of_mapping: [BATCH_KIND, 'mapping_version'],
} as const;

export class LedgerIndex {
  private readonly statements = new Map<string, Statement>();
  private readonly made = new Set<string>();

  constructor(
    private readonly db: Database,
    private readonly log: Appender,
  ) {}

  /** The entries of a kind that does not come by the million. */
  ofKind(kind: string, from = 0, to = this.log.size): LogEntry[] {
    const where = `kind = ? AND ${NOT_BULK} AND seq >= ? AND seq < ?`;
    return this.sql(`SELECT seq, kind, body FROM entries WHERE ${where} ORDER BY seq`).all(
      kind,
      from,
      to,
    ) as LogEntry[];
  }

  /** The entries that have this key, oldest first; or only the first or the last of them. */
  find(index: keyof typeof KEYS, key: string, only?: 'first' | 'last'): LogEntry[] {
    const [kind, member] = KEYS[index];
    const keyOf = `(CASE WHEN json_valid(body) THEN json_extract(body, '$.${member}') END)`;
    if (!this.made.has(index))
      this.sql(`CREATE INDEX IF NOT EXISTS ${index} ON entries (${keyOf}) WHERE kind = '${kind}'`).run();
    this.made.add(index);
    return this.sql(
      `SELECT seq, kind, body FROM entries INDEXED BY ${index} WHERE kind = '${kind}' AND ${keyOf} = ?
       ORDER BY seq ${only === 'last' ? 'DESC' : ''} ${only ? 'LIMIT 1' : ''}`,
    ).all(key) as LogEntry[];
  }

  /** Where the run that wrote this entry ends. A batch's rows all lie between it and there. */
  endOfRun(seq: number): number {
    const next = this.sql(`SELECT seq FROM entries WHERE kind = ? AND ${NOT_BULK} AND seq > ? ORDER BY seq LIMIT 1`);
    return (next.pluck().get(OWN_RUN_KIND, seq) as number | undefined) ?? this.log.size;
  }

  /** A prepared statement that sees all that has been appended. It is for caches, and must not write to the log. */
  sql(text: string): Statement {
    this.log.flush();
    let statement = this.statements.get(text);
    if (!statement) this.statements.set(text, (statement = this.db.prepare(text)));
    return statement;
  }
}
