import { useEffect, useEffectEvent, useRef, type ReactElement } from 'react';
import type { DocumentPage, Pose, Rect } from './paged-document.js';

interface Props {
  readonly page: DocumentPage;
  readonly pose: Pose;
  readonly area: Rect;
  readonly density: number;
  /** How long scrolling or zooming must rest before the drawing is redone. */
  readonly delay: number;
  /** Called with the reason if the page could not be drawn. */
  readonly onSettled?: (problem: string | null) => void;
}

/** Draws off screen and then swaps, so that the last picture stays, stretched, until the next is ready. */
export function PageCanvas({ page, pose, area, density, delay, onSettled }: Props): ReactElement {
  const holder = useRef<HTMLDivElement>(null);
  const settle = useEffectEvent((problem: string | null) => onSettled?.(problem));
  const wait = useEffectEvent(() => (holder.current?.firstChild ? Math.max(delay, 80) : delay));
  const { left, top, width, height } = area;

  useEffect(() => {
    const stop = new AbortController();
    const draw = async (): Promise<void> => {
      const canvas = await page.draw(pose, { left, top, width, height }, density, stop.signal);
      stop.signal.throwIfAborted();
      const whole = page.geometry(pose);
      const share = (part: number, all: number): string => `${(part / all) * 100}%`;
      Object.assign(canvas.style, {
        left: share(left, whole.width),
        top: share(top, whole.height),
        width: share(width, whole.width),
        height: share(height, whole.height),
      });
      holder.current?.replaceChildren(canvas);
      settle(null);
    };
    const fail = (error: Error): void => {
      if (!stop.signal.aborted) settle(error.message);
    };
    const timer = setTimeout(() => draw().catch(fail), wait());
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [page, pose, left, top, width, height, density]);

  return <div ref={holder} className="pdf-canvas" />;
}
