import type { Piece } from '../content.js';
import type { PdfColumns } from '../reading.js';
import { findHeaders, type Header } from './header.js';
import type { Line, LinedPage, LinedSheet } from './lines.js';
import type { Row } from './rows.js';
import { Table } from './table.js';
import { stemsOf } from './wording.js';

export interface Tables {
  /** In document order. */
  readonly rows: readonly Row[];
  /** The lines that were read as rows. */
  readonly read: ReadonlySet<Line>;
  /** The text on those lines that is under no header. */
  readonly beside: ReadonlySet<Piece>;
  /** The lines of tables that have the id column, and say nothing like the value column: a list of owners, say. */
  readonly unrelated: ReadonlySet<Line>;
  readonly hasHeader: boolean;
}

const AMENDS = /\b(amend|correct|revis|chang|replac|supersed|final|adopt|now\b|to\b)/i;

export function findTables(pages: readonly LinedPage[], columns: PdfColumns): Tables {
  const tables: Table[] = [];
  const unrelated: Table[] = [];
  let carried: Table[] = [];

  function start(sheet: LinedSheet, { cells, named }: Header, before: readonly Table[]): Table[] {
    if (named.length > 0) {
      const earlier = (copy: number): Table | undefined =>
        before[copy]?.page < sheet.page && before[copy] !== unrelated.at(-1) ? before[copy] : undefined;
      const started = named.map((own, copy) => new Table(cells, own, sheet.page, earlier(copy)));
      tables.push(...started);
      return started;
    }
    const rawStems = stemsOf(columns.rawColumn);
    // The end of a row can stand so close under a repeated header that it seems part of the column's name.
    if (cells.some(({ text }) => stemsOf(text).join().startsWith(rawStems.join())))
      for (const table of before) table.doubtPageBreak(sheet.page);
    const isRelated = ({ text }: { text: string }): boolean =>
      AMENDS.test(text) || stemsOf(text).some((stem) => rawStems.includes(stem));
    const idStems = stemsOf(columns.idColumns[0]).join();
    const id = cells.findIndex(({ text }) => stemsOf(text).join() === idStems);
    if (id < 0 || rawStems.length === 0 || cells.some((cell, at) => at !== id && isRelated(cell))) return [];
    unrelated.push(new Table(cells, { ids: [id], raw: id === 0 ? 1 : 0 }, sheet.page));
    return unrelated.slice(-1);
  }

  for (const { page, sheets } of pages) {
    sheets.forEach((sheet, index) => {
      let open = index === 0 ? carried.filter((table) => table.page === page - 1) : [];
      let next = 0;
      for (const header of findHeaders(sheet, columns)) {
        for (const table of open) table.read(sheet, sheet.lines.slice(next, header.first));
        open = start(sheet, header, open);
        next = header.last + 1;
      }
      for (const table of open) table.read(sheet, sheet.lines.slice(next));
      if (index === 0) carried = open;
    });
  }
  return {
    rows: tables.flatMap((table) => table.rows).sort((a, b) => a.page - b.page),
    read: new Set(tables.flatMap((table) => table.lines)),
    beside: new Set(tables.flatMap((table) => table.beside)),
    unrelated: new Set(unrelated.flatMap((table) => table.lines)),
    hasHeader: tables.length > 0,
  };
}
