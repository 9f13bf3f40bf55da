// A table in a PDF.
import type { SealedPdfTable } from '../../../format/records/pdf-table.js';
import { refusal } from '../../refusal.js';
import type { RecipeOptions } from '../recipe-options.js';
import { USUAL, type Plan, type PlanRequest } from './plan.js';

const BOX = /^([1-9]\d*):(-?\d+(?:\.\d+)?(?:,-?\d+(?:\.\d+)?){3})$/;

function parseBox(text: string): SealedPdfTable['boxes'][number] {
  const [, page, corners] = BOX.exec(text.replaceAll(' ', '')) ?? [];
  const [left, bottom, right, top] = corners?.split(',').map(Number) ?? [];
  if (left < right && bottom < top) return { page: Number(page), box: [left, bottom, right, top] };
  throw refusal('bad-option', { code: 'bad-value', option: 'tableBox', text, example: '3:66,410,454,712' });
}

export function namedTable({ tableCaption, tableBoxes = [] }: RecipeOptions): SealedPdfTable | null {
  const caption = tableCaption?.trim() || null;
  return caption === null && tableBoxes.length === 0 ? null : { caption, boxes: tableBoxes.map(parseBox) };
}

/** Whether a PDF is read as a table where the analyst did not say. If not, it is prose. */
export async function holdsPdfTable({ source, options, idColumns, rawColumns, work }: PlanRequest): Promise<boolean> {
  if (options.sourceIdColumns?.length || options.sourceRawColumn !== undefined || namedTable(options)) return true;
  const { parsePdf } = await import('../../../sources/pdf/parse.js');
  const pdf = await parsePdf(source.open(), work);
  return pdf.read({ idColumns, rawColumn: rawColumns[0], pages: options.sourcePages }).rows.length > 0;
}

export async function planPdfTable({
  options,
  idColumns,
  rawColumns: [raw_column],
  tally,
}: PlanRequest): Promise<Plan> {
  const id_columns = [...idColumns];
  if (raw_column === USUAL.raw) tally.warn({ code: 'pdf-headers', columns: [...id_columns, raw_column] });
  const pages = options.sourcePages;
  const pdf_table = namedTable(options);
  const reader = { format: 'pdf', version: 1, ...(pages !== undefined && { pages }) };
  return {
    part: { read: 'table', reader, id_columns, raw_column, pdf_table },
    columns: pages === undefined && !pdf_table ? { id_columns, raw_column, sheet: null } : null,
  };
}
