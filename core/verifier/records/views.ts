// What the command line, the window and the workpapers are told about records. Plain data, free of Node.
import type { Source } from '../../format/log/shared-entries.js';
import type { PageNumber, Seq } from '../../format/portable/numbers.js';
import type { ShownStatus, StatusCounts } from '../../format/portable/status.js';
import type { Recipe } from '../../format/records/recipe.js';
import type { SeqRanges } from '../../platform/portable/ranges.js';
import type { Match, PassageSpan } from '../../sources/passages/portable/document.js';
import type { PdfHighlight } from '../../sources/pdf/reading.js';
import type { StepResult } from '../../sources/portable/step-words.js';
import type { CellTrail } from '../../sources/recipe/row-recipe.js';
import type { Continuation, SourceFormat, Unread } from '../../sources/table/table.js';

export interface RecordRow {
  /** The record's handle in this examination. */
  readonly index: number;
  readonly dataset: string;
  readonly field: string;
  /** '' for a row with a blank id. */
  readonly id: string;
  readonly value: string | null;
  readonly token: string | null;
  /** The position of its current entry: what a conclusion on the record names. */
  readonly seq: Seq;
  readonly status: ShownStatus;
  /** Why it is not verified: a finding code, and a sentence. */
  readonly code: string | null;
  readonly reason: string | null;
  /** Where its source is prose: how the passage bears on it, and the passage. */
  readonly match?: Match;
  readonly quote?: string;
  /** The page on which the verifier found it. */
  readonly page?: PageNumber;
  /** The match, quotation and page were read by OCR, which never verifies. */
  readonly ocr?: true;
}

/** The columns of a source that were read, as sealed. */
export interface SourceColumns {
  readonly id_columns: readonly string[];
  readonly raw_column: string;
  readonly sheet: string | null;
  /** Texts that count as blank. */
  readonly nulls: readonly string[];
}

export interface SourcePlace {
  readonly unit: 'page' | 'line' | 'row' | 'feature' | 'item';
  /** In that unit; in a table, it matches `RowChunk.lines`. */
  readonly number: number;
  /** False if this is only the analyst's hint. */
  readonly confirmed: boolean;
  /** The sheet in which the rows go on, where it is not the table's first. */
  readonly sheet?: string;
}

/** What the auditor is shown beside a record whose source is not a plain table. */
export interface Citation {
  readonly match?: Match;
  readonly quote?: string;
  readonly spans?: readonly PassageSpan[];
  /** Plain data of the reading's own, such as a doubt's code or the shares of a parcel. */
  readonly facts?: Readonly<Record<string, unknown>>;
  /** Where the auditor's OCR found it, if that is how it was read. */
  readonly ocr?: { readonly page: PageNumber | null; readonly highlights: readonly PdfHighlight[] };
}

/** What a record says that its source holds. */
export interface RecordClaim {
  readonly id: string;
  readonly codes: readonly string[];
  /** Whether a cell is one of them, as written or after the recipe's steps. */
  accepts(cell: string): boolean;
}

/** Cells that a recipe took for blanks, though they seem to hold something. */
export interface Erased {
  readonly rows: number;
  readonly examples: readonly string[];
}

/** What following a recipe through a whole source came to. */
export interface RecipeEffects {
  readonly unit: SourcePlace['unit'];
  /** Null where the source is no list of rows. */
  readonly rows: number | null;
  /** How many cells each step changed; empty where that is not counted. */
  readonly idChanges: readonly number[];
  readonly rawChanges: readonly number[];
  /** Rows whose id, and rows whose value, was taken as blank because it is one of the recipe's words for that. */
  readonly nullIds: number;
  readonly nullValues: number;
  readonly erasedIds: Erased | null;
  /** Counted only where a blank gets a value, or is left out of several. */
  readonly erasedCodes: Erased | null;
  readonly unread: readonly Unread[];
  readonly continuation: Continuation | null;
}

