// Finds the tables of a page by their shape alone, with no column named.
import { cellText, type Extent, type Line, type LinedSheet } from '../table/lines.js';
import { shapeOf } from '../table/ids.js';
import { namesPage, numbersColumns } from '../table/wording.js';
import { findBlocks } from './blocks.js';
import { columnsOf, place, wallsAfter, type GridLine } from './body-columns.js';
import { nameColumns, type Name } from './column-names.js';
import { partsOf, type Part } from './parts.js';
import { regionsOf } from './regions.js';
import { TITLE, isFigure, isYear } from './words.js';

export interface GridColumn extends Extent {
  /** The uppermost first; none where the column has no header. */
  readonly names: readonly Name[];
  readonly isOfFigures: boolean;
  /** A rule parts it from the next column. */
  readonly isWalled: boolean;
}

export interface Grid {
  readonly sheet: LinedSheet;
  /** The few lines above it, from its title on if it has one. */
  readonly caption: string;
  readonly header: readonly Line[];
  /** False where its first line looks like one more row. */
  readonly isHeaded: boolean;
  readonly columns: readonly GridColumn[];
  readonly body: readonly GridLine[];
}

const CAPTION_LINES = 5;
const found = new WeakMap<LinedSheet, Grid[]>();

/** From the top down. */
export function gridsOf(sheet: LinedSheet): readonly Grid[] {
  let grids = found.get(sheet);
  if (grids) return grids;
  grids = regionsOf(sheet).flatMap((lines) =>
    findBlocks(sheet, lines).flatMap((block) =>
      partsOf(sheet, block).flatMap((part) => gridOf(sheet, part, lines) ?? []),
    ),
  );
  found.set(
    sheet,
    grids.sort((a, b) => a.header[0].y - b.header[0].y),
  );
  return grids;
}

function gridOf(sheet: LinedSheet, part: Part, lines: readonly Line[]): Grid | undefined {
  let extents = columnsOf(sheet, part);
  if (extents.length < 2) return undefined;
  const [{ size }] = part.body;
  let isWalled = wallsAfter(sheet, part.body, extents);
  let names = nameColumns(sheet, part.header, extents, isWalled);
  // One name over two strips of text, as over "12 (3.4)", makes them one column.
  // So does a sparse, nameless strip of marks close after it.
  const isOfMarks = (at: number): boolean =>
    names[at].every(({ first, last }) => last > first) &&
    extents[at].right - extents[at].left < 2 * size &&
    extents[at].left - extents[at - 1].right < size;
  const joinsNext = (at: number): boolean =>
    at + 1 < extents.length &&
    !isWalled[at] &&
    ((!!names[at].at(-1) && names[at].at(-1) === names[at + 1].at(-1)) || isOfMarks(at + 1));
  if (extents.some((_, at) => joinsNext(at))) {
    const joined: Extent[] = [];
    extents.forEach(({ left, right }, at) =>
      joined.push({ left: at > 0 && joinsNext(at - 1) ? joined.pop()!.left : left, right }),
    );
    if (joined.length < 2) return undefined;
    extents = joined;
    isWalled = wallsAfter(sheet, part.body, extents);
    names = nameColumns(sheet, part.header, extents, isWalled);
  }
  const body = part.body
    .filter((line) => !numbersColumns(line) || line !== part.body[0])
    .filter((line) => !namesPage(line))
    .map((line) => place(sheet, line, extents, isWalled));
  const texts = extents.map((_, at) => body.flatMap(({ cells }) => (cells[at].length > 0 ? cellText(cells[at]) : [])));
  const isProse = texts.every((own) => own.filter((text) => text.length > 30).length > 0.6 * own.length);
  if (body.length === 0 || (isProse && !isWalled.some(Boolean))) return undefined;
  const columns = extents.map((extent, at) => ({
    ...extent,
    names: names[at],
    isOfFigures: texts[at].filter(isFigure).length > 0.7 * texts[at].length,
    isWalled: isWalled[at] ?? false,
  }));
  return {
    sheet,
    caption: captionOf(lines, part.header[0]),
    header: part.header,
    isHeaded: isHeaded(columns, texts),
    columns,
    body,
  };
}

export const nameOf = ({ names }: GridColumn): string => names.map(({ pieces }) => cellText(pieces)).join(' ');

function isHeaded(columns: readonly GridColumn[], texts: readonly string[][]): boolean {
  const names = columns.map(nameOf);
  if (names[0] === '') return names.some((name) => name !== '');
  const isLikeCells = (name: string, at: number): boolean =>
    /\d/.test(name) && !(at > 0 && isYear(name)) && texts[at].some((text) => shapeOf(text) === shapeOf(name));
  return (
    !isLikeCells(names[0], 0) &&
    !names.slice(1).every((name, at) => name === '' || (isLikeCells(name, at + 1) && texts[at + 1].includes(name)))
  );
}

function captionOf(lines: readonly Line[], first: Line): string {
  const end = lines.indexOf(first);
  const above = lines.slice(Math.max(0, end - CAPTION_LINES), end).filter((line) => first.y - line.y < 10 * line.size);
  const title = above.findLastIndex(({ text }) => TITLE.test(text));
  return (title < 0 ? above.slice(-1) : above.slice(title)).map(({ text }) => text).join(' ');
}
