// Streams the rows of delimited text once every decision is made. Every row must be as wide as the header.
import { TieoutError } from '../../platform/errors.js';
import { plural } from '../../platform/portable/text.js';
import type { TextFile } from '../encoding.js';
import { MAX_TEXT, inMegabytes } from '../limits.js';
import { separatorName } from '../portable/reader-words.js';
import { ChunkBuilder, wantedMask } from '../table/chunks.js';
import type { Likeness } from '../table/likeness.js';
import { RepeatedHeader } from '../table/repeated-header.js';
import type { RowChunk, Unread } from '../table/table.js';
import { END_OF_COPY } from './copy-text.js';
import { firstRows } from './delimited-layout.js';
import { DelimitedScanner, type Dialect } from './delimited-scanner.js';
import { looseFields, type Bookmark } from './head.js';
import { isClosingNote, isFooter } from './query-output.js';

export interface RowPlan {
  readonly file: TextFile;
  readonly dialect: Dialect;
  /** Empty if there is no header. */
  readonly header: readonly string[];
  readonly headerLine: number;
  /** Rows begin after this line: the header's, or that of a rule under it. */
  readonly lastTitleLine: number;
  /** Fields in each row. Any past the header's must be empty. */
  readonly width: number;
  readonly likeness: Likeness;
  /** Release 1 knew no footer but a count, and took a repeated header for a row. */
  readonly isRelease1: boolean;
}

const OPENS_FOOTER = /^[(.\\CT]/;

function wrongWidth({ file, header, headerLine, width, dialect }: RowPlan, line: number, found: number): TieoutError {
  const others = header.length === width ? `the header on line ${headerLine} has` : 'the first rows have';
  const problem = `This row has ${plural(found, 'field')}, but ${others} ${width}.`;
  const remedy =
    found < width
      ? 'Complete the row, or remove it if it is a note or a total; if it is the last, the file may have been cut short.'
      : `Put quotes round any value that holds ${separatorName(dialect.separator)}, and check that the header names every column.`;
  return new TieoutError('malformed-table', problem, { file: file.name, place: `line ${line}`, remedy });
}

/** Tells rows from what stands among them, and counts the latter. */
class RowSorter {
  private readonly repeats: RepeatedHeader;
  private readonly counted = new Map<Unread['code'], { line: number; count: number; text: string }>();
  private footerLine: number | undefined;
  /** Among the rows, and not before or after them, the width of one that needs no closer look. */
  private plainWidth = 0;

  constructor(
    private readonly plan: RowPlan,
    private readonly scanner: DelimitedScanner,
    private rows: number,
  ) {
    this.repeats = new RepeatedHeader(plan.file.name, plan.isRelease1 ? [] : plan.header);
  }

  /** Of the scanner's last row. Throws if that is malformed. */
  isRow(): boolean {
    const { scanner } = this;
    const isPlain =
      scanner.width === this.plainWidth &&
      !scanner.isBlank &&
      scanner.line === scanner.rowLine + 1 &&
      !this.repeats.mayBegin(scanner.fields[0]);
    if (!isPlain && !this.isOddRow()) return false;
    this.rows++;
    return true;
  }

  private isOddRow(): boolean {
    const { plan, scanner } = this;
    const { fields, width, rowLine } = scanner;
    if (scanner.isBlank || rowLine <= plan.lastTitleLine) return false;
    if (width === 1 && this.isFooter()) return this.count('footer', 1, scanner.rowText);
    if (this.footerLine !== undefined) throw wrongWidth(plan, this.footerLine, 1);
    if (!plan.isRelease1 && this.repeats.mayBegin(fields[0]) && this.isHeader())
      return this.count('repeated-header', 1);
    if (width !== plan.width) throw wrongWidth(plan, rowLine, width);
    for (let at = plan.header.length || width; at < width; at++) {
      if (fields[at].trim() !== '') throw wrongWidth({ ...plan, width: plan.header.length }, rowLine, width);
    }
    if (scanner.line > rowLine + 1) this.countSwallowed();
    if (width > 1 && width <= (plan.header.length || width)) this.plainWidth = width;
    return true;
  }

  get unread(): Unread[] {
    return [...this.counted].map(([code, { line, count, text }]) => {
      if (code === 'footer') return { code, line, count, text, looksLikeRows: false };
      return code === 'inside-quotes'
        ? { code, line, count, looksLikeRows: true }
        : { code: 'repeated-header', line, count, looksLikeRows: false };
    });
  }

  private count(code: Unread['code'], count: number, text = ''): false {
    const before = this.counted.get(code);
    if (before) before.count += count;
    else if (count > 0) this.counted.set(code, { line: this.scanner.rowLine, count, text });
    return false;
  }

  private isFooter(): boolean {
    const { plan, scanner } = this;
    if (plan.width === 1 && (plan.isRelease1 || !OPENS_FOOTER.test(scanner.fields[0]))) return false;
    const text = plan.isRelease1 ? scanner.fields[0] : scanner.rowText;
    const isNote = !plan.isRelease1 && (isClosingNote(text) || text === END_OF_COPY);
    if (!isNote && !isFooter(text, this.rows, plan.file.name, scanner.rowLine)) return false;
    this.footerLine ??= scanner.rowLine;
    this.plainWidth = 0;
    return true;
  }

  private isHeader(): boolean {
    const { file, dialect } = this.plan;
    const head = { file: file.name, text: this.scanner.rowText.replace(/^\ufeff/, ''), isWhole: true };
    return this.repeats.is(firstRows(head, dialect).rows[0]?.cells ?? [], `line ${this.scanner.rowLine}`);
  }

  /** Two stray quotes make one cell of the rows between them. */
  private countSwallowed(): void {
    const { dialect, width, likeness } = this.plan;
    const [first, ...rest] = this.scanner.rowText.split(/\r\n?|\n/).map((line) => looseFields(line, dialect.separator));
    const areDittos = first.length === width && first.includes('"');
    const swallowed = rest.filter((cells) => cells.length === width && (areDittos || likeness.isLikeRow(cells)));
    if (first.length === width) this.count('inside-quotes', swallowed.length);
  }
}

function rereader(plan: RowPlan, from: Bookmark, count: number): RowChunk['reread'] {
  return (columns) => {
    for (const chunk of readRows(plan, columns, from, () => {}, count)) return chunk;
    const where = { file: plan.file.name, remedy: 'Try again.' };
    throw new TieoutError('io', 'The file changed while it was being read.', where);
  };
}

/** With `exactly`, gives that many rows as one chunk. */
export function* readRows(
  plan: RowPlan,
  columns: readonly number[],
  from: Bookmark,
  leave: (unread: Unread) => void,
  exactly?: number,
): Generator<RowChunk> {
  const { file, header, width } = plan;
  const wanted = wantedMask(columns, width).fill(1, header.length || width);
  wanted[0] = 1;
  const scanner = new DelimitedScanner(file.name, plan.dialect, wanted, from.line);
  const builder = new ChunkBuilder(columns, from.row);
  const sorter = new RowSorter(plan, scanner, from.row - 1);
  const most = exactly ?? -1;
  const drain = (): void => {
    while (builder.count !== most && scanner.next()) if (sorter.isRow()) builder.add(scanner.fields, scanner.rowLine);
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
      yield { ...chunk, reread: rereader(plan, bookmark, chunk.count) };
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
  sorter.unread.forEach(leave);
}
