import { parseBody, type ShapeOf } from '../../format/log/body.js';
import type { LogEntry, LogReader } from '../../format/log/log.js';
import type { Seq } from '../../format/portable/numbers.js';
import type { Finding, Status } from '../../format/portable/status.js';
import { refusalBody } from '../../format/refusal.js';
import { FloatColumn, IntColumn } from '../../platform/compact/column.js';
import { StringTable } from '../../platform/compact/string-table.js';
import { quoted } from '../../platform/portable/text.js';
import { instantMicros } from '../../platform/portable/time.js';
import type { ItemList } from './grouped-items.js';
import type { KindResult, ReportTable } from './kind.js';

export type RefusedRow = ShapeOf<typeof refusalBody> & { readonly seq: Seq };

export const refusalLabel = ({ place, file }: Pick<RefusedRow, 'place' | 'file'>): string => `${place} of ${file}`;

/** The refusals in a log, and which of them still stand. Feed it entries in the log's order. */
export class Quarantine implements ItemList {
  private readonly keys = new StringTable();
  private readonly seqs = new IntColumn();
  private readonly keyOf = new IntColumn();
  private readonly refusedAt = new FloatColumn();
  private readonly fixes = new Map<number, { readonly seq: Seq; readonly at: number }>();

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
  see(scope: string | null, id: string, seq: Seq, recordedAt: string): void {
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
