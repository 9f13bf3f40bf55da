// Deletions that are typed and not formatted, as legislatures print them: [old], ((old)), ~~old~~.
import type { Mark, ProseDocument } from './portable/document.js';
import { overlapping } from './portable/places.js';

const LEGEND =
  /(?:bracket|parenthes)[^.\n]{0,80}(?:delet|omit|remov|repeal|strick)|(?:delet|omit|remov|strick)[^.\n]{0,80}(?:bracket|parenthes)/i;
const BRACKETED = /\[\[?[^[\]]{1,2000}\]\]?|(?<![\w-])\(\([^()]{1,2000}\)\)/g;
const STRUCK = /~~[^~]{1,2000}~~|(?:[^\u0335\u0336][\u0335\u0336])+/g;
const SAYS_DELETED = /^\W+(?:deleted?|struck|stricken|removed)\b/i;
/** "[C-1] C-2": a code in brackets, with its replacement straight after. */
const REPLACED = /^\W+[A-Z][A-Z\d.-]{0,7}\W+ [A-Z][A-Z\d.-]{1,7}(?![a-z])/;
const FOOTNOTE = /^\[(?:\d{1,2}|[a-z*†])\]$/;

/** Brackets that the document does not explain may or may not delete, so what they hold is `unclear`. */
export function withTypedDeletions(document: ProseDocument): ProseDocument {
  const { text } = document;
  const hasLegend = LEGEND.test(text);
  const bracketKind = ({ 0: held, index }: RegExpExecArray): Mark['kind'] => {
    if (FOOTNOTE.test(held)) return 'note-mark';
    const isReplaced = held.length < 14 && REPLACED.test(text.slice(index, index + held.length + 10));
    return hasLegend || isReplaced || SAYS_DELETED.test(held) ? 'struck' : 'unclear';
  };
  const typed = (pattern: RegExp, kindOf: (found: RegExpExecArray) => Mark['kind']): Mark[] =>
    Array.from(text.matchAll(pattern), (found) => ({
      start: found.index,
      end: found.index + found[0].length,
      kind: kindOf(found),
    }));
  const struck = /~~|[\u0335\u0336]/.test(text) ? typed(STRUCK, () => 'struck') : [];
  return { ...document, marks: fillGaps(fillGaps(document.marks, struck), typed(BRACKETED, bracketKind)) };
}

/** The marks, and those parts of the others that they leave free. */
function fillGaps(marks: readonly Mark[], others: readonly Mark[]): Mark[] {
  const parts = others.flatMap((other) => {
    const edges = [other.start, ...overlapping(marks, other).flatMap(({ start, end }) => [start, end]), other.end];
    return edges.flatMap((start, at) =>
      at % 2 === 0 && start < edges[at + 1] ? [{ start, end: edges[at + 1], kind: other.kind }] : [],
    );
  });
  return [...marks, ...parts].sort((a, b) => a.start - b.start);
}
