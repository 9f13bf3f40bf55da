// A table in a PDF.
import { parsePdf } from '../../../sources/pdf/parse.js';
import type { ListedId, Reader } from './reading.js';

export const readPdfTable: Reader = async (task) => {
  const { columns, recipe, rows } = task;
  const pdf = await task.once('pdf', () => parsePdf(task.bytes, task.work));
  const idOf = (cells: readonly string[]): string => {
    const id = rows.id(cells);
    return typeof id === 'string' ? id : '';
  };
  const where = { pages: recipe?.reader.pages, table: recipe?.pdf_table };
  const reading = pdf.read(columns && { idColumns: columns.id_columns, rawColumn: columns.raw_column, ...where }, {
    idOf: rows.rules.id_steps.length > 0 ? idOf : undefined,
    severalValues: rows.rules.several_values,
  });

  // A page does not show every space, so a row is listed as the ledger spells it. Rows without an id are subtotals.
  let claimed: Set<string> | undefined;
  const listed = reading.rows.flatMap(({ id, ids = [idOf([id])], raw, page }): ListedId[] => {
    const spelt = ids.length > 1 ? ids.find((each) => (claimed ??= new Set(task.ids())).has(each)) : undefined;
    return id === '' ? [] : [{ id: spelt ?? ids[0] ?? id, said: raw, place: page }];
  });
  return {
    unit: 'page',
    listed: columns && reading.rows.length > 0 ? listed : null,
    unread: reading.unread,
    judge(claim) {
      const found = reading.judge(claim.id, (said) => claim.accepts(said), claim.codes());
      if (found.status !== 'needs-review') return { status: 'says', said: found.raws ?? found.raw, place: found.page };
      const code = found.isMerged ? 'ids-merged' : 'pdf-undecided';
      // A guess stays in the reason: as the record's place, it would pass for the page that the analyst gave.
      return { status: 'undecided', code, reason: found.reason, place: found.isGuess ? null : found.page };
    },
  };
};
