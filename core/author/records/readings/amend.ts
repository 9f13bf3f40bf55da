// A batch's recipe with the analyst's corrections laid over it.
import { isDeepStrictEqual } from 'node:util';
import type { Recipe } from '../../../format/records/recipe.js';
import type { Tally } from '../../import/tally.js';
import type { LedgerWriter } from '../../ledger/writer.js';
import { SOURCE_COLUMN_OPTIONS, SOURCE_READING_OPTIONS, keyOf } from '../../portable/options.js';
import type { ChosenMapping } from '../enclose-mapping.js';
import { EnclosedFiles } from '../enclosed.js';
import { InputFile, stageSource } from '../input-file.js';
import type { RecipeOptions } from '../recipe-options.js';
import type { BatchFields } from '../record-writer.js';
import { planSource, rulesOf, sealReading, type SealedReading } from './plan-source.js';
import { USUAL, type Plan } from './plan.js';

const READING_KEYS = ['keyColumns', ...[...SOURCE_COLUMN_OPTIONS, ...SOURCE_READING_OPTIONS].map(keyOf)];

function optionsOf({ recipe, read }: SealedReading): RecipeOptions {
  if (!recipe)
    return {
      sourceIdColumns: read?.id_columns,
      sourceRawColumn: read?.raw_column,
      sourceSheet: read?.sheet ?? undefined,
      nulls: read?.nulls,
    };
  const { reader, pdf_table } = recipe;
  return {
    read: recipe.read === 'overlay' ? undefined : (recipe.read as RecipeOptions['read']),
    member: reader.member,
    encoding: reader.encoding,
    separator: reader.separator,
    noQuotes: reader.quotes === false,
    headerRow: reader.header_row,
    escapes: reader.settings?.escapes === true || undefined,
    layout: reader.settings?.layout as string | undefined,
    sourceSheet: reader.sheets?.[0] ?? read?.sheet ?? undefined,
    moreSheets: reader.sheets?.slice(1),
    sourcePages: reader.pages,
    tableCaption: pdf_table?.caption ?? undefined,
    tableBoxes: pdf_table?.boxes.map(({ page, box }) => `${page}:${box.join()}`),
    sourceIdColumns: recipe.id_columns,
    sourceRawColumn: recipe.raw_column ?? undefined,
    keyColumns: recipe.key_columns,
    nulls: recipe.nulls,
    idSteps: recipe.id_steps,
    rawSteps: recipe.raw_steps,
    severalValues: recipe.several_values,
    keepBlank: recipe.keep_blank,
  };
}

async function planAgain(
  writer: LedgerWriter,
  old: BatchFields,
  options: RecipeOptions,
  mapping: ChosenMapping,
  tally: Tally,
): Promise<Plan> {
  const source = await EnclosedFiles.with(writer, async ({ open }) => {
    const copy = async (address: string): Promise<ReturnType<typeof stageSource>> =>
      stageSource(writer, writer.source(address)!.name, await open(address));
    const file = new InputFile(writer, await copy(old.source_address));
    for (const [extension, address] of Object.entries(old.recipe?.reader.parts ?? {}))
      file.parts.set(extension, await copy(address));
    return file;
  });
  const idColumns = options.sourceIdColumns?.length ? options.sourceIdColumns : [USUAL.id];
  const plan = await planSource(
    { source, options, idColumns, rawColumns: [options.sourceRawColumn ?? USUAL.raw], tally, work: writer.work },
    mapping,
  );
  source.close();
  return plan;
}

export async function amendedReading(
  writer: LedgerWriter,
  old: BatchFields,
  corrections: RecipeOptions,
  mapping: ChosenMapping,
  tally: Tally,
): Promise<{ readonly reading: SealedReading; readonly isAmended: boolean }> {
  const given = Object.entries(corrections).filter(([, value]) => value !== undefined);
  const before = optionsOf(old);
  const hasKeys = Boolean(mapping.sealed[0]?.key_columns.length);
  const options: RecipeOptions = {
    ...before,
    keyColumns: hasKeys ? before.keyColumns : [],
    ...Object.fromEntries(given),
  };
  const rules = rulesOf(options);
  const differs = ([key, value]: (typeof given)[number]): boolean =>
    !isDeepStrictEqual(value, before[key as keyof RecipeOptions]);
  const readsOtherwise =
    given.some((pair) => READING_KEYS.includes(pair[0]) && differs(pair)) ||
    (old.recipe?.read === 'overlay') !== (mapping.overlay !== null);
  const isAmended = readsOtherwise || !isDeepStrictEqual(rules, rulesOf(before));
  // Release 1's reading stands until something needs a recipe.
  if (!old.recipe && !isAmended && mapping.isPlain) return { reading: { recipe: null, read: old.read }, isAmended };
  const kept: Recipe | null = old.recipe && { ...old.recipe, key_columns: [...options.keyColumns!] };
  const plan =
    kept && !readsOtherwise ? { part: kept, columns: old.read } : await planAgain(writer, old, options, mapping, tally);
  return { reading: sealReading(plan, rules, mapping), isAmended };
}