/** How a batch's source was read. portable/recipe-words.ts puts it in words. */
export interface RecipeView {
  /** The position of its batch. */
  readonly batch: number;
  readonly dataset: string;
  readonly field: string;
  /** Null for a batch that has none, or whose recipe is of a later kind. */
  readonly recipe: Recipe | null;
  /** This release cannot follow it. */
  readonly isUnknown: boolean;
  readonly columns: SourceColumns | null;
  readonly sourceName: string;
  readonly mappingVersion: string;
  /** The names of the mapping tables, in order, and of the layer of districts. */
  readonly mappingNames: readonly string[];
  readonly districtsName: string | null;
  /** Null until it has been followed, and where the source could not be read. */
  readonly effects: RecipeEffects | null;
}

/** The verifier's own way from a source's cells to a record. */
export interface RecordTrail {
  /** Each id cell as written, with its steps; empty where the id stands as it is. */
  readonly id: readonly { readonly cell: string; readonly steps: readonly StepResult[] }[];
  /** One for each different cell that the source gives the id. */
  readonly cells: readonly CellTrail[];
}

/** Steps that would make failing records match their source, if they were added to the recipe. */
export interface StepHint {
  readonly source: Source;
  readonly dataset: string;
  readonly field: string;
  readonly of: 'id' | 'raw';
  readonly steps: readonly string[];
  readonly mended: number;
}

export interface VoidSummary {
  /** The positions of the `void/1` entry and of the run that it names. */
  readonly seq: Seq;
  readonly run: number;
  readonly command: string;
  readonly inputs: readonly string[];
  readonly rows: number;
  readonly reason: string;
  readonly recordedAt: string;
}

export interface WithheldSummary {
  readonly seq: Seq;
  readonly address: string;
  readonly name: string;
  readonly reason: string;
  readonly recordedAt: string;
}

/** One entry about a record. The first seven fields are the audit row. */
export interface StoredRow {
  readonly lineage_id: string | null;
  readonly parcel_id: string;
  readonly target_value: string | null;
  readonly source_address: string | null;
  readonly transform_id: string | null;
  readonly mapping_version: string | null;
  readonly recorded_at: string;
  /** As the analyst claimed it. */
  readonly raw_value: string | null;
  readonly seq: Seq;
  readonly type: 'value' | 'quarantined' | 'irrecoverable' | 'retired';
  readonly as_of: string | null;
  readonly via: 'stamp' | 'import' | 'reconcile' | 'backfill' | null;
  readonly current: boolean;
  readonly status: ShownStatus;
  readonly reason: string | null;
  readonly source: Source | null;
  readonly source_format: SourceFormat | null;
  readonly columns: SourceColumns | null;
  /** Why its stamp took only part of the source. */
  readonly partial: string | null;
  readonly place: SourcePlace | null;
  /** What the verifier itself read in the source. */
  readonly source_says: string | null;
  /** The mapping row that the verifier applied; `line` is null under the identity mapping. */
  readonly mapping_row: { readonly raw: string; readonly target: string; readonly line: number | null } | null;
  /** Null for a row with no batch. */
  readonly recipe: RecipeView | null;
  /** Null unless the verifier read its cell. */
  readonly trail: RecordTrail | null;
  readonly citation: Citation | null;
  /** Its run was voided, so it is never current, and is not checked. */
  readonly voided: boolean;
}

export interface HistoryRow extends StoredRow {
  /** What differs from the step before. */
  readonly changed: readonly ('value' | 'source' | 'transform' | 'mapping')[];
}

export interface RecordDetail extends RecordRow {
  readonly retired: boolean;
  /** Oldest first. */
  readonly history: readonly HistoryRow[];
  /** Its row in the latest snapshot of the operational table. */
  readonly live: { readonly value: string; readonly token: string | null; readonly updated: string | null } | null;
  /** Every entry that a proof of this record needs: its rows, their batches, sources and mappings. Ascending. */
  readonly supportingEntries: readonly number[];
  /** The addresses of those sources and mapping tables. */
  readonly supportingBlobs: readonly string[];
}

export interface TokenSummary {
  readonly token: string;
  readonly sourceAddress: string;
  readonly transformId: string;
  readonly mappingVersion: string;
  readonly source: Source | null;
  readonly sourceFormat: SourceFormat | null;
  readonly columns: SourceColumns | null;
  readonly partial: string | null;
  readonly recordedAt: string;
  readonly asOf: string | null;
  /** Rung 3; null until verification has finished. */
  readonly recomputed: boolean | null;
  /** Of the records whose current row it stamps. Only `total` is filled until verification has finished. */
  readonly counts: StatusCounts;
  readonly supersededRows: number;
  /** Each different way in which its batches were read. Signing off the token signs these off. */
  readonly recipes: readonly RecipeView[];
}

