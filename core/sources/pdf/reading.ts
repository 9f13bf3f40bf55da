// What the rest of Tieout asks of a PDF. Pages count from 1.
import type { SealedPdfTable } from '../../format/records/pdf-table.js';
import type { PageContent } from './content.js';

export interface PdfColumns {
  /** Header names. The cells of several id columns join with "-". */
  readonly idColumns: readonly string[];
  readonly rawColumn: string;
  /** The only pages to read, as in `3-9,12`. */
  readonly pages?: string | null;
  readonly table?: SealedPdfTable | null;
}

export type PdfJudgement =
  /** Every occurrence of the id is a visible table row, and all say `raw`, which the claim accepts. */
  | { readonly status: 'verified'; readonly raw: string; readonly page: number }
  /** The id's cell plainly says `raw`, which the claim does not accept. */
  | { readonly status: 'failed'; readonly raw: string; readonly page: number }
  /** `reason` is a sentence for the auditor. `page` is the best place to look. */
  | { readonly status: 'needs-review'; readonly reason: string; readonly page: number | null };

export interface PdfTableRow {
  /** '' where the row's id is blank. */
  readonly id: string;
  readonly raw: string;
  readonly page: number;
}

export interface PdfReading {
  /** Every row under the named headers, in document order; empty if there is no such table. */
  readonly rows: readonly PdfTableRow[];
  /** Applies the cell rule. `accepts` says whether a cell's whole text is what the record claims, and `claimed` are such texts. */
  judge(id: string, accepts: (raw: string) => boolean, claimed?: readonly string[]): PdfJudgement;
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
  read(columns: PdfColumns | null): PdfReading;
}

/** A box in PDF user space, as pdf.js's viewport converts it: `[left, bottom, right, top]`. */
export type PdfBox = readonly [number, number, number, number];

export interface PdfHighlight {
  readonly page: number;
  readonly role: 'id' | 'raw' | 'passage' | 'table';
  readonly box: PdfBox;
  /** True for the table cell itself; false for a loose match, which only guides the eye. */
  readonly exact: boolean;
}

export interface HighlightRequest {
  readonly id: string;
  readonly raw: string | null;
  readonly columns: PdfColumns | null;
  /** The page to try first. */
  readonly page: number | null;
}
