// What the rest of Tieout asks of a PDF. Pages count from 1.
import type { SealedPdfTable } from '../../format/records/pdf-table.js';
import type { Unread } from '../table/table.js';
import type { PageContent } from './content.js';

export interface PdfColumns {
  /** Header names. The cells of several id columns join with "-". */
  readonly idColumns: readonly string[];
  readonly rawColumn: string;
  /** The only pages to read, as in `3-9,12`. */
  readonly pages?: string | null;
  readonly table?: SealedPdfTable | null;
}

/** What else a recipe says about the rows. */
export interface PdfRules {
  /** Its id steps. Gives '' for cells that they cannot take. */
  readonly idOf?: (cells: readonly string[]) => string;
  readonly severalValues?: boolean;
}

export type PdfJudgement =
  /** Every occurrence of the id is a visible table row, and all say `raw`, which the claim accepts; or `raws`, where an id may have several. */
  | { readonly status: 'verified'; readonly raw: string; readonly raws?: readonly string[]; readonly page: number }
  /** The id's cell plainly says `raw`, which the claim does not accept. */
  | { readonly status: 'failed'; readonly raw: string; readonly raws?: undefined; readonly page: number }
  /** `reason` is a sentence for the auditor. `page` is the best place to look. */
  | {
      readonly status: 'needs-review';
      readonly reason: string;
      readonly page: number | null;
      /** No row has the id, so `page` is only where something like it occurs. */
      readonly isGuess?: true;
      /** Steps or joining make this id of two different ones. */
      readonly isMerged?: true;
    };

export interface PdfTableRow {
  /** '' where the row's id is blank. */
  readonly id: string;
  /** What a record could have for it, where that is not just `id`: after the id steps, and in each spelling. */
  readonly ids?: readonly string[];
  readonly raw: string;
  readonly page: number;
}

export interface PdfReading {
  /** Every row under the named headers, in document order; empty if there is no such table. */
  readonly rows: readonly PdfTableRow[];
  /** What naming the table leaves out. */
  readonly unread: readonly Unread[];
  /** Applies the cell rule. `accepts` says whether a cell's whole text is what the record claims, and `claimed` are such texts. */
  judge(id: string, accepts: (raw: string | readonly string[]) => boolean, claimed?: readonly string[]): PdfJudgement;
}

export interface PdfTableLine {
  readonly page: number;
  /** One for each column. Text that cannot be seen is left out. */
  readonly cells: readonly string[];
  /** For each cell, whether its row and its bounds are beyond doubt. */
  readonly isClear: readonly boolean[];
}

/** A table that was found by its shape. */
export interface PdfTable {
  /** The text just above it; '' if there is none. */
  readonly caption: string;
  /** Where it begins. */
  readonly page: number;
  /** Names that a recipe can use; '' for a column that has no header. */
  readonly columns: readonly string[];
  /** Round it, on each page that has its header. */
  readonly boxes: SealedPdfTable['boxes'];
  rows(): PdfTableLine[];
}

/** A PDF that has been read once. An encrypted, broken or endless one gives a reading in which all needs review. */
export interface ParsedPdf {
  readonly pageCount: number;
  /** Why the document could not be read, as a sentence. */
  readonly problem: string | null;
  /** The text of each page that could be read, in order, with its place and whether it can be seen. */
  readonly pages: readonly PageContent[];
  /** The header rows that seem to start a table, the likeliest first, for a person to choose columns from. */
  headers(): string[][];
  /** With null, no columns were named: nothing verifies, but ids are still located. */
  read(columns: PdfColumns | null, rules?: PdfRules): PdfReading;
  /** In document order. */
  tables(): PdfTable[];
}

/** A box in PDF user space, as pdf.js's viewport converts it: `[left, bottom, right, top]`. */
export type PdfBox = readonly [number, number, number, number];

export interface PdfHighlight {
  readonly page: number;
  /** `table` is the box that a recipe draws round its table. */
  readonly role: 'id' | 'raw' | 'passage' | 'table';
  readonly box: PdfBox;
  /** True for the cell or passage that the verifier read; false for a match that only guides the eye. */
  readonly exact: boolean;
  /** The words there were read by OCR. */
  readonly isOcr?: true;
}

export interface HighlightRequest {
  readonly id: string;
  readonly raw: string | null;
  readonly columns: PdfColumns | null;
  readonly idOf?: PdfRules['idOf'];
  /** The page to try first. */
  readonly page: number | null;
}
