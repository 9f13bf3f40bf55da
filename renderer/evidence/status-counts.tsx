import type { ReactElement } from 'react';
import { STATUSES, type Status, type StatusCounts } from '../../core/format/portable/status.js';
import { formatCount } from '../../core/platform/portable/text.js';
import { StatusBadge, StatusBar } from '../ui/index.js';

interface CountsProps {
  readonly counts: StatusCounts;
  /** Shows the statuses that no record has, too. */
  readonly withZeros?: boolean;
  readonly onShow: (status: Status) => void;
}

export function StatusCountButtons({ counts, withZeros, onShow }: CountsProps): ReactElement {
  return (
    <div className="stack tight">
      <StatusBar counts={counts} />
      <div className="status-counts">
        {STATUSES.filter((status) => withZeros || counts[status] > 0).map((status) => (
          <button key={status} type="button" disabled={counts[status] === 0} onClick={() => onShow(status)}>
            <strong>{formatCount(counts[status])}</strong> <StatusBadge status={status} />
          </button>
        ))}
      </div>
    </div>
  );
}
