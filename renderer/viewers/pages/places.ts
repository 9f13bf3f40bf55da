// Groups a record's highlights into the places that a reviewer steps through.
import type { PdfBox, PdfHighlight } from '../../../core/sources/pdf/reading.js';
import type { SourcePlace } from '../../../core/verifier/records/views.js';
import type { Region } from '../source-target.js';
import { centreOf } from './paged-document.js';

export interface Place {
  readonly page: number;
  readonly type: 'cell' | 'loose' | 'region';
  readonly boxes: readonly PdfBox[];
}

function distance(a: PdfBox, b: PdfBox): number {
  const [[ax, ay], [bx, by]] = [centreOf(a), centreOf(b)];
  const [across, down] = [Math.abs(ax - bx), Math.abs(ay - by)];
  // A row runs along either axis, since a page may be rotated; being in line counts for more than being near.
  return Math.min(across, down) * 20 + Math.max(across, down);
}

/** One place a page: its first id with the nearest raw value. The hinted page comes first among equals. */
function placesOf(highlights: readonly PdfHighlight[], regions: readonly Region[], hint?: number): Place[] {
  const found = [...Map.groupBy(highlights, ({ page }) => page)].map(([page, all]): Place => {
    const cells = all.filter(({ exact }) => exact);
    const marks = cells.length > 0 ? cells : all;
    const id = marks.find(({ role }) => role === 'id') ?? marks[0];
    const raws = marks.filter(({ role }) => role === 'raw').map(({ box }) => box);
    const nearest = raws.sort((a, b) => distance(a, id.box) - distance(b, id.box)).slice(0, 1);
    return { page, type: cells.length > 0 ? 'cell' : 'loose', boxes: [id.box, ...nearest] };
  });
  const drawn = regions.map(({ page, box }): Place => ({ page, type: 'region', boxes: [box] }));
  const rank = ({ type, page }: Place): number => ['cell', 'region', 'loose'].indexOf(type) * 2 + Number(page !== hint);
  return [...found, ...drawn].sort((a, b) => rank(a) - rank(b) || a.page - b.page);
}

/** Where a document opens: its best place, or else the top of the hinted page. */
export function openingOf(
  highlights: readonly PdfHighlight[],
  regions: readonly Region[],
  hint: SourcePlace | null | undefined,
  pageCount: number,
): { places: Place[]; opening: Pick<Place, 'page' | 'boxes'> } {
  const exists = (page: number): boolean => Number.isInteger(page) && page >= 1 && page <= pageCount;
  const hinted = hint?.unit === 'page' && exists(hint.number) ? hint.number : undefined;
  const places = placesOf(highlights, regions, hinted).filter(({ page }) => exists(page));
  return { places, opening: places[0] ?? { page: hinted ?? 1, boxes: [] } };
}
