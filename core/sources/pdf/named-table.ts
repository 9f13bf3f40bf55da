// Reads only the table that a recipe names, by its pages, its caption or boxes round it, and says what that leaves out.
import type { SealedPdfTable } from '../../format/records/pdf-table.js';
import type { Unread } from '../table/table.js';
import { toSheet, type Piece } from './content.js';
import { TITLE, isFigure, wholeOf } from './grid/words.js';
import { wordsOf } from './loose-text.js';
import { namedRows, type NamedRows } from './named-rows.js';
import { listsPage, pageList } from './page-list.js';
import type { PdfColumns } from './reading.js';
import { WIDEST_LEADING, centreOf, linesOf, middleOf, ruleBetween, sharesWidth } from './table/lines.js';
import type { Line, LinedPage, LinedSheet } from './table/lines.js';
import type { Row } from './table/rows.js';
import { isNotice } from './table/wording.js';

export interface NamedTable extends NamedRows {
  /** Rows under the same headers that the recipe leaves out. */
  readonly leftOut: readonly Row[];
  readonly unread: readonly Unread[];
  /** Whether text lies in the part of the document that was named. */
  holds(page: number, piece: Piece): boolean;
}

/** How far above its first row a table's caption may stand. */
const CAPTION_LINES = 16;

const piecesOf = (row: Row): Piece[] => [...row.idCells.flat(), ...row.rawCell].map(wholeOf);

export function namedTable(pages: readonly LinedPage[], columns: PdfColumns): NamedTable {
  const whole = namedRows(pages, columns);
  const { caption = null, boxes = [] } = columns.table ?? {};
  if (!columns.pages && caption === null && boxes.length === 0)
    return { ...whole, leftOut: [], unread: [], holds: () => true };

  const isListed = (page: number): boolean =>
    listsPage(columns.pages, page) && (boxes.length === 0 || boxes.some((box) => box.page === page));
  const listed = pages.filter(({ page }) => isListed(page));
  const part = boxes.length > 0 ? listed.map((page) => cropped(page, boxes)) : listed;
  const inside = new Set(
    part.flatMap(({ sheets }) => sheets.flatMap(({ lines }) => lines.flatMap(({ pieces }) => pieces))),
  );
  const own = boxes.length > 0 ? namedRows(part, columns) : whole;
  let rows = own.rows.filter(({ page }) => isListed(page));
  if (boxes.length > 0) rows = checkedAgainstPage(rows, whole.rows, pages, inside);
  if (caption !== null) {
    const titled = new Set(underCaption(whole.rows, pages, caption).flatMap(piecesOf));
    const known = new Set(whole.rows.flatMap(piecesOf));
    rows = rows.filter((row) => piecesOf(row).some((piece) => titled.has(piece) || !known.has(piece)));
  }

  const taken = new Set(rows.flatMap(piecesOf));
  const leftOut = whole.rows.filter((row) => row.id !== '' && !piecesOf(row).some((piece) => taken.has(piece)));
  const skipped = pages.map(({ page }) => page).filter((page) => !isListed(page));
  const unread: Unread[] = [];
  if (skipped.length > 0) unread.push({ code: 'pages', name: pageList(skipped), looksLikeRows: false });
  if (leftOut.length > 0) {
    const [{ page, id }] = leftOut;
    unread.push({ code: 'outside-table', line: page, count: leftOut.length, text: id, looksLikeRows: true });
  }
  const tablePages = new Set(rows.map(({ page }) => page));
  return {
    ...whole,
    hasHeader: whole.hasHeader || own.hasHeader,
    rows,
    leftOut,
    unread,
    holds: (page, piece) => isListed(page) && (caption === null || tablePages.has(page)) && inside.has(piece),
  };
}

