// Finds the header of a table by the names of its columns. A name must be a whole header cell, wrapped lines included.
import type { Piece } from '../content.js';
import type { PdfColumns } from '../reading.js';
import { cellsOf, type HeaderCell } from './header-cells.js';
import {
  OVERLAPPING,
  cellText,
  centreOf,
  isClosed,
  middleOf,
  ruleBetween,
  sharesWidth,
  wallsAt,
  withoutMarks,
} from './lines.js';
import type { Extent, Line, LinedSheet } from './lines.js';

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

/** The name of the id column, among the sheet's lines. No header begins above line `floor`. */
interface IdName {
  readonly piece: Piece;
  readonly first: number;
  readonly last: number;
  readonly floor: number;
}

const MOST_LINES = 8;
const MOST_CELLS = 200;
/** The greatest distances between baselines, in font sizes: within a header's cell, and between its tiers. */
const HEADER_LEADING = 1.45;
const TIER_GAP = 3;

/** Footnote signs count for nothing, nor does a hyphen in a word, which may have been added where a line was broken. */
export const keyOf = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_*†‡]+|(?<=\p{L})-(?=\s*\p{L}|$)/gu, '');

/** Every header on the sheet that has the first id column, from the top down. */
export function findHeaders(sheet: LinedSheet, columns: PdfColumns): Header[] {
  const idKey = keyOf(columns.idColumns[0] ?? '');
  const headers: Header[] = [];
  for (let at = 0; at < sheet.lines.length && idKey; at++) {
    if (sheet.lines[at].pieces.length > MOST_CELLS) continue;
    for (const piece of sheet.lines[at].pieces) {
      const last = piece.text.length <= 2 * idKey.length ? spellOut(sheet, at, piece, idKey) : undefined;
      if (last === undefined) continue;
      const floor = (headers.at(-1)?.last ?? -1) + 1;
      const header = headerAround(sheet, { piece, first: at, last, floor }, columns);
      if (header.cells.length < 2) continue;
      headers.push(header);
      at = header.last;
      break;
    }
  }
  return headers;
}

/** Follows a name down from `start`, and gives the line on which it ends. */
function spellOut({ lines }: LinedSheet, at: number, start: Piece, key: string): number | undefined {
  let spelt = keyOf(start.text);
  for (let last = at, above = start, end = start; spelt && key.startsWith(spelt);) {
    if (spelt === key) return last;
    // The words of a justified line stand far apart.
    const beside = lines[last].pieces.find((piece) => piece.firstDrawn === end.lastDrawn + 1);
    if (beside && key.startsWith(spelt + keyOf(beside.text))) {
      spelt += keyOf((end = beside).text);
      continue;
    }
    let below: Piece | undefined;
    while (!below && ++last < Math.min(lines.length, at + MOST_LINES)) {
      below = lines[last].pieces.find((piece) => sharesWidth(piece, above));
    }
    if (!below || below.y - above.y > 2 * above.size) break;
    spelt += keyOf((above = end = below).text);
  }
  return undefined;
}

/** Names that are missing from the id's own lines may be in a tier below or above, with nothing in the id's column. */
function headerAround(sheet: LinedSheet, name: IdName, columns: PdfColumns): Header {
  const { lines } = sheet;
  const { piece: id, floor } = name;
  const read = (from: IdName, leading: number): Header => {
    const [first, last] = bandAround(sheet, from, leading);
    const cells = cellsOf(sheet, lines.slice(first, last + 1));
    return { first, last, cells, named: nameColumns(sheet, cells, columns) };
  };
  const lacksName = ({ cells }: Header): boolean => placesOf(cells, columns).some((places) => places.length === 0);
  const isTier = (at: number, next: number): boolean =>
    at >= floor &&
    at < lines.length &&
    Math.abs(lines[at].y - lines[next].y) <= TIER_GAP * id.size &&
    lines[at].pieces.length <= MOST_CELLS &&
    !lines[at].pieces.some((piece) => sharesWidth(piece, id));

  const plain = read(name, HEADER_LEADING * id.size);
  let header = plain;
  while (lacksName(header) && header.last - header.first < MOST_LINES && isTier(header.last + 1, header.last)) {
    const last = header.last + 1;
    header = read({ ...name, last }, Math.max(HEADER_LEADING * id.size, 1.05 * (lines[last].y - lines[last - 1].y)));
  }
  if (lacksName(header) && isTier(plain.first - 1, plain.first))
    header = read({ ...name, first: plain.first - 1 }, HEADER_LEADING * id.size);
  return lacksName(header) ? plain : header;
}

