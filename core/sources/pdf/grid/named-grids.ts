// Finds the named columns among a grid's.
import type { Piece } from '../content.js';
import type { PdfColumns } from '../reading.js';
import { keyOf, paired, type NamedColumns } from '../table/header.js';
import { cellText, centreOf, middleOf, ruleBetween, wallsAt, withoutMarks } from '../table/lines.js';
import type { Name } from './column-names.js';
import type { Grid, GridColumn } from './grids.js';
import { wholeOf } from './words.js';

/** Several where the columns come again side by side; none where a name is missing or fits two columns. */
export function namedIn(grid: Grid, { idColumns, rawColumn }: PdfColumns): NamedColumns[] {
  const { columns, header, isHeaded } = grid;
  if (!isHeaded) return [];
  const places = [...idColumns, rawColumn].map((name) => placesOf(columns, keyOf(name)));
  // The name may stand again over a column that is empty.
  const used = new Set(columns.flatMap(({ names }) => names.flatMap(({ pieces }) => pieces.map(wholeOf))));
  const isAgain = (piece: Piece): boolean => !used.has(piece) && keyOf(piece.text) === keyOf(rawColumn);
  if (places.at(-1)!.length === 1 && header.some(({ pieces }) => pieces.some(isAgain))) return [];
  const starts = tableStarts(grid, places.at(-1)!);
  return starts.flatMap((start, nth) =>
    paired(places.map((found) => found.filter((at) => at >= start && !(at >= starts[nth + 1])))),
  );
}

/** The first column of each table that stands side by side: each has its own frame, or its own labels and values. */
function tableStarts({ sheet, columns, body: [{ line }] }: Grid, values: readonly number[]): number[] {
  const walls = wallsAt(sheet, middleOf(line));
  const isRuled = (x: number): boolean => !!ruleBetween(sheet, x, line.y - 4 * line.size, line.y + 4 * line.size);
  const framed = columns.flatMap(({ left }, at) => {
    const between = at === 0 ? [] : walls.filter((wall) => wall > columns[at - 1].right - 1 && wall < left + 1);
    const gap = { left: between[0], right: between[between.length - 1] };
    return at === 0 || (gap.right - gap.left > 0.5 * line.size && isRuled(left) && !isRuled(centreOf(gap))) ? at : [];
  });
  const width = columns.length / values.length;
  const starts = values.map((_, nth) => nth * width);
  const repeats =
    width > 1 &&
    values.every((at, nth) => at === values[0] + nth * width && columns[at].isOfFigures) &&
    starts.every((at) => columns[at]?.isOfFigures === false);
  return framed.length === 1 && values.length > 1 && repeats ? starts : framed;
}

function placesOf(columns: readonly GridColumn[], key: string): number[] {
  // A title across the table, or above all its other names, is not the first column's name.
  if (key === '') {
    const top = Math.min(...columns.slice(1).flatMap(({ names }) => names.map(({ pieces }) => pieces[0].y)));
    const isTitle = ({ last, pieces }: Name): boolean =>
      last > 0 || pieces.every(({ y, size }) => y < top - 0.8 * size);
    return columns[0].names.every(isTitle) ? [0] : [];
  }
  const places = columns.flatMap((column, at) => (keysOf(column).has(key) ? at : []));
  // Beside a "Zone" that is under a group's name, the two lines "Proposed" and "Zone" are a second "Zone".
  const isGrouped = places.some((at) => columns[at].names.length > 1 && !columns[at].isOfFigures);
  const endsSo = ({ names }: GridColumn): boolean => keyOf(names.at(-1)?.pieces.at(-1)!.text ?? '') === key;
  return isGrouped ? columns.flatMap((column, at) => (places.includes(at) || endsSo(column) ? at : [])) : places;
}

const known = new WeakMap<GridColumn, Set<string>>();
const MOST_TIERS = 5;

/** Its own name, after any of its groups' names. */
function keysOf(column: GridColumn): Set<string> {
  let keys = known.get(column);
  if (keys) return keys;
  const spellings = (pieces: readonly Piece[]): string[] => [
    ...new Set([pieces, withoutMarks(pieces)].map((own) => keyOf(cellText(own)))),
  ];
  const [own, ...groups] = column.names.slice(-MOST_TIERS).toReversed();
  keys = new Set(own ? spellings(own.pieces) : []);
  for (const { pieces } of groups)
    for (const key of [...keys]) for (const group of spellings(pieces)) keys.add(group + key);
  known.set(column, keys);
  return keys;
}
