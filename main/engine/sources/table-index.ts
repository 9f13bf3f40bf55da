// Random access to a table of any size. It is read once, in the background, as its recipe says;
// a request waits only until the reading has got as far as it needs.
import { PLAIN_RECIPE } from '../../../core/format/records/recipe.js';
import type { ByteSource } from '../../../core/platform/byte-source.js';
import { explainError } from '../../../core/platform/errors.js';
import { checkpoint, throwIfCancelled, type Work } from '../../../core/platform/work.js';
import { openTable } from '../../../core/sources/open-table.js';
import { RowRecipe } from '../../../core/sources/recipe/row-recipe.js';
import { openSealedTable } from '../../../core/sources/registry.js';
import { findColumn } from '../../../core/sources/table/columns.js';
import type { Siblings } from '../../../core/sources/table/table-reader.js';
import type { RowChunk, Table } from '../../../core/sources/table/table.js';
import type { SourceColumns } from '../../../core/verifier/records/views.js';
import { ChunkStore, type Cells } from './chunk-store.js';
import { looseHash, looseId } from './loose-id.js';
import type { SealedReading } from './sealed-reading.js';

const MOST_MATCHES = 500;
const LONGEST_CELL = 2000;

export interface TableRow {
  /** From 0, among the data rows. */
  readonly index: number;
  readonly line: number;
  /** The sheet that `line` counts in, where it is not the table's first. */
  readonly sheet?: string;
  /** After the recipe's steps. Null if the id columns are not known. */
  readonly id: string | null;
  readonly cells: readonly string[];
}

export interface TableHeading extends Pick<Table, 'columns' | 'sheet' | 'lineUnit'> {
  readonly idColumns: readonly number[];
  readonly rawColumn: number | null;
  /** Sealed names that the table lacks. */
  readonly absentColumns: readonly string[];
}

export interface TableExtent {
  readonly rowCount: number;
  /** The rows with exactly the id; if there are none, those that resemble it. */
  readonly matches: readonly TableRow[];
  readonly hasMoreMatches: boolean;
  /** Why the reading stopped before the end. */
  readonly problem: string | null;
  readonly warnings: readonly string[];
}

interface Block {
  readonly start: number;
  readonly sheet: string | undefined;
  readonly lines: Uint32Array;
  readonly idHashes: Int32Array;
  readonly cells: () => Cells;
}

/** Made apart from the loop that reads, so that it keeps no chunk alive. */
function rereading({ reread }: RowChunk, columns: readonly number[]): () => Cells {
  return () => reread!(columns).cells;
}

export class TableIndex {
  readonly heading: TableHeading;
  rowCount = 0;

  private readonly blocks: Block[] = [];
  private readonly rules: RowRecipe;
  /** Undefined for delimited text, which can be read again from anywhere. */
  private readonly store: ChunkStore | undefined;
  private readonly stop = new AbortController();
  private readonly waiting: (() => void)[] = [];
  private latest: { block: Block; cells: Cells } | undefined;
  private progress = 0;
  private isRead = false;
  private failure: Error | undefined;

  /** With no recipe, the file is read as the verifier reads it then. */
  static async open(
    bytes: ByteSource,
    read: SourceColumns | null,
    recipe: SealedReading | null,
    siblings?: Siblings,
  ): Promise<TableIndex> {
    const expectColumns = read ? [...read.id_columns, read.raw_column] : [];
    const table = recipe
      ? await openSealedTable(bytes, recipe.reader, siblings)
      : openTable(bytes, { sheet: read?.sheet ?? undefined, expectColumns });
    return new TableIndex(table, read, recipe);
  }

  private constructor(
    private readonly table: Table,
    read: SourceColumns | null,
    recipe: SealedReading | null,
  ) {
    this.rules = new RowRecipe({ ...PLAIN_RECIPE, nulls: read?.nulls ?? [], id_steps: recipe?.id_steps ?? [] });
    const idNames = read?.id_columns ?? [];
    // An overlay's value is a column of the districts, and not of this table.
    const names = read && recipe?.read !== 'overlay' ? [...idNames, read.raw_column] : idNames;
    const found = names.map((name) => findColumn(table, name));
    const idColumns = found.slice(0, idNames.length);

    this.heading = {
      columns: table.columns,
      sheet: table.sheet,
      lineUnit: table.lineUnit,
      idColumns: idColumns.every((at) => at !== undefined) ? idColumns : [],
      rawColumn: found[idNames.length] ?? null,
      absentColumns: names.filter((_, at) => found[at] === undefined),
    };
    this.store = table.format === 'delimited' ? undefined : new ChunkStore();
    void this.readAll();
  }

  /** The row to open on: the hinted line if it has the id, else the id's first row, else the nearest thing. */
  async locate(id: string | null, line: number | null, work: Work, sheet?: string): Promise<TableRow | null> {
    await this.waitFor(() => this.rowCount > 0, work);
    if (this.rowCount === 0 && this.failure) throw this.failure;
    const [nearest] = line === null ? [] : await this.rows(await this.rowAt(line, work, sheet), 1, work);
    const hinted = nearest?.line === line && nearest.sheet === sheet ? nearest : null;
    if (id === null || this.heading.idColumns.length === 0 || hinted?.id === id) return hinted;
    return (await this.find(id, 1, work))[0] ?? hinted;
  }

