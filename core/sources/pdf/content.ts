// What a reading thread makes of one page: its text, each piece marked visible or not, and its ruled lines.
import type { PdfBox } from './reading.js';

/** Why a reader of the page would not see a piece of text as it is encoded. Each completes "the text …". */
export const FLAWS = {
  invisible: 'is invisible, like the OCR layer of a scan',
  layer: 'is in a layer that may be hidden',
  faint: 'is transparent, or too close to the colour behind it',
  tiny: 'is too small or too distorted to read',
  clipped: 'is cut off, or lies outside the page',
  covered: 'is covered by something drawn over it',
  struck: 'is struck out, or crossed by a line',
  overprinted: 'is printed over other text',
  crowded: 'has a drawing or picture right beside it',
  backdrop: 'lies on a pattern or picture that could hide it',
  annotation: 'belongs to an annotation or form field, not to the page',
  glyphs: 'is encoded as other characters than its font draws',
  ocr: 'was read from a picture by OCR',
  direction: 'is not written from left to right',
} as const;

export type Flaw = keyof typeof FLAWS;

/** Words that follow each other on one baseline, with no more than a space between them. */
export interface Piece {
  readonly text: string;
  readonly left: number;
  readonly right: number;
  /** The baseline. */
  readonly y: number;
  readonly size: number;
  /** The same for pieces in the same font. */
  readonly font: number;
  /** The positions of its first and last parts in the order of drawing. */
  readonly firstDrawn: number;
  readonly lastDrawn: number;
  readonly flaw: Flaw | null;
  /** Where each UTF-16 unit of `text` begins; only for viewing. */
  readonly stops?: readonly number[];
  /** Where each run of spaces in `text` begins and ends, in turn; only on a line of several pieces. */
  readonly spaces?: readonly number[];
}

/** A straight line at `at` on one axis, which runs `from`..`to` on the other. */
export interface Rule {
  readonly at: number;
  readonly from: number;
  readonly to: number;
}

/** The number of quarter turns, anticlockwise, from PDF user space's x axis to the direction of writing. */
export type Turn = 0 | 1 | 2 | 3;

/** The text that is written in one direction, seen upright: x grows along it, and y down the page. */
export interface Sheet {
  readonly turn: Turn;
  readonly top: number;
  readonly bottom: number;
  readonly pieces: readonly Piece[];
  /** Both are sorted by `at`. */
  readonly horizontals: readonly Rule[];
  readonly verticals: readonly Rule[];
}

/** Text that takes no part in a table: it is slanted, a watermark or an annotation's note. */
export interface StrayText {
  readonly text: string;
  readonly box: PdfBox;
  readonly flaw: Flaw | null;
}

export interface PageContent {
  readonly page: number;
  /** The one with the most text is first. */
  readonly sheets: readonly Sheet[];
  readonly strays: readonly StrayText[];
  /** Part of the page could not be read. */
  readonly damaged: boolean;
  /** Pictures cover enough of it to hold a document's words. */
  readonly isScan?: boolean;
}

/** Viewing needs the place of each character, and is spared the slow check of glyphs' outlines. */
export type Purpose = 'verifying' | 'viewing';

/** A box of user space on a sheet: `[left, top, right, bottom]`. */
export function toSheet([x0, y0, x1, y1]: PdfBox, turn: Turn): PdfBox {
  if (turn === 0) return [x0, -y1, x1, -y0];
  if (turn === 1) return [y0, x0, y1, x1];
  return turn === 2 ? [-x1, y0, -x0, y1] : [-y1, -x1, -y0, -x0];
}

/** Each turn's change of coordinates is a reflection, and so undoes itself. */
export const toUserSpace = toSheet;

/** The box in user space round some pieces of one sheet. */
export function boxAround(pieces: readonly Pick<Piece, 'left' | 'right' | 'y' | 'size'>[], turn: Turn): PdfBox {
  let [x0, y0, x1, y1] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { left, right, y, size } of pieces) {
    [x0, x1] = [Math.min(x0, left - 0.12 * size), Math.max(x1, right + 0.12 * size)];
    [y0, y1] = [Math.min(y0, y - 0.9 * size), Math.max(y1, y + 0.25 * size)];
  }
  return toUserSpace([x0, y0, x1, y1], turn);
}

/** The box round `piece.text.slice(start, end)`. Without `stops`, its characters are taken to be equally wide. */
export function boxOfPart(piece: Piece, start: number, end: number, turn: Turn): PdfBox {
  const { stops, text, left, right } = piece;
  const at = (offset: number): number =>
    offset >= text.length ? right : (stops?.[offset] ?? left + ((right - left) * offset) / text.length);
  return boxAround([{ ...piece, left: at(start), right: at(end) }], turn);
}
