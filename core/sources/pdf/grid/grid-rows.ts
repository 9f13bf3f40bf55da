// Gathers the lines of a grid's body into rows, for some id columns and a value column.
import type { Piece } from '../content.js';
import type { NamedColumns } from '../table/header.js';
import { idCellText, shapeOf } from '../table/ids.js';
import { WIDEST_LEADING, cellText, centreOf, middleOf, ruleBetween, withoutMarks } from '../table/lines.js';
import type { Row } from '../table/rows.js';
import type { GridLine } from './body-columns.js';
import type { Grid } from './grids.js';
import { isFigure } from './words.js';
import { linkBetween, textAt, type Link, type Setting } from './wrapping.js';

/** The lines that each of a row's columns has. */
interface Draft {
  readonly lines: Map<number, GridLine[]>;
  readonly isRuled: boolean;
  doubt: Row['doubt'];
}

/** Under such a heading, rows say something other than the header does. */
const SETS_APART = /\b(previous|prior|former|superseded|withdrawn|denied|rejected|repealed|draft|deleted|void)\b/i;

export function gridRows(grid: Grid, named: NamedColumns): Row[] {
  const { sheet, body, columns } = grid;
  const { ids, raw } = named;
  const isRuledOff = (column: number, at: number): boolean =>
    !!ruleBetween(sheet, centreOf(columns[column]), middleOf(body[at - 1].line), middleOf(body[at].line));
  const bands: { lines: GridLine[]; sharesId: boolean; sharesValue: boolean }[] = [];
  body.forEach((line, at) => {
    const [idEnds, valueEnds] = at === 0 ? [true, true] : [isRuledOff(ids[0], at), isRuledOff(raw, at)];
    if (idEnds || valueEnds) bands.push({ lines: [], sharesId: !idEnds, sharesValue: !valueEnds });
    bands[bands.length - 1].lines.push(line);
  });

  const isAnchor = anchorsOf(grid, named);
  const holdsOne = ({ lines }: (typeof bands)[number]): boolean => {
    const labelled = lines.filter((line) => has(line, ids[0]));
    if (labelled.filter(isAnchor).length < 2) return true;
    const isOneCell = labelled.every(
      ({ line }, at) => at === 0 || line.y - labelled[at - 1].line.y < WIDEST_LEADING * line.size,
    );
    return isOneCell && bands.length > 1 && !columns.some((column) => column.isOfFigures);
  };
  const areRowsRuled = bands.filter(holdsOne).length > 0.7 * bands.length && (bands.length > 1 || columns[0].isWalled);
  const settings = [...ids, raw].map((at) => settingOf(grid, at, at !== raw || at === 0, isAnchor));
  const drafts = bands.map((band): Draft[] =>
    areRowsRuled && holdsOne(band)
      ? [{ lines: new Map([...ids, raw].map((at) => [at, band.lines])), isRuled: true, doubt: null }]
      : byLines(band.lines, settings, isAnchor),
  );
  bands.forEach(({ sharesId, sharesValue }, at) => {
    const pair = [drafts[at - 1]?.at(-1), drafts[at][0]].filter((draft) => draft !== undefined);
    const lacks = (column: number): boolean => pair.some((draft) => cellOf(draft, column).length === 0);
    const isMerged =
      (sharesValue && (lacks(raw) || !columns[raw].isOfFigures)) || (sharesId && lacks(ids[0]) && !lacks(raw));
    if (isMerged) for (const draft of pair) draft.doubt ??= 'merged';
  });

  const rows: Row[] = [];
  const aside = body.find(
    (line) =>
      !isAnchor(line) && line.line.pieces.length === 1 && SETS_APART.test(line.line.text) && !columns[raw].isOfFigures,
  );
  for (const draft of drafts.flat()) {
    const row = rowOf(grid, named, draft);
    const above = rows.at(-1);
    if (row.id === '' && row.raw !== '' && above && !/^\(.*\)$/.test(row.raw)) above.doubt ??= 'blankId';
    if (aside && row.lines[0]?.y > aside.line.y) row.doubt = 'detached';
    if (row.id !== '' || row.raw !== '') rows.push(row);
  }
  return rows;
}

const has = (line: GridLine, column: number): boolean => line.cells[column].length > 0;
const cellOf = ({ lines }: Draft, column: number): Piece[] => lines.get(column)!.flatMap(({ cells }) => cells[column]);