/** Widens the lines of the id column's name to those of the whole header, whose other cells may be taller. */
function bandAround(sheet: LinedSheet, { piece: id, first, last, floor }: IdName, leading: number): [number, number] {
  const { lines } = sheet;
  const x = centreOf(id);
  const [top, bottom] = [middleOf(lines[first]), middleOf(lines[last])];
  const inBand = (): Piece[] => lines.slice(first, last + 1).flatMap((line) => line.pieces);
  const isRuledOff = (upper: Line, lower: Line): boolean => !!ruleBetween(sheet, x, middleOf(upper), middleOf(lower));
  const isAlike = (line: Line, next: Line): boolean =>
    Math.abs(line.y - next.y) <= leading &&
    line.pieces.some((piece) => piece.font === id.font && Math.abs(piece.size - id.size) < 0.15 * id.size);
  const isInBox = (line: Line): boolean =>
    wallsAt(sheet, Math.min(top, middleOf(line)), Math.max(bottom, middleOf(line))).length > 2;

  while (last + 1 < lines.length && last - first < MOST_LINES && lines[last + 1].pieces.length <= MOST_CELLS) {
    const next = lines[last + 1];
    const band = inBand();
    const distance = (a: Extent, b: Extent): number => Math.max(a.left - b.right, b.left - a.right);
    const isLevel = next.y - lines[last].y < OVERLAPPING * id.size;
    const isNearestId = (piece: Piece): boolean => band.every((other) => distance(piece, other) >= distance(piece, id));
    const startsRow = next.pieces.some((piece) => sharesWidth(piece, id) || (!isLevel && isNearestId(piece)));
    if (startsRow || isRuledOff(lines[last], next) || (!isLevel && isAmidFirstRow(lines, last + 1, band, id))) break;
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

/** For each name, the cells that have it, alone or after the name of their group. */
function placesOf(cells: readonly HeaderCell[], { idColumns, rawColumn }: PdfColumns): number[][] {
  // Beside a "Zone" that is under a group name, the two lines "Proposed" and "Zone" are a second "Zone".
  const members = new Set(cells.filter(({ group }) => group.length > 0).map(({ text }) => text));
  const keys = cells.map(({ text, pieces, group }) => {
    const tails = pieces.map((_, at) => cellText(pieces.slice(at))).filter((tail) => members.has(tail));
    return [text, cellText(withoutMarks(pieces)), `${cellText(group)} ${text}`, ...tails].map(keyOf);
  });
  return [...idColumns, rawColumn].map(keyOf).map((name) => keys.flatMap((own, at) => (own.includes(name) ? at : [])));
}

/** From the places of each name, the raw column's last: the columns of each copy, if the copies stand apart. */
export function paired(places: readonly number[][]): NamedColumns[] {
  const copies = places[0].length;
  if (places.some((found) => found.length !== copies)) return [];
  const groups = places[0].map((_, copy) => places.map((found) => found[copy]));
  const areApart = groups.every((group, copy) => copy === 0 || Math.min(...group) > Math.max(...groups[copy - 1]));
  return areApart ? groups.map((group) => ({ ids: group.slice(0, -1), raw: group[group.length - 1] })) : [];
}

function nameColumns(sheet: LinedSheet, cells: readonly HeaderCell[], columns: PdfColumns): NamedColumns[] {
  const copies = paired(placesOf(cells, columns));
  const isInOneTable = ({ ids, raw }: NamedColumns): boolean =>
    cells
      .slice(Math.min(...ids, raw), Math.max(...ids, raw) + 1)
      .every((cell, at, own) => at === 0 || !areInTwoFrames(sheet, own[at - 1], cell));
  return copies.every(isInOneTable) ? copies : [];
}

/** Whether neighbouring cells are those of two ruled tables: no rule bridges the space between their boxes. */
function areInTwoFrames(sheet: LinedSheet, before: HeaderCell, after: HeaderCell): boolean {
  const gap = { left: before.slot.right, right: after.slot.left };
  const [{ y, size }] = before.pieces;
  if (!isClosed(before.slot) || !isClosed(after.slot) || gap.right - gap.left < 0.5 * size) return false;
  const isRuled = (part: Extent): boolean => !!ruleBetween(sheet, centreOf(part), y - 4 * size, y + 4 * size);
  return isRuled(before) && !isRuled(gap);
}
