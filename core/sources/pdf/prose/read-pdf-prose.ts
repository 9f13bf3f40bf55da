// A PDF's pages as prose.
import { paragraphsOf, type TextLine } from '../../passages/lines.js';
import { assemble, isNoteMark, type TextRun } from '../../passages/paragraphs.js';
import type { MarkKind, ProseDocument } from '../../passages/portable/document.js';
import { boxAround, type Flaw, type PageContent, type Piece, type Sheet, type StrayText } from '../content.js';
import { CELL_GAP, baselinesOf, inReadingOrder, withoutLineNumbers, type Baseline } from './columns.js';
import { withTables, type TableRow } from './tables.js';

const MARKS: Partial<Record<Flaw, MarkKind>> = {
  invisible: 'hidden',
  layer: 'hidden',
  faint: 'hidden',
  tiny: 'hidden',
  clipped: 'hidden',
  covered: 'hidden',
  struck: 'struck',
  ocr: 'ocr',
};

const markOf = (flaw: Flaw | null): MarkKind | null => flaw && (MARKS[flaw] ?? 'unclear');
const mainPiece = (line: Baseline): Piece => line.reduce((a, b) => (b.text.length > a.text.length ? b : a));

function runsOf(line: Baseline, page: number, { turn }: Sheet): TextRun[] {
  const main = mainPiece(line);
  // Justified text has wide gaps too, but between plain words.
  const isWords = line.filter((piece) => /^[a-z]/.test(piece.text)).length > 1;
  return line.flatMap((piece, at): TextRun[] => {
    const gap = at === 0 ? 0 : (piece.left - line[at - 1].right) / main.size;
    const isRaised = piece.size < 0.85 * main.size && piece.y < main.y - 0.15 * main.size;
    const mark = markOf(piece.flaw) ?? (isRaised && isNoteMark(piece.text) ? 'note-mark' : null);
    const space = gap > CELL_GAP && !isWords ? '\t' : gap > 0.12 ? ' ' : '';
    return [{ text: space }, { text: piece.text, mark, page, drawn: { box: boxAround([piece], turn), turn } }];
  });
}

function rowRuns({ cells, isUnclear }: TableRow, page: number, sheet: Sheet): TextRun[] {
  const inCell = (run: TextRun): TextRun => ({
    ...run,
    text: run.text.replace('\t', ' '),
    mark: run.mark ?? (isUnclear ? 'unclear' : null),
  });
  return cells.flatMap((cell, column) => [
    { text: column > 0 ? '\t' : '' },
    ...cell.flatMap((line, at) => [{ text: at > 0 ? ' ' : '' }, ...runsOf(line, page, sheet).map(inCell)]),
  ]);
}

function sheetLines(sheet: Sheet, page: number, isAside: boolean): TextLine[] {
  const isNote = (piece: Piece): boolean => piece.flaw === 'annotation';
  const lines = inReadingOrder(baselinesOf(withoutLineNumbers(sheet.pieces.filter((piece) => !isNote(piece)))));
  const steps = lines.map((line, at) => (at === 0 ? 0 : mainPiece(line).y - mainPiece(lines[at - 1]).y));
  const stepTo = new Map(lines.map((line, at) => [line, steps[at]]));
  const downward = steps.filter((step) => step > 0).sort((a, b) => a - b);
  const leading = downward[Math.floor(downward.length / 4)] ?? Infinity;
  const toLine = (line: Baseline, isSpaced: boolean, aside: boolean): TextLine => ({
    runs: runsOf(line, page, sheet),
    page,
    isSpaced,
    isAside: aside,
  });
  return [
    ...withTables(lines).map((line) =>
      'cells' in line
        ? { runs: rowRuns(line, page, sheet), page, isSpaced: true, isAside }
        : toLine(line, stepTo.get(line)! > Math.min(1.35 * leading, 2.6 * line[0].size), isAside),
    ),
    ...baselinesOf(sheet.pieces.filter(isNote)).map((line) => toLine(line, true, true)),
  ];
}

function strayLine({ text, box, flaw }: StrayText, page: number): TextLine {
  // A watermark is meant to be faint, and to lie under the text.
  const mark = flaw === 'invisible' ? 'hidden' : 'unclear';
  return { runs: [{ text, mark, page, drawn: { box, turn: 0 } }], page, isSpaced: true, isAside: true };
}

const hasVisibleText = ({ sheets }: PageContent): boolean =>
  sheets.some(({ pieces }) => pieces.some(({ flaw }) => markOf(flaw) !== 'hidden'));

/** `pages` may come from OCR. `isIncomplete` says that the file has more than these. */
export function proseOfPages(pages: readonly PageContent[], isIncomplete = false): ProseDocument {
  const lines = pages.flatMap(({ page, sheets, strays }) => [
    ...sheets.flatMap((sheet, at) => sheetLines(sheet, page, at > 0)),
    ...strays.map((stray) => strayLine(stray, page)),
  ]);
  return assemble(
    'pdf',
    paragraphsOf(lines),
    isIncomplete || pages.some((page) => page.damaged || !hasVisibleText(page)),
  );
}
