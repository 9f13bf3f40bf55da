import { useCallback, useEffect, useEffectEvent, useRef, useState, type ReactElement } from 'react';
import { Button, IconButton } from '../../ui/index.js';
import type { PagesContent } from '../load-content.js';
import type { Region } from '../source-target.js';
import { Legend } from '../viewer-parts.js';
import { FindBar, type Found } from './find-bar.js';
import { steppedZoom, type Spot, type Zoom } from './page-layout.js';
import { PageLegend } from './page-legend.js';
import { PageSheet } from './page-sheet.js';
import { PageToolbar } from './page-toolbar.js';
import { clipTo, rectToBox } from './paged-document.js';
import { openingOf, type PageTarget } from './places.js';
import { ScanBar } from './scan-bar.js';
import { usePageScroller } from './use-page-scroller.js';
import './pages.css';

const NOTHING_FOUND: Found = { hits: [], activeHit: undefined };
const WHEEL_STEP = 60;

const EVIDENCE_WORDS = {
  button: 'Mark evidence',
  hint: 'Drag a box round the evidence.',
  drawn: (page: number): string => `Your box on page ${page} will be kept with your conclusion.`,
};

interface Props {
  readonly content: Pick<PagesContent, 'paged' | 'firstPage' | 'highlights'>;
  readonly target: PageTarget;
  readonly regions: readonly Region[];
  readonly draft: Region | null;
  readonly onRegion: ((region: Region | null) => void) | undefined;
  /** For the tool that draws a box. */
  readonly words?: typeof EVIDENCE_WORDS;
  /** Called when the opening page is on screen with its marks, or has failed to draw. New for each content. */
  readonly onSettled: (isDrawn: boolean) => void;
}

