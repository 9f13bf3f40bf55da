import { useEffect, useState, type ReactElement } from 'react';
import type { PdfHighlight } from '../../../core/sources/pdf/reading.js';
import type { Region } from '../source-target.js';
import { PageCanvas } from './page-canvas.js';
import { PageText } from './page-text.js';
import { boxToRect, clipTo, type DocumentPage, type Pose, type Rect } from './paged-document.js';
import { lookOf, type PageTarget } from './places.js';
import { RegionTool } from './region-tool.js';
import type { Hit } from './use-search.js';

/** A page with more pixels than this is drawn coarsely as a whole, and sharply where it is in view. */
const MOST_PIXELS = 6e6;
const DETAIL_GRID_PX = 256;
/** The head start that the page being looked at has on its neighbours, since one worker draws them all. */
const HEAD_START_MS = 600;

/** What is laid over the pages. Each page picks out its own. */
export interface Overlay {
  readonly highlights: readonly PdfHighlight[];
  readonly target: PageTarget;
  readonly regions: readonly Region[];
  readonly draft: Region | null;
  readonly hits: readonly Hit[];
  readonly activeHit: Hit | undefined;
  /** Set while the reviewer is marking. */
  readonly onRegion: ((region: Region) => void) | undefined;
}

interface Props {
  readonly number: number;
  /** Undefined while it loads; a string says why it cannot be loaded. */
  readonly page: DocumentPage | string | undefined;
  readonly pose: Pose;
  readonly frame: Rect;
  /** The scroller's window, in the same space as `frame`. */
  readonly view: Rect;
  readonly overlay: Overlay;
  /** The page that the document opens on has yet to be drawn. */
  readonly isOpening: boolean;
  /** Called while the page is on screen, drawn or not. It changes when there is a new wish to know. */
  readonly onSettled: ((isDrawn: boolean) => void) | undefined;
}

function snapOutward({ left, top, width, height }: Rect): Rect {
  const down = (value: number): number => Math.floor(value / DETAIL_GRID_PX) * DETAIL_GRID_PX;
  const span = (length: number): number => down(length) + 2 * DETAIL_GRID_PX;
  return { left: down(left), top: down(top), width: span(width), height: span(height) };
}

export function PageSheet({ number, page, pose, frame, view, overlay, isOpening, onSettled }: Props): ReactElement {
  const [outcome, setOutcome] = useState<{ problem: string | null }>();
  const problem = typeof page === 'string' ? page : outcome?.problem;
  const loaded = typeof page === 'object' ? page : undefined;

  const [isDue, setDue] = useState(false);
  const isInView = frame.top < view.top + view.height && view.top < frame.top + frame.height;
  if (!isDue && (onSettled || (isInView && !isOpening))) setDue(true);
  useEffect(() => {
    const timer = setTimeout(() => setDue(true), HEAD_START_MS);
    return () => clearTimeout(timer);
  }, []);

  useEffect(() => () => loaded?.release(), [loaded]);
  useEffect(() => {
    if (problem !== undefined) onSettled?.(problem === null);
  }, [problem, onSettled]);

  const content = (page: DocumentPage): ReactElement => {
    const geometry = page.geometry(pose);
    const whole = { left: 0, top: 0, width: geometry.width, height: geometry.height };
    const density = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (whole.width * whole.height)));
    const inView = clipTo(geometry, snapOutward({ ...view, left: view.left - frame.left, top: view.top - frame.top }));
    const needsDetail = density < devicePixelRatio && inView.width > 0 && inView.height > 0;
    const isHere = (item: { page: number }): boolean => item.page === number;
    const { highlights, target, regions, draft, hits, activeHit, onRegion } = overlay;
    return (
      <>
        <PageCanvas
          page={page}
          pose={pose}
          area={whole}
          density={density}
          delay={onSettled && !outcome ? 0 : 40}
          onSettled={(problem) => setOutcome({ problem })}
        />
        {needsDetail && <PageCanvas page={page} pose={pose} area={inView} density={devicePixelRatio} delay={120} />}
        {highlights.filter(isHere).map((highlight, at) => (
          <div
            key={at}
            className={highlight.role === 'table' ? 'pdf-table-box' : 'pdf-mark'}
            data-role={highlight.role}
            data-exact={highlight.exact}
            data-look={highlight.role === 'table' ? 'table' : lookOf(highlight, target)}
            style={boxToRect(geometry, highlight.box)}
          />
        ))}
        {regions.filter(isHere).map(({ box }, at) => (
          <div key={at} className="pdf-region" style={boxToRect(geometry, box)} />
        ))}
        {draft && isHere(draft) && <div className="pdf-region" data-draft style={boxToRect(geometry, draft.box)} />}
        {problem === null && <PageText page={page} pose={pose} hits={hits.filter(isHere)} activeHit={activeHit} />}
        {onRegion && <RegionTool geometry={geometry} onBox={(box) => onRegion({ page: number, box })} />}
      </>
    );
  };

  return (
    <div
      className="pdf-page"
      role="group"
      aria-label={`Page ${number}`}
      data-page={number}
      data-drawn={problem === null || undefined}
      style={frame}
    >
      {loaded && isDue && content(loaded)}
      {problem && (
        <p className="pdf-page-problem">
          Page {number} could not be drawn. {problem}
        </p>
      )}
    </div>
  );
}
