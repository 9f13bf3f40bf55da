// Finds the header of a table by the names of its columns. A name must be a whole header cell, wrapped lines included.
import type { Piece } from '../content.js';
import type { PdfColumns } from '../reading.js';
import { cellText, centreOf, middleOf, ruleBetween, sharesWidth, slotAround, wallsAt } from './lines.js';
import type { Extent, Line, LinedSheet } from './lines.js';

export interface HeaderCell extends Extent {
  readonly text: string;
  readonly pieces: readonly Piece[];
  /** The space between the vertical rules around it. */
  readonly slot: Extent;
}

/** Positions among a header's cells. */
export interface NamedColumns {
  readonly ids: readonly number[];
  readonly raw: number;
}

export interface Header {
  /** Positions among the sheet's lines. */
  readonly first: number;
  readonly last: number;
  /** From left to right. */
  readonly cells: readonly HeaderCell[];
  /** Several where tables stand side by side; none where a name is missing or ambiguous. */
  readonly named: readonly NamedColumns[];
}

const MOST_LINES = 8;
const MOST_CELLS = 200;
const HEADER_LEADING = 1.45;

const keyOf = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_]+/g, '');

/** Every header on the sheet that has the first id column, from the top down. */
export function findHeaders(sheet: LinedSheet, columns: PdfColumns): Header[] {
  const idKey = keyOf(columns.idColumns[0] ?? '');
  const headers: Header[] = [];
  for (let at = 0; at < sheet.lines.length && idKey; at++) {
    if (sheet.lines[at].pieces.length > MOST_CELLS) continue;
    for (const piece of sheet.lines[at].pieces) {
      const idCell = piece.text.length <= 2 * idKey.length ? spellOut(sheet, at, piece, idKey) : undefined;
      if (!idCell) continue;
      const [first, last] = bandAround(sheet, at, idCell.last, piece, (headers.at(-1)?.last ?? -1) + 1);
      const cells = cellsOf(sheet, sheet.lines.slice(first, last + 1));
      if (cells.length < 2) continue;
      headers.push({ first, last, cells, named: nameColumns(cells, columns) });
      at = last;
      break;
    }
  }
  return headers;
}

/** Follows a name down from `start`, and gives the line on which it ends. */
function spellOut({ lines }: LinedSheet, at: number, start: Piece, key: string): { last: number } | undefined {
  let spelt = keyOf(start.text);
  for (let last = at, above = start; spelt && key.startsWith(spelt);) {
    if (spelt === key) return { last };
    let below: Piece | undefined;
    while (!below && ++last < Math.min(lines.length, at + MOST_LINES)) {
      below = lines[last].pieces.find((piece) => sharesWidth(piece, above));
    }
    if (!below || below.y - above.y > 2 * above.size) break;
    spelt += keyOf((above = below).text);
  }
  return undefined;
}

/** Widens the lines of the id column's name to those of the whole header, whose other cells may be taller. */
function bandAround(sheet: LinedSheet, first: number, last: number, id: Piece, floor: number): [number, number] {
  const { lines } = sheet;
  const x = centreOf(id);
  const [top, bottom] = [middleOf(lines[first]), middleOf(lines[last])];
  const inBand = (): Piece[] => lines.slice(first, last + 1).flatMap((line) => line.pieces);
  const isRuledOff = (upper: Line, lower: Line): boolean => !!ruleBetween(sheet, x, middleOf(upper), middleOf(lower));
  const isAlike = (line: Line, next: Line): boolean =>
    Math.abs(line.y - next.y) <= HEADER_LEADING * id.size &&
    line.pieces.some((piece) => piece.font === id.font && Math.abs(piece.size - id.size) < 0.15 * id.size);
  const isInBox = (line: Line): boolean =>
    wallsAt(sheet, Math.min(top, middleOf(line)), Math.max(bottom, middleOf(line))).length > 2;

  while (last + 1 < lines.length && last - first < MOST_LINES && lines[last + 1].pieces.length <= MOST_CELLS) {
    const next = lines[last + 1];
    const band = inBand();
    const distance = (a: Extent, b: Extent): number => Math.max(a.left - b.right, b.left - a.right);
    const startsRow = next.pieces.some(
      (piece) => sharesWidth(piece, id) || band.every((other) => distance(piece, other) >= distance(piece, id)),
    );
    if (startsRow || isRuledOff(lines[last], next) || isAmidFirstRow(lines, last + 1, band, id)) break;
    const isAboveRule =
      ruleBetween(sheet, x, middleOf(next), bottom + 4.5 * id.size) && next.pieces[0].font === id.font;
    if (!isAlike(next, lines[last]) && !isAboveRule) break;
    last++;
  }
  while (first > floor && last - first < MOST_LINES && lines[first - 1].pieces.length <= MOST_CELLS) {
    const above = lines[first - 1];
    const others = inBand().filter((piece) => !sharesWidth(piece, id));
    const isTitle = above.pieces.some((piece) => sharesWidth(piece, id) && others.some((o) => sharesWidth(piece, o)));
    const isCaption = above.pieces.length === 1 && sharesWidth(above.pieces[0], id) && above.text.includes(' ');
    if (isTitle || (isCaption && !isInBox(above)) || isRuledOff(above, lines[first])) break;
    if (!isAlike(above, lines[first]) && !(isInBox(above) && top - above.y < 3.5 * id.size)) break;
    first--;
  }
  return [first, last];
}

