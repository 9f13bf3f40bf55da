// What it means that an id stands in a table that was not read.
import type { Piece } from './content.js';
import type { GridLine } from './grid/body-columns.js';
import { gridsOf, nameOf, type Grid } from './grid/grids.js';
import { isFigure, wholeOf } from './grid/words.js';
import { keyOf } from './table/header.js';
import { cellText, type LinedPage, type LinedSheet } from './table/lines.js';
import type { Row } from './table/rows.js';
import { stemsOf } from './table/wording.js';

export interface GridPlace {
  readonly grid: Grid;
  /** Absent in the header. */
  readonly line?: GridLine;
}

const CORRECTS = /\b(amend|correct(ed|ion)|revis|replac|supersed|errat|restated)/i;
const CHANGES = /\b(chang|final|adopt|now\b|new\b|to\b)/i;
const places = new WeakMap<LinedSheet, Map<Piece, GridPlace>>();

export function gridPlaceOf(sheet: LinedSheet, piece: Piece): GridPlace | undefined {
  let known = places.get(sheet);
  if (!known) {
    places.set(sheet, (known = new Map()));
    for (const grid of gridsOf(sheet)) {
      for (const { pieces } of grid.header) for (const own of pieces) known.set(own, { grid });
      for (const line of grid.body) for (const own of line.line.pieces) known.set(own, { grid, line });
    }
  }
  return known.get(piece);
}

const corrects = (grid: Grid): boolean =>
  [grid.caption, ...grid.columns.slice(1).map(nameOf)].some((text) => CORRECTS.test(text));

/** Whether text is in a table whose caption or header says that it corrects another. */
export function isInCorrection(sheet: LinedSheet, piece: Piece): boolean {
  const place = gridPlaceOf(sheet, piece);
  return place !== undefined && corrects(place.grid);
}

/** The same of a row under the named headers, which naming another table must not hide. */
export function isCorrection({ page, turn, idCells }: Row, pages: readonly LinedPage[]): boolean {
  const sheet = pages.find((each) => each.page === page)!.sheets.find((each) => each.turn === turn)!;
  const id = wholeOf(idCells[0][0]);
  if (gridPlaceOf(sheet, id)) return isInCorrection(sheet, id);
  return sheet.lines.some(({ y, text }) => y < id.y && CORRECTS.test(text));
}

/**
 * Whether a table has a header of its own, and nothing in it or its caption suggests a second word on the value
 * column. Reports give the same rows many tables of figures, under names that share words; a code seldom has more than one.
 */
export function isOfSomethingElse(
  { grid, line }: GridPlace,
  rawColumn: string,
  raw: string,
  values: ReadonlySet<string>,
): boolean {
  const names = grid.columns.slice(1).map(nameOf);
  if (!grid.isHeaded || corrects(grid)) return false;
  if (isFigure(raw))
    return !names.some((name) => ['new', 'final', 'adopted'].some((word) => keyOf(name) === word + keyOf(rawColumn)));
  const stems = stemsOf(rawColumn);
  const isAlike = (name: string): boolean => CHANGES.test(name) || stemsOf(name).some((stem) => stems.includes(stem));
  const cells = line?.cells.map((cell) => cellText(cell)) ?? [];
  return !names.some(isAlike) && !cells.some((text) => text !== raw && values.has(text));
}
