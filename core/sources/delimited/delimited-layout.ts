// Works out a delimited file's separator and header from its first rows.
import { TieoutError } from '../../platform/errors.js';
import { SAMPLE_ROWS } from '../limits.js';
import { Misread } from '../misread.js';
import { separatorName } from '../portable/reader-words.js';
import { countExpected } from '../table/columns.js';
import { findHeader, type SampleRow } from '../table/header.js';
import { DelimitedScanner, type Dialect } from './delimited-scanner.js';

const SEPARATORS = [',', ';', '\t', '|'];
/** Excel's way to declare the separator. */
export const SEP_LINE = /^("?)sep=([^\r\n" ])\1[,;\t]*(?:\r\n?|\n)/i;

export interface Layout {
  readonly dialect: Dialect;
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
  /** The line on which `text` begins, if not the first. */
  readonly line?: number;
}

/** What is known before the guess. */
export interface Known {
  readonly expected: readonly string[];
  readonly separator?: string;
  readonly quotes?: boolean;
  /** The head begins with the header. */
  readonly isAtHeader?: boolean;
}

/** The head's first rows that are not blank, and why they end early if they do. */
export function firstRows(head: Head, dialect: Dialect, most = SAMPLE_ROWS): Pick<Layout, 'rows' | 'problem'> {
  const scanner = new DelimitedScanner(head.file, dialect, undefined, head.line);
  scanner.feed([head.text], head.isWhole);
  const rows: SampleRow[] = [];
  let problem: TieoutError | undefined;
  try {
    for (let afterGap = false; rows.length < most && scanner.next(); afterGap = scanner.isBlank) {
      if (!scanner.isBlank)
        rows.push({ line: scanner.rowLine, cells: scanner.fields.slice(0, scanner.width), afterGap });
    }
  } catch (error) {
    if (!(error instanceof TieoutError)) throw error;
    problem = error;
  }
  return { rows, problem };
}

function sample(head: Head, dialect: Dialect, { expected, isAtHeader }: Known): Layout {
  const { rows, problem } = firstRows(head, dialect);
  if (rows.length === 0) return { dialect, rows, header: 0, fit: 0, problem };
  const header = isAtHeader ? 0 : findHeader(rows, expected);
  const width = rows[header].cells.length;
  const fitting = rows.slice(header).filter((row) => row.cells.length === width).length;
  const fit = width < 2 ? 0 : fitting / (rows.length - header + (problem ? 1 : 0));
  return { dialect, rows, header, fit, problem };
}

function layoutWith(head: Head, separator: string, known: Known): Layout {
  const plain = sample(head, { separator, spaced: false, quotes: known.quotes ?? true }, known);
  const names = plain.rows[plain.header]?.cells ?? [];
  const spaced = names.length > 1 && names.slice(1).every((name) => name.startsWith(' ')) && !names[0].startsWith(' ');
  return spaced ? sample(head, { ...plain.dialect, spaced }, known) : plain;
}

/** Throws if two separators explain the file equally well. */
export function findLayout(head: Head, known: Known): Layout {
  const declared = SEP_LINE.exec(head.text);
  if (declared) {
    const rest = { ...head, text: head.text.slice(declared[0].length), line: 2 };
    return layoutWith(rest, known.separator ?? declared[2], known);
  }
  if (known.separator !== undefined) return layoutWith(head, known.separator, known);

  const usual = /\.(tsv|tab)$/i.test(head.file) ? '\t' : ',';
  const layouts = SEPARATORS.filter((separator) => separator === usual || head.text.includes(separator)).map(
    (separator) => layoutWith(head, separator, known),
  );
  const fallback = layouts.find((layout) => layout.dialect.separator === usual)!;
  const named = (layout: Layout): number => countExpected(layout.rows[layout.header]?.cells ?? [], known.expected);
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
  const otherwise = `, or add a first line that says sep=${one} or sep=${other}`;
  throw new Misread('ambiguous-table', problem, ['Name the columns to read, give ', 'separator', otherwise], {
    file: head.file,
    place: `line ${best[0].rows[best[0].header].line}`,
  });
}
