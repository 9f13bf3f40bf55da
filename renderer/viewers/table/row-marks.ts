// How a table's rows are marked for a record, and what the legend says of them.
import { formatCount, quoted, visible } from '../../../core/platform/portable/text.js';
import type { TableRow } from '../../../main/engine/sources/table-index.js';
import { capitalised } from '../../ui/capitalised.js';
import type { TableContent } from '../load-content.js';
import type { SourceTarget } from '../source-target.js';
import type { MarkStyle } from '../viewer-parts.js';

type Heading = TableContent['heading'];

/** The id and raw columns, in the file's order. */
export function readColumnsOf({ idColumns, rawColumn }: Heading): number[] {
  return [...new Set([...idColumns, ...(rawColumn === null ? [] : [rawColumn])])].sort((a, b) => a - b);
}

/** `isMatch`: the engine found this row for the id, exactly or loosely. */
export function lookOfRow({ id, verified }: SourceTarget, row: TableRow, isMatch: boolean): MarkStyle | undefined {
  if (row.id !== null && row.id === id && (id !== '' || isMatch)) return verified ? 'verified' : 'cell';
  return isMatch ? 'loose' : undefined;
}

export function describeRow(target: SourceTarget, heading: Heading, row: TableRow): [MarkStyle, string] {
  const look = lookOfRow(target, row, true)!;
  const sheet = row.sheet === undefined ? '' : ` of sheet ${visible(quoted(row.sheet))}`;
  const where = `${capitalised(heading.lineUnit)} ${formatCount(row.line)}${sheet}`;
  if (row.id === '' && !target.id) return [look, `${where} has no id.`];
  if (look === 'loose')
    return [
      look,
      visible(
        `${where}${row.id === null ? '' : ` has the id ${quoted(row.id)}`}: not an exact match. It guides the eye and proves nothing.`,
      ),
    ];
  if (heading.rawColumn === null) return [look, `${where} has this id.`];
  const says = row.cells[heading.rawColumn];
  const cell = `column ${quoted(heading.columns[heading.rawColumn])} ${says === '' ? 'is blank' : `says ${quoted(says)}`}`;
  return [look, visible(`${where}${look === 'verified' ? ', verified' : ''}: ${cell}.`)];
}
