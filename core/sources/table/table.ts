// The one shape in which every table is read: records, mappings, sources and imports.

export type TableFormat = 'delimited' | 'xlsx' | 'json' | 'jsonl' | 'geojson';
export type SourceFormat = TableFormat | 'pdf' | 'other';

export interface TableOptions {
  /**
   * A workbook's sheet, or the key of a JSON object's list of rows. Needed when several have data and
   * `expectColumns` does not single one out.
   */
  readonly sheet?: string;
  /** Columns that the caller will ask for: they tell the header from a title above it, and help to pick a sheet. */
  readonly expectColumns?: readonly string[];
  /** With no column expected, a lone JSON object is a dictionary: the columns `(key)` and `(value)`. */
  readonly isLookup?: boolean;
}

/** Some thousands of consecutive data rows, by column. Empty rows are skipped and not numbered. */
export interface RowChunk {
  readonly count: number;
  /** The number of this chunk's first row; the first row under the header is 1. */
  readonly firstRow: number;
  /**
   * One array for each column asked for. Text exactly as written; an empty cell, an absent key and null are ''.
   * A cell may be a V8 slice that keeps its whole chunk of the file alive: copy the few that you keep from a large file.
   */
  readonly cells: readonly (readonly string[])[];
  /** Where each row is, as its user would count: a text file's line, a sheet's row, a feature's or item's number. */
  readonly lines: ArrayLike<number>;
  /** From 0 to 1: how much of the file has been read. */
  readonly progress: number;
  /** In delimited text: reads just these rows again, with other columns. The function keeps no cell alive. */
  readonly reread?: (columns: readonly number[]) => RowChunk;
}

export interface Table {
  readonly name: string;
  readonly format: TableFormat;
  readonly columns: readonly string[];
  /** Where the column names are, in words: "line 3". Null in JSON. */
  readonly headerPlace: string | null;
  /** The sheet that is read, in a workbook; the list that was named, in JSON. */
  readonly sheet: string | null;
  /** What `RowChunk.lines` counts. */
  readonly lineUnit: 'line' | 'row' | 'feature' | 'item';
  /** What the user should know about how the file was read. Complete once the rows have been read. */
  readonly warnings: readonly string[];
  /** Streams the given columns (indexes into `columns`), from the top each time. Throws TieoutError if malformed. */
  rows(columns: readonly number[]): Iterable<RowChunk>;
}
