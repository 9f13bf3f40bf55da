// What a printed workpaper says, apart from how it is drawn.

export type Tone = 'good' | 'warn' | 'bad' | 'signed' | 'neutral';

/** A tone only colours words that already say the same. Numbers are aligned right. */
export type Cell = string | number | { readonly text: string; readonly tone: Tone };

export interface TableRow {
  readonly cells: readonly Cell[];
  /** Runs under the cells, across the table: a hash, or a reviewer's note. */
  readonly detail?: string;
}

export interface Bar {
  readonly label: string;
  readonly count: number;
  readonly tone: Tone;
}

export type Block =
  | { readonly type: 'heading' | 'subheading' | 'paragraph' | 'note'; readonly text: string }
  | { readonly type: 'banner'; readonly tone: Tone; readonly title: string; readonly text: string }
  | { readonly type: 'bullets'; readonly items: readonly string[] }
  | { readonly type: 'facts'; readonly items: readonly (readonly [label: string, value: Cell])[] }
  | { readonly type: 'table'; readonly columns: readonly string[]; readonly rows: readonly TableRow[] }
  | { readonly type: 'chart'; readonly total: number; readonly bars: readonly Bar[] }
  | { readonly type: 'picture'; readonly png: Uint8Array; readonly width: number; readonly height: number }
  /** Rows of a source as a spreadsheet shows them. The first is the header; `marked` cells are in the row `at`. */
  | {
      readonly type: 'grid';
      readonly rows: readonly (readonly string[])[];
      readonly at: number;
      readonly marked: readonly number[];
    }
  /** Turns the page, unless this many points are left of it. */
  | { readonly type: 'turn'; readonly unless: number }
  /** Outlines and words, drawn in a frame of this size in points, with y running down. */
  | { readonly type: 'drawing'; readonly width: number; readonly height: number; readonly shapes: readonly Drawn[] };

export type Drawn =
  /** `path` is SVG path data, filled by the even-odd rule. Colours are `#rrggbb`. */
  | {
      readonly path: string;
      readonly fill?: string;
      readonly stroke?: string;
      readonly lineWidth?: number;
      readonly opacity?: number;
    }
  /** `y` is the top of the line. With a `width`, the text is stretched to fill it. */
  | {
      readonly text: string;
      readonly x: number;
      readonly y: number;
      readonly size?: number;
      readonly width?: number;
      readonly color?: string;
    };

export interface Paper {
  readonly title: string;
  readonly subtitle: string;
  /** On every page, so that a loose page can be tied to its bundle. */
  readonly footer: string;
  readonly madeAt: Date;
  readonly blocks: readonly Block[];
}

type Optional<T> = T | false | null | undefined | '';

export const heading = (text: string): Block => ({ type: 'heading', text });
export const subheading = (text: string): Block => ({ type: 'subheading', text });
export const paragraph = (text: string): Block => ({ type: 'paragraph', text });
export const note = (text: string): Block => ({ type: 'note', text });
export const bullets = (items: readonly string[]): Block => ({ type: 'bullets', items });

export function present<T>(items: readonly Optional<T>[]): T[] {
  return items.filter((item): item is T => Boolean(item));
}

export function facts(...items: Optional<readonly [label: string, value: Cell]>[]): Block {
  return { type: 'facts', items: present(items) };
}

export function table(columns: readonly string[], rows: readonly TableRow[]): Block {
  return { type: 'table', columns, rows };
}
