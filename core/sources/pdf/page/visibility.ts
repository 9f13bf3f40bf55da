// Decides whether a person who looks at the page sees each span as it is encoded.
import { toSheet, type Flaw, type Turn } from '../content.js';
import type { PdfBox as Box } from '../reading.js';
import { WHITE, contrast, luminance, painted } from './colour.js';
import type { Annotation } from './document.js';
import type { Colour, Mark, Span } from './drawing.js';
import { BoxIndex, coverOf, coverOfClip, filledShape, overlaps, thickness } from './geometry.js';
import type { Cover, Shape } from './geometry.js';
import type { Pixels } from './pdfjs-core.js';

/** Light grey (#c0c0c0) on white passes, and #ccc does not. */
const LEAST_CONTRAST = 1.7;
const SMALLEST_POINTS = 3;
/** On a very large page, the smallest type is this share of its longer side. */
const SMALLEST_SHARE = 1 / 1500;
const WATERMARK_POINTS = 24;

/** Parts of a span as `[inset from its ends, bottom, top]`, in shares of the font size above the baseline. */
const PARTS = {
  /** What a strike passes through, and neither an underline nor a tight border touches. */
  core: [0.15, 0.1, 0.56],
  body: [0.08, 0.03, 0.64],
  surroundings: [-0.5, 0.1, 0.56],
} as const;

/** These mean that the text is to go, whatever they look like. */
const DELETIONS = new Set(['StrikeOut', 'Redact']);
/** Where these bring no appearance, each viewer makes up its own, or none is needed. */
const SEE_THROUGH = new Set(['Link', 'Popup', 'Highlight', 'Underline', 'Squiggly']);

export function shapeOf({ left, right, y, style: { cos, sin, size } }: Span, part: keyof typeof PARTS): Shape {
  const [wanted, bottom, top] = PARTS[part];
  const inset = Math.min(wanted * size, (right - left) / 2 - 0.01);
  const [x0, x1, y0, y1] = [left + inset, right - inset, y - bottom * size, y - top * size];
  if (cos === 1) return { box: [x0, -y0, x1, -y1], outlines: null };
  const corner = (along: number, down: number): number[] => [along * cos + down * sin, along * sin - down * cos];
  return filledShape([[...corner(x0, y0), ...corner(x1, y0), ...corner(x1, y1), ...corner(x0, y1)]]);
}

/** Large, pale lettering, which other text can be read through. */
export function isWatermark({ style: { size, paint } }: Span): boolean {
  return (
    size >= WATERMARK_POINTS && paint.colours !== null && contrast(painted(WHITE, paint.colours[0], paint), WHITE) < 4
  );
}

export class Visibility {
  private readonly spans: BoxIndex<{ span: Span; body: Shape }>;
  private readonly pixels = new Map<Mark, Pixels | null>();

  constructor(
    private readonly view: Box,
    private readonly marks: BoxIndex<Mark>,
    spans: readonly Span[],
    private readonly annotations: readonly Annotation[],
    private readonly userUnit: number,
  ) {
    const inked = spans
      .filter(({ flaw }) => flaw !== 'invisible')
      .map((span) => ({ span, body: shapeOf(span, 'body') }));
    this.spans = new BoxIndex(view, inked, ({ body }) => body.box);
  }

  /** Decodes the pictures that lie behind text. No other picture is ever decoded. */
  async loadBackdrops(marks: readonly Mark[]): Promise<void> {
    for (const mark of marks) {
      if (!mark.picture) continue;
      const isBackdrop = this.spans.meeting(mark.shape.box).some(({ span }) => span.style.marksBefore > mark.order);
      if (isBackdrop) this.pixels.set(mark, await mark.picture.image.decode());
    }
  }

