import type { Recipe } from '../../../format/records/recipe.js';
import type { SourceFormat } from '../../../sources/table/table.js';
import type { Reader } from './reading.js';

const pdfTable: Reader = async (task) => (await import('./pdf-table.js')).readPdfTable(task);
const passages: Reader = async (task) => (await import('./passages.js')).readPassages(task);
const overlay: Reader = async (task) => (await import('./overlay.js')).readOverlay(task);

/** Undefined for a plain table. `format` is what release 1 took the source for, and counts only without a recipe. */
export function readerFor(recipe: Recipe | null, format: SourceFormat): Reader | undefined {
  if (!recipe) return format === 'pdf' ? pdfTable : undefined;
  if (recipe.read === 'table') return recipe.reader.format === 'pdf' ? pdfTable : undefined;
  return recipe.read === 'overlay' ? overlay : passages;
}
