import type { ReactElement } from 'react';
import { formatCount } from '../../core/platform/portable/text.js';
import type { Match } from '../../core/sources/passages/portable/document.js';
import { useEngagement } from '../app/engagement.js';
import { useRequest } from '../bridge/use-request.js';
import { Button, SelectField } from '../ui/index.js';
import { MATCH_LOOKS } from './passage.js';

interface Props {
  readonly match: Match | undefined;
  readonly onMatch: (match: Match | undefined) => void;
  readonly onRead: () => void;
}

/** Nothing, unless some records' sources are prose. */
export function MatchFilter({ match, onMatch, onRead }: Props): ReactElement | null {
  const { finished, summary } = useEngagement();
  const counts = useRequest('records.countMatches', finished ? {} : null).data;
  const present = (Object.keys(MATCH_LOOKS) as Match[]).filter((each) => counts?.[each]);
  if (!counts || present.length === 0) return null;
  return (
    <div className="list-filters">
      <SelectField<Match | ''>
        label="Match"
        hideLabel
        value={match ?? ''}
        onChange={(value) => onMatch(value || undefined)}
        options={[
          { value: '', label: 'Any match' },
          ...present.map((value) => ({ value, label: `${MATCH_LOOKS[value].label} (${formatCount(counts[value])})` })),
        ]}
      />
      {counts.agrees > 0 && summary.type === 'bundle' && (
        <Button title="Read the passages that agree as a list, and sign them off together" onClick={onRead}>
          Quotations…
        </Button>
      )}
    </div>
  );
}
