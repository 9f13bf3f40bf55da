import type { ReactElement, ReactNode } from 'react';
import { plural } from '../../core/platform/portable/text.js';
import { formatInstant } from '../../core/platform/portable/time.js';
import type { Output } from '../bridge/call.js';
import { useAction } from '../bridge/use-action.js';
import { Badge, Button, Card, ErrorNotice, Facts, Hash, Notice, Text } from '../ui/index.js';
import { ReviewLog } from './review-log.js';

export type HeldReview = Output<'reviews.list'>[number];

export const REVIEW_FILTERS = [{ name: 'Tieout reviews', extensions: ['tieout-review'] }];

function Badges({ review: { summary, countersignedBy, isOwn, findings } }: { review: HeldReview }): ReactElement {
  if (summary.status === 'invalid')
    return (
      <div className="toolbar">
        <Badge tone="bad" icon="cross">
          Cannot be read
        </Badge>
      </div>
    );
  const hasErrors = findings.some(({ severity }) => severity === 'error');
  return (
    <div className="toolbar">
      {hasErrors ? (
        <Badge tone="bad" icon="cross">
          Has errors
        </Badge>
      ) : (
        <Badge tone="good" icon="check">
          Signatures and chain verified
        </Badge>
      )}
      {!isOwn && summary.status === 'trusted' && (
        <Badge tone="good" icon="key">
          Key trusted
        </Badge>
      )}
      {summary.status !== 'trusted' && (
        <Badge tone="warn" icon="key">
          Key not trusted
        </Badge>
      )}
      {summary.completed ? (
        <Badge outlined tone="signed" icon="lock">
          Completed
        </Badge>
      ) : (
        <Badge outlined icon="clock">
          In progress
        </Badge>
      )}
      {countersignedBy.some(({ current }) => current) && (
        <Badge outlined tone="signed" icon="pen">
          Countersigned
        </Badge>
      )}
    </div>
  );
}

/** The conclusions that have not been replaced or withdrawn. */
export function tallyOf({ standing }: HeldReview): string {
  const counts = [
    plural(standing['sign-off'], 'sign-off'),
    plural(standing.accept, 'acceptance'),
    plural(standing.exception, 'exception'),
  ];
  return counts.join(', ');
}

export const headLabel = ({ links }: HeldReview): string => `Head (${plural(links, 'line')})`;

function ReviewFacts({ review }: { review: HeldReview }): ReactElement {
  const { summary, trustedAs, completion, countersignedBy } = review;
  const countersigned = countersignedBy.map(
    ({ reviewer, at, current }) => `${reviewer}, ${formatInstant(at)}${current ? '' : ' (before its last lines)'}`,
  );
  return (
    <div className="columns">
      <Facts
        items={[
          ['Reviewer', <Text>{summary.reviewer}</Text>],
          trustedAs !== summary.reviewer && trustedAs !== null && ['On your list as', <Text>{trustedAs}</Text>],
          ['Key', <Hash value={summary.fingerprint!} full label="fingerprint" />],
          [headLabel(review), <Hash value={summary.head!} label="head" />],
        ]}
      />
      <Facts
        items={[
          ['Conclusions', tallyOf(review)],
          completion && ['Completed', formatInstant(completion.at)],
          countersigned.length > 0 && ['Countersigned by', countersigned.join('; ')],
        ]}
      />
    </div>
  );
}

function Unreadable({ review: { name, summary } }: { review: HeldReview }): ReactElement {
  const action = useAction();
  return (
    <>
      <Facts items={[['File', summary.path]]} />
      <div className="spread">
        <p className="muted">
          Nothing in it counts, and nothing is written to it. To go on, set it aside and load a good copy. The file is
          kept in the same folder, with “set-aside” in its name.
        </p>
        <Button icon="box" onClick={() => action.run('reviews.setAside', { name })}>
          Set it aside
        </Button>
      </div>
      <ErrorNotice error={action.error} />
    </>
  );
}

interface ReviewCardProps {
  readonly review: HeldReview;
  readonly title: string;
  readonly actions: ReactNode;
  /** How the actions went. */
  readonly children?: ReactNode;
}

export function ReviewCard({ review, title, actions, children }: ReviewCardProps): ReactElement {
  const isIntact = review.summary.status !== 'invalid';
  return (
    <Card title={title} actions={actions}>
      {children}
      <Badges review={review} />
      {review.findings
        .filter(({ code }) => code !== 'review-late-addition')
        .map(({ severity, message }, at) => (
          <Notice key={at} tone={severity === 'error' ? 'bad' : 'warn'}>
            {message}
          </Notice>
        ))}
      {isIntact ? <ReviewFacts review={review} /> : <Unreadable review={review} />}
      {isIntact && <ReviewLog name={review.name} label={title} isOwn={review.isOwn} />}
    </Card>
  );
}
