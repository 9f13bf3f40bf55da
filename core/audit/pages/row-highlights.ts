// Where a row's evidence stands on the pages of its source, found as its recipe says.
import type { ByteSource } from '../../platform/byte-source.js';
import type { Work } from '../../platform/work.js';
import { openProse } from '../../sources/passages/registry.js';
import { findHighlights, findPassage } from '../../sources/pdf/highlight.js';
import type { ProseDocument } from '../../sources/passages/portable/document.js';
import type { HighlightRequest, PdfHighlight } from '../../sources/pdf/reading.js';
import { RowRecipe } from '../../sources/recipe/row-recipe.js';
import type { StoredRow } from '../../verifier/records/views.js';

/** The last reading of each file as prose, since a reviewer steps through its records one by one. */
const documents = new WeakMap<ByteSource, { reader: string; document: ProseDocument }>();

/** The table that a row was read from, and what its recipe does to ids. */
export function readingOfRow({ columns, recipe: view }: StoredRow): Pick<HighlightRequest, 'columns' | 'idOf'> {
  const recipe = view?.isUnknown ? null : view?.recipe;
  const rows = recipe?.id_steps.length ? new RowRecipe(recipe) : undefined;
  const isTable = columns !== null && (recipe?.read ?? 'table') === 'table';
  const where = { pages: recipe?.reader.pages, table: recipe?.pdf_table };
  return {
    columns: isTable ? { idColumns: columns.id_columns, rawColumn: columns.raw_column, ...where } : null,
    idOf: rows && ((cells) => [rows.id(cells)].find((id) => typeof id === 'string') ?? ''),
  };
}

/** The best place is first. A PDF's also hold the boxes that the recipe draws round its table. */
export async function highlightsOfRow(bytes: ByteSource, row: StoredRow, work: Work = {}): Promise<PdfHighlight[]> {
  const boxes = row.recipe?.recipe?.pdf_table?.boxes ?? [];
  const table = boxes.map(({ page, box }): PdfHighlight => ({ page, role: 'table', box, exact: false }));
  return [...(await evidenceOf(bytes, row, work)), ...table];
}

async function evidenceOf(bytes: ByteSource, row: StoredRow, work: Work): Promise<readonly PdfHighlight[]> {
  const { citation, place } = row;
  if (citation?.ocr) return citation.ocr.highlights;
  if (row.source_format !== 'pdf') return [];
  const recipe = row.recipe?.recipe;
  if (recipe && citation?.spans) {
    const reader = JSON.stringify(recipe.reader);
    if (documents.get(bytes)?.reader !== reader)
      documents.set(bytes, { reader, document: await openProse(bytes, recipe.reader, work) });
    return findPassage(bytes, documents.get(bytes)!.document, citation.spans, work);
  }
  const raw = row.source_says ?? row.raw_value ?? row.target_value;
  const page = place?.unit === 'page' ? place.number : null;
  return findHighlights(bytes, { ...readingOfRow(row), id: row.parcel_id, raw, page }, work);
}
