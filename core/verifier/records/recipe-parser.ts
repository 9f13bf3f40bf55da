import { MalformedBody, parseBody } from '../../format/log/body.js';
import { recipeBody, type Recipe } from '../../format/records/recipe.js';
import type { ParsedRecipe } from './row-store.js';
import type { SourceColumns } from './views.js';

/** Stands for a `recipe/2` or later. */
export const LATER_RECIPE: ParsedRecipe = { body: null, columns: null, readingKey: 'later' };

function sortedJson(value: unknown): string {
  return JSON.stringify(value, (_, part: unknown) =>
    typeof part === 'object' && part !== null && !Array.isArray(part)
      ? Object.fromEntries(Object.entries(part).sort(([one], [other]) => (one < other ? -1 : 1)))
      : part,
  );
}

function columnsOf({ id_columns, raw_column, overlay, reader, nulls }: Recipe): SourceColumns | null {
  const raw = raw_column ?? overlay?.column;
  if (id_columns.length === 0 || raw === undefined) return null;
  return { id_columns, raw_column: raw, sheet: reader.sheets?.[0] ?? null, nulls };
}

function checkParts({ read, overlay, mappings, key_columns: keys }: Recipe): void {
  if (
    (mappings[0]?.key_columns.length ?? 0) !== keys.length ||
    mappings.slice(1).some((each) => each.key_columns.length)
  ) {
    throw new MalformedBody('its key columns are not those of its first mapping table');
  }
  if ((read === 'overlay') !== (overlay !== null))
    throw new MalformedBody('it has districts or is an overlay, not both');
}

/** Gives one object for all the recipes that say the same, however they are spelt. */
export class RecipeParser {
  private readonly known = new Map<string, ParsedRecipe>();

  parse(text: string): ParsedRecipe {
    const seen = this.known.get(text);
    if (seen) return seen;
    const body = parseBody(text, recipeBody);
    checkParts(body);
    const key = sortedJson(body);
    const parsed = this.known.get(key) ?? {
      body,
      columns: columnsOf(body),
      readingKey: sortedJson({ ...body, mappings: null }),
    };
    this.known.set(key, parsed).set(text, parsed);
    return parsed;
  }
}
