// Where no rule divides rows, decides whether a line of a column carries on the one above it.
import type { Piece } from '../content.js';
import { OVERLAPPING, WIDEST_LEADING, cellText } from '../table/lines.js';
import type { GridLine } from './body-columns.js';
import type { GridColumn } from './grids.js';

export type Link = 'joined' | 'apart' | 'unsure';

export interface Setting {
  readonly at: number;
  readonly column: GridColumn;
  /** Lines in this column may be headings, which belong to no row. */
  readonly mayHead: boolean;
  /** The least distance between two rows' own lines; endless where none are neighbours. */
  readonly pitch: number;
  readonly isDrawnByColumn: boolean;
  /** Most of the column's cells begin with a capital or a digit. */
  readonly isCapitalised: boolean;
  isAnchor(line: GridLine): boolean;
  /** The next line down that has text in the column. */
  after(line: GridLine): GridLine | undefined;
}

const UNFINISHED = /(\S[-/]|[,&]|\b(and|or|of|the|for|to|in|by|with|from|on|per|than))$/;

export function linkBetween(upper: GridLine, lower: GridLine, setting: Setting): Link {
  const { at, mayHead, pitch, isAnchor } = setting;
  const [above, below] = [upper.cells[at], lower.cells[at]];
  const [gap, { size }] = [lower.line.y - upper.line.y, lower.line];
  if (gap > WIDEST_LEADING * size) return 'apart';
  if (above.length === 0 || below.length === 0)
    return gap < OVERLAPPING * size ? 'joined' : mayHead ? 'unsure' : 'apart';
  const [end, start] = [above[above.length - 1], below[0]];
  if (mayHead && (above[0].font !== start.font || end.text.endsWith(':')))
    return /^[\p{Ll}(]/u.test(start.text) ? 'joined' : 'apart';
  if (!setting.isDrawnByColumn && start.firstDrawn === end.lastDrawn + 1) {
    const [others, isAmid] = isAnchor(upper)
      ? [upper, (piece: Piece) => piece.firstDrawn > start.firstDrawn]
      : [lower, (piece: Piece) => piece.firstDrawn < end.firstDrawn];
    if (!mayHead || others.line.pieces.some(isAmid)) return 'joined';
  }
  if (UNFINISHED.test(end.text) || (setting.isCapitalised && /^[\p{Ll}(]/u.test(start.text))) return 'joined';
  if (mayHead && hasRoomFor(start, end, setting.column)) return 'apart';
  if (Number.isFinite(pitch) && gap < 0.88 * pitch) return 'joined';
  if (!mayHead) return 'unsure';
  const indent = start.left - above[0].left;
  const next = setting.after(lower);
  const nextIndent = next ? next.cells[at][0].left - start.left : NaN;
  // A heading has its rows indented under it.
  if (indent < -1) return 'apart';
  if (isAnchor(lower) ? indent > 1 && nextIndent > -1 && !!next && isAnchor(next) : nextIndent > 1) return 'apart';
  return 'unsure';
}

/** A line that had room for the next word was not wrapped. */
function hasRoomFor(start: Piece, end: Piece, { right }: GridColumn): boolean {
  const share = (start.text.split(' ')[0].length + 1) / start.text.length;
  return end.right + share * (start.right - start.left) < right - start.size;
}

export const textAt = (line: GridLine, at: number): string => cellText(line.cells[at]);
