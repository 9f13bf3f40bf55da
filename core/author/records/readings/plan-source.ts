// The one guess at how a source is read. What it decides is sealed, and the verifier follows it.
import type { BatchBody } from '../../../format/records/entries.js';
import { PLAIN_RECIPE, READINGS, type Recipe } from '../../../format/records/recipe.js';
import { TieoutError } from '../../../platform/errors.js';
import { HEAD_BYTES, detectFormat } from '../../../sources/format.js';
import { RowRecipe, type RowRules } from '../../../sources/recipe/row-recipe.js';
import { holdsTable } from '../../../sources/registry.js';
import { refusal } from '../../refusal.js';
import type { ChosenMapping } from '../enclose-mapping.js';
import { readingChoices, type RecipeOptions } from '../recipe-options.js';
import { planOverlay } from './overlay.js';
import { planPassages, proseFormat } from './passages.js';
import { holdsPdfTable, planPdfTable } from './pdf-table.js';
import type { Plan, PlanRequest } from './plan.js';
import { planTable } from './table.js';

const PAGES = /^[1-9]\d*(-[1-9]\d*)?(,[1-9]\d*(-[1-9]\d*)?)*$/;

/** Refuses what can be refused before any file is read. */
export function rulesOf(options: RecipeOptions): RowRules {
  const { read, sourcePages, districts } = options;
  if (read !== undefined && !READINGS.includes(read))
    throw refusal('bad-option', {
      code: 'not-a-choice',
      option: 'read',
      text: String(read),
      choices: READINGS.slice(0, 3),
    });
  if (districts !== undefined && (read ?? 'overlay') !== 'overlay')
    throw refusal('bad-option', { code: 'options-clash', option: 'read', other: 'districts' });
  if (districts === undefined && (options.districtColumn !== undefined || read === 'overlay'))
    throw refusal('bad-option', {
      code: 'option-needs',
      option: read === 'overlay' ? 'read' : 'districtColumn',
      needs: ['districts'],
    });
  const isBackwards = (range: string): boolean => parseInt(range) > Number(range.split('-').at(-1));
  if (sourcePages !== undefined && (!PAGES.test(sourcePages) || sourcePages.split(',').some(isBackwards)))
    throw refusal('bad-option', { code: 'bad-value', option: 'sourcePages', text: sourcePages, example: '3-9,12' });
  const listed = (texts: string | readonly string[] = []): string[] => [texts].flat().map(String);
  return new RowRecipe({
    nulls: [...new Set(listed(options.nulls))].sort(),
    id_steps: listed(options.idSteps),
    raw_steps: listed(options.rawSteps),
    several_values: options.severalValues === true,
    keep_blank: options.keepBlank === true,
  }).rules;
}

/** Errors that the user can mend with an option, as opposed to faults in a file that may be someone else's. */
const isChoice = ({ code }: TieoutError): boolean => /column|sheet|member|option|not-a-table/.test(code);

/**
 * A table that lacks the columns is an error, or with `lenient` a warning. A malformed table is still evidence, so it
 * only gives a warning, unless the analyst said how to read it.
 */
export async function planSource(request: PlanRequest, mapping?: ChosenMapping, lenient = false): Promise<Plan> {
  const { source, options, idColumns, rawColumns, tally } = request;
  if (mapping?.overlay) return planOverlay(request, mapping.overlay);
  const { read } = options;
  if (read === 'passage' || read === 'rezoning') return planPassages(request);
  const format = detectFormat(source.blob.name, source.open().read(0, HEAD_BYTES));
  if (format === 'pdf')
    return read === 'table' || (await holdsPdfTable(request)) ? planPdfTable(request) : planPassages(request);
  const { encoding: _, ...tableChoices } = readingChoices(options, '');
  const isTold = read === 'table' || Object.keys(tableChoices).length > 0;
  if (!isTold && proseFormat(request)) return planPassages(request);
  try {
    const plan = await planTable(request);
    if (options.sourcePages !== undefined)
      tally.warn({ code: 'option-unused', option: 'sourcePages', file: source.blob.name });
    return plan;
  } catch (error) {
    if (!(error instanceof TieoutError) || error.code === 'io') throw error;
    if (!isTold && !holdsTable(source.open())) return planPassages(request);
    if (isTold || options.encoding !== undefined || (isChoice(error) && !lenient)) throw error;
    tally.warn(`${error.message} Records from it will need review.`);
    const columns = { id_columns: [...idColumns], raw_column: rawColumns[0], sheet: options.sourceSheet ?? null };
    return { part: null, columns: isChoice(error) || format === 'other' ? null : columns };
  }
}

export interface SealedReading {
  readonly recipe: Recipe | null;
  readonly read: BatchBody['read'];
}

/** Completes a source's part of a recipe with the steps and the mapping. */
export function sealReading({ part, columns }: Plan, rules: RowRules, mapping?: ChosenMapping): SealedReading {
  const { nulls, id_steps, raw_steps, several_values, keep_blank } = rules;
  const isPlain =
    id_steps.length + raw_steps.length === 0 && !several_values && !keep_blank && (mapping?.isPlain ?? true);
  const lists = { nulls: [...nulls], id_steps: [...id_steps], raw_steps: [...raw_steps] };
  const tables = { mappings: [...(mapping?.sealed ?? [])], overlay: mapping?.overlay ?? null };
  return {
    recipe: part && { ...PLAIN_RECIPE, ...part, ...lists, several_values, keep_blank, ...tables },
    read: columns && isPlain ? { ...columns, nulls: lists.nulls } : null,
  };
}
