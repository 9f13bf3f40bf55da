// Follows one table down from its header, across gaps, headings and pages, and decides where it ends.
import type { Piece } from '../content.js';
import { ColumnLayout, type PlacedLine } from './columns.js';
import type { HeaderCell } from './header-cells.js';
import type { NamedColumns } from './header.js';
import { idPieces, idText, shapeOf } from './ids.js';
import {
  WIDEST_LEADING,
  areAligned,
  cellText,
  centreOf,
  middleOf,
  ruleBetween,
  wallsAt,
  type Line,
  type LinedSheet,
} from './lines.js';
import { isCutShort, readRows, type Row } from './rows.js';
import {
  CAPTION,
  NOTE,
  TOTAL,
  areHeadings,
  isAmount,
  isNotice,
  isPageNumber,
  namesPage,
  numbersColumns,
  stemsOf,
} from './wording.js';

const MOST_SHAPES = 50;

export class Table {
  readonly rows: Row[] = [];
  /** The lines that were read as its rows. */
  readonly lines: Line[] = [];
  /** The text on those lines that is in none of its columns, such as that of a table beside it. */
  readonly beside: Piece[] = [];
  private readonly layout: ColumnLayout;
  private readonly shapes: Set<string>;
  private last: Row | undefined;
  /** What has come between the last row and here. */
  private between: { line: Line; page: number }[] = [];
  private doubt: Row['doubt'] = null;
  private hasHeadings = false;
  private isWalled: boolean;
  private idFont: number | undefined;
  /** The last page on which it had its header or a row. */
  page: number;

  constructor(
    cells: readonly HeaderCell[],
    private readonly named: NamedColumns,
    page: number,
    /** The table on an earlier page that this one continues, with its header repeated. */
    earlier?: Table,
  ) {
    this.last = earlier?.last;
    this.isWalled = earlier?.isWalled ?? false;
    this.shapes = new Set(earlier?.shapes);
    this.layout = new ColumnLayout(cells);
    this.page = page;
    const names = [...named.ids, named.raw].flatMap((at) => [...cells[at].group, ...cells[at].pieces]);
    if (names.some((piece) => piece.flaw)) this.doubt = 'header';
  }

  read(sheet: LinedSheet, lines: readonly Line[]): void {
    const pitch = usualPitch(lines);
    let stretch: PlacedLine[] = [];
    const finish = (): void => {
      if (stretch.length > 0) this.readStretch(sheet, stretch);
      stretch = [];
    };
    for (const line of lines) {
      const placed = this.layout.place(sheet, line);
      const above = stretch.at(-1);
      const isBoxed = placed.walled.size > 0 || placed.spanned.size > 0;
      const leavesBox =
        above !== undefined &&
        above.walled.size > 1 &&
        line.y - above.line.y > 1.3 * line.size &&
        wallsAt(sheet, middleOf(line)).length === 0;
      const isFar = above !== undefined && line.y - above.line.y > Math.max(2.4 * line.size, 1.5 * pitch);
      if (leavesBox || (isFar && !(isBoxed && wallsAt(sheet, middleOf(above.line), middleOf(line)).length > 1)))
        finish();
      const isRunningHead =
        !above && line.isFurniture && sheet.page > this.page && !this.hasId(placed) && !this.isLeftOver(placed);
      if (isRunningHead || this.isProse(placed, above)) {
        finish();
        this.between.push({ line, page: sheet.page });
      } else stretch.push(placed);
    }
    finish();
  }

  /** Its last row may go on, unread, at the top of this page. */
  doubtPageBreak(page: number): void {
    if (this.last?.page === page - 1) this.last.doubt ??= 'pageBreak';
  }

  private hasId(placed: PlacedLine): boolean {
    return this.named.ids.some((column) => placed.cells[column].length > 0);
  }

  /** Whether a line with no id looks like more of the last row's cells. */
  private isLeftOver(placed: PlacedLine): boolean {
    const { line, cells, walled, spanned } = placed;
    if (!this.last || this.hasId(placed) || spanned.size > 0 || isNotice(line) || namesPage(line)) return false;
    const model = [...this.last.rawCell, ...this.last.idCells.flat()];
    const isLikeRow = (piece: Piece): boolean => model.some(({ size }) => Math.abs(size - piece.size) < 0.1 * size);
    const linesUp = (cell: Piece[], column: number): boolean =>
      walled.has(column) ||
      this.layout.isAligned(column, cell) ||
      this.last!.lines.some(({ pieces }) => pieces.some((piece) => areAligned(piece, cell[0])));
    return cells.some((cell, column) => cell.length > 0 && isLikeRow(cell[0]) && linesUp(cell, column));
  }

  private isProse(placed: PlacedLine, above: PlacedLine | undefined): boolean {
    const { ids, raw } = this.named;
    if (ids.some((column) => placed.spanned.has(column))) return true;
    if (above && placed.line.y - above.line.y <= WIDEST_LEADING * placed.line.size) return false;
    return placed.spanned.has(raw) && placed.cells.every((cell) => cell.length === 0) && placed.loose.length === 0;
  }

