// CSV for a spreadsheet: UTF-8 with a byte-order mark, CRLF, RFC 4180 quotes. A text that a spreadsheet would run as a
// formula gains a leading apostrophe; so does one that only looks guarded already, so that the guard can be undone.
import { visibleLines } from '../../../platform/portable/text.js';
import { checkpoint, type Work } from '../../../platform/work.js';
import { ROWS_AT_ONCE, rowEncoder, type List, type ListCell, type WriteBytes } from './list.js';

const FORMULA = /^'*\s*[=+\-@＝＋－＠]/;

function csvCell(cell: ListCell): string {
  if (typeof cell !== 'string') return String(cell ?? '');
  const shown = visibleLines(cell);
  const text = FORMULA.test(shown) ? `'${shown}` : shown;
  return /[",;\t\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export async function writeCsv(list: List, write: WriteBytes, work: Work): Promise<void> {
  const encode = rowEncoder(csvCell);
  let text = `\ufeff${list.columns.map(({ name }) => csvCell(name)).join(',')}\r\n`;
  let count = 0;
  for (const row of list.rows()) {
    text += `${encode(row).join(',')}\r\n`;
    if (++count % ROWS_AT_ONCE > 0) continue;
    write(text);
    text = '';
    await checkpoint(work, `Writing ${list.title.toLowerCase()}`, count, list.expectedRows);
  }
  write(text);
}
