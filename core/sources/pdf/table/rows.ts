// Turns a stretch of table lines into rows, by finding which id each line of the value column belongs to.
import type { Piece, Turn } from '../content.js';
import type { ColumnLayout, PlacedLine } from './columns.js';
import type { NamedColumns } from './header.js';
import { findAnchors, idCellText, shapeOf, type Anchor } from './ids.js';
import {
  WIDEST_LEADING,
  WORD_GAP,
  areAligned,
  cellText,
  centreOf,
  middleOf,
  ruleBetween,
  type Line,
  type LinedSheet,
} from './lines.js';
import { groupBySpacing, isDrawnNext, type Step } from './spacing.js';
import { TOTAL, isAmount, isCurrencySign } from './wording.js';

/** Why a row cannot be relied on. Each completes "its row on page 3 …". */
export const DOUBTS = {
  id: 'has an id cell that cannot be told apart from the lines around it',
  extent: 'has a value whose beginning and end are unclear',
  shortened: 'has a value that ends in an ellipsis, and so seems to be cut short',
  merged: 'shares its value cell with other rows',
  columns: 'has text that does not keep to the columns',
  blankId: 'is next to a value with no id, which may belong to it',
  pageBreak: 'may continue on the next page',
  boxed: 'runs over the edge of the box that the recipe draws round the table',
  header: 'is under a header that is not plainly visible',
  detached: 'may belong to another table, since other text separates it from the header',
} as const;

export interface Row {
  /** '' if an id cell is blank. */
  id: string;
  readonly raw: string;
  readonly page: number;
  readonly turn: Turn;
  readonly idCells: readonly (readonly Piece[])[];
  readonly rawCell: readonly Piece[];
  /** The lines that its id and value stand on. */
  readonly lines: readonly Line[];
  /** Rules, and not only spacing, say where its value cell ends. */
  readonly isRuled: boolean;
  doubt: keyof typeof DOUBTS | null;
}

export interface Stretch {
  readonly sheet: LinedSheet;
  readonly lines: readonly PlacedLine[];
  readonly layout: ColumnLayout;
  readonly named: NamedColumns;
  readonly shapes: ReadonlySet<string>;
  /** The row before these lines, perhaps on an earlier page. */
  readonly previous: Row | undefined;
}

