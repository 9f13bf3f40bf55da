// Parcels under a layer of districts.
import { DEFAULT_SLIVER, DEFAULT_TOLERANCE, isTolerance, type SealedOverlay } from '../../../format/records/overlay.js';
import type { Recipe } from '../../../format/records/recipe.js';
import { TieoutError } from '../../../platform/errors.js';
import type { Cover } from '../../../sources/overlay/cover.js';
import { zonesOf } from '../../../sources/overlay/decide.js';
import { describeOverlayFacts } from '../../../sources/portable/overlay-words.js';
import type { RowRecipe } from '../../../sources/recipe/row-recipe.js';
import { openSealedTable } from '../../../sources/registry.js';
import type { Table } from '../../../sources/table/table.js';
import type { Tally } from '../../import/tally.js';
import type { LedgerWriter } from '../../ledger/writer.js';
import { refusal } from '../../refusal.js';
import { EnclosedFiles } from '../enclosed.js';
import { columnOf, type InputFile } from '../input-file.js';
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

/** A layer must have outlines, and a coordinate system from either its file or the analyst. */
async function checkCrs(table: Table, declared: string | null, flag: string): Promise<void> {
  const { requireCrs, statedCrs } = await import('../../../sources/overlay/layers.js');
  requireCrs(table, declared, flag);
  if (declared === null || statedCrs(table) === null) return;
  throw new TieoutError('bad-option', 'This file names its own coordinate system, which cannot be overruled.', {
    file: table.name,
    remedy: `Leave out ${flag}.`,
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
  await checkCrs(table, options.districtsCrs ?? null, '--districts-crs');
  (await import('../../../sources/overlay/layers.js')).requireWhole(table);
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
export async function planOverlay({ source, options, idColumns }: PlanRequest, overlay: SealedOverlay): Promise<Plan> {
  const table = await source.table(
    { ...readingChoices(options, ''), sheet: options.sourceSheet, expectColumns: idColumns },
    '',
  );
  await checkCrs(table, overlay.source_crs, '--source-crs');
  const id_columns = idColumns.map((name) => table.columns[columnOf(table, name, 'sourceIdColumn')]);
  return { part: { read: 'overlay', reader: source.sealed(table.reader), id_columns }, columns: null };
}

/** A parcel's codes as the districts write them, or why it has none, as a sentence. */
export type WorkedOut = { readonly codes: readonly string[] } | { readonly refused: string };

/** For records that claim no zone, by id after the steps. The parcels and the districts are enclosed by now. */
export function workOutZones(
  writer: LedgerWriter,
  address: string,
  { reader, overlay: sealed, id_columns: idColumns }: Recipe,
  rows: RowRecipe,
): Promise<Map<string, WorkedOut>> {
  const overlay = sealed!;
  return EnclosedFiles.with(writer, async ({ open, siblings }) => {
    const { overlayLayers } = await import('../../../sources/overlay/overlay.js');
    const parcels = await openSealedTable(await open(address), reader, await siblings(reader));
    const districts = await openSealedTable(
      await open(overlay.address),
      overlay.reader,
      await siblings(overlay.reader),
    );
    const laid = await overlayLayers({ parcels, districts, idColumns, overlay, rows }, writer.work);
    if (laid.isApart) {
      throw new TieoutError('layers-apart', describeOverlayFacts({ shares: [], doubt: 'layers-apart' }), {
        file: districts.name,
        remedy: 'Open both layers in a map program, and correct the one that is out of place.',
      });
    }
    const rules = { ...overlay, rows, unplaced: laid.unplaced };
    const workOut = (cover: Cover): WorkedOut => {
      const codes = zonesOf(cover, rules);
      if (codes.length > 0) return { codes };
      if (cover.doubt) return { refused: describeOverlayFacts({ shares: [], doubt: cover.doubt }) };
      return rows.derive([{ cell: '' }]).problem ? { refused: 'It lies in no district.' } : { codes: [''] };
    };
    return new Map(Array.from(laid.parcels, ([id, { cover }]) => [id, workOut(cover)]));
  });
}
