// Where the columns of fixed-width text lie, as in "APN:1-9,ZONE:11-20". Positions count from 1, and include both ends.
import { quoted } from '../../platform/portable/text.js';
import { MAX_COLUMNS } from '../limits.js';
import { Misread, type Mend } from '../misread.js';

export interface Span {
  readonly name: string;
  readonly first: number;
  /** Infinity for a column that runs to the end of the line, written "21-". */
  readonly last: number;
}

const SPAN = /^([^:]+):\s*([1-9]\d{0,6})\s*(?:([-–])\s*([1-9]\d{0,6})?)?$/;
export const GIVE_LAYOUT: Mend = [
  'Give ',
  'layout',
  ' each column\'s first and last position, as in "APN:1-9,ZONE:11-20".',
];

export function parseLayout(file: string, layout: string): Span[] {
  const items = layout.split(/[,;\n]/).filter((item) => item.trim() !== '');
  const refuse = (problem: string): never => {
    throw new Misread('bad-reader', problem, GIVE_LAYOUT, { file });
  };
  if (items.length === 0 || items.length > MAX_COLUMNS) refuse('The layout has no columns, or too many.');
  return items.map((item) => {
    const [, name = '', first = '', dash, last = dash ? 'Infinity' : first] = SPAN.exec(item.trim()) ?? [];
    const span = { name: name.trim(), first: Number(first), last: Number(last) };
    return name && span.first <= span.last ? span : refuse(`${quoted(item.trim())} is no column of a layout.`);
  });
}

export const writeLayout = (spans: readonly Span[]): string =>
  spans.map(({ name, first, last }) => `${name}:${first}-${last === Infinity ? '' : last}`).join(',');

/** Each column runs from a gutter, which is blank in every line, to the next that has a name after it. */
export function layoutOf(header: string, lines: Iterable<string>): Span[] {
  const names = [...header];
  const inked: boolean[] = [];
  for (const line of lines) [...line].forEach((char, at) => (inked[at] ||= char.trim() !== ''));
  const starts: number[] = [];
  for (let at = 0, start = 0, isNamed = false; at < names.length; at++) {
    if (inked[at] && !inked[at - 1]) [start, isNamed] = [at, false];
    if (names[at].trim() !== '' && !isNamed) {
      starts.push(starts.length === 0 ? 0 : start);
      isNamed = true;
    }
  }
  return starts.map((start, at) => {
    const last = starts[at + 1] ?? Infinity;
    return { name: names.slice(start, last).join('').replace(/[:,;]/g, ' ').trim(), first: start + 1, last };
  });
}
