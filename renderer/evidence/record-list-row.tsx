import type { ReactElement } from 'react';
import type { ListedRecord } from '../../main/engine/handlers/records.js';
import { ConclusionBadge } from '../conclusions/conclusion-badge.js';
import { StatusBadge, Text } from '../ui/index.js';
import { MatchBadge } from './passage.js';

export function RecordListRow({ record }: { record: ListedRecord }): ReactElement {
  const { id, label, value, field, status, match, conclusion, throughToken } = record;
  return (
    <div className="list-row">
      <div className="spread">
        <strong className="mono ellipsis">
          <Text>{id || '(blank id)'}</Text>
        </strong>
        <StatusBadge status={status} />
      </div>
      <div className="spread list-row-detail small">
        <span className="grow ellipsis">
          {value !== null && (
            <>
              <Text>{value}</Text>{' '}
            </>
          )}
          <span className="muted">
            <Text>{id ? field : label}</Text>
          </span>
        </span>
        {match && status !== 'verified' && conclusion === 'unreviewed' && (
          <MatchBadge match={match} isOcr={record.ocr} />
        )}
        <ConclusionBadge state={conclusion} throughToken={throughToken} />
      </div>
    </div>
  );
}