  async extent(id: string | null, work: Work): Promise<TableExtent> {
    const matches =
      id === null || this.heading.idColumns.length === 0 ? [] : await this.find(id, MOST_MATCHES + 1, work);
    await this.waitFor(() => false, work);
    return {
      rowCount: this.rowCount,
      matches: matches.slice(0, MOST_MATCHES),
      hasMoreMatches: matches.length > MOST_MATCHES,
      problem: this.failure?.message ?? null,
      warnings: this.table.warnings,
    };
  }

  async rows(offset: number, limit: number, work: Work): Promise<TableRow[]> {
    await this.waitFor(() => this.rowCount >= offset + limit, work);
    const rows: TableRow[] = [];
    for (const block of this.blocks) {
      const end = Math.min(block.lines.length, offset + limit - block.start);
      for (let at = Math.max(0, offset - block.start); at < end; at++) rows.push(this.rowIn(block, at));
    }
    return rows;
  }

  /** The index of the first row at or after a line; past the end, of the last row. */
  async rowAt(line: number, work: Work, sheet?: string): Promise<number> {
    const reaches = (block: Block): boolean => block.sheet === sheet && (block.lines.at(-1) ?? -1) >= line;
    await this.waitFor(() => this.blocks.some(reaches), work);
    const block = this.blocks.find(reaches);
    return block ? block.start + block.lines.findIndex((other) => other >= line) : Math.max(0, this.rowCount - 1);
  }

  close(): void {
    this.stop.abort();
    this.store?.close();
  }

  private async find(id: string, most: number, work: Work): Promise<TableRow[]> {
    const [hash, loose] = [looseHash(id), looseId(id)];
    const exact: TableRow[] = [];
    const resembling: TableRow[] = [];
    for (let next = 0; exact.length < most; next++) {
      await this.waitFor(() => next < this.blocks.length, work);
      const block = this.blocks[next];
      if (!block) break;
      await checkpoint(work, `Searching ${this.table.name}`, block.start, this.rowCount / this.progress);
      for (let at = -1; exact.length < most && (at = block.idHashes.indexOf(hash, at + 1)) >= 0;) {
        const other = this.idIn(this.cellsOf(block), at);
        if (other === id) exact.push(this.rowIn(block, at));
        else if (resembling.length < most && loose !== '' && looseId(other) === loose)
          resembling.push(this.rowIn(block, at));
      }
    }
    return exact.length > 0 ? exact : resembling;
  }

  private cellsOf(block: Block): Cells {
    if (this.latest?.block !== block) this.latest = { block, cells: block.cells() };
    return this.latest.cells;
  }

  private idIn(cells: Cells, at: number): string {
    const { idColumns } = this.heading;
    const row = {
      count: 1,
      firstRow: 1,
      lines: [],
      progress: 1,
      cells: idColumns.map((column) => [cells[column][at]]),
    };
    return this.idAt(row, 0);
  }

  /** The chunk's first columns are the id's. Cells that a step cannot take stand as they are written. */
  private idAt(chunk: RowChunk, at: number): string {
    const parts = this.heading.idColumns.length;
    const id = this.rules.idAt(chunk, at, parts);
    return typeof id === 'string' ? id : Array.from({ length: parts }, (_, part) => chunk.cells[part][at]).join('-');
  }

  private rowIn(block: Block, at: number): TableRow {
    const cells = this.cellsOf(block);
    return {
      index: block.start + at,
      line: block.lines[at],
      ...(block.sheet !== undefined && { sheet: block.sheet }),
      id: this.heading.idColumns.length > 0 ? this.idIn(cells, at) : null,
      cells: cells.map(({ [at]: text }) => (text.length > LONGEST_CELL ? `${text.slice(0, LONGEST_CELL)}…` : text)),
    };
  }

  private add(chunk: RowChunk, cells: () => Cells): void {
    const parts = this.heading.idColumns.length;
    const idHashes = new Int32Array(parts > 0 ? chunk.count : 0);
    for (let at = 0; at < idHashes.length; at++) idHashes[at] = looseHash(this.idAt(chunk, at));
    this.blocks.push({
      start: this.rowCount,
      sheet: chunk.sheet,
      lines: new Uint32Array(chunk.lines),
      idHashes,
      cells,
    });
    this.rowCount += chunk.count;
  }

  private async readAll(): Promise<void> {
    const wake = (): void => this.waiting.splice(0).forEach((resume) => resume());
    try {
      const all = [...this.table.columns.keys()];
      const { idColumns } = this.heading;
      for (const chunk of this.table.rows(this.store ? [...idColumns, ...all] : idColumns)) {
        this.add(chunk, this.store?.keep(chunk.cells.slice(idColumns.length)) ?? rereading(chunk, all));
        this.progress = chunk.progress;
        wake();
        await checkpoint({ signal: this.stop.signal }, '', 0, 0);
      }
    } catch (error) {
      this.failure = explainError(error, this.table.name) ?? (error as Error);
    }
    this.isRead = true;
    wake();
  }

  private async waitFor(isReady: () => boolean, work: Work): Promise<void> {
    while (!this.isRead && !isReady()) {
      work.onProgress?.({ stage: `Reading ${this.table.name}`, done: this.progress, total: 1 });
      await new Promise<void>((resume) => this.waiting.push(resume));
      throwIfCancelled(work);
    }
    throwIfCancelled({ signal: this.stop.signal });
  }
}
