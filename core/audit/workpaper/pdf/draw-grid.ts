import type { Block } from '../blocks.js';
import { MARGIN, RULE, SHADE, STYLES, type Pages } from './pages.js';

const ROW = 13;
const PAD = 4;
const MARK = { wash: '#fff1a8', ink: '#b07d00' };

/** The first column and the marked ones, and as many others as fit across the page. */
export function drawGrid(pages: Pages, { rows, at, marked }: Extract<Block, { type: 'grid' }>): void {
  const { document, type } = pages;
  const styleOf = (row: number): typeof STYLES.column | typeof STYLES.detail =>
    row === 0 ? STYLES.column : STYLES.detail;
  const columns = rows[0].map((_, column) => {
    const lines = rows.map((cells, row) => type.lines(cells[column], styleOf(row))[0]);
    return {
      column,
      lines,
      width: Math.max(...lines.map(({ width }) => width)) + 2 * PAD,
      isKept: column === 0 || marked.includes(column),
    };
  });
  let total = columns.reduce((sum, { isKept, width }) => sum + (isKept ? width : 0), 0);
  const shown = columns.filter(({ isKept, width }) => isKept || (total + width <= pages.width && (total += width)));
  const scale = Math.min(1, pages.width / total);
  pages.need(rows.length * ROW * scale);
  document.save().translate(MARGIN, pages.y).scale(scale);
  let left = 0;
  for (const { column, lines, width } of shown) {
    lines.forEach((line, row) => {
      const isMarked = row === at && marked.includes(column);
      const wash = isMarked ? MARK.wash : row === 0 || column === 0 ? SHADE : '#ffffff';
      document
        .rect(left, row * ROW, width, ROW)
        .lineWidth(0.5)
        .fillAndStroke(wash, RULE);
      type.draw(line, styleOf(row), left + PAD, row * ROW + 1);
    });
    left += width;
  }
  document
    .rect(0, at * ROW, left, ROW)
    .lineWidth(1)
    .stroke(MARK.ink)
    .restore();
  pages.y += rows.length * ROW * scale;
}
