// Places glyphs as PDF's text operators say, and gathers them into spans.
import type { Flaw } from '../content.js';
import type { Span, TextStyle } from './drawing.js';
import { multiply, type Matrix } from './geometry.js';
import type { GlyphReader } from './glyphs.js';
import type { Font, Glyph } from './pdfjs-core.js';

export interface TextState {
  font: Font | undefined;
  fontSize: number;
  charSpacing: number;
  wordSpacing: number;
  stretch: number;
  leading: number;
  rise: number;
  renderMode: number;
  lineMatrix: Matrix;
  /** How far the text has moved from the start of the line. */
  advance: number;
}

/** Gaps between glyphs, as shares of the font size. */
export const GAP = {
  /** Less than this is rounding. */
  none: 0.04,
  /** Less than this is kerning, and more is a space. */
  kerning: 0.13,
  /** A space in a typewriter face. */
  widestSpace: 0.62,
  /** One drawn space, stretched to justify a line. */
  justifiedSpace: 1.2,
  /** Glyphs that overlap by more than this are printed over each other. */
  overlap: -0.2,
} as const;

const WIDEST_LETTER_SPACING = 0.25;

type Ink = Pick<TextStyle, 'paint' | 'clip' | 'marksBefore'>;

export class TextWriter {
  readonly spans: Span[] = [];
  readonly spacedFonts = new Set<number>();
  private spaces = 0;
  private last: { text: string; left: number } = { text: '', left: NaN };

  constructor(private readonly glyphs: GlyphReader) {}

  show(items: readonly (Glyph | number)[], state: TextState, ctm: Matrix, ink: Ink, hidden: Flaw | null): void {
    const font = state.font!;
    const { fontSize, charSpacing, wordSpacing, stretch } = state;
    const [a, b, c, d, e, f] = multiply(ctm, state.lineMatrix);
    const way = Math.sign(fontSize * stretch) || 1;
    const scale = Math.hypot(a, b) || Number.MIN_VALUE;
    const [cos, sin] = [(way * a) / scale, (way * b) / scale];
    const height = fontSize * (d * cos - c * sin);
    const size = Math.abs(height) || 0.01;
    const aspect = (scale * Math.abs(fontSize * stretch)) / size;
    const slant = Math.abs(fontSize * (c * cos + d * sin)) / size;
    const [originX, originY] = [e + c * state.rise, f + d * state.rise];
    const [start, y] = [originX * cos + originY * sin, originX * sin - originY * cos];
    const isDistorted = height <= 0 || aspect < 0.35 || aspect > 3 || slant > 0.6;
    const flaw = hidden ?? (font.vertical ? 'direction' : isDistorted ? 'tiny' : null);
    const style = this.styleOf({ cos, sin, size, font: this.glyphs.fontKey(font), ...ink });
    const unit = fontSize * (font.fontMatrix?.[0] ?? 0.001) * stretch;
    const step = scale * way;
    const tracking = charSpacing * stretch * step;
    const letterSpacing = tracking > 0 && tracking < WIDEST_LETTER_SPACING * size ? tracking : 0;

    let continues = false;
    for (const item of items) {
      if (typeof item === 'number') {
        state.advance -= (item * fontSize * stretch) / 1000;
        continue;
      }
      const left = start + state.advance * step;
      const width = item.width * unit;
      state.advance += width + (charSpacing + (item.isSpace ? wordSpacing : 0)) * stretch;
      const read = this.glyphs.read(font, item);
      if (read.text === ' ') {
        this.spaces++;
        this.spacedFonts.add(style.font);
      } else if (read.text !== '') {
        const right = left + Math.max(0, width * step);
        this.add(read.text, left, right, y, style, flaw ?? read.flaw, continues, letterSpacing);
        continues = true;
      }
    }
  }

  /** Returns the last span's style if it is the same, so that styles can be compared by identity. */
  private styleOf(style: TextStyle): TextStyle {
    const last = this.spans.at(-1)?.style;
    if (!last) return style;
    for (const key in style) if (style[key as keyof TextStyle] !== last[key as keyof TextStyle]) return style;
    return last;
  }

  private add(
    text: string,
    left: number,
    right: number,
    y: number,
    style: TextStyle,
    flaw: Flaw | null,
    continues: boolean,
    letterSpacing: number,
  ): void {
    const { spaces, last } = this;
    const { size } = style;
    let span = this.spans[this.spans.length - 1] as Span | undefined;
    const isAlike = span?.style === style && span.flaw === flaw && Math.abs(span.y - y) < GAP.none * size;
    // Some programs make bold type by drawing each glyph twice.
    if (isAlike && text === last.text && Math.abs(left - last.left) < GAP.none * size && right > left) return;
    const gap = span ? (left - span.right - letterSpacing) / size : NaN;
    const widestSpace = spaces === 1 ? GAP.justifiedSpace : GAP.widestSpace;
    if (span && isAlike && continues && spaces > 0 && gap >= GAP.kerning && gap <= widestSpace + letterSpacing / size) {
      span.text += spaces === 2 ? '  ' : ' ';
      while (span.stops.length < span.text.length) span.stops.push(span.right);
    } else if (!span || !isAlike || !(gap > GAP.overlap && gap < GAP.none)) {
      const order = this.spans.length;
      span = { style, y, left, right, text: '', stops: [], order, continues, afterSpace: spaces > 0, flaw };
      this.spans.push(span);
    }
    span.text += text;
    for (let unit = 0; unit < text.length; unit++) span.stops.push(left);
    span.right = Math.max(span.right, right);
    this.spaces = 0;
    last.text = text;
    last.left = left;
  }
}
