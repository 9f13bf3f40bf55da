import type { PassageSpan } from '../../core/sources/passages/portable/document.js';
import { loosePattern, wholeWord } from './text-patterns.js';

const MOST_MARKS = 500;
/** How far from the id its value is still marked. */
const NEARBY = 300;

/** Where an id stands under any punctuation, and its value near it; in order. They only guide the eye. */
export function looseMarks(text: string, id: string, value: string): PassageSpan[] {
  const find = (wanted: string, role: PassageSpan['role']): PassageSpan[] => {
    const pattern = loosePattern(wanted.slice(0, 200));
    const found = pattern ? [...text.matchAll(wholeWord(pattern))] : [];
    return found.map(({ index, 0: { length } }) => ({ start: index, end: index + length, role }));
  };
  const ids = find(id, 'id').slice(0, MOST_MARKS);
  const isNearAnId = ({ start }: PassageSpan): boolean => ids.some((mark) => Math.abs(mark.start - start) < NEARBY);
  const overlapsAnId = ({ start, end }: PassageSpan): boolean =>
    ids.some((mark) => start < mark.end && end > mark.start);
  const values = find(value, 'value').filter((mark) => isNearAnId(mark) && !overlapsAnId(mark));
  return [...ids, ...values.slice(0, MOST_MARKS)].sort((a, b) => a.start - b.start);
}
