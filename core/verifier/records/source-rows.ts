// What one source says about each id, as the verifier reads it. The columns are reused from source to source.
import { IntColumn, RisingColumn } from '../../platform/compact/column.js';
import { checkpoint, type Work } from '../../platform/work.js';
import { isBlank } from '../../sources/table/cells.js';
import { cellsAt } from '../../sources/recipe/row-recipe.js';
import type { RowChunk, Table } from '../../sources/table/table.js';
import { Erasures, givesBlanksAValue } from './erasures.js';
import type { Judge } from './judge.js';
import type { ListedId } from './readings/reading.js';
import type { RecordNumber, RowStore } from './row-store.js';

const IDS_COMPARED = 200;

export interface Place {
  readonly number: number;
  /** A text number; 0 in the table's first sheet. */
  readonly sheet: number;
}

/** An id that has different cells. */
export interface Several {
  /** Where each `said` first stands. */
  readonly places: Map<number, Place>;
  /** False while the steps make them all one code. */
  differ: boolean;
}

/** An id's cells as written, in one text. */
const written = (cells: readonly string[]): string => (cells.length === 1 ? cells[0] : JSON.stringify(cells));
export const writtenCells = (text: string, parts: number): string[] =>
  parts === 1 ? [text] : (JSON.parse(text) as string[]);

export class SourceRows {
  rows = 0;
  blankIds = 0;
  nullIds = 0;
  nullValues = 0;
  idChanges: number[] = [];
  rawChanges: number[] = [];
  erasedIds = new Erasures();
  erasedCodes = new Erasures();
  /** The records that the source lists, each once, in its order. */
  readonly listed = new RisingColumn();
  /** Records whose id is made from different ids, with two of those. */
  readonly merged = new Map<number, readonly string[]>();
  /** Records that are listed under their id as written, since a step cannot take it. */
  readonly refusedIds = new Set<number>();
  /** The ledger's records whose rows were passed over, since the recipe takes their id for a blank. */
  readonly hidden = new Map<number, Map<number, Place>>();
  private reading = 0;
  private readonly seenIn = new IntColumn();
  private readonly firstSaid = new IntColumn();
  private readonly firstPlace = new RisingColumn();
  private readonly firstSheet = new IntColumn();
  private readonly firstWritten = new RisingColumn();
  private readonly several = new Map<number, Several>();
  /** Each `said` once, and by `said` how many rows have it: the steps are counted once for all of those. */
  private readonly counted = new IntColumn();
  private readonly timesSaid = new IntColumn();
  private sheet = 0;

  constructor(private readonly store: RowStore) {}

  has(record: RecordNumber): boolean {
    return this.seenIn.get(record) === this.reading;
  }

  /** 0 if a document lists the id with no plain value. */
  saidOf(record: RecordNumber): number {
    return this.firstSaid.get(record);
  }

  placeOf(record: RecordNumber): number {
    return this.firstPlace.get(record);
  }

  sheetOf(record: RecordNumber): number {
    return this.firstSheet.get(record);
  }

  /** A number in the store's `writtenIds`; 0 if the cells are simply the id. */
  writtenIdOf(record: RecordNumber): number {
    return this.firstWritten.get(record);
  }

  severalOf(record: RecordNumber): Several | undefined {
    return this.several.size === 0 ? undefined : this.several.get(record);
  }

  allSaidOf(record: RecordNumber): number[] {
    return [...(this.severalOf(record)?.places.keys() ?? [this.saidOf(record)])];
  }

  firstIds(): string[] {
    const length = Math.min(this.listed.length, IDS_COMPARED);
    return Array.from({ length }, (_, at) => this.store.ids.text(this.listed.get(at)));
  }

  /** `indexes` are the `parts` id columns, then the value column, then the key columns. */
  async readTable(
    table: Table,
    indexes: number[],
    parts: number,
    judge: Judge,
    scope: number,
    work: Work,
  ): Promise<void> {
    this.start(judge);
    let record = -1;
    for (const chunk of table.rows(indexes)) {
      this.sheet = this.store.intern(chunk.sheet ?? null);
      record = this.readChunk(chunk, parts, judge, scope, record);
      this.rows += chunk.count;
      await checkpoint(work, `Re-performing ${table.name}`, chunk.progress, 1);
    }
    this.countChanges(judge);
  }

  readList(listed: Iterable<ListedId>, judge: Judge, scope: number): void {
    this.start(judge);
    [this.idChanges, this.rawChanges] = [[], []];
    for (const { id, said, place } of listed) {
      this.rows++;
      if (said !== undefined) this.noteIfErased(said, 1, judge);
      if (id === '') this.blankIds++;
      else
        this.add(this.store.ids.intern(id, scope), said === undefined ? 0 : judge.said(said), place, undefined, judge);
    }
  }

