import type { ReactElement } from 'react';
import { STATUSES, STATUS_LABELS, type ShownStatus, type Status } from '../../core/format/portable/status.js';
import { REVIEW_STATE_LABELS } from '../../core/verifier/portable/conclusions.js';
import type { ReviewState } from '../../core/verifier/review/views.js';
import { IconButton, SelectField, Text } from '../ui/index.js';

interface FiltersProps {
  readonly status: ShownStatus | undefined;
  readonly onStatus: (status: Status | undefined) => void;
  readonly conclusion: ReviewState | undefined;
  readonly onConclusion: (conclusion: ReviewState | undefined) => void;
}

export function StatusFilters({ status, onStatus, conclusion, onConclusion }: FiltersProps): ReactElement {
  const states = Object.keys(REVIEW_STATE_LABELS) as ReviewState[];
  return (
    <div className="list-filters">
      <SelectField<ShownStatus | ''>
        label="Status"
        hideLabel
        value={status ?? ''}
        onChange={(value) => onStatus(STATUSES.find((each) => each === value))}
        options={[
          { value: '', label: 'Any status' },
          ...STATUSES.map((value) => ({ value, label: STATUS_LABELS[value] })),
        ]}
      />
      <SelectField<ReviewState | ''>
        label="Conclusion"
        hideLabel
        value={conclusion ?? ''}
        onChange={(value) => onConclusion(value || undefined)}
        options={[
          { value: '', label: 'Any conclusion' },
          ...states.map((value) => ({ value, label: REVIEW_STATE_LABELS[value] })),
        ]}
      />
    </div>
  );
}

export function FilterChip({ label, onRemove }: { label: string; onRemove: () => void }): ReactElement {
  return (
    <span className="filter-chip">
      <span className="ellipsis">
        <Text>{label}</Text>
      </span>
      <IconButton small icon="cross" label="Remove this filter" onClick={onRemove} />
    </span>
  );
}
