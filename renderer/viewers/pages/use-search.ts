import { useEffect, useMemo, useState } from 'react';
import { loosePattern, typedPattern } from '../text-patterns.js';
import type { PagedDocument, Point, TextRun } from './paged-document.js';

const MOST_HITS = 2000;
const TYPING_PAUSE_MS = 200;

type RunOffset = readonly [run: number, offset: number];

export interface Hit {
  readonly page: number;
  readonly start: RunOffset;
  readonly end: RunOffset;
  readonly origin: Point;
}

export interface Search {
  readonly hits: readonly Hit[];
  readonly state: 'idle' | 'searching' | 'done' | 'too-many' | 'no-text';
}

const IDLE: Search = { hits: [], state: 'idle' };
const SEARCHING: Search = { hits: [], state: 'searching' };

function hitsOn(page: number, runs: readonly TextRun[], pattern: RegExp): Hit[] {
  let text = '';
  const starts = runs.map((run) => {
    const start = text.length;
    text += run.endsLine ? `${run.text} ` : run.text;
    return start;
  });
  return [...text.matchAll(pattern)].slice(0, MOST_HITS).map(({ index, 0: found }) => {
    const first = starts.findLastIndex((start) => start <= index);
    const last = starts.findLastIndex((start) => start < index + found.length);
    return {
      page,
      start: [first, index - starts[first]],
      end: [last, index + found.length - starts[last]],
      origin: runs[first].origin,
    };
  });
}

/** Searches a whole document, reporting as it goes. Punctuation is ignored only if nothing matches as typed. */
export function useSearch(paged: PagedDocument, query: string): Search {
  const [found, setFound] = useState({ query: '', search: IDLE });
  const textOf = useMemo(() => {
    const texts: Promise<readonly TextRun[]>[] = [];
    const read = async (number: number) => (await paged.page(number)).text();
    return (number: number) => (texts[number] ??= read(number).catch(() => []));
  }, [paged]);

  useEffect(() => {
    let isCurrent = true;
    const run = async (): Promise<void> => {
      let hits: Hit[] = [];
      let hasText = false;
      for (const pattern of [typedPattern(query), loosePattern(query)]) {
        if (!pattern || hits.length > 0) continue;
        for (let page = 1; page <= paged.pageCount && hits.length < MOST_HITS; page++) {
          const runs = await textOf(page);
          if (!isCurrent) return;
          hasText ||= runs.length > 0;
          const more = hitsOn(page, runs, pattern);
          if (more.length === 0) continue;
          hits = [...hits, ...more];
          setFound({ query, search: { hits, state: 'searching' } });
        }
      }
      const state = !hasText ? 'no-text' : hits.length >= MOST_HITS ? 'too-many' : 'done';
      setFound({ query, search: { hits, state } });
    };
    const timer = query.trim() ? setTimeout(() => void run(), TYPING_PAUSE_MS) : undefined;
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [paged, query, textOf]);

  if (!query.trim()) return IDLE;
  return found.query === query ? found.search : SEARCHING;
}
