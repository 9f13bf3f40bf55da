// Whether a reader of the page would see an element's text, and see it standing.
import type { MarkKind } from '../passages/portable/document.js';
import type { Declared } from './cascade.js';

export interface Appearance {
  /** What no descendant can undo. */
  readonly mark: MarkKind | null;
  readonly isInvisible: boolean;
  readonly pixels: number;
  /** From 0, black, to 1; null where it is not known. */
  readonly ink: number | null;
  readonly paper: number | null;
  readonly isRaised: boolean;
  readonly keepsLines: boolean;
  readonly variables: ReadonlyMap<string, string>;
}

export const PLAIN: Appearance = {
  mark: null,
  isInvisible: false,
  pixels: 16,
  ink: 0,
  paper: 1,
  isRaised: false,
  keepsLines: false,
  variables: new Map(),
};

const SMALLEST_PIXELS = 4;
const LEAST_CONTRAST = 0.08;
const NAMED: Readonly<Record<string, string>> = {
  ...Object.fromEntries(['white', 'snow', 'ivory', 'ghostwhite', 'whitesmoke', 'window'].map((name) => [name, '#fff'])),
  black: '#000',
  red: '#f00',
  blue: '#00f',
  green: '#008000',
  yellow: '#ff0',
  gray: '#808080',
  grey: '#808080',
  transparent: '#0000',
};
/** In order of strength. */
const MARKS: readonly MarkKind[] = ['hidden', 'deleted', 'struck', 'inserted', 'unclear'];

function colourOf(value: string): { lightness: number; alpha: number } | null {
  const written = Object.hasOwn(NAMED, value) ? NAMED[value] : value;
  const hex = /^#?([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})\b/.exec(written)?.[1];
  const [, space, list] = /^(rgb|hsl)a?\((.*?)\)/.exec(written) ?? [];
  const shares = hex
    ? hex.match(hex.length < 5 ? /./g : /../g)!.map((pair) => parseInt(pair.padEnd(2, pair), 16) / 255)
    : list?.match(/[\d.]+%?/g)?.map((part, at) => parseFloat(part) / (part.endsWith('%') ? 100 : at < 3 ? 255 : 1));
  if (!shares || shares.length < 3) return null;
  const [red, green, blue, alpha = 1] = shares;
  return { lightness: space === 'hsl' ? blue : 0.3 * red + 0.59 * green + 0.11 * blue, alpha };
}

function pixelsOf(value: string | undefined, em: number): number | undefined {
  const [, figure, unit] =
    /(?:^|\s)(-?[\d.]+)(px|pt|r?em|%|in|cm|mm|v[wh]|(?<=(?:^|\s)0)(?![\d.]))/.exec(value ?? '') ?? [];
  const scale = { pt: 4 / 3, em, rem: 16, '%': em / 100, in: 96, cm: 38, mm: 3.8, vw: 12, vh: 8 }[unit] ?? 1;
  return figure === undefined ? undefined : Number(figure) * scale;
}

function isOutOfSight(get: (property: string) => string | undefined, em: number): boolean {
  const isFarOff = (property: string): boolean => (pixelsOf(get(property), em) ?? 0) < -500;
  const isFlat = (property: string): boolean =>
    !get(property)?.endsWith('00%') && (pixelsOf(get(property), em) ?? 9) <= 1;
  const clips = ['overflow', 'overflow-x', 'overflow-y'].some((property) => /hidden|clip/.test(get(property) ?? ''));
  return (
    get('display') === 'none' ||
    get('content-visibility') === 'hidden' ||
    parseFloat(get('opacity') ?? '1') < 0.1 ||
    /scale[xy]?\(0(?:\.0\d*)?[,)]|translate[xy]?\(-\d{4}/.test(get('transform') ?? '') ||
    /opacity\(0%?\)/.test(get('filter') ?? '') ||
    /rect\((?:[01](?:px)?[\s,]*){4}\)|inset\((?:50|100)%|circle\(0\D/.test(`${get('clip')} ${get('clip-path')}`) ||
    ['left', 'right', 'top', 'text-indent', 'margin-left', 'margin-top'].some(isFarOff) ||
    (clips && ['height', 'width', 'max-height', 'max-width'].some(isFlat))
  );
}

export function appearanceOf(tag: string, declared: Declared, parent: Appearance): Appearance {
  const own = [...declared].filter(([property]) => property.startsWith('--'));
  const variables = own.length > 0 ? new Map([...parent.variables, ...own]) : parent.variables;
  const get = (property: string): string | undefined =>
    declared
      .get(property)
      ?.replace(/var\((--[\w-]+)(?:,\s*([^()]*))?\)/g, (_, name: string, other = '') => variables.get(name) ?? other);
  const [inkValue, paperValue] = [
    get('-webkit-text-fill-color') ?? get('color'),
    get('background-color') ?? get('background'),
  ];
  const [ink, paper] = [inkValue, paperValue].map((value) => (value ? colourOf(value) : null));
  const keepsPaper = !paperValue || paperValue === 'none' || (paper !== null && paper.alpha < 0.5);
  const marks = [
    parent.mark,
    (isOutOfSight(get, parent.pixels) || (ink !== null && ink.alpha < 0.1)) && 'hidden',
    tag === 'del' && 'deleted',
    tag === 'ins' && 'inserted',
    `${get('text-decoration')} ${get('text-decoration-line')}`.includes('line-through') && 'struck',
    declared.has('uncertain') && 'unclear',
  ];
  return {
    mark: MARKS.find((mark) => marks.includes(mark)) ?? null,
    isInvisible: declared.has('visibility') ? /hidden|collapse/.test(get('visibility')!) : parent.isInvisible,
    pixels: pixelsOf(get('font-size') ?? get('font'), parent.pixels) ?? parent.pixels,
    ink: inkValue && inkValue !== 'inherit' ? (ink?.lightness ?? null) : parent.ink,
    paper: declared.has('background-image') ? null : keepsPaper ? parent.paper : (paper?.lightness ?? null),
    isRaised: parent.isRaised || get('vertical-align') === 'super',
    keepsLines: parent.keepsLines || tag === 'pre' || /^pre/.test(get('white-space') ?? ''),
    variables,
  };
}

export function markOf({ mark, isInvisible, pixels, ink, paper }: Appearance): MarkKind | null {
  const isFaint = ink !== null && paper !== null && Math.abs(ink - paper) < LEAST_CONTRAST;
  return isInvisible || isFaint || pixels < SMALLEST_PIXELS ? 'hidden' : mark;
}
