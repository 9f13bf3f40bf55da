// The places where an id occurs outside the rows that were read, and whether they cast doubt on those rows.
import { quoted } from '../../platform/portable/text.js';
import { FLAWS, type Flaw, type Piece } from './content.js';
import { isInContents } from './contents-pages.js';
import type { Grid } from './grid/grids.js';
import { isFigure, isYear, wholeOf } from './grid/words.js';
import { LooseText, wordsOf, type Word } from './loose-text.js';
import type { NamedTable } from './named-table.js';
import { gridPlaceOf, isInCorrection, isOfSomethingElse } from './other-tables.js';
import { WORD_GAP, areAligned, middleOf, wallsAt, type Line, type LinedPage, type LinedSheet } from './table/lines.js';
import type { Row } from './table/rows.js';

interface Place {
  readonly page: number;
  readonly flaw: Flaw | null;
  /** Absent for slanted text. */
  readonly at?: { readonly sheet: LinedSheet; readonly line: number; readonly piece: Piece };
}

export interface Mention {
  readonly page: number;
  /** A sentence, if this occurrence may disagree with the table. */
  readonly doubt: string | null;
  /** A sentence on why this occurrence cannot verify anything. */
  readonly limit: string;
}

/** An id that is named more often than this is in doubt, since not every mention is looked at. */
const MOST_MENTIONS = 2000;
/** Ids this short turn up by chance as page, section and other numbers. */
const SHORT_ID = 4;
const LIST_MARKER = /^(\(?\w{1,3}[.)]|[^\p{L}\p{N}]|.*:)$/u;
const ALWAYS_DOUBTED: ReadonlySet<Flaw> = new Set(['invisible', 'layer', 'annotation']);
/** Beside a country or a year, these seldom take anything back. */
const EVERYDAY = /^(remains?|except|instead|excluded|removed|should be)$/i;
const RETRACTS =
  /\b(withdrawn|struck|stricken|deleted|removed|excluded|repealed|rescinded|denied|void|corrected|correction|errat(um|a)|in error|superseded|instead|should (read|be)|remains?|notwithstanding|except|not (be )?(rezoned|changed|approved|adopted))\b/i;

export class Mentions {
  private readonly text = new LooseText<Place>();
  /** The values of the column that are distinctive enough to be recognised in a sentence. */
  private readonly values = new Set<string>();
  private readonly ids: ReadonlySet<string>;

  constructor(
    pages: readonly LinedPage[],
    private readonly tables: NamedTable | undefined,
    private readonly rawColumn: string,
  ) {
    const idPieces = new Set(
      tables && [...tables.rows, ...tables.leftOut].flatMap((row) => row.idCells.flat().map(wholeOf)),
    );
    const gridded = new Set(Array.from(tables?.grids ?? [], ({ sheet }) => sheet));
    this.ids = new Set(tables?.rows.map(({ id }) => id));
    for (const { page, sheets, strays } of pages) {
      for (const sheet of sheets) {
        sheet.lines.forEach((line, index) => {
          const isRead = tables?.read.has(line);
          for (const piece of line.pieces) {
            const isInGrid = (): boolean =>
              gridded.has(sheet) && tables!.grids.has(gridPlaceOf(sheet, piece)?.grid as Grid);
            if (
              idPieces.has(piece) ||
              (!piece.flaw && (isRead ? !tables!.beside.has(piece) : isInGrid() && !this.ids.has(piece.text)))
            ) {
              this.text.separate();
              continue;
            }
            this.text.add({ page, flaw: piece.flaw, at: { sheet, line: index, piece } }, piece.text);
          }
          if (isRead) this.text.separate();
        });
      }
      for (const { text, flaw } of strays) this.text.add({ page, flaw }, text);
    }
    for (const { raw } of tables?.rows ?? []) if (raw.length > SHORT_ID || /\p{L}./u.test(raw)) this.values.add(raw);
  }

