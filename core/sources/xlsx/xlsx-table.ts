// A workbook's sheet as a table. Hidden rows and columns are read like any other, and reported.
import type { SealedReader } from '../../format/records/reader.js';
import type { ByteSource } from '../../platform/byte-source.js';
import { TieoutError } from '../../platform/errors.js';
import { plural, quoted } from '../../platform/portable/text.js';
import { MAX_TITLE_ROWS } from '../limits.js';
import { ChunkBuilder, noticingTotal, wantedMask } from '../table/chunks.js';
import { listNames } from '../table/columns.js';
import { headerWarnings } from '../table/header.js';
import { Likeness, sharesColumns } from '../table/likeness.js';
import { Notes } from '../table/notes.js';
import { RepeatedHeader } from '../table/repeated-header.js';
import { RELEASE_1, badReader, checkDecisions, checkHeaderRow, noHeaderThere } from '../table/sealed.js';
import { sheetNamed } from '../table/sheet-choice.js';
import type { TableReader } from '../table/table-reader.js';
import type { RowChunk, Table, TableOptions } from '../table/table.js';
import { chooseSheet, sampleFrom, type SampledSheet } from './sample-sheet.js';
import { columnLetters, parseReference, scanSheet } from './sheet.js';
import { Workbook, type Sheet } from './workbook.js';

interface Plan {
  readonly workbook: Workbook;
  readonly columns: readonly string[];
  /** The rows of each sheet begin after `headerRow`. */
  readonly sheets: readonly (Sheet & { readonly headerRow: number })[];
  readonly repeats: RepeatedHeader;
  readonly notes: Notes;
}

function* readRows(plan: Plan, columns: readonly number[]): Generator<RowChunk> {
  const { workbook, repeats } = plan;
  const { warn, leave } = plan.notes;
  const wanted = wantedMask(columns, plan.columns.length);
  const builder = new ChunkBuilder(columns);
  const [hidden, repeated, placeholders] = [0, 1, 2].map(() => ({ count: 0, line: 0 }));
  let firstMerged: string | undefined;
  for (const [index, sheet] of plan.sheets.entries()) {
    const steps = scanSheet(workbook, sheet, {
      row({ number, cells, isHidden, uncalculated }) {
        if (number <= sheet.headerRow) return;
        const unknown = uncalculated.find((column) => wanted[column]);
        if (unknown !== undefined) {
          throw new TieoutError('malformed-table', 'This cell holds a formula whose result was never saved.', {
            file: workbook.zip.name,
            place: `sheet ${sheet.name}, cell ${columnLetters(unknown)}${number}`,
            remedy: 'Open the workbook in a spreadsheet program and save it, so that formulas are calculated.',
          });
        }
        const mayRepeat = !workbook.isRelease1 && repeats.mayBegin(cells[0] ?? '');
        if (mayRepeat && repeats.is(cells, `sheet ${sheet.name}, row ${number}`)) {
          if (repeated.count++ === 0) repeated.line = number;
          return;
        }
        if (isHidden && hidden.count++ === 0) hidden.line = number;
        builder.add(cells, number);
      },
      placeholder(row, column) {
        if (wanted[column] && row > sheet.headerRow && placeholders.count++ === 0) placeholders.line = row;
      },
      hiddenColumns(first, last) {
        for (const column of columns.filter((at) => at >= first && at <= last)) {
          warn(`The column ${quoted(plan.columns[column])}, which was read, is hidden in the workbook.`);
        }
      },
      merged(range) {
        const [from, to = from] = range.split(':').map(parseReference);
        if (to.row > sheet.headerRow && columns.some((at) => at >= from.column && at <= to.column))
          firstMerged ??= range;
      },
    });
    for (const progress of steps) {
      for (const chunk of builder.take((index + progress) / plan.sheets.length)) {
        yield index === 0 ? chunk : { ...chunk, sheet: sheet.name };
      }
    }
  }
  if (repeated.count > 0) leave({ code: 'repeated-header', ...repeated, looksLikeRows: false });
  if (placeholders.count > 0) leave({ code: 'uncalculated', ...placeholders, looksLikeRows: true });
  if (hidden.count > 0) {
    warn(
      `It has ${plural(hidden.count, 'hidden row')}, from row ${hidden.line}. Hidden rows are read like the others.`,
    );
  }
  if (firstMerged) warn(`It has merged cells, such as ${firstMerged}. A merged value counts only for its first cell.`);
}

/** Where a later sheet repeats the header, under its titles. 0 if it begins with rows. */
function laterHeaderRow(plan: Pick<Plan, 'workbook' | 'repeats'>, sheet: Sheet, first: SampledSheet): number {
  const { rows } = sampleFrom(plan.workbook, sheet, 0, first.aboveCount + 1);
  const titles = first.above.map(({ cells }) => cells.join(''));
  const row = rows.find(({ cells }) => !titles.includes(cells.join('')));
  if (!row) return 0;
  const place = `sheet ${sheet.name}, row ${row.line}`;
  if (plan.repeats.is(row.cells, place)) return row.line;
  if (!sharesColumns(first.columns, row.cells)) return 0;
  throw new TieoutError('malformed-table', `This sheet's columns are not those of ${quoted(first.name)}.`, {
    file: plan.workbook.zip.name,
    place,
    remedy: 'Stamp each sheet by itself.',
  });
}

