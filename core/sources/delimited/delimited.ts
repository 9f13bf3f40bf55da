// CSV, TSV and their kin. Every row must have exactly as many fields as the header.
import type { ByteSource } from '../../platform/byte-source.js';
import { TieoutError } from '../../platform/errors.js';
import { plural } from '../../platform/portable/text.js';
import { TextFile } from '../encoding.js';
import { MAX_TEXT, inMegabytes } from '../limits.js';
import { ChunkBuilder, noticingTotal, wantedMask, warningList } from '../table/chunks.js';
import { columnNames, headerWarnings } from '../table/header.js';
import type { RowChunk, Table, TableOptions } from '../table/table.js';
import { findLayout, separatorName, type Head, type Layout } from './delimited-layout.js';
import { DelimitedScanner } from './delimited-scanner.js';
import { isFooter, underlines } from './query-output.js';

const HEAD_CHARACTERS = 250_000;

function readHead(file: TextFile): Head {
  let text = '';
  for (const chunk of file.chunks()) {
    text += chunk.text;
    if (text.length >= HEAD_CHARACTERS) return { file: file.name, text, isWhole: chunk.progress === 1 };
  }
  return { file: file.name, text, isWhole: true };
}

function wrongWidth(file: string, layout: Layout, line: number, width: number): TieoutError {
  const header = layout.rows[layout.header];
  const problem = `This row has ${plural(width, 'field')}, but the header on line ${header.line} has ${header.cells.length}.`;
  const remedy =
    width < header.cells.length
      ? 'Complete the row, or remove it if it is a note or a total; if it is the last, the file may have been cut short.'
      : `Put quotes round any value that holds ${separatorName(layout.dialect.separator)}, and check that the header names every column.`;
  return new TieoutError('malformed-table', problem, { file, place: `line ${line}`, remedy });
}

/** Where a row begins: `skip` characters into the chunk of text at `position`. */
interface Bookmark {
  readonly position: number | undefined;
  readonly skip: number;
  readonly line: number;
  readonly row: number;
}

function rereader(file: TextFile, layout: Layout, from: Bookmark, count: number): RowChunk['reread'] {
  return (columns) => {
    for (const chunk of readRows(file, layout, columns, from, count)) return chunk;
    throw new TieoutError('io', 'The file changed while it was being read.', { file: file.name, remedy: 'Try again.' });
  };
}

/** With `exactly`, gives that many rows as one chunk. */
function* readRows(
  file: TextFile,
  layout: Layout,
  columns: readonly number[],
  from: Bookmark,
  exactly?: number,
): Generator<RowChunk> {
  const [header, below] = layout.rows.slice(layout.header);
  const names = header.cells;
  const headerLine = underlines(header, below) ? below.line : header.line;
  const scanner = new DelimitedScanner(file.name, layout.dialect, wantedMask(columns, names.length), from.line);
  const builder = new ChunkBuilder(columns, from.row);
  const most = exactly ?? -1;
  let rowsRead = from.row - 1;
  let footerLine: number | undefined;
  const drain = (): void => {
    while (builder.count !== most && scanner.next()) {
      if (scanner.isBlank || scanner.rowLine <= headerLine) continue;
      if (footerLine !== undefined) throw wrongWidth(file.name, layout, footerLine, 1);
      if (scanner.width === names.length) {
        builder.add(scanner.fields, scanner.rowLine);
        rowsRead++;
      } else if (scanner.width === 1 && isFooter(scanner.fields[0], rowsRead, file.name, scanner.rowLine)) {
        footerLine = scanner.rowLine;
      } else throw wrongWidth(file.name, layout, scanner.rowLine, scanner.width);
    }
  };
  let bookmark = from;
  let skip = from.skip;
  let parts: string[] = [];
  let waiting = 0;
  /** The chunks of text that the scanner has not finished with, latest first. */
  let unfinished: { position: number; length: number }[] = [];
  for (const { text, position, progress } of file.chunks(from.position)) {
    unfinished.unshift({ position, length: text.length });
    parts.push(text.slice(skip));
    skip = 0;
    waiting += text.length;
    // An unfinished row is scanned again from its start, so wait until there is twice as much.
    if (progress < 1 && waiting < scanner.pending && waiting + scanner.pending <= MAX_TEXT) continue;
    scanner.feed(parts, progress === 1);
    parts = [];
    waiting = 0;
    drain();
    if (exactly !== undefined && builder.count < exactly) continue;
    for (const chunk of builder.take(progress)) {
      yield { ...chunk, reread: rereader(file, layout, bookmark, chunk.count) };
      let [at, behind] = [0, scanner.pending];
      while (behind > unfinished[at].length) behind -= unfinished[at++].length;
      unfinished = unfinished.slice(0, at + 1);
      const row = chunk.firstRow + chunk.count;
      bookmark = { position: unfinished[at].position, skip: unfinished[at].length - behind, line: scanner.line, row };
    }
    if (scanner.pending > MAX_TEXT) {
      throw new TieoutError('too-large', `This row is longer than ${inMegabytes(MAX_TEXT)}.`, {
        file: file.name,
        place: `line ${scanner.line}`,
        remedy: 'Look for a quote that opens here and is never closed.',
      });
    }
  }
}

export function openDelimited(bytes: ByteSource, options: TableOptions): Table {
  const { warnings, warn } = warningList(bytes.name);
  const file = new TextFile(bytes, warn);
  const head = readHead(file);
  const layout = findLayout(head, options.expectColumns ?? []);
  const { rows, header } = layout;
  if (layout.problem && head.isWhole && header + 1 >= rows.length) throw layout.problem;
  if (rows.length === 0) {
    const problem = head.isWhole ? 'This file is empty.' : 'No header was found near the start of this file.';
    const remedy = 'A table needs a first line that names its columns.';
    throw layout.problem ?? new TieoutError('empty-table', problem, { file: bytes.name, remedy });
  }
  headerWarnings(rows, header, 'line').forEach(warn);
  const top = { position: undefined, skip: layout.skip, line: layout.skip > 0 ? 2 : 1, row: 1 };
  return {
    name: bytes.name,
    format: 'delimited',
    columns: columnNames(rows, header, (index) => String(index + 1)).slice(0, rows[header].cells.length),
    headerPlace: `line ${rows[header].line}`,
    sheet: null,
    lineUnit: 'line',
    warnings,
    reader: { format: 'delimited', version: 1 },
    unread: [],
    continuation: null,
    rows: (columns) => noticingTotal(readRows(file, layout, columns, top), 'line', warn),
  };
}
