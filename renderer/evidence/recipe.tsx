import { Fragment, type ReactElement } from 'react';
import { describeRecipe, type RecipeLine } from '../../core/verifier/portable/recipe-words.js';
import type { RecipeView } from '../../core/verifier/records/views.js';
import { Term } from '../help/term.js';
import { Icon, Notice, Text } from '../ui/index.js';

export function RecipeLines({ label, lines }: { label: string; lines: readonly RecipeLine[] }): ReactElement {
  return (
    <div role="group" aria-label={label}>
      <dl className="facts small">
        {lines.map((line, at) => (
          <Fragment key={at}>
            <dt>
              <Text>{line.label}</Text>
            </dt>
            <dd className={line.isDoubt ? 'toned tone-warn' : undefined}>
              {line.isDoubt && <Icon name="warning" size={12} />} <Text>{line.text}</Text>
            </dd>
          </Fragment>
        ))}
      </dl>
    </div>
  );
}

/** What deserves a reviewer's eye in these recipes, for the top of a pane. */
export function RecipeDoubts({ views }: { views: readonly RecipeView[] }): ReactElement | null {
  const doubts = new Set(views.flatMap(describeRecipe).flatMap(({ isDoubt, text }) => (isDoubt ? [text] : [])));
  if (doubts.size === 0) return null;
  return (
    <Notice tone="warn" title="Look at the recipe">
      {[...doubts].join(' ')}
    </Notice>
  );
}

/** The analyst's claim about how a source was read. It is shown wherever its token is. */
export function RecipeSection({ view, namesField }: { view: RecipeView; namesField?: boolean }): ReactElement {
  return (
    <section className="stack tight">
      <h3>
        The analyst's <Term>recipe</Term>
        {namesField && <Text>{` for ${view.field}`}</Text>}
      </h3>
      <RecipeLines label="Recipe" lines={describeRecipe(view)} />
    </section>
  );
}
