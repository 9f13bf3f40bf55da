import { useState, type ReactElement } from 'react';
import { plural } from '../../core/platform/portable/text.js';
import { call } from '../bridge/call.js';
import { useAction } from '../bridge/use-action.js';
import { useIdentity } from '../identity/identity.js';
import { TrustDialog } from '../identity/trust-dialog.js';
import { Button, ErrorNotice, Facts, Hash, Notice, Text } from '../ui/index.js';
import { ReviewCard, headLabel, tallyOf, type HeldReview } from './review-card.js';
import { SigningDialog } from './signing-dialog.js';

interface ReviewDialogProps {
  readonly review: HeldReview;
  readonly onClose: () => void;
}

function CountersignDialog({ review, onClose }: ReviewDialogProps): ReactElement {
  const { name, links, summary } = review;
  return (
    <SigningDialog
      title="Countersign this review"
      confirm="Countersign"
      onClose={onClose}
      sign={(remarks) => call('reviews.countersign', { name, head: summary.head!, ...remarks })}
    >
      <p>
        You record in your own review that you have reviewed the {plural(links, 'line')} signed by{' '}
        <Text>{summary.reviewer}</Text>. If that file is later cut or rewritten, it will show.
      </p>
      <Facts
        items={[
          ['Conclusions', tallyOf(review)],
          [headLabel(review), <Hash value={summary.head!} label="head" />],
        ]}
      />
      {!summary.completed && <Notice tone="warn">It is not complete. What is added later will not be covered.</Notice>}
      {summary.status !== 'trusted' && <Notice tone="warn">You have not trusted its key.</Notice>}
    </SigningDialog>
  );
}

export function OtherReview({ review }: { review: HeldReview }): ReactElement {
  const { identity } = useIdentity();
  const remove = useAction();
  const [dialog, setDialog] = useState<'trust' | 'countersign'>();
  const close = (): void => setDialog(undefined);
  const { name, summary, findings, publicKey, isLoaded, isCountersignedByUser } = review;
  const canCountersign =
    !isCountersignedByUser &&
    publicKey !== identity?.publicKey &&
    findings.every(({ severity }) => severity !== 'error');
  const actions = (
    <>
      {isLoaded && (
        <Button variant="quiet" icon="trash" onClick={() => remove.run('reviews.remove', { name })}>
          Unload
        </Button>
      )}
      {findings.some(({ code }) => code === 'review-key-untrusted') && (
        <Button icon="key" onClick={() => setDialog('trust')}>
          Trust this key…
        </Button>
      )}
      {canCountersign && (
        <Button icon="pen" onClick={() => setDialog('countersign')}>
          Countersign…
        </Button>
      )}
    </>
  );
  return (
    <ReviewCard review={review} title={`Review by ${summary.reviewer ?? 'an unknown reviewer'}`} actions={actions}>
      <ErrorNotice error={remove.error} />
      {dialog === 'trust' && (
        <TrustDialog
          claimedName={review.summary.reviewer!}
          publicKey={review.publicKey!}
          fingerprint={review.summary.fingerprint!}
          onClose={close}
        />
      )}
      {dialog === 'countersign' && <CountersignDialog review={review} onClose={close} />}
    </ReviewCard>
  );
}
