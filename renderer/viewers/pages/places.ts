// Groups a record's highlights into the places that a reviewer steps through.
import type { PdfBox, PdfHighlight } from '../../../core/sources/pdf/reading.js';
import type { SourcePlace } from '../../../core/verifier/records/views.js';
import type { Region, SourceTarget } from '../source-target.js';
import type { MarkStyle } from '../viewer-parts.js';

/** In the order in which they are offered. */
const TYPES = ['cell', 'passage', 'region', 'ocr', 'loose', 'table'] as const;

/** A document that is not in a bundle yet has no source. */
export type PageTarget = Partial<SourceTarget>;

export interface Place {
  readonly page: number;
  readonly type: (typeof TYPES)[number];
  readonly boxes: readonly PdfBox[];
}

export function lookOf({ exact }: PdfHighlight, { verified, citation }: PageTarget): MarkStyle {
  if (!exact || citation?.match === 'mentioned') return 'loose';
  return verified ? 'verified' : 'cell';
}

function typeOf({ role, exact, isOcr }: PdfHighlight, isProse: boolean): Place['type'] {
  if (role === 'table') return 'table';
  return isOcr ? 'ocr' : !exact ? 'loose' : isProse ? 'passage' : 'cell';
}

/** One place a page: its first id and its first value, since the best come first. */
function placesOf(highlights: readonly PdfHighlight[], regions: readonly Region[]): Place[] {
  const isProse = highlights.some(({ role }) => role === 'passage');
  const found = [...Map.groupBy(highlights, ({ page }) => page)].map(([page, all]): Place => {
    const marks = all.some(({ exact }) => exact) ? all.filter(({ exact }) => exact) : all;
    const firsts = ['id', 'raw'].flatMap((wanted) => marks.find(({ role }) => role === wanted) ?? []);
    const shown = firsts.length > 0 ? firsts : marks;
    return { page, type: typeOf(shown[0], isProse), boxes: shown.map(({ box }) => box) };
  });
  const drawn = regions.map(({ page, box }): Place => ({ page, type: 'region', boxes: [box] }));
  return [...found, ...drawn].sort((a, b) => TYPES.indexOf(a.type) - TYPES.indexOf(b.type));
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
  const places = placesOf(highlights, regions).filter(({ page }) => exists(page));
  return { places, opening: places[0] ?? { page: hinted ?? 1, boxes: [] } };
}
