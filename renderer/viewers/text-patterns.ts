const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** Finds text as it was typed, whatever its case and spacing. */
export function typedPattern(text: string): RegExp | undefined {
  const words = text.split(/\s+/).filter(Boolean);
  return words.length > 0 ? new RegExp(words.map(escaped).join('\\s*'), 'giu') : undefined;
}

/** Finds the same letters and digits under any punctuation: 048217009 finds 048-217-009. */
export function loosePattern(text: string): RegExp | undefined {
  const characters = text.match(/[\p{L}\p{N}]/gu);
  return characters ? new RegExp(characters.join('[^\\p{L}\\p{N}]{0,3}'), 'giu') : undefined;
}

/** Keeps a pattern from matching inside a longer word: R-1 is not found in R-10. */
export function wholeWord(pattern: RegExp): RegExp {
  return new RegExp(`(?<![\\p{L}\\p{N}])${pattern.source}(?![\\p{L}\\p{N}])`, pattern.flags);
}