/** Each row has one line that is surely its own: that of its figures, which do not wrap, or else of its id. */
function anchorsOf({ columns, body }: Grid, { ids, raw }: NamedColumns): (line: GridLine) => boolean {
  const count = (at: number): number => body.filter((line) => has(line, at)).length;
  const figures = columns.flatMap(({ isOfFigures }, at) =>
    isOfFigures && (at === raw || count(at) > 0.3 * count(ids[0])) ? at : [],
  );
  const others = figures.filter((at) => !ids.includes(at));
  const telling = columns[raw].isOfFigures
    ? others
    : figures.filter((at) => count(at) === Math.max(...figures.map(count))).slice(0, 1);
  const anchors = new Set(
    body.filter((line) => {
      if (telling.length > 0)
        return telling.some(
          (at) => has(line, at) && !line.spanned.has(at) && (isFigure(textAt(line, at)) || has(line, ids[0])),
        );
      return has(line, ids[0]) && line.line.pieces.length > 1 && !/^[\p{Ll}(]/u.test(textAt(line, ids[0]));
    }),
  );
  return (line) => anchors.has(line);
}

function settingOf({ body, columns }: Grid, at: number, mayHead: boolean, isAnchor: Setting['isAnchor']): Setting {
  const own = body.filter((line) => has(line, at));
  const anchored = own.filter(isAnchor);
  const gaps = body.flatMap((line, nth) =>
    nth > 0 && isAnchor(line) && isAnchor(body[nth - 1]) ? line.line.y - body[nth - 1].line.y : [],
  );
  const inTurn = anchored.filter(
    (line, nth) => nth > 0 && line.cells[at][0].firstDrawn === anchored[nth - 1].cells[at].at(-1)!.lastDrawn + 1,
  );
  return {
    at,
    column: columns[at],
    mayHead,
    pitch: Math.min(...gaps),
    isDrawnByColumn: inTurn.length > 0,
    isCapitalised: anchored.filter((line) => /^\p{Ll}/u.test(textAt(line, at))).length < 0.5 * anchored.length,
    isAnchor,
    after: (line) => own[own.indexOf(line) + 1],
  };
}

/** Each anchor is a row. The lines between two of them go to the one that they are joined to. */
function byLines(lines: readonly GridLine[], settings: readonly Setting[], isAnchor: Setting['isAnchor']): Draft[] {
  const drafts = new Map<GridLine | undefined, Draft>(
    lines
      .filter(isAnchor)
      .map((line) => [line, { lines: new Map(settings.map(({ at }) => [at, [line]])), isRuled: false, doubt: null }]),
  );
  for (const setting of settings) {
    let upper: GridLine | undefined;
    let strays: GridLine[] = [];
    for (const line of [...lines, undefined]) {
      if (line && !isAnchor(line)) {
        if (
          has(line, setting.at) &&
          !(line.spanned.size > 0 && line.line.pieces.length === 1 && !setting.mayHead && has(line, 0))
        )
          strays.push(line);
        continue;
      }
      if (strays.length > 0) share([upper, ...strays, line], drafts.get(upper), drafts.get(line), setting);
      [upper, strays] = [line, []];
    }
  }
  return [...drafts.values()];
}

/** `chain` runs from one anchor to the next; either may be missing. */
function share(
  chain: readonly (GridLine | undefined)[],
  above: Draft | undefined,
  below: Draft | undefined,
  setting: Setting,
): void {
  const links = chain
    .slice(1)
    .map((lower, at): Link => (lower && chain[at] ? linkBetween(chain[at], lower, setting) : 'apart'));
  const strays = chain.slice(1, -1) as GridLine[];
  const [first, last] = [
    links.findIndex((link) => link !== 'joined'),
    links.findLastIndex((link) => link !== 'joined'),
  ];
  const doubt = (draft: Draft | undefined): void => void (draft && (draft.doubt ??= setting.mayHead ? 'id' : 'extent'));
  if (first < 0) return [above, below].forEach(doubt);
  above?.lines.get(setting.at)!.push(...strays.slice(0, first));
  below?.lines.get(setting.at)!.unshift(...strays.slice(last));
  if (first === last) return;
  // What is left over is a heading, if the column can have one and nothing ties it to a row.
  if (!setting.mayHead || links[first] === 'unsure') doubt(above);
  if (!setting.mayHead || links[last] === 'unsure') doubt(below);
}

function rowOf({ sheet, columns }: Grid, { ids, raw }: NamedColumns, draft: Draft): Row {
  const idCells = ids.map((at) => cellOf(draft, at));
  const rawCell = cellOf(draft, raw);
  const lines = [...new Set([...draft.lines.values()].flat())].sort((a, b) => a.line.y - b.line.y);
  const text = cellText(rawCell);
  const isUnnamed = (at: number): boolean => at > 0 && columns[at]?.names.length === 0 && !ids.includes(at);
  const hasRemark = (line: GridLine, at: number): boolean =>
    [at - 1, at + 1].some(
      (side) => side !== raw && isUnnamed(side) && !columns[Math.min(at, side)].isWalled && has(line, side),
    );
  const valued = draft.lines
    .get(raw)!
    .filter((line) => withoutMarks(rawCell).some((piece) => line.cells[raw].includes(piece)));
  let { doubt } = draft;
  if (lines.some((line) => [...ids, raw].some((at) => line.spanned.has(at) || hasRemark(line, at))))
    doubt ??= 'columns';
  if (/(…|\.\.\.)$/.test(text) && /[\p{L}\d]/u.test(text)) doubt ??= 'shortened';
  if (valued.filter((line) => /^[\d,.]+$/.test(textAt(line, raw))).length > 1) doubt ??= 'extent';
  const idLines = draft.lines
    .get(ids[0])!
    .map((line) => textAt(line, ids[0]))
    .filter((own) => /\d/.test(own));
  if (idLines.length > 1 && shapeOf(idLines[0]) === shapeOf(idLines[1])) doubt ??= 'id';
  if ([...ids, raw].some((at) => columns[at].names.some(({ pieces }) => pieces.some(({ flaw }) => flaw))))
    doubt = 'header';
  return {
    id: idCells.some((cell) => cell.length === 0) ? '' : idCells.map(idCellText).join('-'),
    raw: text,
    page: sheet.page,
    turn: sheet.turn,
    idCells,
    rawCell,
    lines: lines.map(({ line }) => line),
    isRuled: draft.isRuled,
    doubt,
  };
}