  private readChunk(chunk: RowChunk, parts: number, judge: Judge, scope: number, record: RecordNumber): number {
    const { ids } = this.store;
    const { recipe, hasKeys } = judge;
    const { nulls, id_steps: idSteps } = recipe.rules;
    const [idCells, cells, keyCells] = [chunk.cells.slice(0, parts), chunk.cells[parts], chunk.cells.slice(parts + 1)];
    const isCounted = !judge.isVerbatim;
    const isPlainId = parts === 1 && idSteps.length === 0;
    let lastCell: string | undefined;
    let said = 0;
    for (let row = 0; row < chunk.count; row++) {
      const cell = cells[row];
      if (hasKeys) said = judge.said(cell, cellsAt(keyCells, row));
      else if (cell !== lastCell) said = judge.said((lastCell = cell));
      if (nulls.length > 0 && nulls.includes(cell)) {
        this.nullValues++;
        if (!isCounted && recipe.rules.several_values) this.erasedCodes.add(cell);
      }
      if (isCounted) this.count(said);

      const result = recipe.idAt(chunk, row, parts, this.idChanges);
      if (result === '') {
        this.blank(cellsAt(idCells, row), said, chunk.lines[row], judge, scope);
        continue;
      }
      const id = typeof result === 'string' ? result : cellsAt(idCells, row).join('-');
      // Rows are usually stamped in their source's order, which saves the look-up.
      record = record + 1 < ids.size && ids.equals(record + 1, id, scope) ? record + 1 : ids.intern(id, scope);
      if (id !== result) this.refusedIds.add(record);
      let asWritten: string | undefined;
      if (parts === 1) asWritten = isPlainId || idCells[0][row] === id ? undefined : idCells[0][row];
      // Parts without a dash can be joined into an id in one way only.
      else if (idSteps.length > 0 || cellsAt(idCells, row).some((cell) => cell.includes('-'))) {
        asWritten = written(cellsAt(idCells, row));
      }
      this.add(record, said, chunk.lines[row], asWritten, judge);
    }
    return record;
  }

  private noteIfErased(cell: string, rows: number, { recipe }: Judge): void {
    if (givesBlanksAValue(recipe.rules) && recipe.takesForBlank(cell)) this.erasedCodes.add(cell, rows);
  }

  private count(said: number): void {
    const before = this.timesSaid.get(said);
    if (before === 0) this.counted.push(said);
    this.timesSaid.set(said, before + 1);
  }

  private countChanges(judge: Judge): void {
    for (let at = 0; at < this.counted.length; at++) {
      const said = this.counted.get(at);
      const count = this.timesSaid.get(said);
      const changed: number[] = [];
      const { cell } = judge.cellOf(said);
      judge.recipe.code(cell, changed);
      this.noteIfErased(cell, count, judge);
      changed.forEach((_, step) => (this.rawChanges[step] += count));
    }
  }

  private blank(cells: readonly string[], said: number, number: number, judge: Judge, scope: number): void {
    const { store } = this;
    this.blankIds++;
    if (cells.some((cell) => isBlank(cell, []))) return;
    this.nullIds++;
    const trails = cells.map((cell) => judge.recipe.idTrail(cell, false));
    const stepped = trails[0].map((_, step) => trails.map((trail) => trail[step]?.result ?? '').join('-'));
    this.erasedIds.add(stepped.findLast((id) => id !== '') ?? cells.join('-'));
    for (const id of new Set([cells.join('-'), ...stepped])) {
      const record = store.ids.find(id, scope);
      if (record < 0 || store.currentRow.get(record) === 0) continue;
      const places = this.hidden.get(record) ?? new Map<number, Place>();
      if (!places.has(said)) this.hidden.set(record, places.set(said, { number, sheet: this.sheet }));
    }
  }

  private start(judge: Judge): void {
    const { id_steps: idSteps, raw_steps: rawSteps } = judge.recipe.rules;
    this.reading++;
    while (this.counted.length > 0) this.timesSaid.set(this.counted.get(--this.counted.length), 0);
    this.rows = this.blankIds = this.nullIds = this.nullValues = this.listed.length = this.sheet = 0;
    [this.idChanges, this.rawChanges] = [idSteps.map(() => 0), rawSteps.map(() => 0)];
    [this.erasedIds, this.erasedCodes] = [new Erasures(), new Erasures()];
    for (const each of [this.several, this.merged, this.refusedIds, this.hidden]) if (each.size > 0) each.clear();
  }

  private add(record: RecordNumber, said: number, place: number, asWritten: string | undefined, judge: Judge): void {
    const { writtenIds } = this.store;
    if (!this.has(record)) {
      this.seenIn.set(record, this.reading);
      this.firstSaid.set(record, said);
      this.firstPlace.set(record, place);
      if (this.sheet !== 0 || record < this.firstSheet.length) this.firstSheet.set(record, this.sheet);
      if (asWritten !== undefined) this.firstWritten.set(record, writtenIds.push(asWritten));
      else if (record < this.firstWritten.length) this.firstWritten.set(record, 0);
      this.listed.push(record);
    } else this.repeat(record, said, place, asWritten, judge);
  }

  private repeat(record: RecordNumber, said: number, place: number, asWritten: string | undefined, judge: Judge): void {
    const { writtenIds } = this.store;
    const firstWritten = this.writtenIdOf(record) === 0 ? undefined : writtenIds.at(this.writtenIdOf(record) - 1);
    if (asWritten !== firstWritten && !this.merged.has(record)) {
      this.merged.set(
        record,
        [firstWritten, asWritten].map((text) => text ?? this.store.ids.text(record)),
      );
    }
    const first = this.saidOf(record);
    if (said === first) return;
    const firstPlace = { number: this.placeOf(record), sheet: this.sheetOf(record) };
    const several = this.several.get(record) ?? { places: new Map([[first, firstPlace]]), differ: false };
    this.several.set(record, several);
    if (several.places.has(said)) return;
    several.places.set(said, { number: place, sheet: this.sheet });
    several.differ ||= first === 0 || said === 0 || !judge.areAlike(first, said);
  }
}