  /** Lines that follow each other closely. A heading or another header among them divides them further. */
  private readStretch(sheet: LinedSheet, lines: PlacedLine[]): void {
    this.layout.settle(lines);
    let start = 0;
    let lastId: PlacedLine | undefined;
    const shapes = new Set(this.shapes);
    lines.forEach((placed, at) => {
      const hasId = this.hasId(placed);
      const isBreak = hasId
        ? this.isHeading(sheet, placed, lines[at - 1], lastId, shapes)
        : isCentredCaption(lines, at) || this.isTotal(placed, lastId);
      if (isBreak) {
        this.readBody(sheet, lines.slice(start, at));
        const mayBeWrapped = (!hasId || placed.cells[this.named.raw].length > 0) && !TOTAL.test(placed.line.text);
        const isAttached = at > start ? this.hangsFrom(sheet, lines[at - 1], placed) : this.isLeftOver(placed);
        if (this.last && mayBeWrapped && isAttached) this.last.doubt ??= 'extent';
        this.between.push({ line: placed.line, page: sheet.page });
        start = at + 1;
      } else if (hasId) {
        shapes.add(shapeOf(idText((lastId = placed), this.named.ids)));
        this.isWalled ||= placed.walled.has(this.named.ids[0]);
        this.idFont ??= idPieces(placed, this.named.ids)[0].font;
      }
    });
    this.readBody(sheet, lines.slice(start));
  }

  private isHeading(
    sheet: LinedSheet,
    placed: PlacedLine,
    above: PlacedLine | undefined,
    lastId: PlacedLine | undefined,
    shapes: ReadonlySet<string>,
  ): boolean {
    const { ids, raw } = this.named;
    const { cells } = this.layout;
    const { line } = placed;
    const id = idText(placed, ids);
    if (TOTAL.test(id) || (shapes.size === 0 && numbersColumns(line))) return true;
    if (NOTE.test(id) && !placed.walled.has(ids[0]) && !this.isInIdCell(sheet, placed, lastId)) return true;
    // In a ruled table, a line that has no value and no rule after its first cell is not a row.
    const isOutsideCells = this.isWalled && !placed.walled.has(ids[0]) && placed.cells[raw].length === 0;
    if (isOutsideCells && !(above && this.hangsFrom(sheet, above, placed)) && !/^\S*\d\S*$/.test(id)) return true;
    const { font } = idPieces(placed, ids)[0];
    const isKnownShape = shapes.has(shapeOf(id));
    const mayBeFooter = placed.walled.size === 0 && !(lastId && this.hangsFrom(sheet, lastId, placed));
    if (
      mayBeFooter &&
      line.isFurniture &&
      (isPageNumber(line) || (!isKnownShape && shapes.size > 0 && !/\S-$/.test(id)))
    )
      return true;
    if (line.pieces.length === idPieces(placed, ids).length) {
      if (isKnownShape && font === this.idFont) return false;
      if (!above || !lastId) return !(/\S[-/]$/.test(id) || /^\S*\d\S*$/.test(id));
      return !this.hangsFrom(sheet, lastId, placed) && !/^\S*\d\S*$/.test(id);
    }
    const isFooter = line.isFurniture || namesPage(line);
    if (isFooter && !isKnownShape && !/\S-$/.test(id) && shapes.size > 0 && placed.walled.size === 0) return true;
    if (/\d/.test(id) || this.idFont === undefined) return false;
    const rawStems = stemsOf(cellText(placed.cells[raw]));
    const namesColumn = cells.some((cell) => stemsOf(cell.text).some((stem) => rawStems.includes(stem)));
    return (
      (font !== this.idFont || (!isKnownShape && (namesColumn || !/\d/.test(line.text)))) &&
      !this.isInIdCell(sheet, placed, lastId)
    );
  }

  /** A total with no id. Its type or its amount must show that it is not a wrapped line that begins with "Total". */
  private isTotal({ line, cells }: PlacedLine, lastId: PlacedLine | undefined): boolean {
    const { raw } = this.named;
    if (!lastId || !TOTAL.test(line.text) || cells[raw].includes(line.pieces[0])) return false;
    const isInOtherType = line.pieces.every(({ font }) => lastId.line.pieces.every((piece) => piece.font !== font));
    return isInOtherType || (isAmount(cells[raw]) && isAmount(lastId.cells[raw]));
  }

