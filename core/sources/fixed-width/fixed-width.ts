// Text whose columns lie at fixed positions. The recipe seals the layout, and whether it counts characters or bytes.
import type { SealedReader } from '../../format/records/reader.js';
import type { ByteSource } from '../../platform/byte-source.js';
import { TieoutError } from '../../platform/errors.js';
import { quoted } from '../../platform/portable/text.js';
import { TextFile } from '../encoding.js';
import { inChunks, type FeatureRow } from '../geometry/feature-rows.js';
import { MAX_TEXT, MAX_TITLE_ROWS, inMegabytes } from '../limits.js';
import { Misread } from '../misread.js';
import { normalizeHeader } from '../table/columns.js';
import { Notes } from '../table/notes.js';
import { checkDecisions, checkHeaderRow } from '../table/sealed.js';
import type { TableReader } from '../table/table-reader.js';
import type { Table } from '../table/table.js';
import { GIVE_LAYOUT, layoutOf, parseLayout, writeLayout, type Span } from './layout.js';

interface Line {
  readonly text: string;
  readonly line: number;
  readonly progress: number;
  /** A line break follows it. */
  readonly isEnded: boolean;
}

const RULE = /^[-=\s+|]+$/;
const WORD = /^[\p{L}\p{N}-]{2}$/u;

function* linesOf(file: TextFile): Generator<Line> {
  let [rest, line, endedInCr] = ['', 0, false];
  for (const { text: written, progress } of file.chunks()) {
    // Some programs pad with NULs.
    const chunk = written.replaceAll('\0', ' ');
    const texts = (endedInCr && chunk[0] === '\n' ? chunk.slice(1) : chunk).split(/\r\n?|\n/);
    endedInCr = chunk.endsWith('\r');
    texts[0] = rest + texts[0];
    rest = texts.pop()!;
    if (rest.length > MAX_TEXT) {
      const place = { file: file.name, place: `line ${line + 1}`, remedy: 'Save it with a line for each row.' };
      throw new TieoutError('too-large', `This line is over ${inMegabytes(MAX_TEXT)}.`, place);
    }
    for (const text of texts) if (++line && text.trim() !== '') yield { text, line, progress, isEnded: true };
  }
  // DOS ends a file with Ctrl-Z.
  const text = rest.endsWith('\x1a') ? rest.slice(0, -1) : rest;
  if (text.trim() !== '') yield { text, line: line + 1, progress: 1, isEnded: false };
}

/** Takes positions from 0, and leaves out `to`. */
function slicerOf(text: string, countsBytes: boolean): (from: number, to: number) => string {
  if (countsBytes) {
    const bytes = Buffer.from(text);
    return (from, to) => bytes.toString('utf8', from, Math.min(to, bytes.length));
  }
  if (!/[\u{10000}-\u{10ffff}]/u.test(text)) return (from, to) => text.slice(from, to);
  const chars = [...text];
  return (from, to) => chars.slice(from, to).join('');
}

