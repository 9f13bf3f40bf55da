// Finds the header among the first rows of a delimited file or a sheet. Whatever is passed over is reported.
import { plural, quoted } from '../../platform/portable/text.js';
import { MAX_TITLE_ROWS } from '../limits.js';
import { countExpected } from './columns.js';

/** A row that is not empty. */
export interface SampleRow {
  readonly line: number;
  readonly cells: readonly string[];
  /** An empty row comes just before it. */
  readonly afterGap: boolean;
}

const isFilled = (cell: string | undefined): boolean => cell !== undefined && cell.trim() !== '';
const filledCount = (row: SampleRow): number => row.cells.filter(isFilled).length;
const extent = (row: SampleRow): number => row.cells.findLastIndex(isFilled) + 1;
const looksLikeNames = (row: SampleRow): boolean =>
  filledCount(row) >= 2 && !row.cells.some((cell) => /^\s*[-+]?\d[\d.,:/ -]*$/.test(cell));

/** One cell of text above a wider table. A lone name over the second of two columns is how pandas writes a header. */
function isTitle(row: SampleRow, below: readonly SampleRow[]): boolean {
  const wide = below.filter((other) => other.cells.length >= 2);
  if (filledCount(row) > 1 || wide.length * 2 < below.length) return false;
  const next = wide.find((other) => filledCount(other) >= 2);
  if (!next) return false;
  const isPadded = row.cells.length > 1;
  if (!isPadded) return true;
  return filledCount(next) > 2 ? true : isFilled(row.cells[0]) && (next.afterGap || looksLikeNames(next));
}

/** Details such as "Exported, 1 June": set off by an empty row, and narrower than the names that follow or labelled. */
function isDetail(row: SampleRow, below: readonly SampleRow[]): boolean {
  const gap = below.findIndex((other) => other.afterGap);
  if (gap < 0 || gap >= MAX_TITLE_ROWS || !looksLikeNames(below[gap])) return false;
  const isNarrower = (other: SampleRow): boolean => extent(other) < filledCount(below[gap]);
  const isLabelled = (other: SampleRow): boolean => filledCount(other) === 1 || /:\s*$/.test(other.cells[0]);
  return [row, ...below.slice(0, gap)].every((other) => isNarrower(other) || isLabelled(other));
}

/** Names of groups of columns: it leaves unnamed several columns that the next row names. */
function isGroupRow(row: SampleRow, next: SampleRow): boolean {
  const unnamed = next.cells.filter((cell, at) => isFilled(cell) && at < row.cells.length && !isFilled(row.cells[at]));
  return unnamed.length >= 2 && unnamed.length * 2 >= filledCount(next) && looksLikeNames(next);
}

function headerByShape(rows: readonly SampleRow[]): number {
  for (let at = 0; at < Math.min(rows.length, MAX_TITLE_ROWS + 1); at++) {
    const [row, below] = [rows[at], rows.slice(at + 1)];
    if (below.length === 0 || !(isTitle(row, below) || isDetail(row, below) || isGroupRow(row, below[0]))) return at;
  }
  return 0;
}

/** The header's index in `rows`, which must not be empty: the first row with most of the expected names, if any. */
export function findHeader(rows: readonly SampleRow[], expected: readonly string[]): number {
  const score = (row: SampleRow): number => countExpected(row.cells, expected);
  if (expected.length > 1 && score(rows[0]) === expected.length) return 0;
  const byShape = headerByShape(rows);
  const scores = rows.slice(0, MAX_TITLE_ROWS + 1).map(score);
  const best = Math.max(...scores);
  const byName = scores.indexOf(best);
  if (best === 0 || (best === 1 && scores[byShape] === 1)) return byShape;
  // One name further down may be a value that happens to read like a column's name.
  return best === 1 && expected.length > 1 && byName > byShape ? byShape : byName;
}

/** The names in the header. A column without one is called by `label`; empty columns at the end are left out. */
export function columnNames(rows: readonly SampleRow[], header: number, label: (index: number) => string): string[] {
  const width = Math.max(...rows.slice(header).map(extent));
  return Array.from({ length: width }, (_, at) => rows[header].cells[at]?.trim() || `Column ${label(at)}`);
}

/** `above` are the first of the `count` rows that stand above the header. */
export function headerWarnings(
  above: readonly SampleRow[],
  count: number,
  { line, cells }: SampleRow,
  unit: 'line' | 'row',
): string[] {
  const warnings: string[] = [];
  if (count > 0) {
    const first = quoted(above[0].cells.find(isFilled)?.trim() ?? '');
    warnings.push(`The header is on ${unit} ${line}; ${plural(count, unit)} above it, from ${first}, went unread.`);
  }
  const seen = new Set<string>();
  const repeated = cells.map((cell) => cell.trim()).find((name) => name !== '' && seen.size === seen.add(name).size);
  if (repeated !== undefined) {
    warnings.push(`Two columns on ${unit} ${line} have the name ${quoted(repeated)}, so neither can be read by name.`);
  }
  return warnings;
}
