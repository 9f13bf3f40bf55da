// A recipe can take a real id or code for a blank, and so hide its row or put another value in its place.
import { splitStep } from '../../sources/portable/step-words.js';
import type { RowRules } from '../../sources/recipe/row-recipe.js';
import { Likeness } from '../../sources/table/likeness.js';
import type { Erased } from './views.js';

const TEXTS_KEPT = 1000;
const EXAMPLES = 3;

/** Compared in lower case, with only letters and digits: `N/A` is `na`, `\N` is `n`, and `--` is nothing. */
const USUAL_BLANK =
  /^(|n|na|nan|nat|nd|null|nil|none|blank|empty|missing|nodata|unknown|unk|undefined|tbd|not(available|applicable)|0+|9{3,})$/;
const PLACEHOLDER_ID = /^(0*|9{3,})$/;

const fold = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** Under any other rules, a row whose code is blank gets no value at all. */
export const givesBlanksAValue = ({ raw_steps, keep_blank, several_values }: RowRules): boolean =>
  keep_blank || several_values || raw_steps.some((step) => splitStep(step).name === 'default');

/** Counts the rows of one reading by the text that was taken for a blank. */
export class Erasures {
  private readonly counts = new Map<string, number>();

  add(text: string, rows = 1): void {
    if (this.counts.size < TEXTS_KEPT || this.counts.has(text))
      this.counts.set(text, (this.counts.get(text) ?? 0) + rows);
  }

  /** Those that are no usual way of writing a blank. */
  ofCodes(): Erased | null {
    return this.where((text) => !USUAL_BLANK.test(fold(text)));
  }

  /** Those that are written like the ids that were kept, of which `kept` gives the first few. */
  ofIds(kept: () => readonly string[]): Erased | null {
    if (this.counts.size === 0) return null;
    const likeness = new Likeness(
      [''],
      kept().map((id) => [id]),
    );
    return this.where((text) => !PLACEHOLDER_ID.test(fold(text)) && likeness.isLikeRow([text]));
  }

  private where(isReal: (text: string) => boolean): Erased | null {
    const real = [...this.counts].filter(([text]) => isReal(text));
    if (real.length === 0) return null;
    return {
      rows: real.reduce((sum, [, rows]) => sum + rows, 0),
      examples: real.slice(0, EXAMPLES).map(([text]) => text),
    };
  }
}
