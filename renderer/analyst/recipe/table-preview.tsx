import type { ReactElement } from 'react';
import { visible } from '../../../core/platform/portable/text.js';

const LONGEST_CELL = 60;

interface Props {
  readonly label: string;
  readonly columns: readonly string[];
  readonly rows: readonly (readonly string[])[];
  /** What each chosen column is for, by its name. */
  readonly roles: ReadonlyMap<string, string>;
}

/** The first rows of a file. The chosen columns come first, so that they can be seen in a wide one. */
export function TablePreview({ label, columns, rows, roles }: Props): ReactElement {
  const isChosen = (at: number): boolean => roles.has(columns[at]);
  const order = [...columns.keys()].sort((a, b) => Number(isChosen(b)) - Number(isChosen(a)));
  const cut = (text: string): string =>
    visible(text.replace(/\s*\n\s*/g, ' ').slice(0, LONGEST_CELL)) + (text.length > LONGEST_CELL ? '…' : '');
  return (
    <div className="analyst-preview" tabIndex={0} role="group" aria-label={label}>
      <table>
        <thead>
          <tr>
            {order.map((at) => (
              <th key={at} scope="col" data-chosen={isChosen(at) || undefined}>
                {cut(columns[at])} {isChosen(at) && <span className="analyst-role">{roles.get(columns[at])}</span>}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              {order.map((at) => (
                <td key={at} data-chosen={isChosen(at) || undefined}>
                  {cut(row[at])}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
