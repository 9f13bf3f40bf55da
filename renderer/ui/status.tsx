import type { ReactElement, ReactNode } from 'react';
import { STATUSES, STATUS_LABELS, type ShownStatus, type StatusCounts } from '../../core/format/portable/status.js';
import { formatCount } from '../../core/platform/portable/text.js';
import { classes } from './button.js';
import { Icon, type IconName } from './icon.js';

export type Tone = 'good' | 'warn' | 'bad' | 'info' | 'neutral' | 'signed';

const LOOKS: Readonly<Record<ShownStatus, { tone: Tone; icon: IconName }>> = {
  verified: { tone: 'good', icon: 'check' },
  'needs-review': { tone: 'warn', icon: 'question' },
  failed: { tone: 'bad', icon: 'cross' },
  irrecoverable: { tone: 'neutral', icon: 'ban' },
  quarantined: { tone: 'info', icon: 'box' },
  unstamped: { tone: 'neutral', icon: 'minus' },
  pending: { tone: 'neutral', icon: 'clock' },
  retired: { tone: 'neutral', icon: 'trash' },
};

interface BadgeProps {
  readonly tone?: Tone;
  readonly icon?: IconName;
  /** What a person concluded is outlined; what the machine found is filled. */
  readonly outlined?: boolean;
  readonly children: ReactNode;
}

export function Badge({ tone = 'neutral', icon, outlined, children }: BadgeProps): ReactElement {
  return (
    <span className={classes(`badge tone-${tone}`, outlined && 'outlined')}>
      {icon && <Icon name={icon} size={13} />}
      {children}
    </span>
  );
}

export function StatusBadge({ status }: { status: ShownStatus }): ReactElement {
  return <Badge {...LOOKS[status]}>{STATUS_LABELS[status]}</Badge>;
}

/** The mark alone, for where the word is beside it or there is no room. */
export function StatusMark({ status }: { status: ShownStatus }): ReactElement {
  const { tone, icon } = LOOKS[status];
  return (
    <span className={`toned tone-${tone}`} role="img" aria-label={STATUS_LABELS[status]} title={STATUS_LABELS[status]}>
      <Icon name={icon} size={14} />
    </span>
  );
}

export function StatusBar({ counts }: { counts: StatusCounts }): ReactElement {
  const present = STATUSES.filter((status) => counts[status] > 0);
  const words =
    present.map((status) => `${STATUS_LABELS[status]}: ${formatCount(counts[status])}`).join(', ') ||
    STATUS_LABELS.pending;
  return (
    <div className="status-bar" role="img" aria-label={words} title={words}>
      {present.map((status) => (
        <span key={status} className={`tone-${LOOKS[status].tone}`} style={{ flexGrow: counts[status] }} />
      ))}
    </div>
  );
}