  flawOf(span: Span): Flaw | null {
    const { view } = this;
    const { size, clip } = span.style;
    const [core, body] = [shapeOf(span, 'core').box, shapeOf(span, 'body').box];
    if (
      size < Math.max(SMALLEST_POINTS / this.userUnit, SMALLEST_SHARE * Math.max(view[2] - view[0], view[3] - view[1]))
    )
      return 'tiny';
    if (coverOfClip({ shape: { box: view, outlines: null }, outer: clip }, body) !== 'all') return 'clipped';
    for (const { subtype, boxes, isDrawn } of this.annotations) {
      if (!boxes.some((box) => overlaps(box, core))) continue;
      if (DELETIONS.has(subtype)) return 'struck';
      if (!isDrawn && !SEE_THROUGH.has(subtype)) return 'covered';
    }
    return this.flawFromMarks(span, core, body) ?? this.flawFromText(span, body);
  }

  /** Paints the marks around the span in order, following the colours of its ink and of its background. */
  private flawFromMarks(span: Span, core: Box, body: Box): Flaw | null {
    const { size, paint, marksBefore } = span.style;
    const surroundings = shapeOf(span, 'surroundings').box;
    const nearby = this.marks.meeting(union(surroundings, body));
    let grounds: Colour[] | null = [WHITE];
    let earlier: Flaw | null = null;

    for (const mark of nearby) {
      if (mark.order >= marksBefore) break;
      const cover = coverOfMark(mark, core);
      if (cover === 'none') continue;
      const under: Colour[] | null = grounds;
      const seen: Colour[] | null = mark.picture ? this.pictureOn(under, mark, core) : paintOn(under, mark);
      if (cover === 'all') {
        if (mark.paint.alpha === 1 && !mark.paint.darkens && !mark.picture) earlier = null;
        grounds = seen;
      } else if (seen && under) {
        const showsAbove = isLine(mark, size) ? 1.15 : 2.5;
        if (seen.some((colour) => under.every((ground) => contrast(colour, ground) > showsAbove))) earlier = 'struck';
        grounds = extremes([...under, ...seen]);
      } else grounds = null;
    }
    if (earlier) return earlier;
    if (!paint.colours) return 'faint';
    if (!grounds) return 'backdrop';
    let pairs = grounds.flatMap((ground) => paint.colours!.map((ink) => [painted(ground, ink, paint), ground]));
    if (!areLegible(pairs)) return 'faint';

    for (const mark of nearby) {
      if (mark.order >= marksBefore) {
        const { colours, alpha, darkens } = mark.paint;
        // A dark border may graze the letters. A pale line there would rub part of them out.
        const isBorder = isLine(mark, size) && colours !== null && contrast(colours[0], grounds[0]) > 1.15;
        if (coverOfMark(mark, isBorder ? core : body) !== 'none') {
          if (isLine(mark, size)) return isBorder ? 'struck' : 'covered';
          if (mark.picture || !colours || (alpha > 0.6 && !darkens)) return 'covered';
          pairs = pairs.map((pair) => pair.map((under) => painted(under, colours[0], mark.paint)));
          if (!areLegible(pairs)) return 'covered';
        }
      }
      if (couldBeCharacter(mark, size) && coverOfMark(mark, surroundings) !== 'none') return 'crowded';
    }
    return null;
  }

  private flawFromText(span: Span, body: Box): Flaw | null {
    for (const { span: other, body: shape } of this.spans.meeting(body)) {
      if (other.order === span.order || isRepeat(span, other) || coverOf(shape, body) === 'none') continue;
      const { alpha, darkens } = other.style.paint;
      const isBehind = other.order < span.order || alpha <= 0.6 || darkens;
      if (!(isBehind && isWatermark(other))) return 'overprinted';
    }
    return null;
  }

  /** The darkest and lightest colours that a picture leaves under a box. */
  private pictureOn(grounds: Colour[] | null, mark: Mark, box: Box): Colour[] | null {
    const pixels = this.pixels.get(mark);
    const [a, b, c, d, e, f] = mark.picture!.matrix;
    if (!pixels || !grounds || Math.abs(b) + Math.abs(c) > 1e-6) return null;
    const { width, height, data } = pixels;
    const range = (one: number, other: number, count: number): number[] =>
      [Math.min(one, other), Math.max(one, other)].map((at) =>
        Math.max(0, Math.min(count - 1, Math.floor(at * count))),
      );
    const [left, right] = range((box[0] - e) / a, (box[2] - e) / a, width);
    const [top, bottom] = range(1 - (box[1] - f) / d, 1 - (box[3] - f) / d, height);
    const seen = new Set<Colour>();
    for (let row = top; row <= bottom; row++) {
      for (let at = (row * width + left) * 4; at <= (row * width + right) * 4; at += 4) {
        const how = { alpha: (mark.paint.alpha * data[at + 3]) / 255, darkens: mark.paint.darkens };
        for (const ground of grounds)
          seen.add(painted(ground, (data[at] << 16) | (data[at + 1] << 8) | data[at + 2], how));
      }
    }
    const ends = extremes([...seen]);
    // A picture with strong detail here may hold lettering or a strike of its own.
    return ends.length === 0 || contrast(ends[0], ends[ends.length - 1]) > 2 ? null : ends;
  }
}

