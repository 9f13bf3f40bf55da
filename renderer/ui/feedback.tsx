import type { ReactElement, ReactNode } from 'react';
import { visible, visibleLines } from '../../core/platform/portable/text.js';
import type { Progress } from '../../core/platform/work.js';
import type { Action } from '../bridge/use-action.js';
import type { RequestState } from '../bridge/use-request.js';
import { Button } from './button.js';
import { Icon, type IconName } from './icon.js';
import { shown } from './page.js';
import type { Tone } from './status.js';

const TONE_ICONS: Readonly<Record<Tone, IconName>> = {
  good: 'check',
  warn: 'warning',
  bad: 'error',
  info: 'info',
  neutral: 'info',
  signed: 'pen',
};

export function Notice({
  tone = 'info',
  title,
  children,
}: {
  tone?: Tone;
  title?: ReactNode;
  children?: ReactNode;
}): ReactElement {
  return (
    <div className={`notice tone-${tone}`} role={tone === 'bad' ? 'alert' : undefined}>
      <Icon name={TONE_ICONS[tone]} />
      <div className="grow">
        {title && <div className="notice-title">{shown(title)}</div>}
        {shown(children)}
      </div>
    </div>
  );
}

export function ErrorNotice({
  error,
}: {
  error: { readonly message: string } | null | undefined;
}): ReactElement | null {
  return error ? <Notice tone="bad">{visibleLines(error.message)}</Notice> : null;
}

interface EmptyStateProps {
  readonly icon?: IconName;
  readonly title: string;
  readonly action?: ReactNode;
  readonly children?: ReactNode;
}

export function EmptyState({ icon = 'info', title, action, children }: EmptyStateProps): ReactElement {
  return (
    <div className="empty-state">
      <Icon name={icon} size={32} />
      <div className="empty-title">{shown(title)}</div>
      {children && <div className="muted">{shown(children)}</div>}
      {action}
    </div>
  );
}

/** Appears only after a moment, so that quick answers do not flicker. */
export function Spinner(): ReactElement {
  return <span className="spinner" role="status" aria-label="Working" />;
}

export function ProgressBar({
  progress,
  onCancel,
}: {
  progress: Progress | undefined;
  onCancel?: () => void;
}): ReactElement {
  const stage = visible(progress?.stage ?? 'Working');
  const fraction = progress && progress.total > 0 ? Math.min(1, progress.done / progress.total) : undefined;
  return (
    <div className="progress row">
      <div className="grow">
        <div className="spread small muted">
          <span className="ellipsis">{stage}…</span>
          {fraction !== undefined && <span>{Math.floor(fraction * 100)}%</span>}
        </div>
        <progress aria-label={stage} value={fraction} />
      </div>
      {onCancel && (
        <Button small onClick={onCancel}>
          Cancel
        </Button>
      )}
    </div>
  );
}

/** Put it beside the button that starts the action. */
export function ActionStatus({ action }: { action: Action }): ReactElement {
  return action.busy ? (
    <ProgressBar progress={action.progress} onCancel={action.cancel} />
  ) : (
    <ErrorNotice error={action.error} />
  );
}

export function Loaded<Data>({
  request,
  children,
}: {
  request: RequestState<Data>;
  children: (data: Data) => ReactNode;
}): ReactNode {
  if (request.error) return <ErrorNotice error={request.error} />;
  if (request.data !== undefined) return children(request.data);
  if (!request.loading) return null;
  return request.progress ? (
    <ProgressBar progress={request.progress} />
  ) : (
    <div className="empty-state">
      <Spinner />
    </div>
  );
}