function tableOf(file: TextFile, reader: SealedReader, notes: Notes): Table {
  const { header_row: headerRow = 0, settings = {} } = reader;
  const spans = parseLayout(file.name, String(settings.layout ?? ''));
  const countsBytes = settings.counts === 'bytes';
  const isCovered = (at: number): boolean => spans.some(({ first, last }) => first <= at && at <= last);
  /** Where a column meets text that no column reads. */
  const edges = spans.map(({ first, last }) => [
    ...(first > 1 && !isCovered(first - 1) ? [first - 1] : []),
    ...(last < Infinity && !isCovered(last + 1) ? [last] : []),
  ]);

  function* rows(columns: readonly number[]): Generator<FeatureRow> {
    const fields: string[] = [];
    const above: Line[] = [];
    const [splits, firstSplits]: number[][] = [[], []];
    let [count, width, header] = [0, -1, ''];
    for (const each of linesOf(file)) {
      const { text, line, progress, isEnded } = each;
      if (line < headerRow) above.push(each);
      if (line === headerRow) header = text.trim();
      if (line <= headerRow || (line === headerRow + 1 && headerRow > 0 && RULE.test(text))) continue;
      if (text.trim() === header) continue;
      const length = countsBytes ? Buffer.byteLength(text) : text.length;
      if (!isEnded && count > 1 && length < width) {
        const place = { file: file.name, place: `line ${line}`, remedy: 'Download or export it again.' };
        throw new TieoutError('malformed-table', 'The last line is shorter than all the others: it is cut off.', place);
      }
      width = count++ === 0 || width === length ? length : 0;
      const slice = slicerOf(text, countsBytes);
      for (const column of columns) {
        fields[column] = slice(spans[column].first - 1, spans[column].last).trim();
        if (!edges[column].some((edge) => WORD.test(slice(edge - 1, edge + 1)))) continue;
        splits[column] = (splits[column] ?? 0) + 1;
        firstSplits[column] ??= line;
      }
      yield { fields, line, progress };
    }
    if (above.length > 0) {
      const looksLikeRows = above.length > MAX_TITLE_ROWS || above.some(({ text }) => text.length === width);
      const [{ line, text }] = above;
      notes.leave({ code: 'above-header', line, count: above.length, text: text.trim().slice(0, 200), looksLikeRows });
    }
    // In every row, it is only two columns with no space between them.
    splits.forEach((times, column) => {
      if (times === count) return;
      const name = quoted(spans[column].name);
      notes.warn(
        `The column ${name} begins or ends inside a word, first on line ${firstSplits[column]}. Check the layout.`,
      );
    });
  }

  return {
    name: file.name,
    format: 'fixed-width',
    columns: spans.map(({ name }) => name),
    headerPlace: null,
    sheet: null,
    lineUnit: 'line',
    warnings: notes.warnings,
    reader,
    unread: notes.unread,
    continuation: null,
    rows: (columns) => inChunks(columns, rows(columns)),
  };
}

/** Programs that know nothing of UTF-8 pad to a number of bytes: all lines are then as long in bytes, and not otherwise. */
function isPaddedInBytes(file: TextFile, headerRow: number): boolean {
  if (file.encoding !== 'utf-8') return false;
  const [inBytes, inCharacters] = [new Set<number>(), new Set<number>()];
  for (const { text, line } of linesOf(file)) {
    if (line <= headerRow) continue;
    if (inBytes.add(Buffer.byteLength(text)).size > 1) return false;
    inCharacters.add(text.length);
  }
  return inCharacters.size > 1;
}

/** The first line, of the first few, that names one of the columns in that column's place. */
function findHeader(file: TextFile, spans: readonly Span[]): number {
  for (const { text, line } of linesOf(file)) {
    if (line > MAX_TITLE_ROWS) break;
    const isNamed = ({ name, first, last }: Span): boolean =>
      normalizeHeader(text.slice(first - 1, last)) === normalizeHeader(name);
    if (spans.some(isNamed)) return line;
  }
  return 0;
}

function layoutFromHeader(file: TextFile, headerRow: number): Span[] {
  const texts = function* (): Generator<string> {
    for (const { text, line } of linesOf(file)) if (line >= headerRow && !RULE.test(text)) yield text;
  };
  const [header = ''] = texts();
  const spans = headerRow > 0 ? layoutOf(header, texts()) : [];
  if (spans.length > 1) return spans;
  throw new Misread('bad-reader', 'No header shows where the columns lie.', GIVE_LAYOUT, { file: file.name });
}

export const fixedWidthReader: TableReader = {
  guess(bytes: ByteSource, choices) {
    checkHeaderRow(bytes.name, choices.headerRow);
    const notes = new Notes(bytes.name);
    const file = new TextFile(bytes, choices.encoding, notes.warn);
    const layout = String(choices.settings?.layout ?? 'auto');
    const given = layout === 'auto' ? undefined : parseLayout(file.name, layout);
    const [first] = linesOf(file);
    const headerRow = choices.headerRow ?? (given ? findHeader(file, given) : ((first as Line | undefined)?.line ?? 0));
    const settings = {
      layout: writeLayout(given ?? layoutFromHeader(file, headerRow)),
      ...(isPaddedInBytes(file, headerRow) && { counts: 'bytes' }),
    };
    const reader = { format: 'fixed-width', version: 1, encoding: file.encoding, header_row: headerRow, settings };
    return tableOf(file, reader, notes);
  },
  open(bytes, reader) {
    const settings = {
      layout: (value: unknown) => typeof value === 'string',
      counts: (value: unknown) => value === 'bytes',
    };
    checkDecisions(bytes.name, reader, ['encoding', 'header_row'], settings);
    return tableOf(new TextFile(bytes, reader.encoding), reader, new Notes(bytes.name));
  },
};