/**
 * Spreadsheets and browsers leave out the letters that a cell's edge would hide, so the rest may look whole. Where such
 * edges cut other text, a span that runs up to its own is taken to be cut too.
 */
export function spansCutShort(spans: readonly Span[], turn: Turn): Span[] {
  const edgeOf = ({ style: { clip } }: Span): number => (clip ? toSheet(clip.shape.box, turn)[2] : Infinity);
  const cutting = new Set<number>();
  for (const span of spans) {
    if (span.flaw === 'clipped' && span.left < edgeOf(span) && span.right > edgeOf(span))
      cutting.add(Math.round(edgeOf(span)));
  }
  if (cutting.size === 0) return [];
  return spans.filter((span) => {
    const edge = edgeOf(span);
    return edge - span.right < (cutting.has(Math.round(edge)) ? 1 : 0.1) * span.style.size;
  });
}

/** The same text drawn again in nearly the same place, which makes it bold or gives it a shadow. */
export function isRepeat(a: Span, b: Span): boolean {
  const { size, cos, sin } = a.style;
  const distance = Math.max(Math.abs(a.left - b.left), Math.abs(a.right - b.right), Math.abs(a.y - b.y));
  const isSameInk = a.style.paint.colours?.[0] === b.style.paint.colours?.[0];
  return a.text === b.text && cos === b.style.cos && sin === b.style.sin && distance < 0.1 * size && isSameInk;
}

function coverOfMark({ shape, clip }: Mark, box: Box): Cover {
  const cover = coverOf(shape, box);
  const inClip = cover === 'none' ? cover : coverOfClip(clip, box);
  return inClip === 'all' ? cover : inClip;
}

function isLine({ shape }: Mark, size: number): boolean {
  return shape.pen !== undefined || thickness(shape.box) < 0.4 * size;
}

/** A picture or outline of about the size of a letter or a word. */
function couldBeCharacter({ shape: { box, outlines }, picture }: Mark, size: number): boolean {
  const [shorter, longer] = [thickness(box), Math.max(box[2] - box[0], box[3] - box[1])];
  if (picture) return longer > 0.3 * size && shorter < 1.6 * size;
  const isCurved = outlines !== null && outlines.some((line) => line.length > 12);
  return isCurved && longer > 0.3 * size && shorter < 1.05 * size;
}

function paintOn(grounds: Colour[] | null, { paint }: Mark): Colour[] | null {
  const { colours, alpha, darkens } = paint;
  if (!colours || (!grounds && (alpha < 1 || darkens))) return null;
  return extremes((grounds ?? [WHITE]).flatMap((ground) => colours.map((colour) => painted(ground, colour, paint))));
}

function extremes(colours: Colour[]): Colour[] {
  if (colours.length <= 1) return colours;
  colours.sort((a, b) => luminance(a) - luminance(b));
  return [colours[0], colours[colours.length - 1]];
}

/** Each pair is an ink and its background. A background that runs from darker to lighter than the ink hides it. */
function areLegible(pairs: number[][]): boolean {
  const isDarker = ([ink, ground]: number[]): boolean => luminance(ink) < luminance(ground);
  return pairs.every((pair) => contrast(pair[0], pair[1]) >= LEAST_CONTRAST && isDarker(pair) === isDarker(pairs[0]));
}

function union(a: Box, b: Box): Box {
  return [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[2], b[2]), Math.max(a[3], b[3])];
}
