// Divides a block into a header and a body, and again wherever another header begins.
import { OVERLAPPING, centreOf, middleOf, ruleBetween, wallsAt, type Line, type LinedSheet } from '../table/lines.js';
import { numbersColumns } from '../table/wording.js';
import type { Block } from './blocks.js';
import { isFigure, isYear } from './words.js';

export interface Part {
  readonly header: readonly Line[];
  readonly body: readonly Line[];
}

/** What a line has in the first column, and in the others. */
interface Summary {
  readonly line: Line;
  readonly label: string;
  readonly values: readonly string[];
  readonly hasFigures: boolean;
  readonly hasYears: boolean;
  /** The columns in which it has a figure. */
  readonly figured: readonly number[];
}

const MOST_HEADER_LINES = 14;

export function partsOf(sheet: LinedSheet, block: Block): Part[] {
  const all = block.lines.map((line) => summarise(line, block));
  const isOfFigures = all.filter(({ hasFigures }) => hasFigures).length > 0.4 * all.filter(isValued).length;
  const parts: Part[] = [];
  for (let rest = all; rest.some(isValued);) {
    const start = ruledEnd(sheet, block, rest) ?? unruledEnd(rest, isOfFigures);
    const end = nextHeader(rest, start, isOfFigures);
    const [header, body] = [rest.slice(0, start), rest.slice(start, end)].map((own) => own.map(({ line }) => line));
    if (body.length > 0) parts.push({ header, body });
    rest = rest.slice(end);
  }
  return parts;
}

const isValued = ({ values }: Summary): boolean => values.length > 0;
const isData = ({ label, hasFigures, hasYears }: Summary): boolean => label !== '' && hasFigures && !hasYears;

function summarise(line: Line, { gutters }: Block): Summary {
  const [first] = gutters;
  const count = line.pieces.filter((piece) => piece.left < first.left || centreOf(piece) < centreOf(first)).length;
  const values = line.pieces
    .slice(count)
    .filter(({ size }) => size > 0.8 * line.size)
    .map(({ text }) => text);
  return {
    line,
    label: line.pieces
      .slice(0, count)
      .map(({ text }) => text)
      .join(' '),
    values,
    hasFigures: values.length > 0 && values.filter(isFigure).length >= 0.5 * values.length && !numbersColumns(line),
    figured: line.pieces.flatMap((piece) =>
      /\d/.test(piece.text) && isFigure(piece.text) ? gutters.filter(({ left }) => left < piece.left).length : [],
    ),
    hasYears: values.length > 1 && values.filter(isYear).length > 0.6 * values.length,
  };
}

/** The first rule across the table ends the header, unless another tier of names lies under it. */
function ruledEnd(sheet: LinedSheet, block: Block, lines: readonly Summary[]): number | undefined {
  const { gutters, left, right } = block;
  const crosses = (x: number, at: number): boolean =>
    !!ruleBetween(sheet, x, middleOf(lines[at - 1].line), middleOf(lines[at].line));
  const isRuledAbove = (at: number): boolean =>
    crosses((left + gutters[0].left) / 2, at) && crosses((gutters[gutters.length - 1].right + right) / 2, at);
  const walls = ({ line }: Summary): number => wallsAt(sheet, middleOf(line)).length;
  const first = lines.findIndex(isValued);
  let found: number | undefined;
  for (let at = first + 1; at < Math.min(lines.length, MOST_HEADER_LINES); at++) {
    const [above, here] = [lines[at - 1], lines[at]];
    if (!isRuledAbove(at)) {
      const isRuledBelow = at + 1 < lines.length && isRuledAbove(at + 1);
      const isLastTier = isRuledBelow && !lines.slice(0, at).some(isData) && lines.slice(at + 1, at + 3).some(isData);
      if (isData(here) && !(isLastTier && found === undefined)) return found;
      continue;
    }
    let end = at + 1;
    while (end < lines.length && !isRuledAbove(end)) end++;
    const band = lines.slice(at, end);
    const most = (own: readonly Summary[]): number => Math.max(...own.map(({ values }) => values.length));
    const isFiner =
      walls(here) > 2
        ? walls(here) > walls(above) && most(band) > most(lines.slice(0, at))
        : most(band) > 1.4 * most(lines.slice(0, at));
    const isTier =
      end < lines.length &&
      band.length < 8 &&
      band.some(isValued) &&
      (band.every(({ label }) => label === '') ||
        (isFiner && !band.some(({ hasFigures, hasYears }) => hasFigures && !hasYears)));
    if (!isTier) return at;
    found = at;
  }
  return found;
}

