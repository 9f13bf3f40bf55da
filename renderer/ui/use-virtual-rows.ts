import { useCallback, useEffect, useEffectEvent, useLayoutEffect, useState } from 'react';
import { scrollScale } from './scroll-scale.js';

interface VirtualRows {
  /** Give it to the element that scrolls. */
  readonly attach: (element: HTMLElement | null) => void;
  /** The rows in view: from `first` up to but not including `end`. */
  readonly first: number;
  readonly end: number;
  /** The height for the scrolling element's child, and for the sticky window inside that. */
  readonly trackHeight: number;
  readonly windowHeight: number;
  /** Where a row is in the sticky window. */
  readonly offsetOf: (index: number) => number;
  /** Scrolls just enough to show a row that is near, and puts any other in the middle. */
  readonly reveal: (index: number, block?: 'nearest' | 'center') => void;
}

/** The content's position is kept here, exactly; the scroll bar only follows it, or sets it when it is dragged. */
export function useVirtualRows(count: number, rowHeight: number): VirtualRows {
  const [element, attach] = useState<HTMLElement | null>(null);
  const [height, setHeight] = useState(0);
  const [wanted, setWanted] = useState(0);
  const [revealing, setRevealing] = useState<{ index: number; block: 'nearest' | 'center' }>();
  /** Counts the moves that the scroll bar did not make, and so must follow. */
  const [moves, setMoves] = useState(0);
  const { track, furthest, ratio } = scrollScale(count * rowHeight, height);
  const clamp = (position: number): number => Math.max(0, Math.min(furthest, position));
  const top = clamp(wanted);

  const follow = useEffectEvent(() => {
    if (element && Math.abs(element.scrollTop - top / ratio) >= 1) element.scrollTop = top / ratio;
  });
  const onScroll = useEffectEvent(() => {
    const { scrollTop, clientHeight } = element!;
    if (clientHeight === 0 || Math.abs(scrollTop - top / ratio) < 1) return;
    setWanted(scrollTop >= track - clientHeight - 1 ? furthest : Math.round(scrollTop * ratio));
  });
  const onWheel = useEffectEvent((event: WheelEvent) => {
    if (ratio === 1 || Math.abs(event.deltaX) > Math.abs(event.deltaY)) return;
    event.preventDefault();
    setWanted((position) => clamp(clamp(position) + event.deltaY));
    setMoves((count) => count + 1);
  });

  useEffect(() => {
    if (!element) return;
    const observer = new ResizeObserver(() => {
      // Hiding an element zeroes its height and forgets its scroll position.
      if (element.clientHeight > 0) setHeight(element.clientHeight);
      setMoves((count) => count + 1);
    });
    observer.observe(element);
    const listening = new AbortController();
    element.addEventListener('scroll', () => onScroll(), { signal: listening.signal });
    element.addEventListener('wheel', (event) => onWheel(event), { signal: listening.signal, passive: false });
    return () => {
      observer.disconnect();
      listening.abort();
    };
  }, [element]);

  useLayoutEffect(() => follow(), [moves, track]);

  if (revealing && height > 0) {
    const rowTop = revealing.index * rowHeight;
    const nearest = Math.min(rowTop, Math.max(top, rowTop + rowHeight - height));
    const isFar = Math.abs(nearest - top) > height;
    setWanted(revealing.block === 'center' || isFar ? Math.round(rowTop - (height - rowHeight) / 2) : nearest);
    setMoves(moves + 1);
    setRevealing(undefined);
  }

  return {
    attach,
    first: Math.floor(top / rowHeight),
    end: Math.min(count, Math.ceil((top + height) / rowHeight)),
    trackHeight: track,
    windowHeight: Math.min(height, track),
    offsetOf: (index) => index * rowHeight - top,
    reveal: useCallback((index, block = 'nearest') => setRevealing({ index, block }), []),
  };
}
