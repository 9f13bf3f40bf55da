import { useState, type CSSProperties, type ReactElement } from 'react';
import { formatCount, visible } from '../../../core/platform/portable/text.js';
import type { TableRow } from '../../../main/engine/sources/table-index.js';
import { capitalised } from '../../ui/capitalised.js';
import type { TableContent } from '../load-content.js';
import type { MarkStyle } from '../viewer-parts.js';
import { readColumnsOf } from './row-marks.js';

const CHARACTER_PX = 7.6;
const PADDING_PX = 20;
const WIDEST_PX = 280;

interface Props {
  readonly heading: TableContent['heading'];
  readonly rowCount: number | undefined;
  readonly viewWidth: number;
  readonly rows: readonly {
    readonly index: number;
    readonly row: TableRow | undefined;
    readonly look: MarkStyle | undefined;
    readonly isSought: boolean;
  }[];
  /** How far the first row has slid under the header. */
  readonly offset: number;
}

/** The columns that were read stick to the edges, so that a wide table always shows both the id and its value. */
export function TableGrid({ heading, rowCount, viewWidth, rows, offset }: Props): ReactElement {
  const { columns, idColumns, rawColumn, lineUnit } = heading;
  // Columns only ever grow, so that they do not jitter as the table scrolls.
  const [longest, setLongest] = useState(() => columns.map(({ length }) => length));
  const lengths = longest.map((length, at) => Math.max(length, ...rows.map(({ row }) => row?.cells[at].length ?? 0)));
  if (lengths.some((length, at) => length > longest[at])) setLongest(lengths);

  const numberWidth = Math.ceil(
    Math.max(
      lineUnit.length,
      formatCount(Math.max(rowCount ?? heading.rowsSoFar, rows.at(-1)?.row?.line ?? 0)).length + 1,
    ) *
      CHARACTER_PX +
      PADDING_PX,
  );
  const read = readColumnsOf(heading);
  const widths = lengths.map((length, at) => {
    const widest = read.includes(at)
      ? Math.min(WIDEST_PX, Math.max(60, (viewWidth - numberWidth) / read.length))
      : WIDEST_PX;
    return Math.floor(Math.min(widest, Math.max(length, read.includes(at) ? 8 : 2) * CHARACTER_PX + PADDING_PX + 1));
  });
  const total = (some: readonly number[]): number => some.reduce((sum, at) => sum + widths[at], 0);
  const pins = new Map<number, CSSProperties>(
    read.map((at, order) => [
      at,
      { left: numberWidth + total(read.slice(0, order)), right: total(read.slice(order + 1)) },
    ]),
  );
  const roleOf = (at: number): string | undefined =>
    at === rawColumn ? 'raw' : idColumns.includes(at) ? 'id' : undefined;

  return (
    <table
      className="source-table"
      aria-label="Rows of the source"
      aria-rowcount={rowCount === undefined ? -1 : rowCount + 1}
      style={{ width: numberWidth + total([...widths.keys()]) }}
    >
      <thead>
        <tr aria-rowindex={1}>
          <th scope="col" className="source-line" style={{ width: numberWidth }}>
            {capitalised(lineUnit)}
          </th>
          {columns.map((name, at) => (
            <th
              key={at}
              scope="col"
              data-role={roleOf(at)}
              title={visible(name)}
              style={{ width: widths[at], ...pins.get(at) }}
            >
              {visible(name) || <span className="sr-only">Unnamed column</span>}
            </th>
          ))}
          <td />
        </tr>
      </thead>
      <tbody style={{ translate: `0 ${offset}px` }}>
        {rows.map(({ index, row, look, isSought }) => (
          <tr key={index} aria-rowindex={index + 2} data-look={look} data-sought={isSought || undefined}>
            <th scope="row" className="source-line">
              {look && (
                <span role="img" aria-label={look === 'loose' ? 'Loose match' : 'Match'}>
                  ▸{' '}
                </span>
              )}
              {row ? formatCount(row.line) : '…'}
            </th>
            {columns.map((_, at) => {
              const text = visible(row?.cells[at].replace(/\r\n?|\n/g, '↵') ?? '');
              return (
                <td
                  key={at}
                  data-role={roleOf(at)}
                  style={pins.get(at)}
                  title={text.length * CHARACTER_PX > widths[at] - PADDING_PX ? text : undefined}
                >
                  {text}
                </td>
              );
            })}
            <td />
          </tr>
        ))}
      </tbody>
    </table>
  );
}
