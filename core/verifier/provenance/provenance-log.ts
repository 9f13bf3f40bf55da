import { MalformedBody, parseBody } from '../../format/log/body.js';
import type { LogEntry, LogReader } from '../../format/log/log.js';
import {
  ENTRY,
  batchBody,
  markBody,
  memberBody,
  membersBody,
  parseEventsBody,
  parseRowBody,
  sqlBody,
  type EventsBody,
  type MarkBody,
} from '../../format/provenance/entries.js';
import { FloatColumn, IntColumn, RisingColumn } from '../../platform/compact/column.js';
import { HexTable } from '../../platform/compact/hex-table.js';
import { StringTable } from '../../platform/compact/string-table.js';
import { instantMicros } from '../../platform/portable/time.js';
import { Quarantine } from '../kinds/refused-rows.js';

export const NO_RUN = -1;

/** What rows or members share. `run` and `fingerprint` are indexes into the log's tables. */
interface Batch {
  readonly run: number;
  readonly runName: string | null;
  readonly fingerprint: number;
  readonly producedAt: number;
  readonly recordedAt: string;
}

const PAGE_ROWS = 4096;
const MD5_BYTES = 16;
const ROW_BYTES = 2 * MD5_BYTES;

/** The claims of row provenance in a log, held compactly. Rows and members are numbered in the log's order. */
export class ProvenanceLog {
  readonly ids = new HexTable();
  readonly runs = new StringTable();
  readonly fingerprints = new StringTable();
  readonly rows = {
    seq: new RisingColumn(),
    id: new RisingColumn(),
    fingerprint: new IntColumn(),
    producedAt: new FloatColumn(),
  };
  readonly members = {
    seq: new RisingColumn(),
    id: new IntColumn(),
    run: new IntColumn(),
    /** NaN if the membership gives no time. */
    usedAt: new FloatColumn(),
  };
  readonly sql: { readonly seq: number; readonly fingerprint: string; readonly address: string }[] = [];
  readonly eventFiles: (EventsBody & { readonly seq: number })[] = [];
  /** The standing marks of good runs, oldest first. */
  readonly goodRuns = new Map<string, MarkBody>();
  readonly refusedRows: Quarantine;
  readonly refusedMembers: Quarantine;

  /** One more than each row's run. */
  private readonly rowRuns = new IntColumn();
  /** Most counts fit a byte or two; a page of the wide column exists only where one does not fit the narrow. */
  private readonly counts = { narrow: new IntColumn(), wide: new FloatColumn() };
  private readonly batches = new Map<number, Batch>();
  private readonly memberBatches = new Map<number, Pick<Batch, 'run' | 'runName' | 'recordedAt'>>();
  /** Each row's set hash and checksum. */
  private readonly hashPages: Buffer[] = [];

  constructor(readonly log: LogReader) {
    this.refusedRows = new Quarantine(log);
    this.refusedMembers = new Quarantine(log);
  }

  get rowCount(): number {
    return this.rows.seq.length;
  }

  accept(entry: LogEntry): void {
    const { seq, body } = entry;
    switch (entry.kind) {
      case ENTRY.row:
        return this.acceptRow(entry);
      case ENTRY.member:
        return this.acceptMember(entry);
      case ENTRY.batch: {
        const { run, fingerprint, produced_at, recorded_at } = parseBody(body, batchBody);
        return void this.batches.set(seq, {
          run: run === null ? NO_RUN : this.runs.intern(run),
          runName: run,
          fingerprint: this.fingerprints.intern(fingerprint),
          producedAt: instantMicros(produced_at),
          recordedAt: recorded_at,
        });
      }
      case ENTRY.members: {
        const { run, recorded_at } = parseBody(body, membersBody);
        return void this.memberBatches.set(seq, { run: this.runs.intern(run), runName: run, recordedAt: recorded_at });
      }
      case ENTRY.sql:
        return void this.sql.push({ ...parseBody(body, sqlBody), seq });
      case ENTRY.events:
        return void this.eventFiles.push({ ...parseEventsBody(body, seq), seq });
      case ENTRY.mark: {
        const mark = parseBody(body, markBody);
        this.goodRuns.delete(mark.run);
        if (mark.good) this.goodRuns.set(mark.run, mark);
        return;
      }
      case ENTRY.refusal:
        return this.refusedRows.accept(entry);
      case ENTRY.memberRefusal:
        return this.refusedMembers.accept(entry);
    }
  }