/** Whether a line was drawn after the first row's id, and so is the top of one of that row's taller cells. */
function isAmidFirstRow(lines: readonly Line[], at: number, header: readonly Piece[], id: Piece): boolean {
  const below = lines.slice(at + 1, at + MOST_LINES).flatMap((line) => line.pieces);
  const firstId = below.find((piece) => sharesWidth(piece, id));
  if (!firstId || header.some((piece) => piece.firstDrawn > firstId.firstDrawn)) return false;
  return lines[at].pieces.every((piece) => piece.firstDrawn > firstId.firstDrawn);
}

/** Stacks the pieces from the bottom up. One that stands over several cells names a group, and is left out. */
function cellsOf(sheet: LinedSheet, band: readonly Line[]): HeaderCell[] {
  const cells: { left: number; right: number; slot: Extent; pieces: Piece[] }[] = [];
  for (const line of band.toReversed()) {
    const walls = wallsAt(sheet, middleOf(line));
    for (const piece of line.pieces.toReversed()) {
      const slot = slotAround(walls, centreOf(piece));
      const isBoxed = walls.length > 2 && Number.isFinite(slot.right - slot.left);
      const under = cells.filter(
        (cell) =>
          sharesWidth(cell, piece) ||
          (isBoxed && Math.abs(cell.slot.left - slot.left) < 1 && Math.abs(cell.slot.right - slot.right) < 1 &&
            cell.left - piece.right < 1.5 * piece.size), // prettier-ignore
      );
      if (under.length === 0) cells.push({ left: piece.left, right: piece.right, slot, pieces: [piece] });
      if (under.length !== 1) continue;
      const [cell] = under;
      if (ruleBetween(sheet, centreOf(cell), middleOf(piece), middleOf(cell.pieces[0])) && isBoxed) continue;
      cell.pieces.unshift(piece);
      cell.left = Math.min(cell.left, piece.left);
      cell.right = Math.max(cell.right, piece.right);
    }
  }
  return cells.map((cell) => ({ ...cell, text: cellText(cell.pieces) })).sort((a, b) => a.left - b.left);
}

function nameColumns(cells: readonly HeaderCell[], { idColumns, rawColumn }: PdfColumns): NamedColumns[] {
  const keys = cells.map((cell) => keyOf(cell.text));
  const places = [...idColumns, rawColumn]
    .map(keyOf)
    .map((name) => keys.flatMap((key, at) => (key === name ? at : [])));
  const copies = places[0].length;
  if (places.some((found) => found.length !== copies)) return [];
  const groups = places[0].map((_, copy) => places.map((found) => found[copy]));
  const areApart = groups.every((group, copy) => copy === 0 || Math.min(...group) > Math.max(...groups[copy - 1]));
  return areApart ? groups.map((group) => ({ ids: group.slice(0, -1), raw: group[group.length - 1] })) : [];
}