export interface MappingSummary {
  readonly version: string;
  /** Null under the identity mapping, and where no table is enclosed. */
  readonly source: Source | null;
  readonly rawColumn: string | null;
  readonly targetColumn: string | null;
  readonly sheet: string | null;
  /** `records` is how many current records the line affects. */
  readonly lines: readonly {
    readonly line: number;
    readonly raw: string;
    readonly target: string;
    readonly keys?: readonly string[];
    readonly records: number;
  }[];
  /** The tables that follow the first, in order. */
  readonly further: readonly Pick<MappingSummary, 'source' | 'rawColumn' | 'targetColumn' | 'sheet' | 'lines'>[];
}

/** `sourceRows = stamped + repeats + quarantined + elsewhere + omitted`. */
export interface Completeness {
  readonly source: Source;
  readonly dataset: string;
  readonly field: string;
  readonly columns: SourceColumns;
  readonly sourceRows: number;
  readonly stamped: number;
  readonly repeats: number;
  readonly quarantined: number;
  /** Ids that the ledger holds from other evidence, which is later or agrees. */
  readonly elsewhere: number;
  readonly omitted: number;
  readonly partial: string | null;
}

export interface OmittedId {
  readonly id: string;
  readonly dataset: string;
  readonly field: string;
  readonly sourceName: string;
  readonly place: SourcePlace;
  /** In a source that was declared partial. */
  readonly declared: boolean;
}

export interface SnapshotSummary {
  readonly dataset: string;
  readonly field: string;
  readonly recordedAt: string;
  readonly rows: number;
  readonly cutover: string | null;
  readonly unstamped: { readonly before: number; readonly after: number; readonly undated: number };
}

export interface RecordFilter {
  /** Part of an id; case and punctuation are ignored. Exact matches come first. */
  readonly search?: string;
  /** Whole ids; case and punctuation are ignored where nothing matches exactly. */
  readonly ids?: readonly string[];
  readonly statuses?: readonly ShownStatus[];
  readonly token?: string;
  readonly value?: string;
  /** Records whose current row went through this mapping version, and this line of it if `raw` is given. */
  readonly mapping?: { readonly version: string; readonly raw?: string };
}

/** The records of one examination. It answers while verification runs, with every status `pending`. */
export interface RecordBook {
  /** Handles of the population (retired records are not in it), in the order of their first entries. */
  select(filter?: RecordFilter, whereSeq?: (seq: Seq) => boolean): Uint32Array;
  /** Which of these ids match no record, even loosely. */
  unmatched(ids: readonly string[]): string[];
  /** Handles of the records with exactly this id, retired ones included. */
  find(id: string, scope?: { readonly dataset?: string; readonly field?: string }): number[];
  /** The record that the entry at this position belongs to. */
  recordAt(seq: Seq): number | undefined;
  retired(): Uint32Array;
  row(index: number): RecordRow;
  /** The entry that its status rests on; far cheaper than `detail`. Undefined if it has only a live value. */
  current(record: RecordRow): StoredRow | undefined;
  /** Its id, or, if that is blank, where its row stood. */
  label(index: number): string;
  detail(index: number): RecordDetail;
  /** Undefined unless its current entry is a value that was checked. */
  claimOf(index: number): RecordClaim | undefined;
  /** Shows what OCR found beside a record. Nothing that decides a status or a finding reads it. */
  citeOcr(index: number, citation: Citation): void;
  tokens(): readonly TokenSummary[];
  /** The current entries of the records that a token stamps. */
  entriesOfToken(token: string): SeqRanges;
  mappings(): readonly MappingSummary[];
  completeness(): readonly Completeness[];
  /** How many of the records' sources `completeness` does not cover. */
  untestedSources(): number;
  omitted(): Iterable<OmittedId>;
  snapshots(): readonly SnapshotSummary[];
  stepHints(): readonly StepHint[];
  voids(): readonly VoidSummary[];
  withheld(): readonly WithheldSummary[];
}
