// From offsets in a document's text to its pages, to boxes on them, and to the runs that a viewer draws.
import type { Block, MarkKind, PassageSpan, ProseDocument, Span } from './document.js';

/** How many items pass, where all that pass come before all that fail. */
export function countWhile<Item>(items: ArrayLike<Item>, passes: (item: Item) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Those of some ordered, separate spans that share text with `span`. */
export function overlapping<Item extends Span>(items: readonly Item[], { start, end }: Span): Item[] {
  const first = countWhile(items, (item) => item.end <= start);
  const last = countWhile(items, (item) => item.start < end);
  return items.slice(first, last);
}

export function pageAt({ pageStarts }: ProseDocument, offset: number): number | null {
  return countWhile(pageStarts, (start) => start <= offset) || null;
}

export interface Run {
  readonly text: string;
  readonly mark: MarkKind | null;
  readonly roles: readonly PassageSpan['role'][];
}

/** A block's text, cut wherever a mark or a highlight begins or ends. */
export function runsOf(document: ProseDocument, block: Block, highlights: readonly PassageSpan[] = []): Run[] {
  const marks = overlapping(document.marks, block);
  const edges = [...marks, ...highlights].flatMap(({ start, end }) => [start, end]);
  const inside = edges.filter((edge) => edge > block.start && edge < block.end);
  const cuts = [...new Set([block.start, ...inside, block.end])].sort((a, b) => a - b);
  return cuts.slice(1).map((end, at) => {
    const covers = (span: Span): boolean => span.start <= cuts[at] && span.end >= end;
    return {
      text: document.text.slice(cuts[at], end),
      mark: overlapping(marks, { start: cuts[at], end })[0]?.kind ?? null,
      roles: highlights.filter(covers).map(({ role }) => role),
    };
  });
}
