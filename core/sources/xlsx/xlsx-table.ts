// A workbook's sheet as a table. Hidden rows and columns are read like any other, and reported.
import type { ByteSource } from '../../platform/byte-source.js';
import { TieoutError } from '../../platform/errors.js';
import { plural, quoted } from '../../platform/portable/text.js';
import { MAX_SAMPLED_CELLS, SAMPLE_ROWS } from '../limits.js';
import { ChunkBuilder, noticingTotal, wantedMask, warningList } from '../table/chunks.js';
import { listNames } from '../table/columns.js';
import { columnNames, findHeader, headerWarnings, type SampleRow } from '../table/header.js';
import { bestCandidates, onlyCandidate, sheetNamed, type Candidate } from '../table/sheet-choice.js';
import type { RowChunk, Table, TableOptions } from '../table/table.js';
import { columnLetters, parseReference, scanSheet, type SheetRow } from './sheet.js';
import { Workbook, type Sheet } from './workbook.js';
import { oversizeWorkbook } from './zip.js';

interface SampledSheet extends Sheet, Candidate {
  readonly rows: readonly SampleRow[];
  readonly header: number;
}

function firstRows(workbook: Workbook, sheet: Sheet, count: number): SheetRow[] {
  const found: SheetRow[] = [];
  const steps = scanSheet(workbook, sheet, { row: (row) => void (found.length < count && found.push(row)) });
  while (found.length < count && !steps.next().done);
  return found;
}

/** Undefined for an empty sheet. */
function sampleSheet(workbook: Workbook, sheet: Sheet, expected: readonly string[]): SampledSheet | undefined {
  const found = firstRows(workbook, sheet, SAMPLE_ROWS);
  if (found.length === 0) return undefined;
  const width = Math.max(...found.map((row) => row.cells.length));
  const rows = found.map(({ number: line, cells }, at) => ({
    line,
    cells: Array.from({ length: width }, (_, column) => cells[column] ?? ''),
    afterGap: at > 0 && line > found[at - 1].number + 1,
  }));
  const header = findHeader(rows, expected);
  return { ...sheet, rows, header, columns: columnNames(rows, header, columnLetters) };
}

function chooseSheet(workbook: Workbook, options: TableOptions, warn: (text: string) => void): SampledSheet {
  const { sheet: name, expectColumns = [] } = options;
  const file = workbook.zip.name;
  const considered =
    name === undefined ? workbook.sheets.filter((sheet) => !sheet.isHidden) : [sheetNamed(file, workbook.sheets, name)];
  let sampledCells = 0;
  const filled = considered.flatMap((sheet) => {
    const sampled = sampleSheet(workbook, sheet, expectColumns);
    sampledCells += sampled ? sampled.rows.length * sampled.rows[0].cells.length : 0;
    if (sampledCells > MAX_SAMPLED_CELLS) throw oversizeWorkbook(file, 'it has too many wide sheets to choose from');
    return sampled ?? [];
  });
  if (filled.length === 0) {
    const problem = name === undefined ? 'No visible sheet has any data.' : `The sheet ${quoted(name)} is empty.`;
    const remedy = `Its sheets are ${listNames(workbook.sheets.map((sheet) => sheet.name))}.`;
    throw new TieoutError('empty-table', problem, { file, remedy });
  }
  const chosen = onlyCandidate(file, bestCandidates(filled, expectColumns), 'sheets');
  const hidden = workbook.sheets.filter((sheet) => sheet.isHidden).map((sheet) => sheet.name);
  if (chosen.isHidden) warn(`The sheet that was read, ${quoted(chosen.name)}, is hidden in the workbook.`);
  else if (hidden.length > 0) warn(`It has hidden sheets, which were not read: ${listNames(hidden)}.`);
  return chosen;
}

function* readRows(
  workbook: Workbook,
  sheet: SampledSheet,
  columns: readonly number[],
  warn: (text: string) => void,
): Generator<RowChunk> {
  const wanted = wantedMask(columns, sheet.columns.length);
  const headerRow = sheet.rows[sheet.header].line;
  const builder = new ChunkBuilder(columns);
  const hidden = { count: 0, first: 0 };
  let firstMerged: string | undefined;
  const steps = scanSheet(workbook, sheet, {
    row({ number, cells, isHidden, uncalculated }) {
      if (number <= headerRow) return;
      const unknown = uncalculated.find((column) => wanted[column]);
      if (unknown !== undefined) {
        throw new TieoutError('malformed-table', 'This cell holds a formula whose result was never saved.', {
          file: workbook.zip.name,
          place: `sheet ${sheet.name}, cell ${columnLetters(unknown)}${number}`,
          remedy: 'Open the workbook in a spreadsheet program and save it, so that formulas are calculated.',
        });
      }
      if (isHidden && hidden.count++ === 0) hidden.first = number;
      builder.add(cells, number);
    },
    hiddenColumns(first, last) {
      for (const column of columns.filter((at) => at >= first && at <= last)) {
        warn(`The column ${quoted(sheet.columns[column])}, which was read, is hidden in the workbook.`);
      }
    },
    merged(range) {
      const [from, to = from] = range.split(':').map(parseReference);
      if (to.row > headerRow && columns.some((at) => at >= from.column && at <= to.column)) firstMerged ??= range;
    },
  });
  for (const progress of steps) yield* builder.take(progress);
  if (hidden.count > 0) {
    warn(
      `It has ${plural(hidden.count, 'hidden row')}, from row ${hidden.first}. Hidden rows are read like the others.`,
    );
  }
  if (firstMerged) warn(`It has merged cells, such as ${firstMerged}. A merged value counts only for its first cell.`);
}

export function openWorkbook(bytes: ByteSource, options: TableOptions): Table {
  const { warnings, warn } = warningList(bytes.name);
  const workbook = new Workbook(bytes);
  const sheet = chooseSheet(workbook, options, warn);
  headerWarnings(sheet.rows, sheet.header, 'row').forEach(warn);
  return {
    name: bytes.name,
    format: 'xlsx',
    columns: sheet.columns,
    headerPlace: `sheet ${sheet.name}, row ${sheet.rows[sheet.header].line}`,
    sheet: sheet.name,
    lineUnit: 'row',
    warnings,
    reader: { format: 'xlsx', version: 1, sheets: [sheet.name] },
    unread: [],
    continuation: null,
    rows: (columns) => noticingTotal(readRows(workbook, sheet, columns, warn), 'row', warn),
  };
}

/** The sheets that have data, visible ones first. */
export function listWorkbookSheets(bytes: ByteSource): string[] {
  const workbook = new Workbook(bytes);
  return workbook.sheets
    .filter((sheet) => firstRows(workbook, sheet, 1).length > 0)
    .sort((one, other) => Number(one.isHidden) - Number(other.isHidden))
    .map((sheet) => sheet.name);
}
