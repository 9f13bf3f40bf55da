// What one source says about each id, as the verifier reads it. The columns are reused from source to source.
import { IntColumn, RisingColumn } from '../../platform/compact/column.js';
import { checkpoint, type Work } from '../../platform/work.js';
import type { PdfReading } from '../../sources/pdf/reading.js';
import { idAt, isBlank } from '../../sources/table/cells.js';
import type { Table } from '../../sources/table/table.js';
import type { RowStore } from './row-store.js';
import type { SourceColumns } from './views.js';

export class SourceRows {
  rows = 0;
  blankIds = 0;
  /** The records that the source lists, each once, in its order. */
  readonly listed = new RisingColumn();
  /** The text number of a blank cell. */
  readonly blank: number;
  private reading = 0;
  private readonly seenIn = new IntColumn();
  private readonly firstRaw = new IntColumn();
  private readonly firstPlace = new RisingColumn();
  /** For an id with several values: where each one first stands. */
  private readonly several = new Map<number, Map<number, number>>();

  constructor(private readonly store: RowStore) {
    this.blank = store.intern('');
  }

  has(record: number): boolean {
    return this.seenIn.get(record) === this.reading;
  }

  rawOf(record: number): number {
    return this.firstRaw.get(record);
  }

  placeOf(record: number): number {
    return this.firstPlace.get(record);
  }

  severalOf(record: number): ReadonlyMap<number, number> | undefined {
    return this.several.size === 0 ? undefined : this.several.get(record);
  }

  /** `indexes` are the id columns, then the raw column. */
  async readTable(table: Table, indexes: number[], { nulls }: SourceColumns, scope: number, work: Work): Promise<void> {
    const { ids } = this.store;
    const parts = indexes.length - 1;
    this.start();
    const intern = this.store.columnInterner();
    let record = -1;
    for (const chunk of table.rows(indexes)) {
      const raws = chunk.cells[parts];
      for (let row = 0; row < chunk.count; row++) {
        const id = idAt(chunk, row, parts, nulls);
        if (id === '') {
          this.blankIds++;
          continue;
        }
        // Rows are usually stamped in their source's order, which saves the look-up.
        record = record + 1 < ids.size && ids.equals(record + 1, id, scope) ? record + 1 : ids.intern(id, scope);
        this.add(record, isBlank(raws[row], nulls) ? this.blank : intern(raws[row]), chunk.lines[row]);
      }
      this.rows += chunk.count;
      await checkpoint(work, `Re-performing ${table.name}`, chunk.progress, 1);
    }
  }

  /** A PDF's rows without an id are subtotals and the like, and are not counted. */
  readPdf(reading: PdfReading, { nulls }: SourceColumns, scope: number): void {
    this.start();
    for (const { id, raw, page } of reading.rows) {
      if (id === '') continue;
      this.rows++;
      if (isBlank(id, nulls)) this.blankIds++;
      else this.add(this.store.ids.intern(id, scope), isBlank(raw, nulls) ? this.blank : this.store.intern(raw), page);
    }
  }

  private start(): void {
    this.reading++;
    this.rows = this.blankIds = this.listed.length = 0;
    this.several.clear();
  }

  private add(record: number, raw: number, place: number): void {
    if (!this.has(record)) {
      this.seenIn.set(record, this.reading);
      this.firstRaw.set(record, raw);
      this.firstPlace.set(record, place);
      this.listed.push(record);
    } else if (raw !== this.rawOf(record)) {
      const places = this.several.get(record) ?? new Map([[this.rawOf(record), this.placeOf(record)]]);
      if (!places.has(raw)) places.set(raw, place);
      this.several.set(record, places);
    }
  }
}