export function PageView({
  content,
  target,
  regions,
  draft,
  onRegion,
  words = EVIDENCE_WORDS,
  onSettled,
}: Props): ReactElement {
  const { paged, firstPage, highlights } = content;
  const element = useRef<HTMLDivElement>(null);
  const [zoom, setZoom] = useState<Zoom>('auto');
  const [rotation, setRotation] = useState(0);
  const [found, setFound] = useState<Found | null>(null);

  const [opened, setOpened] = useState<Props['content']>();
  const onOpened = useCallback(
    (isDrawn: boolean) => {
      setOpened(content);
      onSettled(isDrawn);
    },
    [content, onSettled],
  );

  const { places, opening } = openingOf(highlights, regions, target.place, paged.pageCount);
  // Saved boxes may arrive after the page; they move the view only if they change where it opens.
  const openingKey = JSON.stringify(opening);
  const fresh = { content, openingKey, at: 0, basis: opening as Spot, spot: opening as Spot, isMarking: false };
  const [stored, setVisit] = useState(fresh);
  const visit = stored.content === content && stored.openingKey === openingKey ? stored : fresh;
  if (visit !== stored) setVisit(visit);

  const scroller = usePageScroller(element, paged, firstPage, { zoom, rotation, basis: visit.basis, spot: visit.spot });
  const { pose, layout, view, pages, current } = scroller;

  const chooseZoom = (next: Zoom): void => {
    setZoom(next);
    if (next === 'width' || next === 'page') setVisit({ ...visit, basis: { page: current, boxes: [] } });
  };
  const zoomBy = useEffectEvent((direction: 1 | -1) => setZoom(steppedZoom(pose.scale, direction)));
  useEffect(() => {
    const stop = new AbortController();
    let turned = 0;
    const onWheel = (event: WheelEvent): void => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      turned += event.deltaY;
      if (Math.abs(turned) < WHEEL_STEP) return;
      zoomBy(turned < 0 ? 1 : -1);
      turned = 0;
    };
    element.current!.addEventListener('wheel', onWheel, { passive: false, signal: stop.signal });
    return () => stop.abort();
  }, []);

  const showFound = (next: Found): void => {
    setFound(next);
    if (!next.activeHit || next.activeHit === found?.activeHit) return;
    const { page, origin } = next.activeHit;
    setVisit({ ...visit, spot: { page, boxes: [[...origin, ...origin]] } });
  };
  const mark = (region: Region): void => {
    onRegion?.(region);
    setVisit({ ...visit, isMarking: false });
  };
  const markView = (): void => {
    const [page, frame] = [pages.get(current), layout.frames[current - 1]];
    if (typeof page !== 'object') return;
    const geometry = page.geometry(pose);
    const inView = clipTo(geometry, { ...view, left: view.left - frame.left, top: view.top - frame.top });
    mark({ page: current, box: rectToBox(geometry, inView) });
  };

  const isFound = highlights.some(({ exact }) => exact) && target.citation?.match !== 'mentioned';
  const mayBeOnScan = !target.verified && !isFound;
  const isMarking = visit.isMarking && onRegion !== undefined;
  const overlay = {
    highlights,
    target,
    regions,
    draft,
    ...(found ?? NOTHING_FOUND),
    onRegion: isMarking ? mark : undefined,
  };

  return (
    <div
      className="viewer-view"
      onKeyDown={(event) => {
        if (event.key === 'Escape' && isMarking) setVisit({ ...visit, isMarking: false });
        if (event.key !== 'f' || !(event.ctrlKey || event.metaKey)) return;
        event.preventDefault();
        event.stopPropagation();
        setFound(found ?? NOTHING_FOUND);
      }}
    >
      <PageToolbar
        page={current}
        pageCount={paged.pageCount}
        zoom={zoom}
        scale={pose.scale}
        onPage={(page) => setVisit({ ...visit, spot: { page, boxes: [] } })}
        onZoom={chooseZoom}
        onRotate={() => setRotation((rotation + 90) % 360)}
      >
        <IconButton
          small
          variant="quiet"
          icon="search"
          label="Search the document"
          aria-pressed={found !== null}
          onClick={() => setFound(found ? null : NOTHING_FOUND)}
        />
        {onRegion && (
          <Button
            small
            icon="frame"
            aria-pressed={isMarking}
            onClick={() => setVisit({ ...visit, isMarking: !isMarking })}
          >
            {words.button}
          </Button>
        )}
      </PageToolbar>
      {found && <FindBar paged={paged} onFound={showFound} onClose={() => setFound(null)} />}
      {isMarking ? (
        <Legend
          look="region"
          controls={
            <Button small onClick={markView}>
              Mark what is in view
            </Button>
          }
        >
          {words.hint}
        </Legend>
      ) : draft && onRegion ? (
        <Legend
          look="region"
          controls={
            <Button small onClick={() => onRegion(null)}>
              Remove the box
            </Button>
          }
        >
          {words.drawn(draft.page)}
        </Legend>
      ) : (
        <PageLegend
          target={target}
          places={places}
          isBoxed={highlights.some(({ role }) => role === 'table')}
          at={Math.min(visit.at, Math.max(0, places.length - 1))}
          onStep={(at) => setVisit({ ...visit, at, basis: places[at], spot: places[at] })}
        />
      )}
      {target.source && target.entry !== undefined && (
        <ScanBar address={target.source.address} isWanted={mayBeOnScan} />
      )}
      <div
        ref={element}
        className="pdf-scroller"
        role="group"
        aria-label="Pages"
        tabIndex={0}
        onScroll={scroller.onScroll}
      >
        <div className="pdf-pages" style={{ width: layout.width, height: layout.height }}>
          {scroller.near.map((number) => (
            <PageSheet
              key={`${number}/${rotation}`}
              number={number}
              page={pages.get(number)}
              pose={pose}
              frame={layout.frames[number - 1]}
              view={view}
              overlay={overlay}
              isOpening={opened !== content}
              onSettled={number === opening.page ? onOpened : undefined}
            />
          ))}
        </div>
      </div>
    </div>
  );
}
