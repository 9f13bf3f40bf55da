// The formatting that hides or strikes a Word document's text, whether it is set directly or by a style.
import type { MarkKind } from '../passages/portable/document.js';
import type { Attributes, XmlVisitor } from '../xlsx/xml.js';

/** The value of each property of interest, by its element's name. */
export type Formatting = Record<string, string>;

const PROPERTIES =
  /^(?:vanish|specVanish|strike|dstrike|color|sz|vertAlign|highlight|shd|rStyle|pStyle|basedOn|numPr)$/;
const SMALLEST_HALF_POINTS = 6;

/** An attribute, whatever prefix the file gives its namespace. */
export function attribute(attributes: Attributes, name: string): string | undefined {
  return Object.entries(attributes).find(([key]) => key === name || key.endsWith(`:${name}`))?.[1];
}

export function setProperty(formatting: Formatting, name: string, attributes: Attributes): void {
  if (PROPERTIES.test(name)) formatting[name] = attribute(attributes, name === 'shd' ? 'fill' : 'val') ?? 'on';
}

export class Styles implements XmlVisitor {
  private readonly byId = new Map<string, Formatting>();
  private readonly defaults: Formatting = {};
  private current = this.defaults;
  /** The style of a paragraph that names none. */
  normal: string | undefined;

  open(name: string, attributes: Attributes, parent: string | undefined): void {
    if (name === 'style') {
      const id = attribute(attributes, 'styleId') ?? '';
      this.byId.set(id, (this.current = {}));
      if (attribute(attributes, 'default') === '1' && attribute(attributes, 'type') === 'paragraph') this.normal = id;
    } else if (parent === 'rPr' || parent === 'pPr' || parent === 'style') setProperty(this.current, name, attributes);
  }

  /** Later styles override earlier ones. */
  resolve(...ids: (string | undefined)[]): Formatting {
    const chainOf = (id: string | undefined, depth: number): Formatting[] => {
      const style = depth < 20 && id !== undefined ? this.byId.get(id) : undefined;
      return style ? [...chainOf(style.basedOn, depth + 1), style] : [];
    };
    return Object.assign({}, this.defaults, ...ids.flatMap((id) => chainOf(id, 0))) as Formatting;
  }
}

export function markOf(formatting: Formatting): MarkKind | null {
  const isOn = (name: string): boolean => name in formatting && !/^(?:0|false|off)$/.test(formatting[name]);
  const { color = '', highlight = 'none', shd = 'auto', sz } = formatting;
  const behind = highlight === 'none' ? shd.replace(/^(?:auto|on)$/, 'FFFFFF') : highlight.replace('white', 'FFFFFF');
  const isWhite = (hex: string): boolean => /^(?:f[\da-f]){3}$/i.test(hex);
  const isBlackedOut = /^(?:black|000000)$/.test(behind) && (color === '000000' || (highlight === 'black' && !color));
  const isFaint = color.toUpperCase() === behind.toUpperCase() || (isWhite(color) && isWhite(behind)) || isBlackedOut;
  if (isOn('vanish') || isOn('specVanish') || isFaint || Number(sz) < SMALLEST_HALF_POINTS) return 'hidden';
  return isOn('strike') || isOn('dstrike') ? 'struck' : null;
}
