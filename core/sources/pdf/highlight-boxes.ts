import { boxAround, boxOfPart, type Piece } from './content.js';
import { isInContents } from './contents-pages.js';
import { plainId } from './id-spellings.js';
import { doubtAbout, idsOf } from './judge.js';
import { LooseText, type Word } from './loose-text.js';
import type { HighlightRequest, PdfBox, PdfHighlight } from './reading.js';
import { OVERLAPPING, WORD_GAP, type Line, type LinedPage, type LinedSheet } from './table/lines.js';
import type { Row } from './table/rows.js';

const MOST_MATCHES = 100;
/** A value is looked for within this many lines' height of a mention of its id. */
const NEARBY_LINES = 4;
/** Longer text before a gap is a column of prose. */
const LONGEST_CELL = 30;

/** A piece on its line and sheet, or the box of slanted text. */
type Place = { readonly piece: Piece; readonly line: Line; readonly sheet: LinedSheet } | { readonly box: PdfBox };

/** The rows that have an id; first those that say what the record does. */
export function rowsWithId(rows: readonly Row[], { id, raw, idOf }: HighlightRequest): Row[] {
  const own = rows.filter((row) => idsOf(row, idOf).includes(plainId(id)));
  return own.sort((a, b) => Number(a.raw !== raw) - Number(b.raw !== raw)).slice(0, MOST_MATCHES);
}

export function cellHighlights(rows: readonly Row[], request: HighlightRequest): PdfHighlight[] {
  return rowsWithId(rows, request).flatMap((row) => {
    const around = (role: PdfHighlight['role'], cell: readonly Piece[]): PdfHighlight[] =>
      cell.length === 0 ? [] : [{ page: row.page, role, box: boxAround(cell, row.turn), exact: !doubtAbout(row) }];
    return [...row.idCells.flatMap((cell) => around('id', cell)), ...around('raw', row.rawCell)];
  });
}

/** Each mention of the id, with the nearest mention of the value. Those that have both come first. */
export function looseHighlights(pages: readonly LinedPage[], { id, raw }: HighlightRequest): PdfHighlight[] {
  const [paired, alone]: PdfHighlight[][] = [[], []];
  for (const { page, sheets, strays } of pages) {
    const text = new LooseText<Place>();
    for (const sheet of sheets) {
      for (const line of sheet.lines.filter((each) => !isInContents(sheet, each))) {
        for (const piece of line.pieces) text.add({ piece, line, sheet }, piece.text);
        if (isRow(line)) text.separate();
      }
    }
    for (const stray of strays) text.add(stray, stray.text);
    const mentions = text.find(id, MOST_MATCHES).filter((words) => isWhole(words, id));
    const values =
      mentions.length > 0 && raw ? text.find(raw, 10 * MOST_MATCHES).filter((words) => isWhole(words, raw)) : [];
    const taken = new Set<Word<Place>[]>();
    for (const words of mentions) {
      const boxes = boxesOf(words);
      const value = nearest(
        boxes[0],
        values.filter((other) => mayGoTogether(words[0].source, other[0].source)),
      );
      const into = value ? paired : alone;
      for (const box of boxes) into.push({ page, role: 'id', box, exact: false });
      for (const box of value && !taken.has(value) ? boxesOf(value) : [])
        into.push({ page, role: 'raw', box, exact: false });
      if (value) taken.add(value);
    }
    if (paired.length + alone.length > 2 * MOST_MATCHES) break;
  }
  return [...paired, ...alone];
}

const isRow = ({ pieces, size }: Line): boolean =>
  pieces.some(
    (piece, at) =>
      at > 0 && piece.left - pieces[at - 1].right > WORD_GAP * size && pieces[at - 1].text.length < LONGEST_CELL,
  );

/** A value in another row of a table is another record's. */
function mayGoTogether(id: Place, value: Place): boolean {
  if ('box' in id || 'box' in value) return false;
  const isLevel = id.sheet === value.sheet && Math.abs(id.line.y - value.line.y) < OVERLAPPING * id.line.size;
  return isLevel || !(isRow(id.line) || isRow(value.line));
}

/** 217-009 is not part of 048-217-009 or of 217-009.1, and lot 12 is not the cells 1 and 2. */
function isWhole(words: readonly Word<Place>[], sought: string): boolean {
  const [first, last] = [words[0], words.at(-1)!];
  if ('box' in first.source || 'box' in last.source) return true;
  if (words.length > 1 && /^\d{1,6}$/.test(sought)) return false;
  const [before, after] = [first.source.piece.text.slice(0, first.start), last.source.piece.text.slice(last.end)];
  return !/\d[-.]$/.test(before) && !/^[-.]\d/.test(after);
}

/** One box for each piece that a match runs through. */
function boxesOf(words: readonly Word<Place>[]): PdfBox[] {
  return [...new Set(words.map(({ source }) => source))].map((source) => {
    if ('box' in source) return source.box;
    const own = words.filter((word) => word.source === source);
    return boxOfPart(source.piece, own[0].start, own[own.length - 1].end, source.sheet.turn);
  });
}

function nearest(to: PdfBox, matches: readonly Word<Place>[][]): Word<Place>[] | undefined {
  const [width, height] = [to[2] - to[0], to[3] - to[1]];
  const isLevel = width >= height;
  let [best, least]: [Word<Place>[] | undefined, number] = [undefined, NEARBY_LINES * 1.5 * Math.min(width, height)];
  for (const match of matches) {
    const [box] = boxesOf(match);
    const [dx, dy] = [Math.abs(box[0] - to[0]), Math.abs(box[1] - to[1])];
    // Along the line counts for far less than across it.
    const distance = isLevel ? dy + dx / 100 : dx + dy / 100;
    if (distance > 0 && distance < least) [best, least] = [match, distance];
  }
  return best;
}
