// A table in a PDF.
import { parsePdf } from '../../../sources/pdf/parse.js';
import { isBlank } from '../../../sources/table/cells.js';
import type { Reader } from './reading.js';

export const readPdfTable: Reader = async (task) => {
  const { columns, recipe } = task;
  const pdf = await task.once('pdf', () => parsePdf(task.bytes, task.work));
  const where = { pages: recipe?.reader.pages, table: recipe?.pdf_table };
  const reading = pdf.read(columns && { idColumns: columns.id_columns, rawColumn: columns.raw_column, ...where });
  // Rows without an id are subtotals and the like.
  const listed = reading.rows
    .filter(({ id }) => id !== '')
    .map(({ id, raw, page }) => ({ id: isBlank(id, columns?.nulls ?? []) ? '' : id, said: raw, place: page }));
  return {
    unit: 'page',
    listed: columns && reading.rows.length > 0 ? listed : null,
    judge(claim) {
      const found = reading.judge(claim.id, (raw) => claim.accepts(raw), claim.codes());
      return found.status === 'needs-review'
        ? { status: 'undecided', code: 'pdf-undecided', reason: found.reason, place: found.page }
        : { status: 'says', said: found.raw, place: found.page };
    },
  };
};
