import type { ReactElement } from 'react';
import { reconciliation } from '../../core/verifier/portable/reconciliation.js';
import { useEngagement } from '../app/engagement.js';
import { Card, DataTable } from '../ui/index.js';

/** The same table as in the report and the workbook. */
export function WorkDoneCard(): ReactElement | null {
  const { basis } = useEngagement().summary;
  if (basis.not_reviewed === basis.items) return null;
  const { columns, rows } = reconciliation(basis);
  return (
    <Card title="Work done">
      <DataTable
        label="Work done"
        rows={rows}
        columns={columns.map((header, at) => ({
          header,
          numeric: at > 0,
          cell: (row: (typeof rows)[number]) => row[at],
        }))}
      />
    </Card>
  );
}
