// A recipe, and a record's way through it, in plain words.
import type { Recipe } from '../../format/records/recipe.js';
import { formatCount, plural, quoted } from '../../platform/portable/text.js';
import { describeContinuation, describeReader, describeUnread } from '../../sources/portable/reader-words.js';
import { describeStep, splitStep, type StepResult } from '../../sources/portable/step-words.js';
import type { CellTrail } from '../../sources/recipe/row-recipe.js';
import type { Erased, RecipeEffects, RecipeView, RecordTrail, SourceColumns, StepHint } from '../records/views.js';

export interface RecipeLine {
  readonly label: string;
  readonly text: string;
  /** It deserves a reviewer's eye. */
  readonly isDoubt?: boolean;
}

const columnName = (name: string): string => (name === '' ? 'the column with no header' : quoted(name));
const columnList = (names: readonly string[]): string => names.map(columnName).join(' and ');
const percent = (share: number): string => `${Number((share * 100).toFixed(2))}%`;
const shown = (cell: string): string => (cell === '' ? 'a blank' : quoted(cell));

function readingLines({ sourceName, districtsName }: RecipeView, recipe: Recipe): RecipeLine[] {
  const { read, reader, overlay, pdf_table: table } = recipe;
  const lines = [{ label: 'Read as', text: `${sourceName}: ${describeReader(reader)}` }];
  if (read === 'passage') lines.push({ label: 'Rule', text: 'Passages are found and quoted for a person to judge' });
  if (read === 'rezoning')
    lines.push({ label: 'Rule', text: 'Only a rezoning of the whole parcel that the document enacts is verified' });
  if (table?.caption) lines.push({ label: 'Table', text: `The one under ${quoted(table.caption)}` });
  if (table?.boxes.length)
    lines.push({
      label: 'Table',
      text: `Inside the box drawn on page ${table.boxes.map(({ page }) => page).join(', ')}`,
    });
  if (overlay) {
    lines.push({
      label: 'Districts',
      text: `${columnName(overlay.column)} of ${districtsName}: ${describeReader(overlay.reader)}`,
    });
    lines.push({
      label: 'Rule',
      text: `Its zones must cover ${percent(1 - overlay.tolerance)} of a parcel; ${percent(overlay.sliver)} or less is a sliver`,
    });
    const systems = [
      overlay.source_crs && `parcels ${overlay.source_crs}`,
      overlay.districts_crs && `districts ${overlay.districts_crs}`,
    ].filter(Boolean);
    if (systems.length > 0)
      lines.push({ label: 'Coordinates', text: `Where the file names no system: ${systems.join(', ')}` });
  }
  return lines;
}

function stepLines(label: string, steps: readonly string[], changes: readonly number[] = []): RecipeLine[] {
  return steps.map((step, at) => {
    const changed = at < changes.length ? ` (changed ${formatCount(changes[at])})` : '';
    return {
      label: steps.length > 1 ? `${label} ${at + 1}` : label,
      text: describeStep(step).replace(/^./, (first) => first.toUpperCase()) + changed,
    };
  });
}

function mappingLines({ recipe, mappingNames, mappingVersion, districtsName }: RecipeView): RecipeLine[] {
  if (!recipe?.mappings.length) {
    const asItStands = districtsName !== null || mappingVersion === 'identity@1';
    return [
      {
        label: 'Mapping',
        text:
          mappingNames[0] ??
          (asItStands ? 'None: values stand as they are' : `${mappingVersion}, whose table is not enclosed`),
      },
    ];
  }
  return recipe.mappings.map(({ raw_column: raw, target_column: target, key_columns: keys, reader }, at) => {
    const keyed =
      keys.length > 0
        ? `, on the line whose ${columnList(keys)} matches the source's ${columnList(recipe.key_columns)}`
        : '';
    const text = `${mappingNames[at]}, from ${columnName(raw)} to ${columnName(target)}${keyed}; read as ${describeReader(reader)}`;
    return { label: at === 0 ? 'Mapping' : 'Then', text };
  });
}

function unreadLines({ unread, unit, continuation, nullIds }: RecipeEffects): RecipeLine[] {
  return [
    ...unread.map((part) => ({ label: 'Unread', text: describeUnread(part, unit), isDoubt: part.looksLikeRows })),
    ...(nullIds > 0
      ? [
          {
            label: 'Unread',
            text: `${plural(nullIds, 'row has', 'rows have')} an id that was taken as blank.`,
            isDoubt: true,
          },
        ]
      : []),
    ...(continuation?.isPartial
      ? [{ label: 'One page', text: describeContinuation(continuation), isDoubt: true }]
      : []),
  ];
}

