// The rows under the named headers. Two readers look for them: table/ follows a header down, across pages, and grid/
// finds each page's tables by their shape. Where both read a row, the one that is sure of it stands.
import { groupBy } from '../../platform/portable/group-by.js';
import type { Piece } from './content.js';
import { gridRows } from './grid/grid-rows.js';
import { gridsOf, type Grid } from './grid/grids.js';
import { namedIn } from './grid/named-grids.js';
import { isFigure, wholeOf } from './grid/words.js';
import type { PdfColumns } from './reading.js';
import { findTables, type Tables } from './table/find-tables.js';
import { shapeOf } from './table/ids.js';
import { sharesWidth, type LinedPage, type LinedSheet } from './table/lines.js';
import type { Row } from './table/rows.js';

export interface NamedRows extends Tables {
  /** The tables that have the named columns, of those found by their shape. */
  readonly grids: ReadonlySet<Grid>;
}

const idPiecesOf = (row: Row): Piece[] => row.idCells.flat().map(wholeOf);
const isClear = (row: Row): boolean => row.doubt === null && row.raw !== '';
const piecesOf = ({ header, body }: Grid): Piece[] =>
  [...header, ...body.map(({ line }) => line)].flatMap(({ pieces }) => pieces);

export function namedRows(pages: readonly LinedPage[], columns: PdfColumns): NamedRows {
  const tables = findTables(pages, columns);
  const followed = new Map<Piece, Row>();
  for (const row of tables.rows) for (const piece of idPiecesOf(row)) followed.set(piece, row);
  const rows = new Set(tables.rows);
  const grids = new Set<Grid>();
  const byPage = groupBy(tables.rows, ({ page }) => page);
  pages.forEach(({ page, sheets }, index) => {
    if (byPage.has(page - 1) && isSettled(sheets, byPage.get(page) ?? [], tables)) return;
    for (const grid of sheets.flatMap(gridsOf)) {
      const named = namedIn(grid, columns);
      if (named.length > 0) grids.add(grid);
      const own = named.flatMap((each) => gridRows(grid, each));
      if (own.length > 0) doubtPageBreak(own[own.length - 1], grid, pages[index + 1]);
      const contested = new Set<Row>();
      const shapes = new Set(
        own
          .flatMap((row) => idPiecesOf(row).flatMap((piece) => followed.get(piece) ?? []))
          .filter(isClear)
          .map(({ id }) => shapeOf(id)),
      );
      for (const row of own.filter(({ id }) => id !== '')) {
        // With no rule or figure to vouch for it, a line unlike the rows above is a footer or another header.
        const isUnlike = shapes.size > 0 && !shapes.has(shapeOf(row.id)) && !followed.has(idPiecesOf(row)[0]);
        if (isUnlike && !row.isRuled && !isFigure(row.raw) && [...shapes].every((shape) => shape.includes('9'))) break;
        const rivals = [...new Set(idPiecesOf(row).flatMap((piece) => followed.get(piece) ?? []))];
        for (const rival of rivals) contested.add(rival);
        if (
          !rivals.every((rival) => outranks(row, rival)) ||
          (row.raw === '' && row.lines.every(({ pieces }) => pieces.length < 2))
        )
          continue;
        for (const rival of rivals) rows.delete(rival);
        rows.add(row);
      }
      // What was followed into a table with a header of its own, or was only a heading, is no row.
      for (const piece of grid.isHeaded ? piecesOf(grid) : []) {
        const row = followed.get(piece);
        if (
          row &&
          !contested.has(row) &&
          (named.length > 0 ? row.raw === '' && row.lines[0].pieces.length < 2 : row.doubt === 'detached')
        )
          rows.delete(row);
      }
    }
  });
  const isMixed =
    tables.rows.length > 0 &&
    [...rows].some(
      (row) => !followed.has(idPiecesOf(row)[0]) || (followed.get(idPiecesOf(row)[0]) !== row && row.id !== ''),
    );
  const top = (row: Row): number => (row.idCells.flat()[0] ?? row.rawCell[0]).y;
  const ordered = [...rows].sort((a, b) => a.page - b.page || (isMixed ? top(a) - top(b) : 0));
  return { ...tables, rows: ordered, grids, hasHeader: tables.hasHeader || grids.size > 0 };
}

/**
 * Whether a page holds nothing but more ruled rows, with numbers for ids and none in doubt. A second reading would add
 * nothing, and over a long schedule it is slow.
 */
function isSettled(sheets: readonly LinedSheet[], rows: readonly Row[], { read }: Tables): boolean {
  const isPlain = ({ id, doubt, isRuled }: Row): boolean => doubt === null && isRuled && /^[\d.-]+$/.test(id);
  const unread = sheets.flatMap(({ lines }) => lines.filter((line) => !line.isFurniture && !read.has(line)));
  return rows.length > 0 && unread.length < 2 && rows.every(isPlain);
}

/** Whether a grid's row is the better reading of one that was followed from its header. */
function outranks(row: Row, rival: Row): boolean {
  if (!isClear(row)) return false;
  if (isClear(rival)) {
    const isWhole = row.isRuled || isFigure(row.raw);
    return isWhole && row.raw === rival.raw && row.id.length > rival.id.length;
  }
  if (rival.doubt === 'header' || rival.doubt === 'shortened') return false;
  if (row.rawCell.length === 1 && isFigure(row.raw)) return true;
  return (
    rival.doubt !== 'pageBreak' &&
    (row.isRuled || rival.raw === '' || row.rawCell.some((piece) => piece !== wholeOf(piece)))
  );
}

/** Text in the last row of a page may go on at the top of the next, with nothing beside it in the id's column. */
function doubtPageBreak(row: Row, grid: Grid, next: LinedPage | undefined): void {
  const [value] = row.rawCell;
  const [id] = row.idCells[0];
  const sheet = next?.sheets[0];
  if (!sheet || !value || !id || isFigure(row.raw)) return;
  const last = grid.body[grid.body.length - 1].line;
  if (grid.sheet.lines.filter((line) => line.y > last.y && !line.isFurniture).length > 2) return;
  const repeated = new Set(grid.header.map(({ text }) => text));
  const first = sheet.lines.filter((line) => !line.isFurniture && !repeated.has(line.text)).slice(0, 1);
  const under = (cell: Piece): boolean => first.some(({ pieces }) => pieces.some((piece) => sharesWidth(piece, cell)));
  if (under(value) && !under(id)) row.doubt ??= 'pageBreak';
}
