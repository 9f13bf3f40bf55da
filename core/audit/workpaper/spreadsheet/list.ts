export type ListCell = string | number | null;

export interface ListColumn {
  readonly name: string;
  /** In characters. */
  readonly width: number;
}

/** A table of any length, whose rows are made as they are written. */
export interface List {
  readonly title: string;
  readonly columns: readonly ListColumn[];
  /** For the progress bar only. */
  readonly expectedRows: number;
  rows(): Iterable<readonly ListCell[]>;
}

export type WriteBytes = (bytes: Uint8Array | string) => void;

/** Few enough that their text stays under V8's size for large objects, which only a full collection frees. */
export const ROWS_AT_ONCE = 64;

/** Encodes a row's cells, without repeating the work for a cell that equals the one above it. */
export function rowEncoder(encode: (cell: ListCell) => string): (row: readonly ListCell[]) => readonly string[] {
  let above: readonly ListCell[] = [];
  const encoded: string[] = [];
  return (row) => {
    for (let at = 0; at < row.length; at++) if (row[at] !== above[at]) encoded[at] = encode(row[at]);
    above = row;
    return encoded;
  };
}
