// CSV, TSV and their kin.
import type { SealedReader } from '../../format/records/reader.js';
import type { ByteSource } from '../../platform/byte-source.js';
import { TextFile } from '../encoding.js';
import { MAX_COLUMNS } from '../limits.js';
import { noticingTotal } from '../table/chunks.js';
import { columnNames, headerWarnings, type SampleRow } from '../table/header.js';
import { Likeness } from '../table/likeness.js';
import { Notes } from '../table/notes.js';
import { RELEASE_1, checkDecisions, noHeaderThere } from '../table/sealed.js';
import type { TableReader } from '../table/table-reader.js';
import type { Table, TableOptions } from '../table/table.js';
import { firstRows } from './delimited-layout.js';
import { readRows } from './delimited-rows.js';
import type { Dialect } from './delimited-scanner.js';
import { guessReader, layoutOf } from './guess-delimited.js';
import { checkSeparator, looseFields, readHead, type Start } from './head.js';
import { underlines } from './query-output.js';

const SETTINGS = {
  spaced: (value: unknown) => value === true,
  escapes: (value: unknown) => value === true,
  extra_fields: (value: unknown) => Number.isInteger(value) && Math.abs(value as number) < MAX_COLUMNS,
};

/** `rows` are the first few, from the header on. */
function tableOf(
  file: TextFile,
  reader: SealedReader,
  dialect: Dialect,
  start: Start,
  rows: readonly SampleRow[],
  notes: Notes,
): Table {
  const [first, below] = rows;
  const hasHeader = reader.header_row !== 0;
  const width = first.cells.length + Number(reader.settings?.extra_fields ?? 0);
  if (width < 1) throw noHeaderThere(file.name, `line ${first.line}`);
  const header = hasHeader ? first.cells : [];
  const lastTitleLine = !hasHeader ? 0 : underlines(first, below) ? below.line : first.line;
  const sample = rows.filter(({ line, cells }) => line > lastTitleLine && cells.length === width);
  const likeness = new Likeness(
    header,
    sample.map(({ cells }) => cells),
  );
  const above = start.above.map(({ line, text }) => ({
    line,
    cells: looseFields(text, dialect.separator),
    afterGap: false,
  }));
  if (hasHeader) headerWarnings(above, start.aboveCount, first, 'line').forEach(notes.warn);
  likeness.aroundHeader(above, start.aboveCount, first.line).forEach(notes.leave);
  const isRelease1 = reader.version === RELEASE_1;
  const plan = { file, dialect, header, headerLine: first.line, lastTitleLine, width, likeness, isRelease1 };
  const names = hasHeader
    ? columnNames(rows, 0, (index) => String(index + 1))
    : first.cells.map((_, index) => `Column ${index + 1}`);
  return {
    name: file.name,
    format: 'delimited',
    columns: names.slice(0, Math.min(width, first.cells.length)),
    headerPlace: hasHeader ? `line ${first.line}` : null,
    sheet: null,
    lineUnit: 'line',
    warnings: notes.warnings,
    reader,
    unread: notes.unread,
    continuation: null,
    rows: (columns) => noticingTotal(readRows(plan, columns, start.top, notes.leave), 'line', notes.warn),
  };
}

function openSealed(file: TextFile, reader: SealedReader, notes: Notes): Table {
  const { separator = '', quotes = true, header_row: line = 1, settings = {} } = reader;
  checkSeparator(file.name, separator);
  const dialect = { separator, quotes, spaced: !!settings.spaced, padsQuotes: quotes, escapes: !!settings.escapes };
  const start = readHead(file, line || 1);
  const { rows, problem } = firstRows(start.head, dialect);
  if (problem && start.head.isWhole && rows.length <= 1) throw problem;
  if (rows.length === 0 || (line > 0 && rows[0].line !== line))
    throw problem ?? noHeaderThere(file.name, `line ${line}`);
  return tableOf(file, reader, dialect, start, rows, notes);
}

export const delimitedReader: TableReader = {
  guess(bytes, choices) {
    const notes = new Notes(bytes.name);
    const file = new TextFile(bytes, choices.encoding, notes.warn);
    return openSealed(file, guessReader(file, choices, notes.warn), notes);
  },
  open(bytes, reader) {
    checkDecisions(bytes.name, reader, ['encoding', 'separator', 'quotes', 'header_row'], SETTINGS);
    return openSealed(new TextFile(bytes, reader.encoding), reader, new Notes(bytes.name));
  },
};

/** As release 1 read it. */
export function openDelimited(bytes: ByteSource, options: TableOptions): Table {
  const notes = new Notes(bytes.name);
  const file = new TextFile(bytes, undefined, notes.warn);
  const { dialect, rows, header } = layoutOf(readHead(file).head, { expected: options.expectColumns ?? [] });
  const { separator, quotes, spaced } = dialect;
  const reader = {
    format: 'delimited',
    version: RELEASE_1,
    encoding: file.encoding,
    separator,
    quotes,
    header_row: rows[header].line,
    ...(spaced && { settings: { spaced } }),
  };
  return tableOf(file, reader, dialect, readHead(file, reader.header_row), rows.slice(header), notes);
}
