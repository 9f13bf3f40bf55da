// Appends row provenance to a ledger, each fact once. Every observation of an output row is kept: a repeat is a row
// that is identical in all seven columns.
import { parseBody, type ShapeOf } from '../../format/log/body.js';
import type { LogEntry } from '../../format/log/log.js';
import {
  ENTRY,
  batchBody,
  markBody,
  memberBody,
  membersBody,
  parseRowBody,
  sqlBody,
} from '../../format/provenance/entries.js';
import type { EventOrder } from '../../format/provenance/hashes.js';
import { isName, nameProblem, rowDigest } from '../../format/refusal.js';
import { IntColumn } from '../../platform/compact/column.js';
import { StringTable } from '../../platform/compact/string-table.js';
import { TieoutError } from '../../platform/errors.js';
import { toRanges } from '../../platform/portable/ranges.js';
import { quoted } from '../../platform/portable/text.js';
import { instantMicros, parseInstant } from '../../platform/portable/time.js';
import { checkpoint } from '../../platform/work.js';
import { ID_COLUMN, ROW_COLUMNS, RUN_COLUMN, runOf } from '../../verifier/provenance/columns.js';
import { RefusalWriter, type RowOrigin } from '../import/refusal-writer.js';
import { Tally } from '../import/tally.js';
import type { LedgerWriter, StagedBlob } from '../ledger/writer.js';

const MD5 = /^[0-9a-f]{32}$/;
const SHA256 = /^[0-9a-f]{64}$/;
const COUNT = /^\d{1,15}(?:\.0{1,2})?$/;

/** Where a row is in its file; asked for only when it is refused. */
type Locate = () => Omit<RowOrigin, 'cells'>;

interface OpenBatch {
  readonly fingerprint: string;
  /** Its number among the pairs of run and fingerprint. */
  readonly pair: number;
  /** Appended with its first new row. */
  entry?: { readonly seq: number; readonly producedAt: string };
}

interface Time {
  readonly cell: string;
  /** Undefined if the cell is not a time. */
  readonly instant: string | undefined;
  readonly micros: number;
}

function readTime(cell: string): Time {
  const instant = parseInstant(cell);
  const micros = instant ? instantMicros(instant) : NaN;
  return { cell, instant: Number.isNaN(micros) ? undefined : instant, micros };
}

/** Undefined if the cell is no MD5. */
function readMd5(cell: string): string | undefined {
  if (MD5.test(cell)) return cell;
  const tidy = cell.trim().toLowerCase();
  return MD5.test(tidy) ? tidy : undefined;
}

const unfit = (at: number, cell: string, expected: string): string =>
  `${ROW_COLUMNS.required[at]} is ${cell.trim() === '' ? 'blank' : `${quoted(cell)}, not ${expected}`}.`;

const A_TIME = 'a time such as 2026-10-25 06:00:00+00';

export class ProvenanceRecorder {
  readonly tally = new Tally();
  /** The fingerprints that rows of the ledger have. */
  readonly fingerprints = new Set<string>();
  /** Those whose SQL is enclosed. */
  readonly enclosedSql = new Set<string>();

  private readonly observations = new StringTable();
  private readonly seqs = new IntColumn();
  /** 1 for each observation that this import has read. */
  private readonly wasRead = new IntColumn();
  private readonly members = new StringTable();
  private readonly runs = new StringTable();
  private readonly batches = new Map<string, OpenBatch>();
  private readonly memberBatches = new Map<string, number>();
  private readonly eventBodies = new Set<string>();
  private readonly marks = new Map<string, boolean>();
  private readonly refusedRows: RefusalWriter;
  private readonly refusedMembers: RefusalWriter;
  private hasReadRows = false;
  /** The batch of each run's latest row, and the times last read: most rows repeat them. */
  private readonly lastBatches = new Map<string, OpenBatch>();
  private readonly lastTimes = new Map<string, Time>();

  private constructor(private readonly writer: LedgerWriter) {
    this.refusedRows = new RefusalWriter(writer, ENTRY.refusal, this.tally);
    this.refusedMembers = new RefusalWriter(writer, ENTRY.memberRefusal, this.tally);
  }

