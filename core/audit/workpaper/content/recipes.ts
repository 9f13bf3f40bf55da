// How each source was read, and what was taken back or left out.
import { formatCount, plural } from '../../../platform/portable/text.js';
import { formatInstant } from '../../../platform/portable/time.js';
import { describeRecipe, describeTrail, type RecipeLine } from '../../../verifier/portable/recipe-words.js';
import type { RecipeView, RecordDetail } from '../../../verifier/records/views.js';
import type { ReviewState } from '../../../verifier/review/views.js';
import { facts, heading, note, present, subheading, table, type Block, type Cell } from '../blocks.js';
import type { List } from '../spreadsheet/list.js';
import type { Basis } from './basis.js';

const RECIPES_SHOWN = 40;

const CONCLUSIONS: Readonly<Record<ReviewState, Cell>> = {
  unreviewed: { text: 'Not accepted yet', tone: 'warn' },
  'signed-off': { text: 'Signed off', tone: 'signed' },
  accepted: { text: 'Accepted', tone: 'signed' },
  exception: { text: 'Exception', tone: 'bad' },
};

const asFacts = (lines: readonly RecipeLine[]): Block =>
  facts(
    ...lines.map(({ label, text, isDoubt }) => [label, isDoubt ? ({ text, tone: 'warn' } as const) : text] as const),
  );

function recipesOf({ examination }: Basis): { token: string; view: RecipeView; lines: RecipeLine[] }[] {
  return examination.records
    .tokens()
    .flatMap(({ token, recipes }) => recipes.map((view) => ({ token, view, lines: describeRecipe(view) })));
}

export function recipesAppendix(basis: Basis): Block[] {
  const hasDoubt = ({ lines }: { lines: RecipeLine[] }): number => Number(lines.some(({ isDoubt }) => isDoubt));
  const all = recipesOf(basis).filter((each) => each.view.recipe !== null || hasDoubt(each));
  if (all.length === 0) return [];
  const shown = all.toSorted((one, other) => hasDoubt(other) - hasDoubt(one)).slice(0, RECIPES_SHOWN);
  const rest = `The first ${formatCount(shown.length)} of ${plural(all.length, 'recipe')} are shown. The Excel workpaper has them all.`;
  return present([
    heading('Recipes'),
    note('A recipe is the analyst’s claim about how a source is read. Signing off a token signs off its recipes.'),
    ...shown.flatMap(({ view, lines }) => [
      subheading(`${view.sourceName}, for ${view.dataset}.${view.field}`),
      asFacts(lines),
    ]),
    all.length > shown.length && note(rest),
  ]);
}

export function recipeOfRecord(_basis: Basis, { history }: RecordDetail): Block[] {
  const { recipe, trail } = history.find(({ current }) => current) ?? {};
  if (!recipe?.recipe) return [];
  const way = trail ? [subheading('From the cell to the value'), asFacts(describeTrail(trail, recipe))] : [];
  return [...way, subheading('Recipe'), asFacts(describeRecipe(recipe))];
}

export function correctionsSection({ examination: { records }, settlement }: Basis): Block[] {
  const rows = [
    ...records.voids().map(({ run, command, inputs, rows: count, reason, recordedAt }) => ({
      cells: [
        `Run ${run} voided`,
        `${command} ${inputs.join(', ')}: ${plural(count, 'row')}`,
        formatInstant(recordedAt),
        CONCLUSIONS[settlement.stateOfGroup('void', String(run))],
      ],
      detail: `Reason: ${reason}`,
    })),
    ...records.withheld().map(({ address, name, reason, recordedAt }) => ({
      cells: [
        'File withheld',
        name,
        formatInstant(recordedAt),
        CONCLUSIONS[settlement.stateOfGroup('withheld', address)],
      ],
      detail: `Reason: ${reason}\n${address}`,
    })),
  ];
  return rows.length > 0
    ? [heading('Voided runs and withheld files'), table(['What', 'Of', 'When', 'Conclusion'], rows)]
    : [];
}

export function recipeSheets(basis: Basis): List[] {
  const rows = recipesOf(basis)
    .filter(({ view }) => view.recipe !== null)
    .flatMap(({ token, view, lines }) =>
      lines.map(({ label, text }) => [view.sourceName, view.dataset, view.field, label, text, token]),
    );
  const widths = { source: 28, dataset: 12, field: 14, part: 14, decision: 100, lineage_id: 72 };
  const columns = Object.entries(widths).map(([name, width]) => ({ name, width }));
  return rows.length > 0 ? [{ title: 'Recipes', columns, expectedRows: rows.length, rows: () => rows }] : [];
}