export function readRows(stretch: Stretch): Row[] {
  const { sheet, lines, layout, named, previous } = stretch;
  const isNewPage = previous !== undefined && previous.page < sheet.page;
  const ruledAt = (column: number) => (upper: PlacedLine, lower: PlacedLine) =>
    !!ruleBetween(sheet, centreOf(layout.cells[column]), middleOf(upper.line), middleOf(lower.line));
  const [idsRuledOff, valuesRuledOff] = [ruledAt(named.ids[0]), ruledAt(named.raw)];
  const anchors = findAnchors(lines, { columns: named.ids, shapes: stretch.shapes, isRuledOff: idsRuledOff });

  const bands: Step[][] = [];
  let last: Step | undefined;
  for (const step of stepsOf(lines, anchors, named.raw)) {
    if (!last || valuesRuledOff(last.lines.at(-1)!, step.lines[0])) bands.push([]);
    bands[bands.length - 1].push((last = step));
  }

  const groups = bands.flatMap((band) => {
    const own = band.filter((step) => step.anchor);
    const isMerged = own.some((step, at) => at > 0 && idsRuledOff(own[at - 1].lines[0], step.lines[0]));
    const isAtPageTop = band === bands[0] && isNewPage;
    // Unless rules divide the rows, the box at the top of a page may also hold the end of the row before.
    const mayHoldTwo = isAtPageTop && !band[0].anchor && !(previous.isRuled && bands.length > 1);
    const isRuled = own.length <= 1 && !mayHoldTwo && isBoxedIn(stretch, band);
    return (isRuled ? [band] : groupBySpacing(band, isAtPageTop)).map((steps) => ({ steps, isRuled, isMerged }));
  });

  const rows: Row[] = [];
  let above = previous;
  // A value with no id at the foot of a page may be the beginning of the first row of the next.
  let doubtsNext = isNewPage && previous.doubt === 'blankId';
  groups.forEach(({ steps, isRuled, isMerged }, at) => {
    const own = steps.filter((step) => step.anchor);
    const rawCell = steps.flatMap((step) => step.raw);
    const placed = steps.flatMap((step) => step.lines);
    const common = { raw: cellText(rawCell), page: sheet.page, turn: sheet.turn, rawCell, isRuled };
    if (own.length === 0) {
      if (above) above.doubt ??= above.page < sheet.page ? 'pageBreak' : 'blankId';
      const [before, after] = [groups[at - 1]?.steps.at(-1), groups[at + 1]?.steps[0]];
      const gapBefore = before ? steps[0].top - before.bottom : Infinity;
      doubtsNext =
        !!after &&
        !idsRuledOff(placed.at(-1)!, after.lines[0]) &&
        (after.top - steps.at(-1)!.bottom < 1.2 * gapBefore || isDrawnNext(steps.at(-1)!, after));
      const isFull = ({ cells }: PlacedLine): boolean =>
        cells.every((cell, at) => cell.length > 0 || named.ids.includes(at));
      const isWholeRow =
        (isRuled && placed[0].walled.has(named.raw)) || (isFull(placed[0]) && placed[0].line.pieces.length > 1);
      const isLeftOver = at === 0 && above !== undefined && above.page < sheet.page;
      if (isWholeRow && !isLeftOver) rows.push({ ...common, id: '', idCells: [], lines: [], doubt: null });
      return;
    }
    let doubt: Row['doubt'] = null;
    if (isMerged) doubt = 'merged';
    else if (own.length > 1 || !(isRuled || standsBeside(own[0], rawCell))) doubt = 'extent';
    else if (mayEndInTotal(steps, isRuled)) doubt = 'extent';
    else if (/(…|\.\.\.)$/.test(common.raw)) doubt = 'shortened';
    else if (doubtsNext) doubt = 'blankId';
    else if (!placed.every((line) => keepsToColumns(stretch, line, rawCell))) doubt = 'columns';
    doubtsNext = false;
    for (const { parts, isUnclear } of own.map((step) => step.anchor!)) {
      const id = parts.some((part) => part.length === 0) ? '' : parts.map(idCellText).join('-');
      if (above && isCutShort(above) && !stretch.shapes.has(shapeOf(id))) {
        above.id += id;
        continue;
      }
      above = { ...common, id, idCells: parts, lines: placed.map(({ line }) => line), doubt: isUnclear ? 'id' : doubt };
      if (isCutShort(above)) above.doubt ??= 'pageBreak';
      const upper = rows.at(-1);
      if (upper && !isRuled && areDrawnAsOneCell(upper, above)) {
        upper.doubt ??= 'extent';
        above.doubt ??= 'extent';
      }
      rows.push(above);
    }
  });
  return rows;
}

/** Its id breaks off at a hyphen, and goes on at the top of the next page. */
export const isCutShort = (row: Row): boolean => /\S-$/.test(row.id);

/** With no rules, a cell that reaches down to the next row looks like that row's value. The order of drawing gives it away. */
function areDrawnAsOneCell(upper: Row, lower: Row): boolean {
  const [end, start] = [upper.rawCell.at(-1), lower.rawCell.at(0)];
  const [upperId, lowerId] = [upper.idCells[0]?.at(-1), lower.idCells[0].at(0)];
  if (!end || !start || !upperId || !lowerId || start.firstDrawn !== end.lastDrawn + 1) return false;
  const isDrawnByColumn = lowerId.firstDrawn === upperId.lastDrawn + 1;
  const isOutOfTurn = start.firstDrawn < lowerId.firstDrawn;
  return !isDrawnByColumn && (isOutOfTurn || upper.rawCell.length + lower.rawCell.length === 2);
}

/** A total close under the last row looks like a wrapped line. So does one with no label, under a row's own amount. */
function mayEndInTotal(steps: readonly Step[], isRuled: boolean): boolean {
  const valued = steps.filter(({ raw }) => raw.length > 0);
  if (valued.slice(1).some(({ lines }) => TOTAL.test(lines[0].line.text))) return true;
  return !isRuled && valued.filter(({ raw }) => isAmount(raw)).length > 1;
}

