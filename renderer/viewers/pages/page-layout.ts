// Where the pages lie in the scroller, and at what scale.

import { boxToRect, unionOf, type DocumentPage, type Pose, type Rect } from './paged-document.js';
import type { Place } from './places.js';

export const GAP_PX = 12;
/** Prose is read by the sentence, so it is enlarged less than a cell. */
const LEGIBLE_PX = { cell: 14, loose: 8, region: 0, passage: 11, ocr: 11, table: 0 };
const MARGIN_PX = 40;
const WIDEST_AUTOMATIC = 1.6;
export const ZOOM_STEPS = [0.1, 0.25, 0.5, 0.75, 1, 1.25, 1.5, 2, 3, 4, 6, 8];

/** What should be in the middle of the view; with no boxes, the top of the page is at the top. */
export type Spot = Omit<Place, 'type'> & Partial<Place>;
export type Zoom = 'auto' | 'width' | 'page' | number;
export type Size = Pick<Rect, 'width' | 'height'>;

/** `auto` fits the width, then comes closer if the marked text would be too small, as long as all of it stays in view. */
export function scaleFor(
  zoom: Zoom,
  page: DocumentPage,
  rotation: number,
  { boxes: marks, type }: Spot,
  view: Size,
): number {
  if (typeof zoom === 'number') return zoom;
  const unit = page.geometry({ scale: 1, rotation });
  const fitWidth = Math.max(1, view.width - 2 * GAP_PX) / unit.width;
  if (zoom === 'width') return fitWidth;
  if (zoom === 'page') return Math.min(fitWidth, Math.max(1, view.height - 2 * GAP_PX) / unit.height);
  const plain = Math.min(fitWidth, WIDEST_AUTOMATIC);
  if (!type) return plain;
  const [first, all] = [boxToRect(unit, marks[0]), boxToRect(unit, unionOf(marks))];
  const legible = LEGIBLE_PX[type] / Math.max(3, Math.min(first.width, first.height));
  const closest = Math.min(legible, (view.width - MARGIN_PX) / all.width, (view.height - MARGIN_PX) / all.height);
  // In tenths, so that stepping through the rows of one page seldom redraws it.
  return Math.max(plain, Math.floor(closest * 10) / 10);
}

export interface Layout extends Size {
  /** Page 1 is first. */
  readonly frames: readonly Rect[];
}

/** A page that has not been loaded is taken to be as large as `typical`. */
export function layOut(
  count: number,
  pageAt: (number: number) => DocumentPage | undefined,
  typical: DocumentPage,
  pose: Pose,
  viewWidth: number,
): Layout {
  const usual = typical.geometry(pose);
  const sizes = Array.from({ length: count }, (_, at) => pageAt(at + 1)?.geometry(pose) ?? usual);
  const width = Math.floor(sizes.reduce((most, size) => Math.max(most, size.width + 2 * GAP_PX), viewWidth));
  let top = GAP_PX;
  const frames = sizes.map((size) => {
    const frame = { left: Math.round((width - size.width) / 2), top, width: size.width, height: size.height };
    top += Math.round(size.height) + GAP_PX;
    return frame;
  });
  return { frames, width, height: top };
}

/** The number of the page at a height in the scroller. */
export function pageAtHeight({ frames }: Layout, y: number): number {
  return (
    Math.max(
      0,
      frames.findLastIndex(({ top }) => top <= y),
    ) + 1
  );
}

export function steppedZoom(scale: number, direction: 1 | -1): number {
  if (direction > 0) return ZOOM_STEPS.find((step) => step > scale * 1.02) ?? ZOOM_STEPS.at(-1)!;
  return ZOOM_STEPS.findLast((step) => step < scale * 0.98) ?? ZOOM_STEPS[0];
}
