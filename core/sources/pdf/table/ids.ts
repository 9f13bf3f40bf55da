// Reads the id cells of a stretch of table lines. Each is the anchor of one row.
import type { Piece } from '../content.js';
import type { PlacedLine } from './columns.js';
import { WIDEST_LEADING, cellText } from './lines.js';

export interface Anchor {
  readonly lines: PlacedLine[];
  /** One for each id column. */
  readonly parts: Piece[][];
  isUnclear: boolean;
}

export interface IdContext {
  readonly columns: readonly number[];
  /** The shapes of the ids that the table has had so far. */
  readonly shapes: ReadonlySet<string>;
  /** Whether a horizontal rule lies between two lines, in the first id column. */
  isRuledOff(upper: PlacedLine, lower: PlacedLine): boolean;
}

export const idPieces = (placed: PlacedLine, columns: readonly number[]): Piece[] =>
  columns.flatMap((column) => placed.cells[column]);

/** Without the dots that lead the eye to the next column. */
export const idCellText = (cell: readonly Piece[]): string =>
  cellText(cell, { afterSlash: '' }).replace(/(?<=[^. ])( ?\.){4,}$/, '');

export const idText = (placed: PlacedLine, columns: readonly number[]): string =>
  columns.map((column) => idCellText(placed.cells[column])).join('-');

/** What ids of one kind have in common: 048-217-009 and 101-03-22A are both `9-9-9`. */
export function shapeOf(id: string): string {
  return id.replace(/[\p{L}\p{N}]+/gu, (word) => (/\d/.test(word) ? '9' : 'a')).replace(/a( a)+/g, 'a');
}

export function findAnchors(lines: readonly PlacedLine[], { columns, shapes, isRuledOff }: IdContext): Anchor[] {
  const idLines = lines.filter((placed) => idPieces(placed, columns).length > 0);
  const links = idLines.slice(1).map((lower, at) => {
    const upper = idLines[at];
    const [above, below] = [idPieces(upper, columns).at(-1)!, idPieces(lower, columns)[0]];
    const isDrawnNext = below.firstDrawn === above.lastDrawn + 1;
    return { gap: below.y - above.y, size: above.size, isRuled: isRuledOff(upper, lower), isDrawnNext, above, below };
  });
  const rulesDivideRows =
    links.filter((link) => link.isRuled).length * 3 >= links.length && links.some((link) => link.isRuled);
  const isDrawnByCell = links.some((link) => !link.isDrawnNext);
  const hasValues = (placed: PlacedLine): boolean => placed.line.pieces.length > idPieces(placed, columns).length;
  const leastGap = (counts: (upper: PlacedLine, lower: PlacedLine) => boolean): number =>
    links.reduce(
      (least, { gap }, at) => (counts(idLines[at], idLines[at + 1]) ? Math.min(least, gap) : least),
      Infinity,
    );
  const rowPitch = leastGap((_, lower) => hasValues(lower));
  const fullPitch = leastGap((upper, lower) => hasValues(upper) && hasValues(lower));

  const anchors: Anchor[] = [];
  idLines.forEach((placed, at) => {
    const parts = columns.map((column) => [...placed.cells[column]]);
    const start = (isUnclear = false): void => void anchors.push({ lines: [placed], parts, isUnclear });
    const link = links[at - 1];
    if (!link || link.isRuled) return start();
    const last = anchors[anchors.length - 1];
    const isInOneBox = rulesDivideRows && placed.walled.has(columns[0]);
    if (!isInOneBox && link.gap > WIDEST_LEADING * link.size) return start();

    const shape = shapeOf(idText(placed, columns));
    const isBroken = /\S[-/]$/.test(link.above.text) || /^[-/]\S/.test(link.below.text);
    const isLikeId = shape === shapeOf(idText(last.lines[0], columns)) || shapes.has(shape);
    const isRowUnfinished = idLines[at - 1].line.pieces.some((piece) => piece.firstDrawn > link.below.firstDrawn);
    const isOneCell = isInOneBox || (isDrawnByCell && link.isDrawnNext && isRowUnfinished);
    // One line of a name looks like another, so only the order of drawing and the spacing show that it wraps.
    const isRaised = !hasValues(idLines[at - 1]) && Number.isFinite(fullPitch) && link.gap < 0.9 * fullPitch;
    const isWrappedName = !shape.includes('9') && isDrawnByCell && link.isDrawnNext && (isOneCell || isRaised);
    if (
      isBroken ||
      isWrappedName ||
      (!isLikeId && (isOneCell || (Number.isFinite(rowPitch) && link.gap < 0.9 * rowPitch)))
    ) {
      last.lines.push(placed);
      parts.forEach((part, column) => last.parts[column].push(...part));
    } else if (isOneCell) {
      // Either one id of two like lines, or two ids that share a cell.
      last.isUnclear = true;
      start(true);
    } else if (isLikeId || (hasValues(placed) && !/^[([]/.test(link.below.text))) start();
    else last.isUnclear = true;
  });
  return anchors;
}
