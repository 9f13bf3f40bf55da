// Whether something that was left unread looks like more of a table. This decides no cell, only what a reviewer is
// asked to look at.
import { MAX_TITLE_ROWS } from '../limits.js';
import { normalizeHeader } from './columns.js';
import type { SampleRow } from './header.js';
import type { Unread } from './table.js';

const LONGEST_COMPARED = 80;

/** `048-217-009` is `9-9-9`, and `R-1 Infill` is `A-9 Aa`. */
const patternOf = (cell: string): string =>
  cell
    .slice(0, LONGEST_COMPARED)
    .replace(/\p{Lu}+/gu, 'A')
    .replace(/[\p{Ll}\p{Lo}]+/gu, 'a')
    .replace(/\d+/g, '9');

const filledCells = (cells: readonly string[]): [column: number, text: string][] =>
  cells.flatMap((cell, column): [number, string][] => (cell.trim() === '' ? [] : [[column, cell.trim()]]));

/** The start of a row, to show what was not read. */
export const excerpt = (cells: readonly string[]): string =>
  filledCells(cells)
    .map(([, text]) => text)
    .join(', ')
    .slice(0, 200);

/** Whether two tables have at least half of the narrower one's columns in common, and two unless it has one. */
export function sharesColumns(one: readonly string[], other: readonly string[]): boolean {
  const [ones, others] = [one, other].map((names) => new Set(names.map(normalizeHeader).filter(Boolean)));
  const shared = [...ones].filter((name) => others.has(name)).length;
  return shared >= Math.max(Math.min(2, ones.size), Math.min(ones.size, others.size) / 2, 1);
}

export class Likeness {
  private readonly patterns = new Set<string>();
  private readonly values = new Set<string>();

  /** `rows` are the first few under the header. */
  constructor(
    private readonly names: readonly string[],
    private readonly rows: readonly (readonly string[])[],
  ) {
    for (const [column, text] of rows.flatMap(filledCells)) {
      this.patterns.add(`${column} ${patternOf(text)}`);
      this.values.add(`${column} ${text}`);
    }
  }

  /** It begins as an id does; or half of its cells are patterned like their columns, and are more than a title's word. */
  isLikeRow(cells: readonly string[]): boolean {
    const filled = filledCells(cells);
    if (this.rows.length === 0) return filled.length >= Math.min(2, this.names.length);
    const alike = filled.filter((cell) => this.fits(cell));
    if (alike[0]?.[0] === 0 && /\d/.test(alike[0][1])) return true;
    const isTelling = alike.length >= Math.min(2, this.names.length) || alike.some(([, text]) => /\d/.test(text));
    return isTelling && alike.length * 2 >= filled.length;
  }

  /** Whether rows from elsewhere in the file hold this table's header again, or rows like its own. */
  isLikeTable(rows: readonly (readonly string[])[]): boolean {
    if (rows.some((cells) => sharesColumns(this.names, cells))) return true;
    const like = rows.filter((cells) => this.isLikeRow(cells));
    return like.length > 0 && like.length === rows.length;
  }

  /** What stands above the header, `count` rows of which `above` are the first, and the header if it is like a row. */
  aroundHeader(above: readonly SampleRow[], count: number, headerLine: number): Unread[] {
    const unread: Unread[] = [];
    if (count > 0) {
      const isLike = ({ cells }: SampleRow): boolean => this.isLikeRow(cells) || sharesColumns(this.names, cells);
      const looksLikeRows = count > MAX_TITLE_ROWS || above.some(isLike);
      unread.push({ code: 'above-header', line: above[0].line, count, text: excerpt(above[0].cells), looksLikeRows });
    }
    if (this.isHeaderLikeRow()) {
      unread.push({ code: 'header-like-row', line: headerLine, text: excerpt(this.names), looksLikeRows: true });
    }
    return unread;
  }

  private isHeaderLikeRow(): boolean {
    const filled = filledCells(this.names);
    if (this.rows.length === 0) return filled.some(([, text]) => /^\d[\d .-]{4,}$/.test(text));
    const others = new Likeness(
      this.names,
      this.rows.filter((cells) => !sharesColumns(this.names, cells) || cells[0] !== this.names[0]),
    );
    const alike = filled.filter((cell) => others.fits(cell));
    const isTelling = alike.some(([column, text]) => /\d/.test(text) || others.values.has(`${column} ${text}`));
    return isTelling && alike[0] === filled[0] && alike.length * 2 >= filled.length;
  }

  private fits([column, text]: [number, string]): boolean {
    return this.patterns.has(`${column} ${patternOf(text)}`);
  }
}
