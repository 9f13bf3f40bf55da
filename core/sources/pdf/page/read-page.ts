// From a page's operators to its PageContent.
import { toSheet, type PageContent, type Piece, type Rule, type Sheet, type StrayText, type Turn } from '../content.js';
import { PDF_LIMITS } from '../limits.js';
import type { PdfBox } from '../reading.js';
import type { OpenPdf } from './document.js';
import type { Span } from './drawing.js';
import { BoxIndex } from './geometry.js';
import { COMBINING_STRIKE, type GlyphReader } from './glyphs.js';
import { interpret } from './interpret.js';
import { findRules, rulesOnSheet } from './rules.js';
import { GAP } from './text-writer.js';
import { Visibility, isRepeat, isWatermark, shapeOf, spansCutShort } from './visibility.js';

/** The sine of the largest angle at which text still counts as level. */
const LEVEL = 0.002;
/** The share of a page that pictures must cover, which a logo or a signature does not. */
const SCANNED = 0.1;

export async function readPage(pdf: OpenPdf, glyphs: GlyphReader, page: number): Promise<PageContent> {
  const withStops = glyphs.purpose === 'viewing';
  const source = await pdf.page(page);
  await glyphs.prepare(pdf.fonts.values());
  const { marks, spans, spacedFonts, damaged } = interpret(pdf, source, glyphs);
  if (spans.length > PDF_LIMITS.piecesPerPage) return { page, sheets: [], strays: [], damaged: true };
  const markIndex = new BoxIndex(source.view, marks, (mark) => mark.shape.box);
  const visibility = new Visibility(source.view, markIndex, spans, source.annotations, source.userUnit);
  await visibility.loadBackdrops(marks);

  const byTurn = new Map<Turn, Span[]>();
  const strays = source.annotations.flatMap(({ note, boxes }): StrayText[] =>
    note ? [{ text: note, box: boxes[0], flaw: 'annotation' }] : [],
  );
  for (const span of spans) {
    const turn = turnOf(span);
    if (turn === undefined || (isWatermark(span) && span.flaw !== 'invisible')) {
      strays.push({ text: span.text, box: shapeOf(span, 'body').box, flaw: span.flaw });
      continue;
    }
    span.flaw ??= visibility.flawOf(span);
    if (!byTurn.has(turn)) byTurn.set(turn, []);
    byTurn.get(turn)!.push(span);
  }

  const ruleBoxes = byTurn.size > 0 ? findRules(marks, markIndex) : [];
  let isTooComplex = false;
  const sheets = [...byTurn].map(([turn, whole]): Sheet => {
    let rules = rulesOnSheet(ruleBoxes, turn);
    const own = whole.flatMap((span) =>
      span.flaw === 'struck' ? partedAtRules(span, rules.verticals, visibility) : span,
    );
    for (const span of spansCutShort(own, turn)) span.flaw ??= 'clipped';
    const [, top, , bottom] = toSheet(source.view, turn);
    if (own.length * (rules.horizontals.length + rules.verticals.length) > PDF_LIMITS.pageComplexity) {
      isTooComplex = true;
      rules = { horizontals: [], verticals: [] };
    }
    return { turn, top, bottom, pieces: joinSpans(own, rules.verticals, spacedFonts, withStops), ...rules };
  });
  const length = ({ pieces }: Sheet): number => pieces.reduce((sum, { text }) => sum + text.length, 0);
  return {
    page,
    sheets: sheets.sort((a, b) => length(b) - length(a)),
    strays,
    damaged: damaged || source.damaged || isTooComplex,
    isScan:
      marks.reduce((sum, { picture, shape }) => sum + (picture ? areaOf(shape.box) : 0), 0) >=
      SCANNED * areaOf(source.view),
  };
}

const areaOf = ([left, bottom, right, top]: PdfBox): number => (right - left) * (top - bottom);

/** Two full cells can be written as one run of text. The rule between them passes through a space, and strikes out nothing. */
function partedAtRules(span: Span, verticals: readonly Rule[], visibility: Visibility): Span[] {
  const { text, stops, y, style } = span;
  const walls = verticals.filter(({ from, to }) => from < y - 0.7 * style.size && to > y);
  const cuts = [...text.matchAll(/ +/g)].filter(({ 0: run, index }) =>
    walls.some(({ at }) => at > stops[index] && at < stops[index + run.length]),
  );
  if (cuts.length === 0 || COMBINING_STRIKE.test(text)) return [span];
  return [0, ...cuts.map(({ 0: run, index }) => index + run.length)].map((start, nth) => {
    const end = cuts[nth]?.index ?? text.length;
    const part = {
      ...span,
      text: text.slice(start, end),
      stops: stops.slice(start, end),
      left: stops[start],
      right: stops[end] ?? span.right,
    };
    return { ...part, flaw: visibility.flawOf(part) };
  });
}