  static async open(writer: LedgerWriter): Promise<ProvenanceRecorder> {
    const recorder = new ProvenanceRecorder(writer);
    const shared = new Map<number, { readonly scope: number; readonly micros: number }>();
    for (const chunk of writer.log.chunks({ kinds: Object.values(ENTRY) })) {
      for (const entry of chunk) recorder.remember(entry, shared);
      await checkpoint(writer.work, 'Reading the ledger', chunk.at(-1)?.seq ?? 0, writer.log.size);
    }
    return recorder;
  }

  /** `cells` are in the order of ROW_COLUMNS. Gives false if the row is refused. */
  addRow(cells: readonly string[], locate: Locate): boolean {
    this.tally.read++;
    this.hasReadRows = true;
    const run = runOf(cells[6]);
    const problem = nameProblem(ID_COLUMN, cells[0]) ?? this.storeRow(cells, run);
    if (problem) this.refusedRows.refuse({ ...locate(), cells }, run, cells[0], problem);
    return !problem;
  }

  addMember(id: string, runCell: string, timeCell: string, locate: Locate): boolean {
    this.tally.read++;
    const run = runOf(runCell);
    const time = runOf(timeCell) === '' ? null : this.parseTime(timeCell, run);
    const problem =
      nameProblem(ID_COLUMN, id) ??
      nameProblem(RUN_COLUMN, run) ??
      (time && !time.instant ? `Its time is ${quoted(timeCell)}, not ${A_TIME}.` : undefined);
    if (problem) this.refusedMembers.refuse({ ...locate(), cells: [id, runCell, timeCell] }, run, id, problem);
    else this.storeMember(id, run, time);
    return !problem;
  }

  private storeMember(id: string, run: string, time: Time | null): void {
    if (!this.members.addNew(memberKey(id, time?.micros), this.runs.intern(run))) return void this.tally.repeats++;
    if (!this.memberBatches.has(run)) {
      this.memberBatches.set(run, this.writer.append(ENTRY.members, { run, recorded_at: this.writer.now }));
    }
    this.writer.append(ENTRY.member, [this.memberBatches.get(run), id, ...(time ? [time.instant] : [])]);
    this.tally.accepted++;
  }

  /** For a line of an events file that names no output row. */
  refuseEvent(origin: RowOrigin, problem: string): void {
    this.tally.read++;
    this.refusedRows.refuse(origin, '', '', problem);
  }

  addSql(blob: StagedBlob, fingerprint: string, origin?: string): void {
    if (this.enclosedSql.has(fingerprint)) return;
    this.enclosedSql.add(fingerprint);
    this.writer.enclose(blob, { role: 'attachment', origin });
    this.writer.append(ENTRY.sql, { fingerprint, address: blob.address });
  }

  /** The events speak for the rows that this import has read, repeats included, or else for all the ledger's rows. */
  addEvents(blob: StagedBlob, details: { sheet: string | null; order: EventOrder | null; origin?: string }): void {
    const rows = toRanges(this.positionsRead());
    if (rows.length === 0) return this.tally.warn(`${blob.name} was left out: there are no rows for its event ids.`);
    const { sheet, order, origin } = details;
    const body = JSON.stringify({ address: blob.address, sheet, order, rows });
    if (this.eventBodies.has(body)) return;
    this.writer.enclose(blob, { role: 'attachment', origin });
    this.writer.append(ENTRY.events, body);
  }

  /** Undefined if the run was never marked. */
  markOf(run: string): boolean | undefined {
    return this.marks.get(run);
  }

  /** Gives false if the run was already so. */
  mark(run: string, good: boolean, note?: string): boolean {
    if (this.runs.find(run) < 0) {
      throw new TieoutError('unknown-run', `The ledger has no run ${quoted(run)}.`, {
        remedy: 'Check the name, or import its rows first.',
      });
    }
    if ((this.marks.get(run) ?? false) === good) return false;
    const body = { run, good, note: note && isName(note) ? note : null, recorded_at: this.writer.now };
    this.writer.append(ENTRY.mark, body);
    this.noteMark(body);
    return true;
  }

  private *positionsRead(): Iterable<number> {
    for (let at = 0; at < this.seqs.length; at++) {
      if (!this.hasReadRows || this.wasRead.get(at)) yield this.seqs.get(at);
    }
  }

  private noteMark({ run, good }: ShapeOf<typeof markBody>): void {
    this.marks.set(run, good);
  }

