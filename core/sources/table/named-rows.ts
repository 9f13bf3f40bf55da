import { basename } from 'node:path';
import { checkpoint, type Work } from '../../platform/work.js';
import { findColumn, requireColumn } from './columns.js';
import type { Table } from './table.js';

export interface NamedColumns {
  readonly required: readonly string[];
  readonly optional?: readonly string[];
}

/** Visits each row's cells, the required columns first. An absent column reads as ''. The array is reused. */
export async function forEachNamedRow(
  table: Table,
  { required, optional = [] }: NamedColumns,
  work: Work,
  visit: (cells: readonly string[], line: number) => void,
): Promise<void> {
  const found = [...required.map((name) => requireColumn(table, name)), ...optional.map((n) => findColumn(table, n))];
  const present = found.flatMap((column, at) => (column === undefined ? [] : at));
  const cells = found.map(() => '');
  for (const chunk of table.rows(present.map((at) => found[at]!))) {
    for (let row = 0; row < chunk.count; row++) {
      for (let at = 0; at < present.length; at++) cells[present[at]] = chunk.cells[at][row];
      visit(cells, chunk.lines[row]);
    }
    await checkpoint(work, `Reading ${basename(table.name)}`, chunk.progress, 1);
  }
}