/** Sentences on the rows that a recipe hid by their id, and on the cells in whose place it put something else. */
export function describeErasures(
  recipe: Recipe | null,
  { erasedIds, erasedCodes, idChanges }: RecipeEffects,
): { hidden: string | null; overwritten: string | null } {
  const listed = ({ rows, examples }: Erased): string => `${plural(rows, 'row')} (${examples.map(quoted).join(', ')})`;
  // One part of an id may well be blank; a whole id that a step supplies names a record that the source does not.
  const steps = recipe?.id_columns.length === 1 ? recipe.id_steps : [];
  const madeUp = steps.reduce(
    (sum, step, at) => sum + (splitStep(step).name === 'default' ? (idChanges[at] ?? 0) : 0),
    0,
  );
  const overwritten = [
    erasedCodes &&
      `What seems to be a code was taken as blank in ${listed(erasedCodes)}, and that decides their value.`,
    madeUp > 0 && `The id of ${plural(madeUp, 'row')} comes from a default, and not from the source.`,
  ];
  return {
    hidden: erasedIds && `What is written like an id was taken as blank in ${listed(erasedIds)}.`,
    overwritten: overwritten.filter(Boolean).join(' ') || null,
  };
}

/** Every decision of a recipe, with how many cells each step changed and what went unread. */
export function describeRecipe(view: RecipeView): RecipeLine[] {
  const { recipe, columns, effects } = view;
  const lines: RecipeLine[] = [];
  const add = (label: string, text: string, isDoubt?: boolean): number =>
    lines.push({ label, text, ...(isDoubt && { isDoubt }) });
  if (view.isUnknown) add('Recipe', 'From a later release of Tieout, so this one cannot follow it', true);
  else if (!recipe)
    add('Read as', `${view.sourceName}: no recipe was sealed, so its layout is worked out from the file`);
  if (recipe) lines.push(...readingLines(view, recipe));
  if (columns) add('Id', columnList(columns.id_columns) + (columns.id_columns.length > 1 ? ', joined by "-"' : ''));
  lines.push(...stepLines('Id step', recipe?.id_steps ?? [], effects?.idChanges));
  if (columns && !recipe?.overlay)
    add('Value', columnName(columns.raw_column) + (!recipe && columns.sheet ? ` in ${quoted(columns.sheet)}` : ''));
  const nulls = recipe?.nulls ?? columns?.nulls ?? [];
  const counted = effects?.nullValues ? ` (${plural(effects.nullValues, 'value')})` : '';
  if (nulls.length > 0)
    add('Blank', `${nulls.map(quoted).join(', ')} ${nulls.length > 1 ? 'count' : 'counts'} as blank${counted}`);
  lines.push(...stepLines('Value step', recipe?.raw_steps ?? [], effects?.rawChanges), ...mappingLines(view));
  if (recipe?.several_values) add('Expected', 'An id may have several values, which are sorted and joined by "; "');
  if (recipe?.keep_blank) add('Expected', 'A blank is a value, stored as (blank)');
  if (!effects) return lines;
  const { hidden, overwritten } = describeErasures(recipe, effects);
  if (overwritten) add('Overwritten', overwritten, true);
  if (hidden) add('Unread', hidden, true);
  return [...lines, ...unreadLines(effects)];
}

function resultLines(steps: readonly StepResult[]): RecipeLine[] {
  return steps.map(({ step, result }) =>
    result === null ? { label: step, text: 'cannot take it', isDoubt: true } : { label: step, text: shown(result) },
  );
}

function cellLines({ cell, keys, isNull, steps, lines }: CellTrail, mappingNames: readonly string[]): RecipeLine[] {
  const beside = keys.length > 0 ? `, beside ${keys.map(shown).join(' and ')}` : '';
  return [
    { label: 'Cell', text: shown(cell) + (isNull ? ', taken as blank' : '') + beside },
    ...resultLines(steps),
    ...lines.map(({ line, raw, target }, at) => ({
      label: `${mappingNames[at] ?? 'Mapping'}, line ${line}`,
      text: `${quoted(raw)} to ${shown(target)}`,
    })),
  ];
}

/** The cell, each step's result, the mapping line and the value, as the verifier worked them out. */
export function describeTrail(
  { id, cells }: RecordTrail,
  { mappingNames }: Pick<RecipeView, 'mappingNames'>,
): RecipeLine[] {
  const lines = id.flatMap(({ cell, steps }) => [{ label: 'Id cell', text: shown(cell) }, ...resultLines(steps)]);
  for (const cell of cells) {
    lines.push(...cellLines(cell, mappingNames), {
      label: 'Gives',
      text: cell.value === null ? 'no value' : quoted(cell.value),
    });
  }
  return lines;
}

/** One token can stamp several fields, each from columns of its own: `zone (zoning_code); use (land_use)`. */
export function columnsRead(
  recipes: readonly RecipeView[],
  text = ({ raw_column }: SourceColumns): string => raw_column,
): string {
  const read = recipes.flatMap(({ columns, field }) => (columns ? [{ field, text: text(columns) }] : []));
  const isOne = read.every((each) => each.text === read[0].text);
  return [...new Set(read.map((each) => (isOne ? each.text : `${each.text} (${each.field})`)))].join('; ');
}

/** "2,104 ids match after trim", with its source and the option that adds the steps. */
export function describeHint({ source, of, steps, mended }: StepHint): string {
  const matching =
    of === 'id' ? plural(mended, 'id matches', 'ids match') : plural(mended, 'value matches', 'values match');
  const options = steps.map(
    (step) => `--${of}-step ${/^[\w:.-]+$/.test(step) ? step : `"${step.replaceAll('"', '\\"')}"`}`,
  );
  return `${matching} after ${steps.join(', then ')} in ${source.name}. If the pipeline does that, stamp with ${options.join(' ')}.`;
}
