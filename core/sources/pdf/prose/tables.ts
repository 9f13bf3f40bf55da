// The tables among a page's lines: each header and each row as one list of cells, however it wraps.
import type { Piece } from '../content.js';
import { CELL_GAP, type Baseline } from './columns.js';

export interface TableRow {
  /** For each column, the lines of its cell. */
  readonly cells: Baseline[][];
  /** A line beside it could be its own, or the next row's. */
  isUnclear: boolean;
}

type Band = [left: number, right: number];

/** In ems: the least gap between columns, and the most from one line to the next within a cell and between rows. */
const [COLUMN_GAP, WRAP, ROW_STEP] = [0.5, 1.5, 3.2];
const MAX_HEADER_LINES = 4;

const isId = ({ text }: Piece): boolean =>
  /^\S{0,4}\d[\w .\-‐-―/]{3,28}(?:\W*\(.{1,12}\))?\W?$/.test(text) && !/[a-z]{3}(?!.*\))/.test(text);
const hasCells = (line: Baseline): boolean =>
  line.some((piece, at) => at > 0 && piece.left - line[at - 1].right > CELL_GAP * piece.size);
const isRow = (line: Baseline): boolean => hasCells(line) && line.some(isId);
const stepOf = (above: Baseline, below: Baseline): number => Math.abs(below[0].y - above[0].y) / below[0].size;

function bandsOf(pieces: readonly Piece[]): Band[] {
  const bands: Band[] = [];
  for (const { left, right, size } of pieces.toSorted((a, b) => a.left - b.left)) {
    const last = bands.at(-1);
    if (last && left < last[1] + COLUMN_GAP * size) last[1] = Math.max(last[1], right);
    else bands.push([left, right]);
  }
  return bands;
}

const touched = (bands: readonly Band[], { left, right }: Piece): number[] =>
  bands.flatMap((band, at) => (left < band[1] && right > band[0] ? [at] : []));

function tableOf(lines: readonly Baseline[], header: readonly Baseline[]): TableRow[] {
  const bands = bandsOf([...header, ...lines].flat());
  const cellsOf = (some: readonly Baseline[]): Baseline[][] =>
    bands.map((_, at) =>
      some.map((line) => line.filter((piece) => touched(bands, piece)[0] === at)).filter((part) => part.length > 0),
    );
  const rows: TableRow[] = header.length > 0 ? [{ cells: cellsOf(header), isUnclear: false }] : [];
  let followsStray = false;
  lines.forEach((line, at) => {
    const cells = cellsOf([line]);
    if (isRow(line)) rows.push({ cells, isUnclear: followsStray });
    followsStray = false;
    if (isRow(line)) return;
    const row = rows.at(-1)!;
    const step = stepOf(lines[at - 1], line);
    const wraps =
      step < WRAP &&
      (at + 1 === lines.length || step <= stepOf(line, lines[at + 1]) + 0.05) &&
      cells.every((cell, column) => cell.length === 0 || row.cells[column].length > 0);
    cells.forEach((cell, column) => row.cells[column].push(...cell));
    if (!wraps) followsStray = row.isUnclear = true;
  });
  return rows;
}

/** The same lines in the same order, with those of a table gathered into its rows. */
export function withTables(lines: readonly Baseline[]): (Baseline | TableRow)[] {
  const result: (Baseline | TableRow)[] = [];
  for (let [first, free] = [0, 0]; first < lines.length;) {
    if (!isRow(lines[first])) {
      result.push(lines[first++]);
      continue;
    }
    let [bands, end] = [bandsOf(lines[first]), first + 1];
    const fits = (line: Baseline): boolean => line.every((piece) => touched(bands, piece).length < 2);
    for (; end < lines.length && fits(lines[end]); end++) {
      const step = stepOf(lines[end - 1], lines[end]);
      const leadsToRow = end + 1 < lines.length && stepOf(lines[end], lines[end + 1]) < WRAP && isRow(lines[end + 1]);
      if (step > ROW_STEP || !(isRow(lines[end]) || step < WRAP || leadsToRow)) break;
      bands = bandsOf(lines.slice(first, end + 1).flat());
    }
    let top = first;
    while (top > Math.max(free, first - MAX_HEADER_LINES) && fits(lines[top - 1])) {
      if (stepOf(lines[top - 1], lines[top]) > (top === first ? ROW_STEP : WRAP)) break;
      top--;
    }
    const above = lines.slice(top, first);
    const header = bandsOf(above.flat()).length > 1 ? above : [];
    result.length -= header.length;
    const isTable = header.length > 0 || lines.slice(first, end).filter(isRow).length > 1;
    result.push(...(isTable ? tableOf(lines.slice(first, end), header) : lines.slice(first, end)));
    first = free = end;
  }
  return result;
}