function noteOtherSheets({ workbook, sheets, notes }: Plan, likeness: Likeness): void {
  const others = workbook.sheets.filter(({ part }) => !sheets.some((sheet) => sheet.part === part));
  const hidden = others.filter((sheet) => sheet.isHidden).map((sheet) => sheet.name);
  if (sheets[0].isHidden) notes.warn(`The sheet that was read, ${quoted(sheets[0].name)}, is hidden in the workbook.`);
  else if (hidden.length > 0) notes.warn(`It has hidden sheets, which were not read: ${listNames(hidden)}.`);
  for (const sheet of others) {
    let looksLikeRows = true;
    try {
      const { rows } = sampleFrom(workbook, sheet, 0, MAX_TITLE_ROWS + 1);
      if (rows.length === 0) continue;
      looksLikeRows = likeness.isLikeTable(rows.map(({ cells }) => cells));
    } catch (error) {
      // A sheet that cannot be read could hold anything.
      if (!(error instanceof TieoutError)) throw error;
    }
    notes.leave({ code: 'sheet', name: sheet.name, looksLikeRows });
  }
}

function tableOf(workbook: Workbook, reader: SealedReader, first: SampledSheet, later: readonly Sheet[]): Table {
  const { name } = workbook.zip;
  const notes = new Notes(name, 'row');
  const headerRow = reader.header_row!;
  const [top] = first.rows;
  const place = `sheet ${first.name}, row ${headerRow}`;
  if (!top || (headerRow > 0 && top.line !== headerRow)) throw noHeaderThere(name, place);
  const header = headerRow > 0 ? top.cells : [];
  const repeats = new RepeatedHeader(name, header);
  const columns = first.columns.map((column, at) => (headerRow > 0 ? column : `Column ${columnLetters(at)}`));
  const sheets = [
    { ...first, headerRow },
    ...later.map((sheet) => ({
      ...sheet,
      headerRow: headerRow && laterHeaderRow({ workbook, repeats }, sheet, first),
    })),
  ];
  const plan = { workbook, columns, sheets, repeats, notes };
  const likeness = new Likeness(
    header,
    first.rows.filter(({ line }) => line > headerRow).map(({ cells }) => cells),
  );
  noteOtherSheets(plan, likeness);
  if (headerRow > 0) headerWarnings(first.above, first.aboveCount, top, 'row').forEach(notes.warn);
  likeness.aroundHeader(first.above, first.aboveCount, headerRow).forEach(notes.leave);
  return {
    name,
    format: 'xlsx',
    columns,
    headerPlace: headerRow > 0 ? place : null,
    sheet: first.name,
    lineUnit: 'row',
    warnings: notes.warnings,
    reader,
    unread: notes.unread,
    continuation: null,
    rows: (wanted) => noticingTotal(readRows(plan, wanted), 'row', notes.warn),
  };
}

function openSealed(workbook: Workbook, reader: SealedReader): Table {
  const { name } = workbook.zip;
  const sheets = reader.sheets!.map((sheet) => sheetNamed(name, workbook.sheets, sheet));
  if (sheets.length === 0 || new Set(sheets).size < sheets.length)
    throw badReader(name, 'Each sheet must be named once.');
  return tableOf(workbook, reader, sampleFrom(workbook, sheets[0], reader.header_row!), sheets.slice(1));
}

export const workbookReader: TableReader = {
  guess(bytes, choices) {
    checkHeaderRow(bytes.name, choices.headerRow);
    const workbook = new Workbook(bytes);
    const first = chooseSheet(workbook, choices);
    const later = (choices.moreSheets ?? []).map((sheet) => sheetNamed(bytes.name, workbook.sheets, sheet));
    const sheets = [first, ...later].map((sheet) => sheet.name);
    const headerRow = choices.headerRow ?? first.rows[0].line;
    return openSealed(workbook, { format: 'xlsx', version: 1, sheets, header_row: headerRow });
  },
  open(bytes, reader) {
    checkDecisions(bytes.name, reader, ['sheets', 'header_row']);
    return openSealed(new Workbook(bytes), reader);
  },
};

/** As release 1 read it. */
export function openWorkbook(bytes: ByteSource, { sheet, expectColumns }: TableOptions): Table {
  const workbook = new Workbook(bytes, true);
  const first = chooseSheet(workbook, { sheet, expectColumns });
  const reader = { format: 'xlsx', version: RELEASE_1, sheets: [first.name], header_row: first.rows[0].line };
  return tableOf(workbook, reader, first, []);
}

/** The sheets that have data, visible ones first. */
export function listWorkbookSheets(bytes: ByteSource): string[] {
  const workbook = new Workbook(bytes);
  return workbook.sheets
    .filter((sheet) => sampleFrom(workbook, sheet, 0, 1).rows.length > 0)
    .sort((one, other) => Number(one.isHidden) - Number(other.isHidden))
    .map((sheet) => sheet.name);
}
