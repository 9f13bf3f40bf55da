// A document of prose as plain data, whatever its format: what a viewer shows, and what passages are found in.

export type ProseFormat = 'pdf' | 'html' | 'docx' | 'text';

/** UTF-16 offsets into a document's `text`. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Block extends Span {
  /**
   * The cells of a `row` are parted by tabs. An `aside` stands outside the flow, as running headers, watermarks and
   * annotations do: it can raise a doubt, and is never part of a passage.
   */
  readonly kind: 'paragraph' | 'heading' | 'item' | 'row' | 'aside';
}

/**
 * `hidden`, `struck` and `deleted` text is not evidence, and a `note-mark` is not part of the word that bears it.
 * `inserted` (a tracked change), `ocr` and `unclear` text is read, and never verifies.
 */
export type MarkKind = 'hidden' | 'struck' | 'deleted' | 'note-mark' | 'inserted' | 'ocr' | 'unclear';

export interface Mark extends Span {
  readonly kind: MarkKind;
}

/** In PDF user space: `[left, bottom, right, top]`. */
export type PageBox = readonly [number, number, number, number];

/** Where a stretch of one line is drawn. */
export interface Placement extends Span {
  readonly page: number;
  readonly box: PageBox;
  /** Quarter turns, anticlockwise, from the x axis to the direction of writing. */
  readonly turn: 0 | 1 | 2 | 3;
}

export interface ProseDocument {
  readonly format: ProseFormat;
  /** All the text in reading order, marked text included. A line feed follows each block. */
  readonly text: string;
  /** In order, as the marks and placements are. None overlaps another of its list. */
  readonly blocks: readonly Block[];
  readonly marks: readonly Mark[];
  /** The offset at which each page begins; empty if the document has no pages. */
  readonly pageStarts: readonly number[];
  /** Empty unless the text was drawn on pages. */
  readonly placements: readonly Placement[];
  /** Some of it could not be read, as a damaged page or a picture of one cannot. */
  readonly isIncomplete: boolean;
}

export type Match = 'agrees' | 'differs' | 'mentioned' | 'not-found';

/** What a viewer highlights. */
export interface PassageSpan extends Span {
  readonly role: 'passage' | 'id' | 'value' | 'decision' | 'doubt';
}
