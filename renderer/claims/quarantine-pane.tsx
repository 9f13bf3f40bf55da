import type { ReactElement } from 'react';
import { formatCount } from '../../core/platform/portable/text.js';
import type { QuarantineList } from '../../core/verifier/kinds/refused-rows.js';
import { DataTable } from '../ui/index.js';
import { ConclusionFooter } from './conclusion-footer.js';

export function QuarantinePane({ kind, list }: { kind: string; list: QuarantineList }): ReactElement {
  const { groupKey, rows, total } = list;
  return (
    <div className="pane">
      <div className="pane-body stack" tabIndex={0}>
        <p className="muted">
          These rows were refused when they were imported, and no later import has mended them.
          {total > rows.length && ` The first ${formatCount(rows.length)} are shown; the findings list them all.`}
        </p>
        <DataTable
          label="Quarantined rows"
          rows={rows}
          columns={[
            { header: 'File', cell: (row) => row.file },
            { header: 'Place', cell: (row) => row.place },
            { header: 'Id', cell: (row) => row.id ?? '', mono: true },
            { header: 'Reason', cell: (row) => row.reason },
          ]}
        />
      </div>
      <ConclusionFooter subject={{ type: 'group', kind, key: groupKey }} noun="quarantine" />
    </div>
  );
}
