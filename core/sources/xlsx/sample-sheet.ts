// A sheet's first rows, and the choice of a sheet and its header from them.
import { TieoutError } from '../../platform/errors.js';
import { quoted } from '../../platform/portable/text.js';
import { MAX_SAMPLED_CELLS, MAX_TITLE_ROWS, SAMPLE_ROWS } from '../limits.js';
import { listNames } from '../table/columns.js';
import { columnNames, findHeader, type SampleRow } from '../table/header.js';
import { bestCandidates, onlyCandidate, sheetNamed, type Candidate } from '../table/sheet-choice.js';
import type { TableChoices } from '../table/table.js';
import { columnLetters, scanSheet, type SheetRow } from './sheet.js';
import type { Sheet, Workbook } from './workbook.js';
import { oversizeWorkbook } from './errors.js';

export interface SampledSheet extends Sheet, Candidate {
  /** The first of the rows above the header, and how many there are. */
  readonly above: readonly SampleRow[];
  readonly aboveCount: number;
  /** From the header on. */
  readonly rows: readonly SampleRow[];
}

function evened(found: readonly SheetRow[]): SampleRow[] {
  const width = Math.max(0, ...found.map((row) => row.cells.length));
  return found.map(({ number: line, cells }, at) => ({
    line,
    cells: Array.from({ length: width }, (_, column) => cells[column] ?? ''),
    afterGap: at > 0 && line > found[at - 1].number + 1,
  }));
}

/** Takes row `from` as the header. */
export function sampleFrom(workbook: Workbook, sheet: Sheet, from: number, most = SAMPLE_ROWS): SampledSheet {
  const [above, found]: SheetRow[][] = [[], []];
  let aboveCount = 0;
  const steps = scanSheet(workbook, sheet, {
    row(row) {
      if (row.number >= from) void (found.length < most && found.push(row));
      else if (aboveCount++ < MAX_TITLE_ROWS) above.push(row);
    },
  });
  while (found.length < most && !steps.next().done);
  const rows = evened(found);
  const columns = rows.length > 0 ? columnNames(rows, 0, columnLetters) : [];
  return { ...sheet, above: evened(above), aboveCount, rows, columns };
}

/** Undefined for an empty sheet. */
function guessHeader(workbook: Workbook, sheet: Sheet, choices: TableChoices): SampledSheet | undefined {
  const sampled = sampleFrom(workbook, sheet, choices.headerRow ?? 0);
  const { rows } = sampled;
  if (rows.length === 0 && sampled.aboveCount === 0) return undefined;
  if (choices.headerRow !== undefined) return sampled;
  const header = findHeader(rows, choices.expectColumns ?? []);
  const columns = columnNames(rows, header, columnLetters);
  return { ...sheet, above: rows.slice(0, header), aboveCount: header, rows: rows.slice(header), columns };
}

export function chooseSheet(workbook: Workbook, choices: TableChoices): SampledSheet {
  const { sheet: name, expectColumns = [], moreSheets = [] } = choices;
  const file = workbook.zip.name;
  const later = moreSheets.map((each) => sheetNamed(file, workbook.sheets, each));
  const considered =
    name === undefined
      ? workbook.sheets.filter((sheet) => !sheet.isHidden && !later.includes(sheet))
      : [sheetNamed(file, workbook.sheets, name)];
  let sampledCells = 0;
  const filled = considered.flatMap((sheet) => {
    const sampled = guessHeader(workbook, sheet, choices);
    sampledCells += sampled ? sampled.rows.length * (sampled.rows[0]?.cells.length ?? 0) : 0;
    if (sampledCells > MAX_SAMPLED_CELLS) throw oversizeWorkbook(file, 'it has too many wide sheets to choose from');
    return sampled ?? [];
  });
  if (filled.length === 0) {
    const problem = name === undefined ? 'No visible sheet has any data.' : `The sheet ${quoted(name)} is empty.`;
    const remedy = `Its sheets are ${listNames(workbook.sheets.map((sheet) => sheet.name))}.`;
    throw new TieoutError('empty-table', problem, { file, remedy });
  }
  return onlyCandidate(file, bestCandidates(filled, expectColumns), 'sheets');
}
