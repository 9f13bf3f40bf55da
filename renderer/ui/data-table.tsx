import { useState, type ReactElement, type ReactNode } from 'react';
import { formatCount } from '../../core/platform/portable/text.js';
import { Button, classes } from './button.js';
import { shown } from './page.js';

const ROWS_AT_ONCE = 200;

export interface Column<Row> {
  readonly header: string;
  readonly cell: (row: Row, index: number) => ReactNode;
  readonly numeric?: boolean;
  readonly mono?: boolean;
}

interface DataTableProps<Row> {
  readonly label: string;
  readonly rows: readonly Row[];
  readonly columns: readonly Column<Row>[];
  readonly onRowClick?: (row: Row) => void;
  readonly isSelected?: (row: Row) => boolean;
  readonly empty?: ReactNode;
}

export function DataTable<Row>({
  label,
  rows,
  columns,
  onRowClick,
  isSelected,
  empty,
}: DataTableProps<Row>): ReactElement {
  const [limit, setLimit] = useState(ROWS_AT_ONCE);
  if (rows.length === 0) return <div className="muted">{empty ?? 'None.'}</div>;
  return (
    <div className="table-scroll" tabIndex={0}>
      <table className="data-table" aria-label={label}>
        <thead>
          <tr>
            {columns.map(({ header, numeric }, at) => (
              <th key={at} scope="col" className={classes(numeric && 'numeric')}>
                {shown(header) || <span className="sr-only">Actions</span>}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, limit).map((row, index) => (
            <tr
              key={index}
              aria-current={isSelected?.(row) || undefined}
              tabIndex={onRowClick && 0}
              onClick={() => onRowClick?.(row)}
              onKeyDown={(event) => event.key === 'Enter' && event.target === event.currentTarget && onRowClick?.(row)}
            >
              {columns.map(({ cell, numeric, mono }, at) => {
                const content = cell(row, index);
                return (
                  <td key={at} className={classes(numeric && 'numeric', mono && 'mono')}>
                    {numeric && Number.isInteger(content) ? formatCount(content as number) : shown(content)}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > limit && (
        <Button small variant="quiet" onClick={() => setLimit(limit + 5 * ROWS_AT_ONCE)}>
          Show more ({formatCount(rows.length - limit)} left)
        </Button>
      )}
    </div>
  );
}
