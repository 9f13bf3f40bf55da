import { checkpoint, type Work } from '../../../platform/work.js';
import type { Cell, TableRow } from '../blocks.js';
import { MARGIN, SHADE, STYLES, heightOf, styled, type Column, type Pages } from './pages.js';
import type { TextStyle } from './typesetter.js';

const PAD = 4;
const LEAD = 3;
/** Keeps a figure clear of text that begins in the next column. */
const GUTTER = 7;
/** A longer word, such as a hash, may be broken. */
const LONGEST_KEPT_WORD = 95;

const sum = (numbers: readonly number[]): number => numbers.reduce((total, number) => total + number, 0);

/** Each column gets its longest word; then those that need little more are satisfied first. */
function columnWidths(
  pages: Pages,
  names: readonly string[],
  rows: readonly TableRow[],
  gutters: readonly number[],
): number[] {
  const widest = (text: string, style: TextStyle): number =>
    Math.max(...pages.type.lines(text.slice(0, 200), style).map((line) => line.width)) + 2 * PAD + 1;
  const needs = names.map((name, at) => {
    const texts = rows.map(({ cells }) => styled(cells[at] ?? '', STYLES.cell));
    const longest = texts.sort(([one], [other]) => other.length - one.length).slice(0, 30);
    const all = [...longest, [name, STYLES.column] as const];
    const word = Math.max(...all.map(([text, style]) => widest(text.replaceAll(' ', '\n'), style)));
    return {
      least: Math.min(word, LONGEST_KEPT_WORD) + gutters[at],
      most: Math.max(...all.map(([text, style]) => widest(text, style))),
    };
  });
  const widthsAt = (level: number): number[] => needs.map(({ least, most }) => Math.max(least, Math.min(most, level)));
  let level = pages.width;
  while (level > 0 && sum(widthsAt(level)) > pages.width) level--;
  const widths = widthsAt(level);
  return widths.map((width) => (width * pages.width) / sum(widths));
}

/** The header is repeated on each page, and a row is split only if it is very tall. */
export async function drawTable(
  pages: Pages,
  names: readonly string[],
  rows: readonly TableRow[],
  work: Work,
): Promise<void> {
  const isNumeric = names.map((_, at) => rows.some(({ cells }) => typeof cells[at] === 'number'));
  const gutters = names.map((_, at) => (isNumeric[at] && isNumeric[at + 1] === false ? GUTTER : 0));
  const widths = columnWidths(pages, names, rows, gutters);
  const lay = (cells: readonly Cell[], style: TextStyle): Column[] =>
    widths.map((width, at) => {
      const indent = sum(widths.slice(0, at));
      const column = pages.column(cells[at] ?? '', style, indent + PAD, width - 2 * PAD - gutters[at]);
      return isNumeric[at] ? { ...column, right: MARGIN + indent + width - PAD - gutters[at] } : column;
    });
  const header = lay(names, STYLES.column);
  const headerHeight = heightOf(header) + 2 * LEAD;
  const drawHeader = (): void => {
    pages.document.rect(MARGIN, pages.y, pages.width, headerHeight).fill(SHADE);
    pages.y += LEAD;
    pages.flow(header);
    pages.y += LEAD;
  };
  for (const [at, row] of rows.entries()) {
    const cells = lay(row.cells, STYLES.cell);
    const detail = row.detail ? [pages.column(row.detail, STYLES.detail, 3 * PAD, pages.width - 4 * PAD)] : [];
    const height = Math.min(heightOf(cells) + heightOf(detail) + 2 * LEAD, pages.room / 3);
    if (pages.need(height + (at === 0 ? headerHeight : 0)) || at === 0) drawHeader();
    pages.y += LEAD;
    pages.flow(cells, drawHeader);
    if (detail.length > 0) pages.flow(detail, drawHeader);
    pages.y += LEAD;
    pages.rule();
    await checkpoint(work, 'Laying out the pages', at, rows.length);
  }
}