  /** For an id that no row has: the likeliest place to look, which a table of contents is not. */
  best(id: string): Mention | undefined {
    const found = this.text.find(id, MOST_MENTIONS);
    const isInBody = ([{ source }]: Word<Place>[]): boolean =>
      !source.at || !isInContents(source.at.sheet, source.at.sheet.lines[source.at.line]);
    const words = found.find((each) => isInBody(each) && !each[0].source.flaw) ?? found.find(isInBody) ?? found.at(0);
    return words && this.weigh(id, [words], undefined)[0];
  }

  /** `row` is what the table says of the id. */
  of(id: string, row: Row): Mention[] {
    return this.weigh(id, this.text.find(id, MOST_MENTIONS + 1), row);
  }

  private weigh(id: string, found: readonly Word<Place>[][], row: Row | undefined): Mention[] {
    const isShort = wordsOf(id).join('').length <= SHORT_ID;
    // Words and years turn up by chance too, in charts, running heads and longer names.
    const isCommon = isShort || !/\d/.test(id) || isYear(id);
    return found.map((words, index) => {
      const { page } = words[0].source;
      const flaw = words.find(({ source }) => source.flaw)?.source.flaw;
      if (flaw && !(row && isCommon && !ALWAYS_DOUBTED.has(flaw))) {
        const limit = `The id occurs on page ${page} in text that ${FLAWS[flaw]}.`;
        return { page, limit, doubt: limit };
      }
      const { at } = words[0].source;
      // Outside a table that the recipe names, a year or a country is that of some other table or chart.
      const isElsewhere = !!at && !!row && isCommon && isFigure(row.raw) && !this.tables!.holds(page, at.piece);
      if (!(isElsewhere && !isInCorrection(at.sheet, at.piece)) && this.isInUnreadRow(words, isShort, isCommon, row)) {
        const limit = `The id occurs on page ${page} in what looks like a table row, but not under the named headers.`;
        return { page, limit, doubt: limit };
      }
      const limit = `The id occurs on page ${page}, but not in a table row under the named headers.`;
      if (index === MOST_MENTIONS)
        return { page, limit, doubt: 'The id occurs too often for each place to be checked.' };
      const isTabled = !!at && !!row && isFigure(row.raw) && !!gridPlaceOf(at.sheet, at.piece)?.grid.isHeaded;
      const clash =
        row && !(isShort && !isLabelled(words[0])) && this.clashIn(sentenceAround(words), row, isCommon || isTabled);
      return {
        page,
        limit,
        doubt: clash ? `The text on page ${page} names the id together with ${quoted(clash)}.` : null,
      };
    });
  }

