// A dictionary, such as {"Transitional": "TR"}, as a table with one row for each key.
import { TieoutError } from '../../platform/errors.js';
import { quoted } from '../../platform/portable/text.js';
import type { Table, TableOptions } from '../table/table.js';

const PAIR_COLUMNS = ['(key)', '(value)'];

export function wantsPairs({ expectColumns = [], isLookup }: TableOptions): boolean {
  return expectColumns.length === 0 ? !!isLookup : expectColumns.every((name) => PAIR_COLUMNS.includes(name));
}

/** `object` is a lone JSON object, read as one row. */
export function asPairs(object: Table): Table {
  const keys = object.columns;
  const values = [...object.rows([...keys.keys()])].flatMap(({ cells }) => cells.map(([value]) => value));
  const nested = values.findIndex((value) => /^[[{]/.test(value));
  if (nested >= 0) {
    throw new TieoutError('malformed-table', `${quoted(keys[nested])} holds a list or an object, not one value.`, {
      file: object.name,
      remedy: 'Write one flat object, such as {"Transitional": "TR"}, or a table of two columns.',
    });
  }
  const lines = keys.map((_, at) => at + 1);
  return {
    ...object,
    columns: PAIR_COLUMNS,
    *rows(columns) {
      const cells = columns.map((column) => [keys, values][column]);
      if (keys.length > 0) yield { count: keys.length, firstRow: 1, cells, lines, progress: 1 };
    },
  };
}