  idOf(row: number): string {
    return this.ids.text(this.rows.id.get(row));
  }

  /** `id` and `run` are indexes into this log's tables. */
  label(id: number, run: number): string {
    return `output row ${this.ids.text(id)}${run === NO_RUN ? '' : ` of run ${this.runs.text(run)}`}`;
  }

  runOf(row: number): number {
    return this.rowRuns.get(row) - 1;
  }

  countOf(row: number): number {
    return this.counts.narrow.get(row) + this.counts.wide.get(row);
  }

  setHash(row: number): string {
    return this.hashAt(row, 0);
  }

  checksum(row: number): string {
    return this.hashAt(row, MD5_BYTES);
  }

  /** Whether two rows claim the same events. */
  sameEvents(a: number, b: number): boolean {
    if (this.countOf(a) !== this.countOf(b)) return false;
    const [pageA, pageB, atA, atB] = [this.pageOf(a), this.pageOf(b), offsetOf(a), offsetOf(b)];
    for (let at = 0; at < ROW_BYTES; at++) if (pageA[atA + at] !== pageB[atB + at]) return false;
    return true;
  }

  /** Whether two rows claim the same events under the same SQL. */
  sameClaim(a: number, b: number): boolean {
    return this.rows.fingerprint.get(a) === this.rows.fingerprint.get(b) && this.sameEvents(a, b);
  }

  /** Whether `a` was produced after `b`. The log's order breaks a tie. */
  isLater(a: number, b: number): boolean {
    return (this.rows.producedAt.get(a) - this.rows.producedAt.get(b) || a - b) > 0;
  }

  private pageOf(row: number): Buffer {
    return this.hashPages[Math.floor(row / PAGE_ROWS)];
  }

  private hashAt(row: number, start: number): string {
    return this.pageOf(row).toString('hex', offsetOf(row) + start, offsetOf(row) + start + MD5_BYTES);
  }

  private acceptRow({ seq, body }: LogEntry): void {
    const [batchSeq, id, setHash, count, checksum, producedAt] = parseRowBody(body);
    const batch = this.batches.get(batchSeq);
    if (!batch) throw new MalformedBody(`entry ${batchSeq} is not an earlier provenance batch`);
    const row = this.rowCount;
    if (row % PAGE_ROWS === 0) this.hashPages.push(Buffer.alloc(PAGE_ROWS * ROW_BYTES));
    this.pageOf(row).write(setHash + checksum, offsetOf(row), 'hex');
    this.rows.seq.push(seq);
    this.rows.id.push(this.ids.intern(id));
    this.rowRuns.push(batch.run + 1);
    this.rows.fingerprint.push(batch.fingerprint);
    this.counts[count < 2 ** 31 ? 'narrow' : 'wide'].set(row, count);
    this.rows.producedAt.set(row, producedAt === null ? batch.producedAt : instantMicros(producedAt));
    this.refusedRows.see(batch.runName, id, seq, batch.recordedAt);
  }

  private acceptMember({ seq, body }: LogEntry): void {
    const [batchSeq, id, usedAt] = parseBody(body, memberBody);
    const batch = this.memberBatches.get(batchSeq);
    if (!batch) throw new MalformedBody(`entry ${batchSeq} is not an earlier list of members`);
    const member = this.members.seq.push(seq);
    this.members.id.push(this.ids.intern(id));
    this.members.run.push(batch.run);
    this.members.usedAt.set(member, usedAt === null ? NaN : instantMicros(usedAt));
    this.refusedMembers.see(batch.runName, id, seq, batch.recordedAt);
  }
}

const offsetOf = (row: number): number => (row % PAGE_ROWS) * ROW_BYTES;
