// The cell rule. An id verifies only if every row that has it is visible and clear and holds the claimed value as its
// whole cell, and nothing else in the document casts doubt on it.
import { quoted } from '../../platform/portable/text.js';
import { compareCell } from './compare-cell.js';
import { FLAWS } from './content.js';
import { plainId, spellingsOfId } from './id-spellings.js';
import { wordsOf } from './loose-text.js';
import { Mentions } from './mentions.js';
import { namedTable } from './named-table.js';
import { isCorrection } from './other-tables.js';
import type { PdfColumns, PdfJudgement, PdfReading, PdfRules } from './reading.js';
import { idCellText } from './table/ids.js';
import type { LinedPage } from './table/lines.js';
import { DOUBTS, isCutShort, type Row } from './table/rows.js';

/** A total can be claimed, but is no record to be missed. */
const SUMS = /^(sub-?|grand )?totals?\b|\btotals?( \(.*\))?$/i;

const keyOf = (id: string): string => wordsOf(id).join(' ') || id;
const review = (reason: string, page: number | null): PdfJudgement => ({ status: 'needs-review', reason, page });
const cellsOf = (row: Row): string[] => (row.idCells.length > 1 ? row.idCells.map(idCellText) : [row.id]);

/** The ids that a record of this row could have. */
export function idsOf(row: Row, idOf: PdfRules['idOf']): string[] {
  if (row.id === '') return [];
  if (!idOf) return spellingsOfId(row);
  return (row.idCells.length > 1 ? [cellsOf(row)] : spellingsOfId(row).map((id) => [id])).flatMap(
    (cells) => idOf(cells) || [],
  );
}

export function readingOf(
  pages: readonly LinedPage[],
  columns: PdfColumns | null,
  problem: string | null,
  { idOf, severalValues }: PdfRules = {},
): PdfReading {
  const table = columns ? namedTable(pages, columns) : undefined;
  const rows = table?.rows ?? [];
  const rowsById = indexRows(rows, idOf);
  const leftOut = indexRows(table?.leftOut ?? [], idOf);
  const garbled = rows.find((row) => row.idCells.some((cell) => cell.some((piece) => piece.flaw === 'glyphs')));
  let found: Mentions | undefined;
  const mentions = (): Mentions => (found ??= new Mentions(pages, table, columns?.rawColumn ?? ''));

  function notInTable(id: string, similar: Row | undefined): PdfJudgement {
    const guess = (reason: string, page: number | null): PdfJudgement => ({
      status: 'needs-review',
      reason,
      page,
      isGuess: true,
    });
    if (similar)
      return guess(
        `The table on page ${similar.page} has ${quoted(similar.id)}, which is not exactly this id.`,
        similar.page,
      );
    const outside = leftOut.get(keyOf(id))?.[0];
    if (outside)
      return guess(`Its row on page ${outside.page} is outside the table that the recipe names.`, outside.page);
    const mention = mentions().best(id);
    const page = mention?.page ?? null;
    if (problem) return guess(problem, page);
    if (pages.every(({ sheets }) => sheets.length === 0))
      return review('The PDF has no text: it is a scan or a drawing.', null);
    const where = mention?.limit ?? 'The id was not found in the text of the PDF.';
    if (!columns)
      return guess(
        `No columns were named for this PDF. ${mention && !mention.doubt ? `The id occurs on page ${page}.` : where}`,
        page,
      );
    const names = [...columns.idColumns, columns.rawColumn].map(quoted).join(', ');
    return guess(table!.hasHeader ? where : `The PDF has no table with the headers ${names}. ${where}`, page);
  }

  function judge(
    id: string,
    accepts: Parameters<PdfReading['judge']>[1],
    claimed: readonly string[] = [],
  ): PdfJudgement {
    const similar = rowsById.get(keyOf(id)) ?? [];
    const own = similar.filter((row) => idsOf(row, idOf).includes(plainId(id)));
    if (own.length === 0) return notInTable(id, similar[0]);
    const [first] = own;
    if (problem) return review(problem, first.page);
    for (const row of own) {
      const doubt = doubtAbout(row);
      if (doubt) return review(doubt, row.page);
    }
    if (garbled)
      return review(`An id on page ${garbled.page} cannot be read from its font, and may be this one.`, first.page);
    const merged =
      (idOf || first.idCells.length > 1) && own.find((row) => cellsOf(row).join('\n') !== cellsOf(first).join('\n'));
    if (merged) {
      const [one, other] = [first, merged].map((row) => cellsOf(row).map(quoted).join(' + '));
      return {
        status: 'needs-review',
        reason: `The table's ${one} and ${other} both become this id.`,
        page: first.page,
        isMerged: true,
      };
    }
    const other = similar.find((row) => row.raw !== first.raw && !(severalValues && own.includes(row)));
    if (other) {
      const as = other.id === first.id ? '' : `, as ${quoted(other.id)}`;
      const values = `${quoted(first.raw)} on page ${first.page}, and ${quoted(other.raw)} on page ${other.page}${as}`;
      return review(`The id has more than one value: ${values}.`, first.page);
    }
    const correction = leftOut.get(keyOf(id))?.find((row) => row.raw !== first.raw && isCorrection(row, pages));
    if (correction)
      return review(`A table of changes on page ${correction.page} gives it ${quoted(correction.raw)}.`, first.page);
    const byValue = new Map(own.filter(({ raw }) => raw !== '').map((row) => [row.raw, row]));
    if (byValue.size === 0) return review(`Its cell on page ${first.page} has no text.`, first.page);
    const doubtful = [...new Set([id, first.id])]
      .flatMap((each) => mentions().of(each, first))
      .find((mention) => mention.doubt);
    if (doubtful) return review(doubtful.doubt!, doubtful.page);
    if (byValue.size === 1)
      return compareCell(
        own.filter(({ raw }) => raw !== ''),
        accepts,
        claimed,
      );
    const unclear = [...byValue.values()]
      .map((row) => compareCell([row], () => true, []))
      .find(({ status }) => status !== 'verified');
    const raws = [...byValue.keys()];
    if (unclear) return unclear;
    if (accepts(raws)) return { status: 'verified', raw: raws[0], raws, page: first.page };
    return review(`Its cells read ${raws.map(quoted).join(', ')}, which is not the claim as it stands.`, first.page);
  }

  const isListed = (row: Row): boolean =>
    !isCutShort(row) &&
    !SUMS.test(row.id) &&
    row.doubt !== 'detached' &&
    row.doubt !== 'header' &&
    !row.idCells.flat().some((piece) => piece.flaw);
  return {
    rows: rows.filter(isListed).map((row) => {
      const ids = [...new Set(idsOf(row, idOf))];
      return { id: row.id, raw: row.raw, page: row.page, ...((idOf || ids.length > 1) && { ids }) };
    }),
    unread: table?.unread ?? [],
    judge,
  };
}

/** By the words of the id. A cell that lists several ids, or adds a remark to one, is filed under each of them too. */
function indexRows(rows: readonly Row[], idOf: PdfRules['idOf']): Map<string, Row[]> {
  const index = new Map<string, Row[]>();
  for (const row of rows) {
    const parts = row.id.split(/[\s,;&()*†‡]+/).filter((part) => part.length > 4 && /\d/.test(part));
    for (const key of new Set([...idsOf(row, idOf), ...parts.map((part) => idOf?.([part]) || part)].map(keyOf))) {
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
