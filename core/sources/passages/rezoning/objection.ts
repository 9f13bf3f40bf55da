// What the parts of the rule answer with, and the small readings that they share.
import type { Change } from '../changes.js';
import { keyOf } from '../ids.js';
import type { Span } from '../portable/document.js';
import type { Doubt } from '../portable/doubts.js';
import type { Reading } from '../ties.js';
import * as acts from '../vocabulary/acts.js';
import * as forms from '../vocabulary/forms.js';
import { allOf } from '../vocabulary/phrases.js';

export interface Objection {
  readonly doubt: Doubt;
  /** The words that raise it. */
  readonly at?: Span;
}

/** The statements that enact a change: the clause of adoption, or the motion and its result. */
export type Enactment =
  Objection | { readonly doubt?: undefined; readonly by: readonly Reading[]; readonly isOrdinance?: true };

/** So much of a document's opening says what it is, and whose. */
export const OPENING = 700;

export const referencesIn = (text: string): string[] => allOf(acts.REFERENCE, text).map((found) => keyOf(found[1]));

export function signIn(
  signs: readonly (readonly [Doubt, RegExp])[],
  { text, statement }: Reading,
): Objection | undefined {
  const doubt = signs.find(([, pattern]) => pattern.test(text))?.[0];
  return doubt && { doubt, at: statement };
}

function countOf(votes: string): number {
  const figure = /^\W*(\d+)|\((\d+)\)/.exec(votes);
  if (figure) return Number(figure[1] ?? figure[2]);
  return /^\W*(?:none|$)/i.test(votes) ? 0 : votes.split(/[,;] (?:and )?(?=\w)| and /).length;
}

/** The figures outweigh the word "carried". */
export function isOutvoted(text: string): boolean {
  const tally = acts.TALLY.exec(text);
  if (tally) return Number(tally[1] ?? tally[3]) <= Number(tally[2] ?? tally[4]);
  const counted = /(\d+) (?:ayes?|yeas?|yes|in favou?r)\W+(?:and |to )?(\d+) (?:noes|nays?|no|against|opposed)/i.exec(
    text,
  );
  if (counted) return Number(counted[1]) <= Number(counted[2]);
  const [ayes, noes] = [acts.AYES.exec(text), acts.NOES.exec(text)];
  return ayes !== null && noes !== null && countOf(noes[1]) > 0 && countOf(ayes[1]) <= countOf(noes[1]);
}

/** The words of a statement that lead up to a change: in a list, its lead-in and its own item. */
export function leadOf({ text, statement }: Reading, change: Change): string {
  if (change.idCell) return text.slice(0, Math.min(text.indexOf('\t'), 1000));
  const before = text.slice(0, change.to.start - statement.start);
  return before.length < 4000 ? before : `${before.slice(0, 1000)}\n${before.slice(-600)}`;
}

/** Whether these words approve the change itself, and not its fee, its hearing or a report on it. */
export function approvesChange(words: string, statesChange: boolean): boolean {
  return allOf(forms.APPROVES, words).some(({ 0: verb, index }) => {
    const object = words.slice(index + verb.length);
    const named = forms.NAMES_THE_CHANGE.exec(object)?.[0];
    if (named === undefined) return !statesChange && forms.NAMES_NOTHING.test(object);
    const rest = object.slice(named.length);
    return !forms.SIDE_BUSINESS.test(
      named + (statesChange ? rest : rest.split(/ and |,| based | subject | with /i)[0]),
    );
  });
}
