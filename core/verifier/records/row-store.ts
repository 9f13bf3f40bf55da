// The log's rows and records in columns of numbers. A row is one entry about one record, and rows count from 1, so
// that 0 can mean "none". Texts count from 1 too.
import type { Counting, Seq } from '../../format/portable/numbers.js';
import type { BatchBody, SnapshotBody } from '../../format/records/entries.js';
import type { Recipe } from '../../format/records/recipe.js';
import { FloatColumn, IntColumn, RisingColumn } from '../../platform/compact/column.js';
import { StringTable } from '../../platform/compact/string-table.js';
import { TextList } from '../../platform/compact/text-list.js';
import { OUTCOME } from './outcomes.js';
import type { Citation, SourceColumns } from './views.js';

export type Row = Counting<'rows'>;
/** A record's place in `ids`, from 0. */
export type RecordNumber = Counting<'records'>;

interface Column<Index, Value> {
  length: number;
  get(index: Index): Value;
  set(index: Index, value: Value): void;
  push(value: Value): Index;
}

export const ROW = { value: 0, quarantined: 1, irrecoverable: 2, retired: 3, live: 4 } as const;

export interface Scope {
  readonly dataset: string;
  readonly field: string;
  /** The latest snapshot of its operational table. */
  snapshot?: Snapshot;
}

export interface Snapshot extends SnapshotBody {
  readonly seq: Seq;
  readonly scope: number;
  rows: number;
}

export interface Batch extends BatchBody {
  readonly seq: Seq;
  /** From 1. */
  readonly number: number;
  readonly scope: number;
  readonly time: number;
  readonly tokenText: number;
  /** Its value and quarantined rows, as pairs of a first row and the row after the last. */
  readonly runs: Row[];
  /** The latest effective time of any of its rows. */
  latest: number;
  recipe: ParsedRecipe | null;
  /** Its recipe's, or else its own. */
  columns: SourceColumns | null;
  /** The position of the `tieout-run/1` that appended it; 0 if none did. */
  run: Seq;
  /** The position of the `void/1` that took it back; 0 while it counts. */
  voidedBy: Seq;
}

/** Batches with the same recipe share one of these. */
export interface ParsedRecipe {
  /** Null for a recipe of a later kind. */
  readonly body: Recipe | null;
  readonly columns: SourceColumns | null;
  /** The same for recipes that read a source alike, whatever their mapping tables. */
  readonly readingKey: string;
}

/** A proof holds no runs, and one run gives all its batches one time of recording. */
export function isSameRun(one: Batch, other: Batch): boolean {
  return one.run === other.run && (one.run !== 0 || one.recorded_at === other.recorded_at);
}

/** Their value and quarantined rows. A loop over every row of a ledger walks `runs` itself, which is faster. */
export function* rowsOfBatches(batches: readonly Batch[]): Iterable<Row> {
  for (const { runs } of batches) {
    for (let run = 0; run < runs.length; run += 2) for (let row = runs[run]; row < runs[run + 1]; row++) yield row;
  }
}

export class RowStore {
  readonly scopes: Scope[] = [];
  /** Voided ones too. */
  readonly batches: Batch[] = [];
  private readonly scopeNumbers = new Map<string, number>();
  private readonly texts = new StringTable();

  /** Numbers the records. It also holds ids that only a source has; those have no rows. */
  readonly ids = new StringTable();
  /** By record: its last row in the log, the row that its status rests on, and that status. */
  readonly lastRow: Column<RecordNumber, Row> = new RisingColumn();
  readonly currentRow: Column<RecordNumber, Row> = new RisingColumn();
  readonly recordOutcome: Column<RecordNumber, number> = new IntColumn();

  // By row.
  readonly seq: Column<Row, Seq> = new RisingColumn();
  readonly type: Column<Row, number> = new IntColumn();
  readonly record: Column<Row, RecordNumber> = new RisingColumn();
  /** The record's row before this one in the log. */
  readonly previous: Column<Row, Row> = new IntColumn();
  readonly batch: Column<Row, number> = new IntColumn();
  readonly value: Column<Row, number> = new IntColumn();
  /** The claimed raw value; in a live or quarantined row, its token. */
  readonly detail: Column<Row, number> = new IntColumn();
  readonly outcome: Column<Row, number> = new IntColumn();
  /** What the verifier read in the source, or its reason for not deciding. */
  readonly found: Column<Row, number> = new IntColumn();
  /** Where it read that; 0 if nowhere. */
  readonly place: Column<Row, number> = new RisingColumn();
  /** The sheet of that place, where it is not the table's first. */
  readonly sheet: Column<Row, number> = new IntColumn();
  /** What the steps made of `found`, where they changed it. */
  readonly code: Column<Row, number> = new IntColumn();
  /** The source's cells as JSON, where `found` is not all of them: there are several, or they have keys. */
  readonly cells: Column<Row, number> = new IntColumn();
  /** The source's id cells, where they are not simply the id: a number in `writtenIds`, from 1. */
  readonly writtenId: Column<Row, number> = new RisingColumn();
  readonly writtenIds = new TextList();
  readonly citations = new Map<number, Citation>();
  /** By record: the rows that were voided. They are in no chain of `previous`. */
  readonly voidedRows = new Map<number, number[]>();
  private readonly ownTime = new FloatColumn();
  /** 1 for a gap with no date of its own. It follows the row that is current, and yields to any later one. */
  private readonly follows = new IntColumn();

