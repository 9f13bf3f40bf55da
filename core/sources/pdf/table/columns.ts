// Puts the pieces of a line under the cells of a header: by the vertical rules where there are any, and otherwise by
// what each piece lies under.
import type { Piece } from '../content.js';
import type { HeaderCell } from './header-cells.js';
import {
  WORD_GAP,
  areAligned,
  centreOf,
  firstWhere,
  isClosed,
  middleOf,
  sharesWidth,
  slotAround,
  wallsAt,
} from './lines.js';
import type { Extent, Line, LinedSheet } from './lines.js';
import { isCurrencySign } from './wording.js';

export interface PlacedLine {
  readonly line: Line;
  /** One for each header cell. */
  readonly cells: Piece[][];
  /** Columns that a piece runs across, or that a merged cell takes in. */
  readonly spanned: Set<number>;
  /** Columns whose cell is the whole space between two vertical rules. */
  readonly walled: Set<number>;
  /** Pieces between two rules that have no header between them. */
  readonly unplaced: Piece[];
  /** Pieces that lie under no header. `next` is the column to their right, which may be past the last. */
  loose: { readonly piece: Piece; readonly next: number; readonly columns: readonly number[] }[];
}

export class ColumnLayout {
  /** How wide the text of each column has been so far; undefined until it has had any. */
  private readonly extents: (Extent | undefined)[] = [];

  constructor(readonly cells: readonly HeaderCell[]) {}

  place(sheet: LinedSheet, line: Line): PlacedLine {
    const { cells } = this;
    const placed: PlacedLine = {
      line,
      cells: cells.map(() => []),
      spanned: new Set(),
      walled: new Set(),
      unplaced: [],
      loose: [],
    };
    const walls = wallsAt(sheet, middleOf(line));
    for (const piece of line.pieces) {
      const slot = slotAround(walls, centreOf(piece));
      const columns: number[] = [];
      for (let at = firstWhere(cells, (cell) => centreOf(cell) > slot.left); at < cells.length; at++) {
        if (centreOf(cells[at]) > slot.right) break;
        columns.push(at);
      }
      const slack = 0.3 * piece.size;
      const next = firstWhere(cells, (cell) => centreOf(cell) > centreOf(piece));
      if (piece.left < slot.left - slack || piece.right > slot.right + slack) {
        const reach = {
          left: slotAround(walls, piece.left + slack).left,
          right: slotAround(walls, piece.right - slack).right,
        };
        cells.forEach((cell, at) => sharesWidth(cell, reach) && placed.spanned.add(at));
      } else if (columns.length === 1) {
        placed.cells[columns[0]].push(piece);
        placed.walled.add(columns[0]);
      } else if (columns.length === 0) {
        placed.unplaced.push(piece);
        // The body may divide in two what the header has as one column.
        const over = [next - 1, next].filter(
          (at) => cells[at] && isInside(piece, cells[at].slot) && isClosed(cells[at].slot),
        );
        over.forEach((at) => placed.spanned.add(at));
      } else if (isClosed(slot) && columns.some((at) => at > columns[0] && cells[at].slot.left > cells[at - 1].left)) {
        columns.forEach((at) => placed.spanned.add(at));
      } else {
        const over = columns.filter((at) => sharesWidth(cells[at], piece));
        if (over.length === 1) placed.cells[over[0]].push(piece);
        else if (over.length > 1) over.forEach((at) => placed.spanned.add(at));
        else placed.loose.push({ piece, next, columns: columns.filter((at) => at === next || at === next - 1) });
      }
    }
    return placed;
  }

  /**
   * Finds the columns of pieces that lie under no header, such as short numbers at the right of a wide column. It goes
   * by these lines and by those that were given to `learn`.
   */
  settle(lines: readonly PlacedLine[]): void {
    if (lines.every(({ loose }) => loose.length === 0)) return;
    const extents = widened(this.extents, lines);
    const byExtent = (piece: Piece, columns: readonly number[]): number[] =>
      columns.filter((at) => extents[at] && sharesWidth(extents[at], piece));
    const byElimination = (piece: Piece, columns: readonly number[], { line, cells }: PlacedLine): number[] => {
      const position = line.pieces.indexOf(piece);
      if (position > 0 && piece.left - line.pieces[position - 1].right < WORD_GAP * piece.size) return [];
      const isFull = line.pieces.length === cells.length;
      return columns.filter((at) => cells[at].length === 0 && (isFull ? at === position : !extents[at]));
    };
    const byAmount = (piece: Piece, columns: readonly number[], { line, cells }: PlacedLine): number[] =>
      isCurrencySign(piece)
        ? columns.filter((at) => cells[at].includes(line.pieces[line.pieces.indexOf(piece) + 1]))
        : [];
    for (const choose of [byExtent, byElimination, byExtent, byAmount]) {
      for (const placed of lines) {
        if (placed.line.pieces.length > 4 * placed.cells.length) continue;
        placed.loose = placed.loose.filter(({ piece, columns }) => {
          const chosen = choose(piece, columns, placed);
          if (chosen.length !== 1) return true;
          placed.cells[chosen[0]].push(piece);
          placed.cells[chosen[0]].sort((a, b) => a.left - b.left);
          if (choose === byElimination && placed.line.pieces.length === placed.cells.length)
            widen(extents, chosen[0], piece);
          return false;
        });
      }
    }
  }

  learn(lines: readonly PlacedLine[]): void {
    widened(this.extents, lines).forEach((extent, at) => (this.extents[at] = extent));
  }

  /** Whether a cell shares an edge or its centre with its header, or with the text that its column has had. */
  isAligned(column: number, cell: readonly Piece[]): boolean {
    const own = { left: cell[0].left, right: cell[cell.length - 1].right };
    const { slot } = this.cells[column];
    return [this.cells[column], this.extents[column], isClosed(slot) ? slot : undefined].some(
      (other) => other && areAligned(own, other),
    );
  }
}

const isInside = (piece: Piece, { left, right }: Extent): boolean => centreOf(piece) > left && centreOf(piece) < right;

function widen(extents: (Extent | undefined)[], column: number, { left, right }: Extent): void {
  const known = extents[column];
  if (known && known.left <= left && known.right >= right) return;
  extents[column] = { left: Math.min(left, known?.left ?? left), right: Math.max(right, known?.right ?? right) };
}

function widened(known: readonly (Extent | undefined)[], lines: readonly PlacedLine[]): (Extent | undefined)[] {
  const extents = [...known];
  for (const { cells } of lines) cells.forEach((cell, at) => cell.forEach((piece) => widen(extents, at, piece)));
  return extents;
}
