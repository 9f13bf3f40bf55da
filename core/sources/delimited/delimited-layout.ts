// Works out a delimited file's separator and header from its first rows.
import { TieoutError } from '../../platform/errors.js';
import { SAMPLE_ROWS } from '../limits.js';
import { countExpected } from '../table/columns.js';
import { findHeader, type SampleRow } from '../table/header.js';
import { DelimitedScanner, type Dialect } from './delimited-scanner.js';

const SEPARATOR_NAMES = new Map([
  [',', 'commas'],
  [';', 'semicolons'],
  ['\t', 'tabs'],
  ['|', 'vertical bars'],
]);
/** Excel's way to declare the separator. */
const SEP_LINE = /^("?)sep=([^\r\n" ])\1[,;\t]*(?:\r\n?|\n)/i;

export interface Layout {
  readonly dialect: Dialect;
  /** Characters before the first row: a `sep=` line. */
  readonly skip: number;
  readonly rows: readonly SampleRow[];
  /** The header's index in `rows`. */
  readonly header: number;
  /** The share of sampled rows that are as wide as the header; 0 if that is one column. */
  readonly fit: number;
  /** Why the sample ends early. */
  readonly problem?: TieoutError;
}

export interface Head {
  readonly file: string;
  readonly text: string;
  readonly isWhole: boolean;
}

export const separatorName = (separator: string): string => SEPARATOR_NAMES.get(separator) ?? `"${separator}"`;

function sample(head: Head, dialect: Dialect, skip: number, expected: readonly string[]): Layout {
  const scanner = new DelimitedScanner(head.file, dialect, undefined, skip > 0 ? 2 : 1);
  scanner.feed([head.text.slice(skip)], head.isWhole);
  const rows: SampleRow[] = [];
  let problem: TieoutError | undefined;
  try {
    for (let afterGap = false; rows.length < SAMPLE_ROWS && scanner.next(); afterGap = scanner.isBlank) {
      if (!scanner.isBlank)
        rows.push({ line: scanner.rowLine, cells: scanner.fields.slice(0, scanner.width), afterGap });
    }
  } catch (error) {
    if (!(error instanceof TieoutError)) throw error;
    problem = error;
  }
  if (rows.length === 0) return { dialect, skip, rows, header: 0, fit: 0, problem };
  const header = findHeader(rows, expected);
  const width = rows[header].cells.length;
  const fitting = rows.slice(header).filter((row) => row.cells.length === width).length;
  const fit = width < 2 ? 0 : fitting / (rows.length - header + (problem ? 1 : 0));
  return { dialect, skip, rows, header, fit, problem };
}

function layoutWith(head: Head, separator: string, skip: number, expected: readonly string[]): Layout {
  const plain = sample(head, { separator, spaced: false }, skip, expected);
  const names = plain.rows[plain.header]?.cells ?? [];
  const spaced = names.length > 1 && names.slice(1).every((name) => name.startsWith(' ')) && !names[0].startsWith(' ');
  return spaced ? sample(head, { separator, spaced }, skip, expected) : plain;
}

/** Throws if two separators explain the file equally well. */
export function findLayout(head: Head, expected: readonly string[]): Layout {
  const declared = SEP_LINE.exec(head.text);
  if (declared) return layoutWith(head, declared[2], declared[0].length, expected);

  const usual = /\.(tsv|tab)$/i.test(head.file) ? '\t' : ',';
  const layouts = [...SEPARATOR_NAMES.keys()]
    .filter((separator) => separator === usual || head.text.includes(separator))
    .map((separator) => layoutWith(head, separator, 0, expected));
  const fallback = layouts.find((layout) => layout.dialect.separator === usual)!;
  const named = (layout: Layout): number => countExpected(layout.rows[layout.header]?.cells ?? [], expected);
  let best = layouts.filter((layout) => layout.fit > 0 && named(layout) >= named(fallback));
  const keepHighest = (score: (layout: Layout) => number): void => {
    if (best.length < 2) return;
    const highest = Math.max(...best.map(score));
    best = best.filter((layout) => score(layout) === highest);
  };
  keepHighest(named);
  // A separator that occurs only in values makes the true header look like a title, and so explains fewer rows.
  keepHighest((layout) => Math.round(layout.fit * (layout.rows.length - layout.header)));
  // Nobody types a tab into a column's name.
  keepHighest((layout) => Number(layout.dialect.separator === '\t'));
  if (best.length === 0) return fallback;
  if (best.length === 1) {
    const [only] = best;
    const isStray = only.header > 0 && only.header + 1 === only.rows.length && only !== fallback;
    return isStray && named(only) === 0 ? fallback : only;
  }
  const [one, other] = best.map((layout) => layout.dialect.separator);
  const problem = `Its fields could be separated by ${separatorName(one)} or by ${separatorName(other)}.`;
  throw new TieoutError('ambiguous-table', problem, {
    file: head.file,
    place: `line ${best[0].rows[best[0].header].line}`,
    remedy: `Name the columns to read, or add a first line that says sep=${one} or sep=${other}`,
  });
}
