import type { PagesContent } from '../load-content.js';
import { paintMark, type DrawnExcerpt } from '../paint-mark.js';
import type { Region, SourceTarget } from '../source-target.js';
import { describePlace } from './page-legend.js';
import { boxToRect, clipTo, toScreen, unionOf, type PageGeometry, type Rect, type TextRun } from './paged-document.js';
import { openingOf } from './places.js';

const WIDTH_PX = 1600;
const CUT_PX = 24;
// In the page's units. The widest context is wider than office paper, so only maps and drawings are cut at the sides.
const WIDEST_CONTEXT = 1000;
const CONTEXT_ABOVE = 90;
const CONTEXT_BELOW = 50;
const HEADER_HEIGHT = 24;

/** The baseline of the nearest text above the marks that is the column's name, or its first line. */
function headerBaseline(page: PageGeometry, marked: Rect, runs: readonly TextRun[], name: string): number | undefined {
  const isHeader = ({ text }: TextRun): boolean =>
    text.trim() !== '' && `${name} `.toLowerCase().startsWith(`${text.trim()} `.toLowerCase());
  const above = runs
    .filter(isHeader)
    .map(({ origin }) => toScreen(page, origin)[1])
    .filter((y) => y < marked.top);
  return above.length > 0 ? Math.max(...above) : undefined;
}

/** The band round the marks; a header that lies far above it gets a band of its own. */
function bandsOf(page: PageGeometry, marked: Rect, header: number | undefined): Rect[] {
  const width = Math.min(page.width, Math.max(WIDEST_CONTEXT, marked.width + 2 * CONTEXT_BELOW));
  const left = Math.max(0, Math.min(page.width - width, marked.left + (marked.width - width) / 2));
  const band = (top: number, bottom: number): Rect => clipTo(page, { left, width, top, height: bottom - top });
  const [top, bottom] = [marked.top - CONTEXT_ABOVE, marked.top + marked.height + CONTEXT_BELOW];
  if (header === undefined) return [band(top, bottom)];
  if (header > top - 3 * HEADER_HEIGHT) return [band(Math.min(top, header - HEADER_HEIGHT), bottom)];
  return [band(header - HEADER_HEIGHT, header + HEADER_HEIGHT), band(top, bottom)];
}

/** The part of the page round the marks, or the whole of a hinted page that has none. */
export async function drawPageExcerpt(
  { paged, highlights }: PagesContent,
  target: SourceTarget,
  regions: readonly Region[],
): Promise<DrawnExcerpt | undefined> {
  const { places, opening } = openingOf(highlights, regions, target.place, paged.pageCount);
  const place = places.at(0);
  const [look, caption] = describePlace(target, place) ?? ['none', `Page ${opening.page}.`];
  if (!place && paged.pageCount > 1 && target.place?.number !== opening.page) return undefined;

  const page = await paged.page(opening.page);
  const pose = { scale: 1, rotation: 0 };
  const geometry = page.geometry(pose);
  let bands: Rect[] = [{ left: 0, top: 0, width: geometry.width, height: geometry.height }];
  if (place) {
    const marked = boxToRect(geometry, unionOf(place.boxes));
    const name = place.type === 'cell' ? target.columns?.raw_column : undefined;
    bands = bandsOf(geometry, marked, name ? headerBaseline(geometry, marked, await page.text(), name) : undefined);
  }
  if (bands.some(({ width, height }) => width === 0 || height === 0)) return undefined;

  const density = WIDTH_PX / Math.max(bands[0].width, bands.at(-1)!.height);
  const drawings = await Promise.all(bands.map((band) => page.draw(pose, band, density)));
  const height = drawings.reduce((sum, drawing) => sum + drawing.height + CUT_PX, -CUT_PX);
  const canvas = Object.assign(document.createElement('canvas'), { width: drawings[0].width, height });
  const context = canvas.getContext('2d')!;
  context.fillStyle = '#c5ccd6';
  context.fillRect(0, 0, canvas.width, height);
  if (drawings.length > 1) context.drawImage(drawings[0], 0, 0);

  const [main, band] = [drawings.at(-1)!, bands.at(-1)!];
  context.translate(0, height - main.height);
  context.drawImage(main, 0, 0);
  const isMarked = (highlight: (typeof highlights)[number]): boolean =>
    highlight.page === opening.page &&
    (highlight.role === 'table') === (place?.type === 'table') &&
    highlight.exact === (place?.type === 'cell' || place?.type === 'passage');
  for (const box of place?.type === 'region' ? place.boxes : highlights.filter(isMarked).map(({ box }) => box)) {
    const rect = boxToRect(geometry, box);
    const [left, top] = [(rect.left - band.left) * density, (rect.top - band.top) * density];
    if (top >= 0) paintMark(context, { left, top, width: rect.width * density, height: rect.height * density }, look);
  }
  return { canvas, caption: bands.length > 1 ? `${caption} The grey bar stands for rows that are left out.` : caption };
}
