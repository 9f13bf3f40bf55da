// From a passage's place in a document's text to boxes on its pages.
import type { PassageSpan, Placement, ProseDocument } from '../passages/portable/document.js';
import { overlapping } from '../passages/portable/places.js';
import { boxAround, boxOfPart, type PageContent } from './content.js';
import type { PdfBox, PdfHighlight } from './reading.js';

/** In the order of the spans. `pages` are those that they lie on, with the place of each character. */
export function passageHighlights(
  document: ProseDocument,
  spans: readonly PassageSpan[],
  pages: readonly PageContent[],
): PdfHighlight[] {
  function partOf({ start, end, page, turn, box }: Placement, span: PassageSpan): PdfBox {
    if (span.start <= start && span.end >= end) return box;
    const sheet = pages.find((each) => each.page === page)?.sheets.find((each) => each.turn === turn);
    const piece = sheet?.pieces.find((each) => boxAround([each], turn).every((side, at) => side === box[at]));
    const offset = piece?.text.indexOf(document.text.slice(start, end)) ?? -1;
    if (!piece || offset < 0) return box;
    const [from, to] = [Math.max(span.start, start), Math.min(span.end, end)].map((at) => offset + at - start);
    return boxOfPart(piece, from, to, turn);
  }
  return spans.flatMap((span) => {
    const role = span.role === 'id' ? 'id' : span.role === 'value' ? 'raw' : 'passage';
    return overlapping(document.placements, span).map((placed): PdfHighlight => ({
      page: placed.page,
      role,
      box: partOf(placed, span),
      exact: true,
    }));
  });
}
