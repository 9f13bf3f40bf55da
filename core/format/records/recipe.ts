// A recipe holds every decision between a source's bytes and a stored value. It is the entry directly after its batch,
// so a release that lacks the kind says `incomplete`. docs/format.md is its specification.
//
//   3  batch/1   {"token":"lin:…","source_address":"sha256:…", …}
//   4  recipe/1  {"read":"table","reader":{"format":"delimited", …},"id_columns":["APN"],"raw_column":"Zone", …}
//   5  value/1   [3,"048217009","TR","Transitional-Res",2]
import { defaultMappingVersion } from '../hashing/token.js';
import { address, filledText, flag, listOf, nullable, object, text, type ShapeOf } from '../log/body.js';
import { sealedOverlay } from './overlay.js';
import { sealedPdfTable } from './pdf-table.js';
import { sealedReader, type SealedReader } from './reader.js';

export const READINGS = ['table', 'passage', 'rezoning', 'overlay'] as const;

export const sealedMapping = object({
  address,
  reader: sealedReader,
  raw_column: text,
  /** In the first table only: one for each of the recipe's `key_columns`. */
  key_columns: listOf(text),
  target_column: text,
});
export type SealedMapping = ShapeOf<typeof sealedMapping>;

export const RECIPE_KIND = 'recipe/1';
export const recipeBody = object({
  /** One of READINGS; any other is a later release's. */
  read: filledText,
  reader: sealedReader,
  /** Their cells each go through `id_steps`, and are then joined by "-". Prose has none. */
  id_columns: listOf(text),
  raw_column: nullable(text),
  /** Cells that count as blank. */
  nulls: listOf(text),
  id_steps: listOf(text),
  raw_steps: listOf(text),
  /** In order: each table's result is the next one's code. With none, the batch's mapping version decides. */
  mappings: listOf(sealedMapping),
  /** Further columns of the source that key the first table, such as the jurisdiction. No step touches them. */
  key_columns: listOf(text),
  several_values: flag,
  keep_blank: flag,
  pdf_table: nullable(sealedPdfTable),
  overlay: nullable(sealedOverlay),
});
export type Recipe = ShapeOf<typeof recipeBody>;

/** What a recipe holds where the analyst chose nothing. */
export const PLAIN_RECIPE: Omit<Recipe, 'reader'> = {
  read: 'table',
  id_columns: [],
  raw_column: null,
  nulls: [],
  id_steps: [],
  raw_steps: [],
  mappings: [],
  key_columns: [],
  several_values: false,
  keep_blank: false,
  pdf_table: null,
  overlay: null,
};

/** Joins the parts of a value under `several_values`. */
export const VALUE_SEPARATOR = '; ';

/** A stored value is never blank, so under `keep_blank` this stands for a blank. */
export const BLANK_VALUE = '(blank)';

/** The default version of several tables, districts first: each one's own default, joined by "+". */
export function chainVersion(tables: readonly { readonly name: string; readonly address: string }[]): string {
  return tables.map((table) => defaultMappingVersion(table.name, table.address)).join('+');
}

/** What a mapping version names for ever. Recipes and `mapping/1` entries of one version must agree on it. */
export function tablesNamed({ overlay, mappings }: Pick<Recipe, 'overlay' | 'mappings'>): string {
  return JSON.stringify([
    ...(overlay ? [[overlay.address, overlay.column, ...partsOf(overlay.reader)]] : []),
    ...mappings.map((table) => [
      table.address,
      table.raw_column,
      table.target_column,
      ...table.key_columns,
      ...partsOf(table.reader),
    ]),
  ]);
}

function partsOf(reader: SealedReader | undefined): string[] {
  return Object.values(reader?.parts ?? {}).sort();
}

/** The addresses of the files that a recipe reads, besides its batch's source. */
export function filesOf({ reader, overlay, mappings }: Recipe): string[] {
  const tables = [...(overlay ? [overlay] : []), ...mappings];
  return [...partsOf(reader), ...tables.flatMap((table) => [table.address, ...partsOf(table.reader)])];
}
