// What is painted on a page, in order.
import type { Flaw } from '../content.js';
import type { Clip, Matrix, Shape } from './geometry.js';
import type { LazyImage } from './pdfjs-core.js';

/** 0xRRGGBB. */
export type Colour = number;

export interface Paint {
  /** One colour, or those of a gradient; null if they cannot be known. */
  readonly colours: readonly Colour[] | null;
  readonly alpha: number;
  /** The paint can only darken what is under it, as a highlighter does. */
  readonly darkens: boolean;
}

/** Anything but text. */
export interface Mark {
  readonly shape: Shape;
  readonly paint: Paint;
  readonly clip: Clip | null;
  /** Its position among the page's marks. */
  readonly order: number;
  /** `matrix` takes the unit square to the page. */
  readonly picture?: { readonly image: LazyImage; readonly matrix: Matrix };
}

export interface TextStyle {
  /** The direction of writing, as a unit vector. */
  readonly cos: number;
  readonly sin: number;
  readonly size: number;
  readonly font: number;
  readonly paint: Paint;
  readonly clip: Clip | null;
  /** How many marks were painted before it. */
  readonly marksBefore: number;
}

/** Glyphs of one style, drawn one after another. Positions are along and across the direction of writing. */
export interface Span {
  readonly style: TextStyle;
  readonly y: number;
  readonly left: number;
  right: number;
  text: string;
  readonly stops: number[];
  /** Its position among the page's spans. */
  readonly order: number;
  /** The same operator drew the span before it. */
  readonly continues: boolean;
  /** A space was drawn just before it. */
  readonly afterSpace: boolean;
  flaw: Flaw | null;
}

export interface Drawing {
  readonly marks: readonly Mark[];
  readonly spans: readonly Span[];
  /** The fonts in which a space was drawn. Some programs draw none, and only leave gaps. */
  readonly spacedFonts: ReadonlySet<number>;
  /** A font could not be loaded, so some text is missing. */
  readonly damaged: boolean;
}