  /** Whether a line carries on the id cell above it. */
  private isInIdCell(sheet: LinedSheet, placed: PlacedLine, lastId: PlacedLine | undefined): boolean {
    if (!lastId || !this.hangsFrom(sheet, lastId, placed)) return false;
    const { ids } = this.named;
    const isDrawnNext = idPieces(placed, ids)[0].firstDrawn === idPieces(lastId, ids).at(-1)!.lastDrawn + 1;
    return isDrawnNext || /^[([]/.test(idText(placed, ids));
  }

  /** Whether a line is near enough to the one above, with no rule between, to be its wrapping. */
  private hangsFrom(sheet: LinedSheet, { line: upper }: PlacedLine, { line: lower, walled }: PlacedLine): boolean {
    const [column] = this.named.ids;
    if (ruleBetween(sheet, centreOf(this.layout.cells[column]), middleOf(upper), middleOf(lower))) return false;
    return walled.has(column) || lower.y - upper.y <= WIDEST_LEADING * lower.size;
  }

  private readBody(sheet: LinedSheet, lines: readonly PlacedLine[]): void {
    if (lines.length === 0) return;
    const { layout, named, shapes } = this;
    const between = this.between.filter(({ line }) => !line.isFurniture && !isNotice(line));
    if (!this.resumes(sheet, lines)) {
      const isAfterRow = between.length === 0;
      for (const placed of lines) {
        const isNewPage = this.last !== undefined && this.last.page < sheet.page;
        const isFooter = placed.line.isFurniture && placed.line.y > (sheet.top + sheet.bottom) / 2;
        if (!(isAfterRow || isNewPage) || isFooter || !this.isLeftOver(placed))
          this.between.push({ line: placed.line, page: sheet.page });
        else if (placed.cells[named.raw].length > 0) this.last!.doubt ??= isNewPage ? 'pageBreak' : 'blankId';
      }
      return;
    }
    if (between.length > 0) {
      const isOwnHeading = between.at(-1)!.page === this.page || this.hasHeadings;
      if (isOwnHeading && areHeadings(between.map(({ line }) => line))) this.hasHeadings = true;
      else this.doubt = 'detached';
    }

    for (const row of readRows({ sheet, lines, layout, named, shapes, previous: this.last })) {
      if (this.doubt) row.doubt = this.doubt;
      this.rows.push(row);
      if (row.id === '') continue;
      // A footer that is taken for a row with no value must not draw the doubt from the row above it.
      if (row.raw !== '' || isCutShort(row) || !this.last) this.last = row;
      if (shapes.size < MOST_SHAPES) shapes.add(shapeOf(row.id));
    }
    layout.learn(lines);
    for (const { line, unplaced, loose } of lines) {
      this.lines.push(line);
      for (const piece of unplaced) this.beside.push(piece);
      for (const { piece } of loose) this.beside.push(piece);
    }
    this.between = [];
    this.page = sheet.page;
  }

  /** Lines that do not follow straight on from the header must begin with a row like those before. */
  private resumes(sheet: LinedSheet, lines: readonly PlacedLine[]): boolean {
    const { ids, raw } = this.named;
    const first = lines.find((placed) => idPieces(placed, ids).length > 0);
    if (!first) return false;
    const isFilled = (placed: PlacedLine): boolean =>
      placed.cells.some((cell, at) => cell.length > 0 && !ids.includes(at));
    const id = idText(first, ids);
    if (this.last && isCutShort(this.last) && /^\S+$/.test(id)) return true;
    if (!first.walled.has(ids[0]) && !lines.some(isFilled)) return false;
    const isFirst = this.rows.length === 0;
    const header = this.layout.cells[ids[0]].pieces.at(-1)!;
    if (isFirst && sheet.page === this.page && lines[0].line.y - header.y < 8 * header.size) return true;
    const shape = shapeOf(id);
    const isKnown =
      this.shapes.has(shape) || /\d-$/.test(id) || [...this.shapes].some((known) => known.startsWith(`${shape} `));
    if (isFirst ? !/\d/.test(id) : !isKnown) return false;
    if (sheet.page === this.page && this.between.length === 0) return true;
    const valued = lines.find((placed) => placed.cells[raw].length > 0);
    const linesUp = (placed: PlacedLine, column: number): boolean =>
      placed.cells[column].length === 0 ||
      (placed.walled.has(column) && (sheet.page === this.page || isFirst)) ||
      this.layout.isAligned(column, placed.cells[column]);
    return ids.every((column) => linesUp(first, column)) && (!valued || linesUp(valued, raw));
  }
}

/** In an unruled table it falls among the columns, where only its type or its place tells it from a wrapped line. */
function isCentredCaption(lines: readonly PlacedLine[], at: number): boolean {
  const { line, walled } = lines[at];
  const [piece] = line.pieces;
  if (line.pieces.length > 1 || walled.size > 0 || !CAPTION.test(line.text)) return false;
  const isSameCell = (other: Piece): boolean =>
    other !== piece && other.font === piece.font && areAligned(other, piece, 0.5 * piece.size);
  return !lines.slice(Math.max(0, at - 3), at + 4).some((other) => other.line.pieces.some(isSameCell));
}

function usualPitch(lines: readonly Line[]): number {
  const gaps = lines.slice(1, 13).map((line, at) => line.y - lines[at].y);
  return gaps.sort((a, b) => a - b)[Math.floor((gaps.length - 1) * 0.6)] ?? 0;
}
