import { useEffect, useLayoutEffect, useMemo, useRef, useState, type RefObject } from 'react';

import { useElementSize } from '../use-element-size.js';
import { GAP_PX, layOut, pageAtHeight, scaleFor, type Layout, type Spot, type Zoom } from './page-layout.js';
import {
  boxToRect,
  toPage,
  unionOf,
  type DocumentPage,
  type PagedDocument,
  type Pose,
  type Rect,
} from './paged-document.js';

interface Wishes {
  readonly zoom: Zoom;
  readonly rotation: number;
  /** The page and marks that a fitting zoom goes by. */
  readonly basis: Spot;
  /** Each new object is scrolled to. */
  readonly spot: Spot;
}

export interface PageScroller {
  readonly pose: Pose;
  readonly layout: Layout;
  readonly view: Rect;
  readonly pages: ReadonlyMap<number, DocumentPage | string>;
  /** The pages in view or nearly so: the only ones that are drawn. */
  readonly near: readonly number[];
  readonly current: number;
  readonly onScroll: () => void;
}

/** Lays a document out and keeps the same point in view through zooming, rotating, resizing and late page sizes. */
export function usePageScroller(
  scroller: RefObject<HTMLElement | null>,
  paged: PagedDocument,
  firstPage: DocumentPage,
  { zoom, rotation, basis, spot }: Wishes,
): PageScroller {
  const size = useElementSize(scroller);
  const [pages, setPages] = useState<ReadonlyMap<number, DocumentPage | string>>(new Map([[1, firstPage]]));
  const [scroll, setScroll] = useState({ left: 0, top: 0, page: spot.page });
  const anchor = useRef({ asked: spot, spot, left: 0, top: 0 });
  const pageAt = useMemo(
    () => (number: number) => {
      const page = pages.get(number);
      return typeof page === 'object' ? page : undefined;
    },
    [pages],
  );

  const typical = pageAt(basis.page) ?? firstPage;
  const scale = scaleFor(zoom, typical, rotation, basis, size);
  const pose = useMemo(() => ({ scale, rotation }), [scale, rotation]);
  const layout = useMemo(
    () => layOut(paged.pageCount, pageAt, typical, pose, size.width),
    [paged, pageAt, typical, pose, size.width],
  );

  useLayoutEffect(() => {
    const element = scroller.current!;
    const { page, boxes } = anchor.current.asked === spot ? anchor.current.spot : spot;
    const frame = layout.frames[page - 1];
    const geometry = pageAt(page)?.geometry(pose);
    if (geometry && boxes.length > 0) {
      const all = boxToRect(geometry, unionOf(boxes));
      const rect = all.width <= size.width && all.height <= size.height ? all : boxToRect(geometry, boxes[0]);
      element.scrollTo(
        frame.left + rect.left + (rect.width - size.width) / 2,
        frame.top + rect.top + (rect.height - size.height) / 2,
      );
    } else {
      element.scrollTo(frame.left + (frame.width - size.width) / 2, frame.top - GAP_PX);
    }
    const reached = { left: element.scrollLeft, top: element.scrollTop };
    anchor.current = { asked: spot, spot: { page, boxes }, ...reached };
    setScroll({ ...reached, page });
  }, [scroller, spot, layout, pageAt, pose, size]);

  const onScroll = (): void => {
    const { scrollLeft: left, scrollTop: top, clientHeight } = scroller.current!;
    if (clientHeight === 0 || (left === anchor.current.left && top === anchor.current.top)) return;
    const page = pageAtHeight(layout, top + size.height / 2);
    const frame = layout.frames[page - 1];
    const geometry = (pageAt(page) ?? typical).geometry(pose);
    const [x, y] = toPage(geometry, [left + size.width / 2 - frame.left, top + size.height / 2 - frame.top]);
    anchor.current = { asked: spot, spot: { page, boxes: [[x, y, x, y]] }, left, top };
    setScroll({ left, top, page });
  };

  const first = pageAtHeight(layout, scroll.top - size.height / 2);
  const last = size.height > 0 ? pageAtHeight(layout, scroll.top + size.height * 1.5) : 0;
  const near = useMemo(
    () => Array.from({ length: Math.max(0, last - first + 1) }, (_, at) => first + at),
    [first, last],
  );

  const requested = useRef(new Set([1]));
  useEffect(() => {
    for (const number of [basis.page, spot.page, ...near]) {
      if (requested.current.has(number)) continue;
      requested.current.add(number);
      const keep = (page: DocumentPage | string): void => setPages((known) => new Map(known).set(number, page));
      paged.page(number).then(keep, (error: Error) => keep(error.message));
    }
  }, [paged, near, basis, spot]);

  const view = { left: scroll.left, top: scroll.top, ...size };
  return { pose, layout, view, pages, near, current: scroll.page, onScroll };
}
