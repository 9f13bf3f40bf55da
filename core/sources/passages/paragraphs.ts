// What each reader of prose makes of its format, and how that becomes a document.
import type { Block, Mark, MarkKind, Placement, ProseDocument, ProseFormat } from './portable/document.js';

export interface TextRun {
  readonly text: string;
  readonly mark?: MarkKind | null;
  readonly page?: number;
  readonly drawn?: Pick<Placement, 'box' | 'turn'>;
}

export interface Paragraph {
  readonly kind: Block['kind'];
  readonly runs: readonly TextRun[];
}

/** A cell that holds more than this lays out a page, and is no datum. */
const MAX_CELL_CHARS = 400;

export const textOf = ({ runs }: Pick<Paragraph, 'runs'>): string => runs.map((run) => run.text).join('');
export const hasText = ({ runs }: Pick<Paragraph, 'runs'>): boolean => runs.some((run) => /\S/.test(run.text));

/** A table's row as one paragraph; or, where the table only lays out the page, its cells' own paragraphs. */
export function rowOf(cells: readonly (readonly Paragraph[])[]): Paragraph[] {
  const holdsPage = (cell: readonly Paragraph[]): boolean =>
    cell.some(({ kind }) => kind === 'row') || cell.map(textOf).join('').length > MAX_CELL_CHARS;
  if (cells.length < 2 || cells.some(holdsPage)) return cells.flat();
  const runs = cells.flatMap((cell, column) => [
    ...(column > 0 ? [{ text: '\t' }] : []),
    ...cell
      .flatMap((paragraph, at) => [...(at > 0 ? [{ text: ' ' }] : []), ...paragraph.runs])
      .map((run) => ({ ...run, text: run.text.replaceAll('\t', ' ') })),
  ]);
  return [{ kind: 'row', runs }];
}

export function assemble(format: ProseFormat, paragraphs: readonly Paragraph[], isIncomplete = false): ProseDocument {
  const parts: string[] = [];
  const blocks: Block[] = [];
  const marks: Mark[] = [];
  const placements: Placement[] = [];
  const pageStarts: number[] = [];
  let length = 0;
  for (const { kind, runs } of paragraphs.filter(hasText)) {
    const blockStart = length;
    for (const { text, mark, page, drawn } of runs) {
      if (text === '') continue;
      const [start, end] = [length, (length += text.length)];
      parts.push(text);
      while (page !== undefined && pageStarts.length < page) pageStarts.push(start);
      if (drawn && page !== undefined) placements.push({ start, end, page, ...drawn });
      if (!mark) continue;
      const last = marks.at(-1);
      if (last?.kind === mark && last.end === start) marks[marks.length - 1] = { ...last, end };
      else marks.push({ start, end, kind: mark });
    }
    blocks.push({ kind, start: blockStart, end: length++ });
    parts.push('\n');
  }
  return { format, text: parts.join(''), blocks, marks, pageStarts, placements, isIncomplete };
}

/** Raised figures and signs are footnote marks; the letters of "3rd" are not. */
export const isNoteMark = (raised: string): boolean => /^[\s[(]*(?:[\d,\s*†‡§]+|[a-z])[\s\])]*$/.test(raised);
