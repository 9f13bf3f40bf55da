// The vocabulary is lists of phrases, parted by commas. A phrase is a regular expression that ignores case, in which
// "…" stands for a few words of the same sentence and "¸" for a comma.

const split = (list: string): string[] => list.split(/,\s+/).map((phrase) => phrase.trim());

/** The source of an expression for any of the phrases. */
export function either(list: string): string {
  const phrases = split(list).map((phrase) => phrase.replace(/ ?… ?/g, '\\b[^;]{0,80}?\\b').replaceAll('¸', ','));
  return `(?:${phrases.join('|')})`;
}

/** Any of the phrases, as whole words. */
export const anyOf = (list: string): RegExp => new RegExp(`(?<!\\w)${either(list)}(?!\\w)`, 'i');
export const startingWith = (list: string): RegExp => new RegExp(`^\\W*${either(list)}(?!\\w)`, 'i');
export const endingWith = (list: string): RegExp => new RegExp(`(?<!\\w)${either(list)}\\W*$`, 'i');
export const wordSet = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));

const everywhere = new WeakMap<RegExp, RegExp>();

export function allOf(pattern: RegExp, text: string): RegExpExecArray[] {
  if (!everywhere.has(pattern)) everywhere.set(pattern, new RegExp(pattern, `${pattern.flags}g`));
  return [...text.matchAll(everywhere.get(pattern)!)];
}
