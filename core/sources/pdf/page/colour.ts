import type { Colour, Paint } from './drawing.js';

export const WHITE: Colour = 0xffffff;

const LINEAR = Array.from({ length: 256 }, (_, value) =>
  value <= 10 ? value / 255 / 12.92 : ((value / 255 + 0.055) / 1.055) ** 2.4,
);

export function luminance(colour: Colour): number {
  return 0.2126 * LINEAR[colour >> 16] + 0.7152 * LINEAR[(colour >> 8) & 255] + 0.0722 * LINEAR[colour & 255];
}

/** WCAG's contrast ratio: 1 for the same lightness, 21 for black on white. */
export function contrast(a: Colour, b: Colour): number {
  const ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

/** What is seen when `colour` is painted on `under`. */
export function painted(under: Colour, colour: Colour, { alpha, darkens }: Omit<Paint, 'colours'>): Colour {
  if (alpha === 1 && !darkens) return colour;
  let result = 0;
  for (let shift = 0; shift <= 16; shift += 8) {
    const [below, above] = [(under >> shift) & 255, (colour >> shift) & 255];
    result |= Math.round(below + ((darkens ? (above * below) / 255 : above) - below) * alpha) << shift;
  }
  return result;
}