function cropped(page: LinedPage, boxes: SealedPdfTable['boxes']): LinedPage {
  const sheets = page.sheets.map((sheet): LinedSheet => {
    const own = boxes.filter((box) => box.page === page.page).map(({ box }) => toSheet(box, sheet.turn));
    const isInside = (piece: Piece): boolean =>
      own.some(
        ([left, top, right, bottom]) =>
          centreOf(piece) > left && centreOf(piece) < right && middleOf(piece) > top && middleOf(piece) < bottom,
      );
    return { ...sheet, lines: linesOf(sheet.lines.flatMap(({ pieces }) => pieces.filter(isInside))) };
  });
  return { ...page, sheets: sheets.filter(({ lines }) => lines.length > 0) };
}

/** A box vouches that its rows are of one table. It cannot make a cell shorter, or clearer, than the page has it. */
function checkedAgainstPage(
  rows: readonly Row[],
  whole: readonly Row[],
  pages: readonly LinedPage[],
  inside: ReadonlySet<Piece>,
): Row[] {
  const byPiece = new Map(whole.flatMap((row) => piecesOf(row).map((piece) => [piece, row] as const)));
  const sheets = new Map(
    pages.flatMap(({ page, sheets: own }) => own.map((sheet) => [`${page} ${sheet.turn}`, sheet] as const)),
  );
  return rows.map((row) => {
    const same = byPiece.get(piecesOf(row)[0]);
    const isCut = same
      ? piecesOf(same).some((piece) => !inside.has(piece))
      : [...row.idCells, row.rawCell].some((cell) => runsOutside(cell, sheets.get(`${row.page} ${row.turn}`)!, inside));
    const kept = same?.doubt && !['detached', 'id'].includes(same.doubt) ? same.doubt : null;
    const isOtherColumn = !!same && same.doubt === null && same.raw !== row.raw;
    return {
      ...row,
      doubt: isCut || isOtherColumn ? 'boxed' : (kept ?? (row.doubt === 'detached' ? null : row.doubt)),
    };
  });
}

function runsOutside(cell: readonly Piece[], sheet: LinedSheet, inside: ReadonlySet<Piece>): boolean {
  const last = cell.at(-1);
  if (!last || isFigure(last.text)) return false;
  const below = sheet.lines.filter(({ y }) => y > last.y && y - last.y < WIDEST_LEADING * last.size);
  const isMore = (piece: Piece): boolean =>
    !inside.has(piece) &&
    sharesWidth(piece, last) &&
    !ruleBetween(sheet, centreOf(last), middleOf(last), middleOf(piece));
  return below.some(({ pieces }) => pieces.some(isMore));
}

/** The rows from a caption down to another title, or to a heading under which the header comes again. */
function underCaption(rows: readonly Row[], pages: readonly LinedPage[], caption: string): Row[] {
  const words = wordsOf(caption).join('[^\\p{L}\\p{N}]*') || '$.';
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}])${words}(?![\\p{L}\\p{N}]|[.-]\\d)`, 'iu');
  const textOf = (lines: readonly Line[]): string =>
    lines.flatMap(({ pieces }) => pieces.map(({ text, flaw }) => (flaw ? '' : text))).join(' ');
  const rowAt = new Map(rows.flatMap((row) => piecesOf(row).map((piece) => [piece, row] as const)));
  const found = new Set<Row>();
  let between: Line[] = [];
  /** The lines between the caption and the first row, while the table goes on. */
  let opening: Set<string> | undefined;
  for (const line of pages.flatMap(({ sheets }) => sheets.flatMap(({ lines }) => lines))) {
    const own = line.pieces.flatMap((piece) => rowAt.get(piece) ?? []);
    if (own.length === 0) {
      between.push(line);
      continue;
    }
    const title = between.findLastIndex(({ text }) => TITLE.test(text));
    const near = between.slice(Math.max(0, title, between.length - CAPTION_LINES));
    const header = between.findIndex(({ text, pieces }) => pieces.length > 1 && opening?.has(text));
    const isNews = (other: Line): boolean =>
      other.pieces.length === 1 && !other.isFurniture && !isNotice(other) && !opening?.has(other.text);
    if (pattern.test(textOf(near))) opening = new Set(near.map(({ text }) => text));
    else if (title >= 0 || between.slice(0, Math.max(0, header)).some(isNews)) opening = undefined;
    if (opening) for (const row of own) found.add(row);
    between = [];
  }
  return [...found];
}