function unruledEnd(lines: readonly Summary[], isOfFigures: boolean): number {
  const first = lines.findIndex(isValued);
  const isLevel = (at: number): boolean => lines[at].line.y - lines[at - 1].line.y < OVERLAPPING * lines[at].line.size;
  const fontOf = (at: number): number | undefined => lines[at]?.line.pieces.at(-1)!.font;
  let end = first + 1;
  if (isOfFigures) {
    const startsRow = (at: number): boolean =>
      isData(lines[at]) || (lines[at].hasFigures && !lines[at].hasYears && !isValued(lines[at - 1]) && isLevel(at));
    while (end < lines.length && !startsRow(end)) end++;
    while (end > first + 1 && !isValued(lines[end - 1]) && !isLevel(end - 1)) end--;
    return end;
  }
  // Among words, a column or two of figures show where the rows begin.
  const labelled = lines.filter((line) => line.label !== '' && isValued(line));
  const usual = [...new Set(labelled.flatMap(({ figured }) => figured))].filter(
    (column) => labelled.filter(({ figured }) => figured.includes(column)).length > Math.max(2, 0.7 * labelled.length),
  );
  const row = lines.findIndex(
    ({ figured, label }, at) => at > first && label !== '' && usual.some((column) => figured.includes(column)),
  );
  if (row > 0 && row < MOST_HEADER_LINES) {
    for (end = row; end > first + 1 && isLevel(end);) end--;
    return end;
  }
  const bodyFont = fontOf(lines.findLastIndex(isValued));
  for (; end < lines.length; end++) {
    const above = lines.slice(0, end);
    const isInHeaderType = fontOf(end) === fontOf(first) && fontOf(end) !== bodyFont && isValued(lines[end]);
    const isFuller = above.every(({ label, values }) => label === '' && values.length < lines[end].values.length);
    const isNamed = above.some(({ label }) => label !== '');
    if (!(isInHeaderType || isFuller || isLevel(end) || (!isNamed && lines[end].label === ''))) break;
  }
  return end;
}

/** Where words or years stand in columns of figures, or the first column's name comes again. */
function nextHeader(lines: readonly Summary[], start: number, isOfFigures: boolean): number {
  const names = new Set(
    lines
      .slice(0, start)
      .filter(isValued)
      .map(({ label }) => label),
  );
  const hasYears = lines.slice(start).filter((line) => line.hasYears).length > (lines.length - start) / 2;
  let at = lines.findIndex(({ label, values, hasYears: own, line }, at) => {
    if (at <= start || values.length === 0) return false;
    if ((label !== '' && names.has(label)) || (own && !hasYears)) return true;
    const { line: above } = lines[at - 1];
    const figures = lines.slice(start, at).findLast(({ hasFigures }) => hasFigures)?.values ?? [];
    const standsClear = line.y - above.y > 1.5 * line.size && values.length >= figures.length;
    if (!isOfFigures || figures.length === 0) return false;
    if (!values.some(isFigure))
      return (
        lines.slice(at + 1, at + MOST_HEADER_LINES).some(isData) &&
        !values.some((text) => /\d{2}[,.]\d/.test(text)) &&
        figures.every(isFigure) &&
        (standsClear || values.length === figures.length)
      );
    return (
      label === '' &&
      standsClear &&
      isValued(lines[at - 1]) &&
      values.length > 1 &&
      !!lines[at + 1] &&
      isData(lines[at + 1]) &&
      !values[0].startsWith('(')
    );
  });
  if (at < 0) return lines.length;
  while (at - 1 > start && lines[at - 1].label === '' && !lines[at - 1].hasFigures) at--;
  return at;
}
