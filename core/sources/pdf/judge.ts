// The cell rule. An id verifies only if every row that has it is visible and clear and holds the claimed value as its
// whole cell, and nothing else in the document casts doubt on it.
import { quoted } from '../../platform/portable/text.js';
import { compareCell } from './compare-cell.js';
import { FLAWS } from './content.js';
import { hasId, spellingsOfId } from './id-spellings.js';
import { wordsOf } from './loose-text.js';
import { Mentions } from './mentions.js';
import { namedRows } from './named-rows.js';
import type { PdfColumns, PdfJudgement, PdfReading } from './reading.js';
import type { LinedPage } from './table/lines.js';
import { DOUBTS, isCutShort, type Row } from './table/rows.js';

/** A total can be claimed, but is no record to be missed. */
const SUMS = /\b(sub-?)?totals?\b/i;

const keyOf = (id: string): string => wordsOf(id).join(' ') || id;
const review = (reason: string, page: number | null): PdfJudgement => ({ status: 'needs-review', reason, page });

export function readingOf(pages: readonly LinedPage[], columns: PdfColumns | null, problem: string | null): PdfReading {
  const tables = columns ? namedRows(pages, columns) : undefined;
  const rows = tables?.rows ?? [];
  const rowsById = indexRows(rows);
  const garbled = rows.find((row) => row.idCells.some((cell) => cell.some((piece) => piece.flaw === 'glyphs')));
  let found: Mentions | undefined;
  const mentions = (): Mentions => (found ??= new Mentions(pages, tables, columns?.rawColumn ?? ''));

  function notInTable(id: string, similar: Row | undefined): PdfJudgement {
    if (similar)
      return review(
        `The table on page ${similar.page} has ${quoted(similar.id)}, which is not exactly this id.`,
        similar.page,
      );
    const [mention] = mentions().of(id, undefined);
    const page = mention?.page ?? null;
    if (problem) return review(problem, page);
    if (pages.every(({ sheets }) => sheets.length === 0))
      return review('The PDF has no text: it is a scan or a drawing.', null);
    const where = mention?.limit ?? 'The id was not found in the text of the PDF.';
    if (!columns)
      return review(
        `No columns were named for this PDF. ${mention && !mention.doubt ? `The id occurs on page ${page}.` : where}`,
        page,
      );
    const names = [...columns.idColumns, columns.rawColumn].map(quoted).join(', ');
    return review(tables!.hasHeader ? where : `The PDF has no table with the headers ${names}. ${where}`, page);
  }

  function judge(id: string, accepts: (raw: string) => boolean, claimed: readonly string[] = []): PdfJudgement {
    const similar = rowsById.get(keyOf(id)) ?? [];
    const own = similar.filter((row) => hasId(row, id));
    if (own.length === 0) return notInTable(id, similar[0]);
    const [first] = own;
    if (problem) return review(problem, first.page);
    for (const row of own) {
      const doubt = doubtAbout(row);
      if (doubt) return review(doubt, row.page);
    }
    if (garbled)
      return review(`An id on page ${garbled.page} cannot be read from its font, and may be this one.`, first.page);
    const other = similar.find((row) => row.raw !== first.raw);
    if (other) {
      const as = other.id === first.id ? '' : `, as ${quoted(other.id)}`;
      const values = `${quoted(first.raw)} on page ${first.page}, and ${quoted(other.raw)} on page ${other.page}${as}`;
      return review(`The id has more than one value: ${values}.`, first.page);
    }
    if (first.raw === '') return review(`Its cell on page ${first.page} has no text.`, first.page);
    const doubtful = mentions()
      .of(id, first)
      .find((mention) => mention.doubt);
    if (doubtful) return review(doubtful.doubt!, doubtful.page);
    return compareCell(own, accepts, claimed);
  }

  return {
    rows: rows
      .filter(
        (row) =>
          !isCutShort(row) &&
          !SUMS.test(row.id) &&
          row.doubt !== 'detached' &&
          row.doubt !== 'header' &&
          !row.idCells.flat().some((piece) => piece.flaw),
      )
      .map(({ id, raw, page }) => ({ id, raw, page })),
    judge,
  };
}

/** By the words of the id. A cell that lists several ids, or adds a remark to one, is filed under each of them too. */
function indexRows(rows: readonly Row[]): Map<string, Row[]> {
  const index = new Map<string, Row[]>();
  for (const row of rows) {
    if (row.id === '') continue;
    const parts = row.id.split(/[\s,;&()*†‡]+/).filter((part) => part.length > 4 && /\d/.test(part));
    for (const key of new Set([...spellingsOfId(row), ...parts].map(keyOf))) {
      const known = index.get(key);
      if (known) known.push(row);
      else index.set(key, [row]);
    }
  }
  return index;
}

export function doubtAbout({ idCells, rawCell, doubt, page }: Row): string | undefined {
  const [idFlaw, rawFlaw] = [idCells.flat(), rawCell].map((cell) => cell.find((piece) => piece.flaw)?.flaw);
  if (idFlaw) return `On page ${page}, the text of the id ${FLAWS[idFlaw]}.`;
  if (rawFlaw) return `On page ${page}, the text of the value ${FLAWS[rawFlaw]}.`;
  return doubt ? `Its row on page ${page} ${DOUBTS[doubt]}.` : undefined;
}
