import type { ReactElement } from 'react';
import { STATUSES, type Status, type StatusCounts } from '../../core/format/portable/status.js';
import { formatCount } from '../../core/platform/portable/text.js';
import { StatusBadge, StatusBar } from '../ui/index.js';

const MEANINGS: Readonly<Record<Status, string>> = {
  verified: 'The value follows from the enclosed source and mapping.',
  'needs-review': 'A machine cannot decide, so the auditor will read the source.',
  failed: 'The source, the mapping or the token contradicts the value.',
  irrecoverable: 'Declared: the source was never archived.',
  quarantined: 'Refused, and kept with the reason.',
  unstamped: 'A live value that has no token.',
};

/** The statuses that occur, each with what it means to the analyst. */
export function CountsByStatus({ counts }: { counts: StatusCounts }): ReactElement {
  return (
    <>
      <StatusBar counts={counts} />
      <table className="analyst-counts" aria-label="Records by status">
        <tbody>
          {STATUSES.filter((status) => counts[status] > 0 || status === 'verified').map((status) => (
            <tr key={status}>
              <th scope="row">
                <StatusBadge status={status} />
              </th>
              <td data-status={status}>{formatCount(counts[status])}</td>
              <td className="muted">{MEANINGS[status]}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