  constructor() {
    this.seq.push(0);
  }

  get rowEnd(): number {
    return this.seq.length;
  }

  scopeNumber({ dataset, field }: { dataset: string; field: string }): number {
    const key = `${dataset}\0${field}`;
    if (!this.scopeNumbers.has(key)) this.scopeNumbers.set(key, this.scopes.push({ dataset, field }) - 1);
    return this.scopeNumbers.get(key)!;
  }

  scopeOf(record: RecordNumber): Scope {
    return this.scopes[this.ids.scope(record)];
  }

  intern(text: string | null): number {
    return text === null ? 0 : this.texts.intern(text) + 1;
  }

  /** An `intern` for one column of rows, in which a text is often the same as the one above it. */
  columnInterner(): (text: string | null) => number {
    let lastText: string | null = null;
    let lastNumber = 0;
    return (text) => (text === lastText ? lastNumber : (lastNumber = this.intern((lastText = text))));
  }

  /** 0 if no row or source has this text. */
  findText(text: string): number {
    return this.texts.find(text) + 1;
  }

  text(number: number): string | null {
    return number === 0 ? null : this.texts.text(number - 1);
  }

  batchOf(row: Row): Batch | undefined {
    const number = this.batch.get(row);
    return number === 0 ? undefined : this.batches[number - 1];
  }

  /** The as-of time by which rows are ordered, in microseconds. For a live row, when it was last updated. */
  timeOf(row: Row): number {
    return this.ownTime.get(row) || (this.batchOf(row)?.time ?? -Infinity);
  }

  /** `time` is given only if it is not the batch's. A row with neither follows the record's current row. */
  addRow(seq: Seq, type: number, record: RecordNumber, batch: Batch | undefined, time: number | undefined): number {
    const row = this.seq.push(seq);
    if (type !== ROW.value) this.type.set(row, type);
    this.record.set(row, record);
    if (time !== undefined) this.ownTime.set(row, time || Number.MIN_VALUE);
    if (batch) {
      this.batch.set(row, batch.number);
      batch.latest = Math.max(batch.latest, time ?? batch.time);
      if (batch.runs[batch.runs.length - 1] === row) batch.runs[batch.runs.length - 1]++;
      else batch.runs.push(row, row + 1);
    } else if (time === undefined && type !== ROW.live) this.follows.set(row, 1);
    this.link(row, record, type, batch === undefined);
    return row;
  }

  /** Takes the rows from one position up to another out of their records, as if they had never been written. */
  voidRows(from: Seq, to: Seq): number {
    const [first, end] = [this.firstRowFrom(from), this.firstRowFrom(to)];
    let voided = 0;
    for (let row = first; row < end; row++) {
      if (this.outcome.get(row) === OUTCOME.voided) continue;
      const record = this.record.get(row);
      const rows = this.rowsOf(record).reverse();
      const gone = this.voidedRows.get(record) ?? [];
      this.voidedRows.set(record, gone);
      this.lastRow.set(record, 0);
      this.currentRow.set(record, 0);
      for (const each of rows) {
        this.previous.set(each, 0);
        if (each < first || each >= end) this.link(each, record, this.type.get(each), true);
        else {
          this.outcome.set(each, OUTCOME.voided);
          gone.push(each);
          voided++;
        }
      }
    }
    return voided;
  }

  private link(row: Row, record: RecordNumber, type: number, mayFollow: boolean): void {
    const previous = this.lastRow.get(record);
    if (previous !== 0) this.previous.set(row, previous);
    this.lastRow.set(record, row);
    if (type === ROW.live) return;
    const current = previous === 0 ? 0 : this.currentRow.get(record);
    if (mayFollow && this.follows.get(row)) this.ownTime.set(row, current === 0 ? -Infinity : this.timeOf(current));
    if (current === 0 || this.timeOf(row) >= this.timeOf(current)) this.currentRow.set(record, row);
  }

  /** A record's rows, last in the log first. */
  rowsOf(record: RecordNumber): Row[] {
    const rows: number[] = [];
    for (let row = this.lastRow.get(record); row !== 0; row = this.previous.get(row)) rows.push(row);
    return rows;
  }

  /** Its rows in the latest snapshot: more than one only if the operational table repeats the id. */
  liveRowsOf(record: RecordNumber): Row[] {
    const { snapshot } = this.scopeOf(record);
    if (!snapshot) return [];
    return this.rowsOf(record).filter((row) => this.type.get(row) === ROW.live && this.seq.get(row) > snapshot.seq);
  }

  /** The row at a position in the log, or 0. */
  rowAt(seq: Seq): Row {
    const row = this.firstRowFrom(seq);
    return row < this.rowEnd && this.seq.get(row) === seq ? row : 0;
  }

  private firstRowFrom(seq: Seq): Row {
    let [low, high] = [1, this.rowEnd];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.seq.get(middle) < seq) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** The batches that have not been voided. */
  standingBatches(): Batch[] {
    return this.batches.filter(({ voidedBy }) => voidedBy === 0);
  }

  /** The code by which a row went through its mapping: the steps' result, its claim, or else what its source says. */
  codeOf(row: Row): number {
    return this.code.get(row) || this.detail.get(row) || this.found.get(row);
  }

  /** The token that a row carries, as a text number. */
  tokenOf(row: Row): number {
    return this.type.get(row) === ROW.value ? this.batchOf(row)!.tokenText : this.detail.get(row);
  }
}
