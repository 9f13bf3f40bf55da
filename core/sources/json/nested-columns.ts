// A value inside a JSON row's nested object is the column `outer.inner`, once it is asked for by that name.
import { TieoutError } from '../../platform/errors.js';
import { findColumn } from '../table/columns.js';
import type { RowChunk, Table } from '../table/table.js';
import { END, JsonCursor, OPEN_OBJECT, wholeText } from '../../platform/json-cursor.js';
import { duplicateKey } from './json-rows.js';

interface NestedColumn {
  readonly name: string;
  /** The column that holds the outermost object, and the keys that lead in from it. */
  readonly outer: number;
  readonly keys: readonly string[];
}

/** Undefined where there is no such member. */
function memberOf(text: string, key: string, name: string): string | undefined {
  const cursor = new JsonCursor(wholeText(text, name));
  if (cursor.peek() !== OPEN_OBJECT) return undefined;
  let found: string | undefined;
  for (let each = cursor.firstKey(); each !== undefined; each = cursor.nextKey()) {
    if (each !== key) cursor.skip();
    else if (found === undefined) found = cursor.cell();
    else throw duplicateKey(cursor, key);
  }
  if (cursor.peek() !== END) throw cursor.unexpected('the end of the value');
  return found;
}

function valuesOf(
  table: Table,
  { name, keys }: NestedColumn,
  cells: readonly string[],
  { lines }: RowChunk,
): (string | undefined)[] {
  return cells.map((cell, at) => {
    try {
      return keys.reduce<string | undefined>((text, key) => (text ? memberOf(text, key, name) : undefined), cell);
    } catch (error) {
      if (!(error instanceof TieoutError)) throw error;
      const where = { file: table.name, place: `${table.lineUnit} ${lines[at]}`, remedy: error.remedy };
      throw new TieoutError(error.code, error.problem, where);
    }
  });
}

/** Undefined unless some row has it, so that a misspelt name is a missing column and not a blank one. */
function findNested(table: Table, name: string): NestedColumn | undefined {
  const [first, ...keys] = name.split('.');
  const outer = keys.length > 0 && findColumn(table, name) === undefined ? findColumn(table, first) : undefined;
  if (outer === undefined) return undefined;
  const column = { name, outer, keys };
  for (const chunk of table.rows([outer])) {
    if (valuesOf(table, column, chunk.cells[0], chunk).some((value) => value !== undefined)) return column;
  }
  return undefined;
}

/** Adds those of `names` that some row has. */
export function withNestedColumns(table: Table, names: readonly string[]): Table {
  const nested = [...new Set(names)].flatMap((name) => findNested(table, name) ?? []);
  if (nested.length === 0) return table;
  const nestedAt = (column: number): NestedColumn | undefined => nested[column - table.columns.length];
  return {
    ...table,
    columns: [...table.columns, ...nested.map(({ name }) => name)],
    *rows(columns) {
      for (const chunk of table.rows(columns.map((column) => nestedAt(column)?.outer ?? column))) {
        const cells = chunk.cells.map((outer, at) => {
          const column = nestedAt(columns[at]);
          return column ? valuesOf(table, column, outer, chunk).map((value) => value ?? '') : outer;
        });
        yield { ...chunk, cells };
      }
    },
  };
}