function stepsOf(lines: readonly PlacedLine[], anchors: readonly Anchor[], raw: number): Step[] {
  const steps: Step[] = [];
  for (let at = 0, next = 0; at < lines.length; at++) {
    const anchor = anchors[next]?.lines[0] === lines[at] ? anchors[next++] : undefined;
    const first = at;
    if (anchor) at = lines.indexOf(anchor.lines[anchor.lines.length - 1], at);
    else if (lines[at].cells[raw].length === 0 && !lines[at].spanned.has(raw) && !hasLooseBeside(lines[at], raw))
      continue;
    const own = lines.slice(first, at + 1);
    const [top, bottom] = [lines[first].line.y, lines[at].line.y];
    steps.push({ anchor, lines: own, raw: own.flatMap((line) => line.cells[raw]), top, bottom });
  }
  return steps;
}

/** Whether rules close the value cell above and below. The last cell on a page may have only its sides. */
function isBoxedIn({ sheet, layout, named }: Stretch, band: readonly Step[]): boolean {
  const lines = band.flatMap((step) => step.lines);
  const [first, last] = [lines[0].line, lines[lines.length - 1].line];
  if (
    lines.every((line) => line.cells[named.raw].length === 0 || line.walled.has(named.raw)) &&
    band.some((step) => step.raw.length > 0)
  ) {
    return true;
  }
  const x = centreOf(layout.cells[named.raw]);
  const isTight = band.every((step, at) => at === 0 || step.top - band[at - 1].bottom <= WIDEST_LEADING * first.size);
  const hasTop = ruleBetween(sheet, x, middleOf(first) - 4 * first.size, middleOf(first));
  return isTight && !!hasTop && !!ruleBetween(sheet, x, middleOf(last), middleOf(last) + 4 * last.size);
}

function standsBeside({ top, bottom }: Step, rawCell: readonly Piece[]): boolean {
  if (rawCell.length === 0) return true;
  const slack = 0.75 * rawCell[0].size;
  return rawCell[0].y <= bottom + slack && rawCell[rawCell.length - 1].y >= top - slack;
}

function hasLooseBeside({ loose }: PlacedLine, column: number): boolean {
  return loose.some(({ columns, next }) => columns.includes(column) && next > 0);
}

/** False if other text may be part of the id or value, or if they may be words of a sentence that fell into place. */
function keepsToColumns({ layout, named, lines }: Stretch, placed: PlacedLine, rawCell: readonly Piece[]): boolean {
  if (hasLooseBeside(placed, named.raw)) return false;
  const { pieces } = placed.line;
  return [...named.ids, named.raw].every((column) => {
    if (placed.spanned.has(column)) return false;
    const cell = placed.cells[column];
    if (cell.length === 0) return true;
    const [first, last] = [cell[0], cell[cell.length - 1]];
    const mayBeJustified = column === named.raw && last !== rawCell[rawCell.length - 1];
    const hasGap = cell.some(
      (piece, at) => at > 0 && piece.left - cell[at - 1].right > 2.5 * piece.size && !isCurrencySign(cell[at - 1]),
    );
    if (hasGap && !mayBeJustified && !placed.walled.has(column)) return false;
    const [before, after] = [pieces[pieces.indexOf(first) - 1], pieces[pieces.indexOf(last) + 1]];
    const near = [
      ...(before && first.left - before.right < WORD_GAP * first.size ? [before] : []),
      ...(after && after.left - last.right < WORD_GAP * last.size ? [after] : []),
    ];
    if (placed.walled.has(column)) return near.every((piece) => !placed.unplaced.includes(piece));
    const linesUp = (piece: Piece): boolean => {
      const own = placed.cells.findIndex((other) => other.includes(piece));
      if (own < 0) return false;
      if (layout.isAligned(own, placed.cells[own])) return true;
      const extent = (of: Piece[]) => ({ left: of[0].left, right: of[of.length - 1].right });
      const peers = lines.slice(0, 60).filter((other) => other !== placed && other.cells[own].length > 0);
      return peers.some((other) => areAligned(extent(other.cells[own]), extent(placed.cells[own])));
    };
    return near.length === 0 || [first, ...near].every(linesUp);
  });
}