  private parseTime(cell: string, run: string): Time {
    let time = this.lastTimes.get(run);
    if (time?.cell !== cell) this.lastTimes.set(run, (time = readTime(cell)));
    return time;
  }

  private batchOf(run: string, fingerprint: string): OpenBatch {
    const key = fingerprint + run;
    if (!this.batches.has(key)) this.batches.set(key, { fingerprint, pair: this.batches.size });
    if (run !== '') this.runs.intern(run);
    this.fingerprints.add(fingerprint);
    return this.batches.get(key)!;
  }

  /** Gives the reason if the row cannot be stored. */
  private storeRow(cells: readonly string[], run: string): string | undefined {
    const id = cells[0];
    const setHash = readMd5(cells[2]);
    const checksum = readMd5(cells[4]);
    const { instant, micros } = this.parseTime(cells[5], run);
    let batch = this.lastBatches.get(run);
    if (batch?.fingerprint !== cells[1]) batch = undefined;
    const fingerprint = batch?.fingerprint ?? cells[1].trim().toLowerCase();
    if (!batch && !SHA256.test(fingerprint)) return unfit(1, cells[1], '64 hex digits');
    if (!setHash) return unfit(2, cells[2], '32 hex digits');
    if (!COUNT.test(cells[3].trim())) return unfit(3, cells[3], 'a whole number');
    if (!checksum) return unfit(4, cells[4], '32 hex digits');
    if (!instant) return unfit(5, cells[5], A_TIME);
    if (!batch && run !== '' && !isName(run)) return nameProblem(RUN_COLUMN, run);
    if (!batch) this.lastBatches.set(run, (batch = this.batchOf(run, fingerprint)));

    const count = Number(cells[3]);
    const observation = this.observations.intern(observationKey(id, setHash, count, checksum, micros), batch.pair);
    this.wasRead.set(observation, 1);
    if (observation < this.seqs.length) return void this.tally.repeats++;
    if (!batch.entry) {
      const body = { run: run || null, fingerprint, produced_at: instant, recorded_at: this.writer.now };
      batch.entry = { seq: this.writer.append(ENTRY.batch, body), producedAt: instant };
    }
    const time = instant === batch.entry.producedAt ? '' : `,"${instant}"`;
    const body = `[${batch.entry.seq},${JSON.stringify(id)},"${setHash}",${count},"${checksum}"${time}]`;
    this.seqs.push(this.writer.append(ENTRY.row, body));
    this.tally.accepted++;
    return undefined;
  }

  private remember({ seq, kind, body }: LogEntry, shared: Map<number, { scope: number; micros: number }>): void {
    if (kind === ENTRY.row) {
      const [batchSeq, id, setHash, count, checksum, producedAt] = parseRowBody(body);
      const batch = shared.get(batchSeq);
      if (!batch) return;
      const micros = producedAt === null ? batch.micros : instantMicros(producedAt);
      const key = observationKey(id, setHash, count, checksum, micros);
      if (this.observations.addNew(key, batch.scope)) this.seqs.push(seq);
    } else if (kind === ENTRY.member) {
      const [batchSeq, id, usedAt] = parseBody(body, memberBody);
      this.members.intern(memberKey(id, usedAt ? instantMicros(usedAt) : undefined), shared.get(batchSeq)?.scope);
    } else if (kind === ENTRY.batch) {
      const { run, fingerprint, produced_at } = parseBody(body, batchBody);
      shared.set(seq, { scope: this.batchOf(run ?? '', fingerprint).pair, micros: instantMicros(produced_at) });
    } else if (kind === ENTRY.members) {
      shared.set(seq, { scope: this.runs.intern(parseBody(body, membersBody).run), micros: NaN });
    } else if (kind === ENTRY.sql) this.enclosedSql.add(parseBody(body, sqlBody).fingerprint);
    else if (kind === ENTRY.events) this.eventBodies.add(body);
    else if (kind === ENTRY.mark) this.noteMark(parseBody(body, markBody));
  }
}

function observationKey(id: string, setHash: string, count: number, checksum: string, micros: number): string {
  // Two small integers are spelt much faster than one large number.
  return rowDigest(`${setHash}${checksum}${count},${Math.floor(micros / 1e9)},${(micros % 1e9) | 0},${id}`);
}

function memberKey(id: string, micros: number | undefined): string {
  return rowDigest(`${micros},${id}`);
}