  private isInUnreadRow(
    words: readonly Word<Place>[],
    isShort: boolean,
    isCommon: boolean,
    row: Row | undefined,
  ): boolean {
    const [first, last] = [words[0], words[words.length - 1]];
    if (!first.source.at || !last.source.at) return false;
    const { sheet, piece } = first.source.at;
    const line = sheet.lines[first.source.at.line];
    if (this.tables?.unrelated.has(line) || (isShort && line.isFurniture)) return false;
    const extra = first.start + last.source.at.piece.text.length - last.end;
    if (extra > (isShort ? 0 : 16)) return false;
    if (
      isCommon &&
      /\p{L}{2}/u.test(piece.text.slice(0, first.start) + last.source.at.piece.text.slice(last.end).replace(/\(.*/, ''))
    )
      return false;
    const place = gridPlaceOf(sheet, piece);
    if (row && place && !this.tables!.grids.has(place.grid) && !this.tables!.read.has(line)) {
      if (isOfSomethingElse(place, this.rawColumn, row.raw, this.values)) return false;
    }
    const isLikeItsRow =
      row && row.lines.some(({ pieces }) => pieces.length === line.pieces.length && areAligned(pieces[0], piece));
    if (row && isCommon && isFigure(row.raw) && !place && !isLikeItsRow && !this.tables!.read.has(line)) return false;
    // Among the figures or the names of a table, an id is only a number or a word that happens to be the same.
    if (
      row &&
      isCommon &&
      place?.grid.isHeaded &&
      !place.line?.cells[0].some((own) => wholeOf(own) === piece) &&
      isFigure(row.raw)
    )
      return false;
    const walls = isCommon && row && isFigure(row.raw) ? [] : wallsAt(sheet, middleOf(line));
    if (walls.length > 2 && walls[0] < piece.left && walls[walls.length - 1] > piece.left) return true;
    const couldBeValue = ({ text, size }: Piece): boolean =>
      !this.ids.has(text) &&
      (!row || !isFigure(row.raw) || (/\d/.test(text) && (!isCommon || Math.abs(size - piece.size) < 0.15 * size)));
    const others = linesLevelWith(sheet.lines, first.source.at.line).flatMap(({ pieces }) => pieces);
    const isApart = (other: Piece): boolean =>
      Math.max(other.left - piece.right, piece.left - other.right) >= WORD_GAP * piece.size;
    const isProse =
      line.pieces.length > 6 &&
      line.pieces.slice(1, 7).every((next, at) => next.left - line.pieces[at].right < WORD_GAP * piece.size);
    return (
      !isProse &&
      others.some(
        (other) => isApart(other) && couldBeValue(other) && !LIST_MARKER.test(other.text) && other.text.length < 45,
      )
    );
  }

  /** A word that takes something back, or a value of the column that the id's own row does not hold. */
  private clashIn(sentence: string, row: Row, isCommon: boolean): string | undefined {
    const retraction = RETRACTS.exec(sentence)?.[0];
    if (retraction && !(isCommon && EVERYDAY.test(retraction))) return retraction;
    // A sentence about figures names many, of many rows and tables.
    if (isCommon && isFigure(row.raw)) return undefined;
    const own = [row.raw, ...row.lines.flatMap((line) => line.pieces.map((piece) => piece.text))];
    const words = sentence.split(' ').map((word) => word.replace(/^[("“]+|[)"”,.;:]+$/g, ''));
    for (let first = 0; first < words.length; first++) {
      for (let count = Math.min(6, words.length - first); count > 0; count--) {
        const phrase = words.slice(first, first + count).join(' ');
        if (own.includes(phrase)) first += count - 1;
        else if (this.values.has(phrase)) return phrase;
        else continue;
        break;
      }
    }
    return undefined;
  }
}

/** "Parcel 12" and "No. 12" name an id, where a bare 12 could be anything. */
function isLabelled({ source, start }: Word<Place>): boolean {
  return /(parcel|lot|apn|id|no\.?|#) ?$/i.test(source.at?.piece.text.slice(Math.max(0, start - 8), start) ?? '');
}

/** A line, and those that overlap it as the lines of vertically centred cells do. */
function linesLevelWith(lines: readonly Line[], at: number): Line[] {
  return lines.slice(Math.max(0, at - 1), at + 2).filter(({ y }) => Math.abs(y - lines[at].y) < 0.8 * lines[at].size);
}

function sentenceAround(words: readonly Word<Place>[]): string {
  const [{ source, start }] = words;
  if (!source.at) return '';
  const { sheet, line, piece } = source.at;
  const { lines } = sheet;
  const follows = (at: number): boolean =>
    at > 0 &&
    at < lines.length &&
    lines[at].y - lines[at - 1].y < 2.1 * lines[at].size &&
    lines[at].pieces.length < 3 &&
    lines[at - 1].pieces.length < 3;
  const texts = lines[line].pieces.map(({ text }) => text);
  const position = lines[line].pieces.indexOf(piece);
  let before = [...texts.slice(0, position), piece.text.slice(0, start)].join(' ');
  let after = [piece.text.slice(start), ...texts.slice(position + 1)].join(' ');
  for (let at = line; at > line - 3 && follows(at); at--) before = `${lines[at - 1].text} ${before}`;
  for (let at = line + 1; at <= line + 3 && follows(at); at++)
    after += `${/\S-$/.test(after) ? '' : ' '}${lines[at].text}`;
  const end = /(?<!\b(?:No|Sec|Ord))[.!?] (?=[\p{Lu}(])/u;
  return before.slice(-400).split(end).at(-1)! + after.slice(0, 400).split(end)[0];
}
