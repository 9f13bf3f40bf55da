import type { RowChunk } from './table.js';

/** Gathers rows into the chunks that `Table.rows` gives. */
export class ChunkBuilder {
  private cells: string[][];
  private lines: number[] = [];

  constructor(
    private readonly columns: readonly number[],
    private firstRow = 1,
  ) {
    this.cells = columns.map(() => []);
  }

  get count(): number {
    return this.lines.length;
  }

  /** `fields` is indexed like the table's columns. */
  add(fields: readonly (string | undefined)[], line: number): void {
    const { columns, cells } = this;
    for (let at = 0; at < columns.length; at++) cells[at].push(fields[columns[at]] ?? '');
    this.lines.push(line);
  }

  /** The rows gathered since the last call, as one chunk or none. */
  take(progress: number): RowChunk[] {
    const { count, firstRow, cells, lines } = this;
    if (count === 0) return [];
    this.firstRow += count;
    this.cells = this.columns.map(() => []);
    this.lines = [];
    return [{ count, firstRow, cells, lines, progress }];
  }
}

/** A 1 at the index of each column that is asked for. */
export function wantedMask(columns: readonly number[], width: number): Uint8Array {
  const mask = new Uint8Array(width);
  for (const column of columns) {
    if (!(column in mask)) throw new RangeError(`The table has no column ${column}.`);
    mask[column] = 1;
  }
  return mask;
}

/** Passes the chunks on, and warns if the last row seems to be a total. It is still a row: only its author can say. */
export function* noticingTotal(
  chunks: Iterable<RowChunk>,
  unit: 'line' | 'row',
  warn: (text: string) => void,
): Generator<RowChunk> {
  let last: RowChunk | undefined;
  for (last of chunks) yield last;
  const label = last?.cells.map((cells) => cells.at(-1)!.trim()).find((cell) => /^(grand )?totals?:?$/i.test(cell));
  if (!last || label === undefined) return;
  warn(`The last row, on ${unit} ${last.lines[last.count - 1]}, says "${label}". It was read like any other row.`);
}
