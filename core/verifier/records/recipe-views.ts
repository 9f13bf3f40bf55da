// A batch's recipe and a row's trail, as the views give them.
import type { SourceCell } from '../../sources/recipe/row-recipe.js';
import { OUTCOME_CODES } from './outcomes.js';
import { ROW, type Batch, type Row, type RowStore } from './row-store.js';
import { writtenCells } from './source-rows.js';
import type { RecordsState } from './state.js';
import type { RecipeView, RecordTrail } from './views.js';

/** The outcomes for which `found` is the source's own text, rather than a reason. */
const READ_IN_SOURCE = /^(verified|source-mismatch|step-refused|later-source-differs|no-mapping-table|mapping-.*)$/;

export function sourceSays(store: RowStore, row: Row): string | null {
  const isRead = store.type.get(row) === ROW.value && READ_IN_SOURCE.test(OUTCOME_CODES[store.outcome.get(row)]);
  return isRead ? store.text(store.found.get(row)) : null;
}

export function sourceCells(store: RowStore, row: Row): SourceCell[] {
  const cell = sourceSays(store, row);
  if (cell === null) return [];
  return store.cells.get(row) === 0 ? [{ cell }] : (JSON.parse(store.text(store.cells.get(row))!) as SourceCell[]);
}

export function recipeView({ context, reperformance, loader, published }: RecordsState, batch: Batch): RecipeView {
  const nameOf = (address: string): string => context.sources.get(address)?.name ?? address;
  const recipe = batch.recipe?.body ?? null;
  const isNamed = recipe && (recipe.mappings.length > 0 || recipe.overlay);
  const tables = isNamed ? recipe.mappings : (loader.mappings.get(batch.mapping_version)?.slice(0, 1) ?? []);
  return {
    batch: batch.seq,
    dataset: batch.dataset,
    field: batch.field,
    recipe,
    isUnknown: reperformance.unknown.has(batch),
    columns: batch.columns,
    sourceName: nameOf(batch.source_address),
    mappingVersion: batch.mapping_version,
    mappingNames: tables.map(({ address }) => nameOf(address)),
    districtsName: recipe?.overlay ? nameOf(recipe.overlay.address) : null,
    effects: (published && reperformance.effects.get(batch)) || null,
  };
}

export function recordTrail({ store, reperformance, published }: RecordsState, row: Row): RecordTrail | null {
  const cells = published ? sourceCells(store, row) : [];
  if (cells.length === 0) return null;
  const batch = store.batchOf(row)!;
  const { recipe, mapping } = reperformance.judges.of(batch)!;
  const written = store.writtenId.get(row);
  const idCells =
    written === 0 ? [] : writtenCells(store.writtenIds.at(written - 1)!, batch.columns!.id_columns.length);
  return {
    id: idCells.map((cell) => ({ cell, steps: recipe.idTrail(cell) })),
    cells: cells.map((cell) => ({ ...recipe.trail(cell), ...(!mapping.tables && { value: null }) })),
  };
}
