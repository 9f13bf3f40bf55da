// The one shape in which every table is read: records, mappings, sources and imports.
import type { SealedReader } from '../../format/records/reader.js';
import type { TableGeometry } from '../geometry/shape.js';

export type TableFormat =
  | 'delimited'
  | 'xlsx'
  | 'json'
  | 'jsonl'
  | 'geojson'
  | 'shapefile'
  | 'dbase'
  | 'geopackage'
  | 'sqlite'
  | 'parquet'
  | 'fixed-width';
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

/** What the analyst may decide in place of a guess. A choice that the file's format has no use for is ignored. */
export interface TableChoices extends TableOptions {
  /** A format of the registry, where the file's content and name do not tell it. */
  readonly format?: string;
  /** The file to read inside a zip. */
  readonly member?: string;
  /** A WHATWG label. */
  readonly encoding?: string;
  /** One character, or `tab`. */
  readonly separator?: string;
  readonly quotes?: boolean;
  /** Whether backslashes are the escapes of PostgreSQL's text COPY. */
  readonly escapes?: boolean;
  /** 0 if there is no header. */
  readonly headerRow?: number;
  /** Sheets in which the rows of `sheet` go on. */
  readonly moreSheets?: readonly string[];
  /** Choices that only one format has. */
  readonly settings?: Readonly<Record<string, unknown>>;
}

/** A part of the file that gave no rows. Lines are counted in the table's `lineUnit`. */
export type Unread = {
  /** It seems to hold more of the same table, so a reviewer must look at it. */
  readonly looksLikeRows: boolean;
} & (
  | { readonly code: 'above-header' | 'footer'; readonly line: number; readonly count: number; readonly text: string }
  /** The row that was taken for the header looks like one of the rows. */
  | { readonly code: 'header-like-row'; readonly line: number; readonly text: string }
  | { readonly code: 'repeated-header'; readonly line: number; readonly count: number }
  /** Lines between two quotes, read as part of one cell. */
  | { readonly code: 'inside-quotes'; readonly line: number; readonly count: number }
  /** Formulas that no spreadsheet has calculated, which release 1 read as 0. */
  | { readonly code: 'uncalculated'; readonly line: number; readonly count: number }
  /** Rows that a dBASE file marks as deleted. */
  | { readonly code: 'deleted'; readonly line: number; readonly count: number }
  /** The pages of a PDF that a recipe does not name, as in `1-2,10`. */
  | { readonly code: 'pages'; readonly name: string }
  /** Rows under a PDF table's headers, outside the pages, caption or boxes that a recipe names. `line` is a page. */
  | { readonly code: 'outside-table'; readonly line: number; readonly count: number; readonly text: string }
  /** Another sheet, file of a zip, list of a JSON object, or table of a database. */
  | { readonly code: 'sheet' | 'member' | 'list' | 'table'; readonly name: string }
);

/** What a server's reply says about the whole result, of which it may be one page. */
export interface Continuation {
  /** The rows in this file. */
  readonly rows: number;
  /** The rows in the whole result, and those before this file's first, where the reply says. */
  readonly total: number | null;
  readonly offset: number | null;
  /** The reply says that rows follow its last. */
  readonly hasMore: boolean;
  /** By the reply's own account, this file alone is not the whole result. */
  readonly isPartial: boolean;
  /** The key that says so, such as `exceededTransferLimit`. */
  readonly sign: string;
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
  /** The sheet that `lines` counts in, where it is not the table's first. */
  readonly sheet?: string;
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
  /** Every decision that was made in reading it. */
  readonly reader: SealedReader;
  /** Complete once the rows have been read. */
  readonly unread: readonly Unread[];
  /** Null unless the file is a reply that was cut short, or gives a total or a next page. */
  readonly continuation: Continuation | null;
  /** Where the rows have outlines. */
  readonly geometry?: TableGeometry;
  /** Streams the given columns (indexes into `columns`), from the top each time. Throws TieoutError if malformed. */
  rows(columns: readonly number[]): Iterable<RowChunk>;
}
