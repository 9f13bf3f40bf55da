// Guesses which lines are table headers, when no column has been named yet. Nothing is verified by these guesses.
import { findHeaders } from './header.js';
import type { Line, LinedPage } from './lines.js';
import { Table } from './table.js';

const MOST_PAGES = 200;
const MOST_TRIES_A_PAGE = 8;
const MOST_SUGGESTIONS = 20;

const isName = (text: string): boolean => text.length <= 40 && /^\D*\p{L}/u.test(text);
const couldBeHeader = ({ pieces }: Line): boolean => pieces.length > 1 && pieces.every(({ text }) => isName(text));

/** Ranked by how many rows with a number in their first cell follow. */
export function suggestHeaders(pages: readonly LinedPage[]): string[][] {
  const scores = new Map<string, number>();
  for (const sheet of pages.slice(0, MOST_PAGES).flatMap((page) => page.sheets)) {
    const seen = new Set<number>();
    for (const line of sheet.lines.filter(couldBeHeader).slice(0, MOST_TRIES_A_PAGE)) {
      const name = line.pieces[0].text;
      const [header] = findHeaders(sheet, { idColumns: [name], rawColumn: name });
      if (!header || seen.has(header.last) || !header.cells.every(({ text }) => /\p{L}|#/u.test(text))) continue;
      seen.add(header.last);
      const table = new Table(header.cells, { ids: [0], raw: 1 }, sheet.page);
      table.read(sheet, sheet.lines.slice(header.last + 1));
      const score = table.rows.reduce((sum, { id, doubt }) => sum + (doubt ? 0 : /\d/.test(id) ? 1 : 0.1), 0);
      const key = JSON.stringify(header.cells.map(({ text }) => text));
      if (score > 0) scores.set(key, (scores.get(key) ?? 0) + score);
    }
  }
  const ranked = [...scores].sort((a, b) => b[1] - a[1]);
  return ranked.slice(0, MOST_SUGGESTIONS).map(([key]) => JSON.parse(key) as string[]);
}
