// Which table of a PDF a recipe reads, where its columns alone do not say. Its pages are the reader's `pages`.
//
//   {"caption":"Exhibit B","boxes":[{"page":3,"box":[66,410.5,454,712]}]}
import { count, filledText, listOf, nullable, object, tuple, when, type ShapeOf } from '../log/body.js';

const coordinate = when<number>('a number', Number.isFinite);

export const sealedPdfTable = object({
  /** Words of the heading above the table. */
  caption: nullable(filledText),
  /** Drawn round the table and its header, as `[left, bottom, right, top]` in PDF user space. Pages count from 1. */
  boxes: listOf(object({ page: count, box: tuple(coordinate, coordinate, coordinate, coordinate) })),
});
export type SealedPdfTable = ShapeOf<typeof sealedPdfTable>;
