// The quarantine of a kind that imports rows. Each refused row is one entry, under a kind name of the importer's:
//
//   {"file", "place", "scope", "id", "reason", "digest", "recorded_at"}
//
// `scope` and `id` identify the row where they could be read. `digest` is the SHA-256 of its cells as a JSON array, by
// which a repeat is known. A row with the same scope and id, accepted by a later import, clears the refusal.
import { hash } from 'node:crypto';
import { FloatColumn, IntColumn } from '../compact/column.js';
import { StringTable } from '../compact/string-table.js';
import { sha256Hex } from '../hashing/address.js';
import type { LedgerWriter } from '../ledger/writer.js';
import { filledText, instant, nullable, object, parseBody, text, type ShapeOf } from '../log/body.js';
import { entriesOf, type LogEntry, type LogReader } from '../log/log.js';
import type { Finding, Status } from '../portable/status.js';
import { quoted } from '../portable/text.js';
import { instantMicros } from '../portable/time.js';
import type { ItemList } from './grouped-items.js';
import type { KindResult, ReportTable } from './kind.js';
import type { Tally } from './tally.js';

export const refusalBody = object({
  file: text,
  place: text,
  scope: nullable(filledText),
  id: nullable(filledText),
  reason: filledText,
  digest: filledText,
  recorded_at: instant,
});

export type RefusedRow = ShapeOf<typeof refusalBody> & { readonly seq: number };

export const refusalLabel = ({ place, file }: Pick<RefusedRow, 'place' | 'file'>): string => `${place} of ${file}`;

/** Where a row came from, and what it held. */
export interface RowOrigin {
  readonly file: string;
  readonly place: string;
  readonly cells: readonly unknown[];
}

/** Whether the log can hold this as a name or an id. */
export function isName(value: string): boolean {
  return value.trim() !== '' && !value.includes('\0') && value.isWellFormed();
}

/** Why `isName` refuses a column's value, if it does. */
export function nameProblem(column: string, value: string): string | undefined {
  if (isName(value)) return undefined;
  return value.trim() === '' ? `${column} is blank.` : `${column} holds a NUL or a broken character.`;
}

/** 132 bits that stand for a row of any length, where repeats are looked for. */
export function rowDigest(row: string): string {
  return hash('sha256', row, 'base64').slice(0, 22);
}

/** Appends refusals, each once. */
export class RefusalWriter {
  private readonly known = new StringTable();

  constructor(
    private readonly writer: LedgerWriter,
    private readonly kind: string,
    private readonly tally: Tally,
  ) {
    for (const { body } of entriesOf(writer.log, { kinds: [kind] })) {
      this.known.intern(parseBody(body, refusalBody).digest);
    }
  }

  refuse({ file, place, cells }: RowOrigin, scope: string, id: string, problem: string): void {
    const digest = sha256Hex(JSON.stringify(cells));
    const reason = problem.replaceAll('\0', '\\0').toWellFormed();
    const refusal = { place, id: isName(id) ? id : null, reason };
    this.tally.refuse(refusal);
    if (!this.known.addNew(digest)) return;
    const recorded_at = this.writer.now;
    this.writer.append(this.kind, { file, ...refusal, scope: isName(scope) ? scope : null, digest, recorded_at });
  }
}

/** The refusals in a log, and which of them still stand. Feed it entries in the log's order. */
export class Quarantine implements ItemList {
  private readonly keys = new StringTable();
  private readonly seqs = new IntColumn();
  private readonly keyOf = new IntColumn();
  private readonly refusedAt = new FloatColumn();
  private readonly fixes = new Map<number, { readonly seq: number; readonly at: number }>();

  /** `fold` gives the one spelling of a scope or id that has several. */
  constructor(
    private readonly log: LogReader,
    private readonly fold: (name: string) => string = (name) => name,
  ) {}

  get length(): number {
    return this.seqs.length;
  }

  accept(entry: LogEntry): void {
    const { scope, id, recorded_at } = parseBody(entry.body, refusalBody);
    this.refusedAt.set(this.seqs.push(entry.seq), instantMicros(recorded_at));
    this.keyOf.push(this.keys.intern(this.key(scope, id ?? '')));
  }

  /** Notes a row that was accepted. */
  see(scope: string | null, id: string, seq: number, recordedAt: string): void {
    if (this.length === 0) return;
    const key = this.keys.find(this.key(scope, id));
    if (key >= 0) this.fixes.set(key, { seq, at: instantMicros(recordedAt) });
  }

  seq(item: number): number {
    return this.seqs.get(item);
  }

  status(item: number): Status | undefined {
    const fix = this.fixes.get(this.keyOf.get(item));
    // A good row in the same import is another row, not this one mended.
    return fix && fix.seq > this.seq(item) && fix.at !== this.refusedAt.get(item) ? undefined : 'quarantined';
  }

  label(item: number): string {
    return refusalLabel(parseBody(this.log.entry(this.seq(item))!.body, refusalBody));
  }

  *standing(): Iterable<RefusedRow> {
    for (let item = 0; item < this.length; item++) {
      const seq = this.seq(item);
      if (this.status(item)) yield { ...parseBody(this.log.entry(seq)!.body, refusalBody), seq };
    }
  }

  private key(scope: string | null, id: string): string {
    return `${this.fold(scope ?? '')}\0${this.fold(id)}`;
  }
}

export const QUARANTINE_GROUP = { key: 'quarantine', label: 'Quarantined rows' } as const;

export function* refusalFindings(code: string, rows: Iterable<RefusedRow>): Iterable<Finding> {
  for (const { file, place, id, reason, seq } of rows) {
    const message = `The row at ${place} of ${quoted(file)} was quarantined: ${reason}`;
    yield { code, severity: 'warning', message, seq, ...(id !== null && { id }) };
  }
}

function firstOf<T>(items: Iterable<T>, most: number): T[] {
  const first: T[] = [];
  for (const item of items) if (first.push(item) >= most) break;
  return first;
}

const MOST_IN_TABLE = 50;

/** The workpaper's table of refusals, if there are any. */
export function refusalTables(title: string, refused: Iterable<RefusedRow>, total: number): ReportTable[] {
  const rows = firstOf(refused, MOST_IN_TABLE).map(({ file, place, id, reason }) => [file, place, id ?? '', reason]);
  const note = total > rows.length ? `The first ${rows.length}; the findings list them all.` : undefined;
  return total === 0 ? [] : [{ title, note, columns: ['File', 'Place', 'Id', 'Reason'], rows }];
}

const MOST_ON_SCREEN = 5000;

export interface QuarantineList {
  readonly groupKey: string;
  readonly total: number;
  readonly rows: readonly RefusedRow[];
}

export function listQuarantine(result: KindResult & { quarantine(): Iterable<RefusedRow> }): QuarantineList {
  const rows = firstOf(result.quarantine(), MOST_ON_SCREEN);
  return { groupKey: QUARANTINE_GROUP.key, total: result.counts.quarantined, rows };
}
