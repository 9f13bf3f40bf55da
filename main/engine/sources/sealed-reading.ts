// How the recipes say that a file is read. A viewer follows this, and guesses only where nothing was sealed.
import type { Recipe } from '../../../core/format/records/recipe.js';
import type { RecordBook, SourceColumns } from '../../../core/verifier/records/views.js';

export type SealedReading = Pick<Recipe, 'read' | 'reader'> & { readonly id_steps: readonly string[] };

/** For a file that is shown without one of its records: as a source, best with these columns, or as a lookup. */
export function sealedReadingOf(
  records: RecordBook,
  address: string,
  columns: SourceColumns | null,
): SealedReading | null {
  const tokens = records.tokens();
  const asSource = tokens.flatMap(({ sourceAddress, recipes }) => (sourceAddress === address ? recipes : []));
  const asked = asSource.findLast((view) => JSON.stringify(view.columns) === JSON.stringify(columns));
  const lookup = tokens
    .flatMap(({ recipes }) => recipes.flatMap(({ recipe }) => (recipe ? [...recipe.mappings, recipe.overlay] : [])))
    .findLast((table) => table?.address === address);
  if (lookup && !asked) return { read: 'table', reader: lookup.reader, id_steps: [] };
  return (asked ?? asSource.at(-1))?.recipe ?? null;
}
