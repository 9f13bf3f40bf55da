// The tables of a PDF, for a person to choose from. Their cells are read just as a verifier would read them.
import { boxAround, type Piece } from './content.js';
import { gridsOf, type Grid } from './grid/grids.js';
import { TITLE, wholeOf } from './grid/words.js';
import { doubtAbout } from './judge.js';
import { namedRows } from './named-rows.js';
import type { PdfTable, PdfTableLine } from './reading.js';
import { keyOf } from './table/header.js';
import { cellText, withoutMarks, type LinedPage } from './table/lines.js';

/** In document order. A table whose header is repeated on the following pages is one table. */
export function listTables(pages: readonly LinedPage[]): PdfTable[] {
  const runs: { grids: Grid[]; columns: string[] }[] = [];
  for (const grid of pages.flatMap(({ sheets }) => sheets.flatMap(gridsOf))) {
    const columns = namesOf(grid);
    if (
      !grid.isHeaded ||
      columns.slice(1).filter(Boolean).length < columns.length / 2 ||
      columns.some((name) => name.length > 200)
    )
      continue;
    const run = runs.findLast((each) => each.columns.join('\n') === columns.join('\n'));
    const title = (own: Grid): string | undefined => TITLE.exec(own.caption)?.[0];
    const goesOn =
      run &&
      run.grids.at(-1)!.sheet.page === grid.sheet.page - 1 &&
      [undefined, title(run.grids[0])].includes(title(grid));
    if (goesOn) run.grids.push(grid);
    else runs.push({ grids: [grid], columns });
  }
  return runs
    .filter(
      ({ grids }) => grids.length > 1 || grids[0].body.length > 1 || grids[0].columns.some(({ isWalled }) => isWalled),
    )
    .map(({ grids, columns }, at, all) => ({
      caption: grids[0].caption,
      page: grids[0].sheet.page,
      columns,
      boxes: grids.map((grid) => ({ page: grid.sheet.page, box: [...boxAround(piecesOf(grid), grid.sheet.turn)] })),
      rows: () => rowsOf(grids, columns, pages, all[at + 1]?.grids[0]),
    }));
}

const piecesOf = ({ header, body, columns }: Grid): Piece[] => [
  ...(header.length > 0 ? columns.flatMap(({ names }) => names.flatMap(({ pieces }) => pieces)) : []),
  ...body.flatMap(({ line }) => line.pieces),
];

/** Each column's own name, after as many of its groups' names as tell it from the others. */
function namesOf({ columns }: Grid): string[] {
  const paths = columns.map(({ names }, at) =>
    names.filter(({ last }) => at > 0 || last === 0).map(({ pieces }) => cellText(withoutMarks(pieces))),
  );
  const nameAt = (path: readonly string[], depth: number): string => path.slice(-depth).join(' ');
  return paths.map((path) => {
    let depth = 1;
    while (
      depth < path.length &&
      paths.some((other) => other !== path && keyOf(nameAt(other, depth)) === keyOf(nameAt(path, depth)))
    )
      depth++;
    return nameAt(path, depth);
  });
}

/** With those that follow on later pages under no header, up to the next table. */
function rowsOf(
  grids: readonly Grid[],
  columns: readonly string[],
  pages: readonly LinedPage[],
  next: Grid | undefined,
): PdfTableLine[] {
  const [first, last] = [grids[0].sheet, grids.at(-1)!.sheet];
  const own = pages.filter(
    ({ page }) => page >= first.page && page <= Math.max(last.page, next?.sheet.page ?? Infinity),
  );
  const inGrids = new Set(grids.flatMap(piecesOf));
  const isOwn = (page: number, id: Piece): boolean =>
    inGrids.has(wholeOf(id)) || (page > last.page && (page !== next?.sheet.page || id.y < next.header[0].y));
  const lines = new Map<string, { page: number; y: number; cells: string[]; isClear: boolean[] }>();
  columns.forEach((rawColumn, column) => {
    if (column === 0 || rawColumn === '') return;
    for (const row of namedRows(own, { idColumns: [columns[0]], rawColumn }).rows) {
      const id = row.idCells.flat().at(0);
      if (!id || row.doubt === 'detached' || !isOwn(row.page, id)) continue;
      const key = `${row.page} ${id.left} ${id.y}`;
      if (!lines.has(key))
        lines.set(key, {
          page: row.page,
          y: id.y,
          cells: columns.map((_, at) => (at === 0 ? row.id : '')),
          isClear: columns.map((_, at) => at === 0),
        });
      const line = lines.get(key)!;
      line.cells[column] = row.rawCell.some(({ flaw }) => flaw) ? '' : row.raw;
      line.isClear[column] = doubtAbout(row) === undefined;
    }
  });
  return [...lines.values()]
    .sort((a, b) => a.page - b.page || a.y - b.y)
    .map(({ page, cells, isClear }) => ({ page, cells, isClear }));
}