function turnOf({ style: { cos, sin } }: Span): Turn | undefined {
  if (Math.abs(sin) < LEVEL) return cos > 0 ? 0 : 2;
  if (Math.abs(cos) < LEVEL) return sin > 0 ? 1 : 3;
  return undefined;
}

/** Joins by position, never by the order of drawing, so that a piece reads as it looks. */
function joinSpans(
  spans: Span[],
  verticals: readonly Rule[],
  spacedFonts: ReadonlySet<number>,
  withStops: boolean,
): Piece[] {
  const pieces: { -readonly [Key in keyof Piece]: Piece[Key] }[] = [];
  spans.sort((a, b) => a.y - b.y);
  for (let first = 0, end = 0; first < spans.length; first = end) {
    const { y, style } = spans[first];
    do end++;
    while (end < spans.length && spans[end].y - y < 0.1 * style.size);
    let last: Span | undefined;
    const start = pieces.length;
    const stops: number[][] = [];
    for (const span of spans.slice(first, end).sort((a, b) => a.left - b.left)) {
      const piece = pieces[pieces.length - 1];
      if (last && isRepeat(last, span)) {
        piece.flaw ??= span.flaw;
        continue;
      }
      const glue = last && glueBetween(last, span, verticals, spacedFonts);
      if (glue === undefined) {
        const { text, left, right, order, flaw, style: { size, font } } = span; // prettier-ignore
        pieces.push({ text, left, right, y: span.y, size, font, firstDrawn: order, lastDrawn: order, flaw });
        stops.push(span.stops);
      } else {
        for (const stop of glue ? [piece.right, ...span.stops] : span.stops) stops[stops.length - 1].push(stop);
        piece.text += glue + span.text;
        piece.right = span.right;
        piece.lastDrawn = span.order;
        piece.flaw ??= span.flaw;
      }
      last = span;
    }
    stops.forEach((own, at) => {
      const piece = pieces[start + at];
      if (withStops) piece.stops = own;
      if (stops.length > 1 && piece.text.includes(' ')) piece.spaces = spacesOf(piece.text, own);
    });
  }
  return pieces;
}

function spacesOf(text: string, stops: readonly number[]): number[] {
  const spaces: number[] = [];
  for (let at = 1; at < text.length; at++) if ((text[at] === ' ') !== (text[at - 1] === ' ')) spaces.push(stops[at]);
  return spaces;
}

/** What goes between two spans of one piece; undefined if they are separate pieces. */
function glueBetween(
  a: Span,
  b: Span,
  verticals: readonly Rule[],
  spacedFonts: ReadonlySet<number>,
): '' | ' ' | undefined {
  const size = Math.max(a.style.size, b.style.size);
  const gap = (b.left - a.right) / size;
  if (gap <= GAP.overlap || gap > GAP.widestSpace) return undefined;
  const share = Math.min(a.style.size, b.style.size) / size;
  const areSmallCapitals = (): boolean => share > 0.65 && /\p{Lu}$/u.test(a.text) && /^\p{Lu}/u.test(b.text);
  if (share < 0.75 && !areSmallCapitals()) return undefined;
  const middle = a.y - 0.3 * size;
  const divides = ({ at, from, to }: Rule): boolean =>
    at > a.right - 0.1 * size && at < b.left + 0.1 * size && from < middle && to > middle;
  if (gap >= GAP.none && verticals.some(divides)) return undefined;
  if (gap < GAP.kerning) return '';
  const isNext = b.order === a.order + 1;
  if ((isNext && (b.afterSpace || b.continues)) || (spacedFonts.size === 0 && gap < 0.4)) return ' ';
  // TeX draws none, though a page's stamp or figure may.
  const areWords = isNext && gap < 0.48 && !spacedFonts.has(a.style.font) && /\p{Ll}/u.test(a.text + b.text);
  return areWords ? ' ' : undefined;
}
