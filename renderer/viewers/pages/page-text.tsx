import { useEffect, useRef, useState, type ReactElement } from 'react';
import type { DocumentPage, Pose } from './paged-document.js';
import type { Hit } from './use-search.js';

interface Props {
  readonly page: DocumentPage;
  readonly pose: Pose;
  readonly hits: readonly Hit[];
  readonly activeHit: Hit | undefined;
}

function highlightNamed(name: string): Highlight {
  if (!CSS.highlights.has(name)) CSS.highlights.set(name, new Highlight());
  return CSS.highlights.get(name)!;
}

function rangeOf({ start, end }: Hit, runs: readonly HTMLElement[]): Range | undefined {
  const [first, last] = [runs[start[0]]?.firstChild, runs[end[0]]?.firstChild];
  if (!(first instanceof Text && last instanceof Text)) return undefined;
  const range = new Range();
  range.setStart(first, Math.min(start[1], first.length));
  range.setEnd(last, Math.min(end[1], last.length));
  return range;
}

/** The page's text, invisible over its picture, for selecting, searching and screen readers. */
export function PageText({ page, pose, hits, activeHit }: Props): ReactElement {
  const layer = useRef<HTMLDivElement>(null);
  const [runs, setRuns] = useState<readonly HTMLElement[]>([]);

  useEffect(() => {
    const container = layer.current!;
    const stop = new AbortController();
    const timer = setTimeout(() => page.layText(container, pose, stop.signal).then(setRuns, () => {}), 100);
    return () => {
      clearTimeout(timer);
      stop.abort();
      container.replaceChildren();
    };
  }, [page, pose]);

  useEffect(() => {
    const removals = hits.map((hit) => {
      const range = rangeOf(hit, runs);
      const highlight = highlightNamed(hit === activeHit ? 'active-hit' : 'hit');
      if (range) highlight.add(range);
      return () => range && highlight.delete(range);
    });
    return () => removals.forEach((remove) => remove());
  }, [runs, hits, activeHit]);

  return <div ref={layer} className="pdf-text" />;
}
