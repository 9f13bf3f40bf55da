// A table of contents names what is on other pages, so it is never the place to show.
import type { Line, LinedSheet } from './table/lines.js';

const HEADING = /^(table of )?contents\b.{0,14}$|^index$|^list of (tables|figures|exhibits)$/i;
const ENTRY = /[ .…·_](\d{1,4})$/;
const LEADERS = /([.·_] ?){4}|… ?…/;
const FEWEST_ENTRIES = 3;

const known = new WeakMap<LinedSheet, ReadonlySet<Line>>();

/** Lines that end in rising numbers, under such a heading or after leaders, and the wrapped lines among them. */
function contentsOf({ lines }: LinedSheet): Line[] {
  const heading = lines.findIndex(({ text }) => HEADING.test(text));
  const entries = lines
    .slice(heading + 1)
    .filter(({ text, isFurniture }) => !isFurniture && ENTRY.test(text) && (heading >= 0 || LEADERS.test(text)));
  const numbers = entries.map(({ text }) => Number(ENTRY.exec(text)![1]));
  const falls = numbers.filter((number, at) => number < numbers[at - 1]).length;
  if (entries.length < (heading >= 0 ? 1 : FEWEST_ENTRIES) || falls > 0.2 * entries.length) return [];
  return lines.slice(heading >= 0 ? heading : lines.indexOf(entries[0]), lines.indexOf(entries.at(-1)!) + 1);
}

export function isInContents(sheet: LinedSheet, line: Line): boolean {
  if (!known.has(sheet)) known.set(sheet, new Set(contentsOf(sheet)));
  return known.get(sheet)!.has(line);
}
