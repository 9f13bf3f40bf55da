// Parcels under a layer of districts.
import { DEFAULT_SLIVER, DEFAULT_TOLERANCE, isTolerance, type SealedOverlay } from '../../../format/records/overlay.js';
import type { Recipe } from '../../../format/records/recipe.js';
import type { RowRecipe } from '../../../sources/recipe/row-recipe.js';
import type { Tally } from '../../import/tally.js';
import type { LedgerWriter } from '../../ledger/writer.js';
import { refusal } from '../../refusal.js';
import { columnOf, type InputFile } from '../input-file.js';
import { withReading } from '../read-again.js';
import { readingChoices, type RecipeOptions } from '../recipe-options.js';
import { requireText } from '../scope.js';
import type { Plan, PlanRequest } from './plan.js';

function share(option: string, given: number): number {
  if (isTolerance(given)) return given;
  throw refusal('bad-option', {
    code: 'bad-value',
    option,
    text: String(given),
    example: '0.05, above 0 and below 0.5',
  });
}

/** The caller encloses `districts` afterwards, with the files beside it that were read. */
export async function planDistricts(
  districts: InputFile,
  options: RecipeOptions,
  tally: Tally,
): Promise<SealedOverlay> {
  const column = requireText('districtColumn', options.districtColumn);
  const choices = { ...readingChoices(options, 'districts'), sheet: options.districtsSheet, expectColumns: [column] };
  const table = await districts.table(choices, 'districts');
  tally.warn(...table.warnings);
  return {
    address: districts.blob.address,
    reader: districts.sealed(table.reader),
    column: table.columns[columnOf(table, column, 'districtColumn')],
    tolerance: share('tolerance', options.tolerance ?? DEFAULT_TOLERANCE),
    sliver: share('sliver', options.sliver ?? DEFAULT_SLIVER),
    source_crs: options.sourceCrs ?? null,
    districts_crs: options.districtsCrs ?? null,
  };
}

/** The parcels' layer. */
export async function planOverlay({ source, options, idColumns }: PlanRequest): Promise<Plan> {
  const table = await source.table(
    { ...readingChoices(options, ''), sheet: options.sourceSheet, expectColumns: idColumns },
    '',
  );
  const id_columns = idColumns.map((name) => table.columns[columnOf(table, name, 'sourceIdColumn')]);
  return { part: { read: 'overlay', reader: source.sealed(table.reader), id_columns }, columns: null };
}

/** A parcel's codes as the districts write them, or why it has none, as a sentence. */
export type WorkedOut = { readonly codes: readonly string[] } | { readonly refused: string };

/** For records that claim no zone, by id after the steps. The parcels and the districts are enclosed by now. */
export function workOutZones(
  writer: LedgerWriter,
  parcels: string,
  recipe: Recipe,
  rows: RowRecipe,
): Promise<Map<string, WorkedOut>> {
  return withReading(writer, parcels, { recipe, columns: null, rows, ids: () => [] }, ({ listed }) => {
    const zoneOf = (said?: string): WorkedOut =>
      said === undefined ? { refused: 'No one district holds it.' } : { codes: [said] };
    return new Map(Array.from(listed ?? [], ({ id, said }) => [id, zoneOf(said)]));
  });
}
