// The page, its styles, and the place on it that has been reached.
import { formatCount } from '../../../platform/portable/text.js';
import type { Cell, Tone } from '../blocks.js';
import { Typesetter, lineHeight, type Line, type TextStyle } from './typesetter.js';

export const MARGIN = 54;
const FOOT = 64;

export const INK = '#1b2330';
export const RULE = '#cfd5dd';
export const SHADE = '#f1f3f6';
export const TONES: Readonly<Record<Tone, { readonly ink: string; readonly wash: string }>> = {
  good: { ink: '#17663a', wash: '#e8f4ec' },
  warn: { ink: '#8a5500', wash: '#fcf3df' },
  bad: { ink: '#ad1f1f', wash: '#fbeaea' },
  signed: { ink: '#3f3d99', wash: '#ececfa' },
  neutral: { ink: '#556070', wash: SHADE },
};

export const STYLES = {
  title: { size: 20, weight: 600, color: INK },
  heading: { size: 12.5, weight: 600, color: INK },
  subheading: { size: 10, weight: 600, color: INK },
  paragraph: { size: 9.5, weight: 400, color: INK },
  note: { size: 8.5, weight: 400, color: TONES.neutral.ink },
  cell: { size: 8.5, weight: 400, color: INK },
  column: { size: 8, weight: 600, color: INK },
  detail: { size: 8, weight: 400, color: '#414b5a' },
  footer: { size: 7.5, weight: 400, color: TONES.neutral.ink },
} as const satisfies Record<string, TextStyle>;

/** Text that has been broken into lines and given its place across the page. */
export interface Column {
  readonly lines: readonly Line[];
  readonly style: TextStyle;
  readonly left: number;
  /** If given, lines end here instead. */
  readonly right?: number;
}

export function styled(cell: Cell, style: TextStyle): [text: string, style: TextStyle] {
  if (typeof cell === 'object') return [cell.text, { ...style, weight: 600, color: TONES[cell.tone].ink }];
  return [typeof cell === 'string' ? cell : Number.isInteger(cell) ? formatCount(cell) : String(cell), style];
}

export const heightOf = (columns: readonly Column[]): number =>
  Math.max(0, ...columns.map(({ lines, style }) => lines.length * lineHeight(style)));

export class Pages {
  readonly type: Typesetter;
  readonly width: number;
  /** The height that one page can fill. */
  readonly room: number;
  y = MARGIN;

  constructor(readonly document: PDFKit.PDFDocument) {
    this.type = new Typesetter(document);
    this.width = document.page.width - 2 * MARGIN;
    this.room = document.page.height - MARGIN - FOOT;
  }

  /** Turns the page unless this much is left of it, and says whether it did. */
  need(height: number): boolean {
    if (this.y + height <= MARGIN + this.room || this.y === MARGIN) return false;
    this.document.addPage();
    this.y = MARGIN;
    return true;
  }

  space(height: number): void {
    if (this.y > MARGIN) this.y += height;
  }

  rule(color = RULE, thickness = 0.5): void {
    this.document
      .moveTo(MARGIN, this.y)
      .lineTo(MARGIN + this.width, this.y)
      .lineWidth(thickness)
      .stroke(color);
  }

  /** `indent` is from the margin. */
  column(cell: Cell, base: TextStyle, indent = 0, width = this.width - indent): Column {
    const [text, style] = styled(cell, base);
    return { lines: this.type.lines(text, style, width), style, left: MARGIN + indent };
  }

  /** Draws columns side by side and moves down, going on to further pages if they are long. */
  flow(columns: readonly Column[], onNewPage?: () => void): void {
    const step = Math.max(...columns.map(({ style }) => lineHeight(style)));
    const count = Math.max(...columns.map(({ lines }) => lines.length));
    for (let at = 0; at < count; at++) {
      if (this.need(step)) onNewPage?.();
      for (const { lines, style, left, right } of columns) {
        if (at < lines.length) this.type.draw(lines[at], style, right ? right - lines[at].width : left, this.y);
      }
      this.y += step;
    }
  }
}
