import { useState, type ReactElement } from 'react';
import { useEngagement } from '../app/engagement.js';
import { call } from '../bridge/call.js';
import { chooseSaveTarget } from '../bridge/files.js';
import { useAction } from '../bridge/use-action.js';
import { Button, Card, ErrorNotice, Notice } from '../ui/index.js';
import { REVIEW_FILTERS, ReviewCard, type HeldReview } from './review-card.js';
import { SigningDialog } from './signing-dialog.js';

function CompleteDialog({ onClose }: { onClose: () => void }): ReactElement {
  const left = useEngagement().summary.todo;
  return (
    <SigningDialog
      title="Complete your review"
      confirm="Complete and lock"
      onClose={onClose}
      sign={(signing) => call('reviews.complete', signing)}
    >
      <p>This locks your review. Anything added afterwards must give its reason, and shows who added it and when.</p>
      {left.length > 0 && (
        <Notice tone="warn" title="Still open">
          {left.join(' ')}
        </Notice>
      )}
    </SigningDialog>
  );
}

export function OwnReview({ review }: { review: HeldReview | undefined }): ReactElement {
  const { name } = useEngagement();
  const save = useAction();
  const [saved, setSaved] = useState<{ path: string; head: string | null }>();
  const [isCompleting, setCompleting] = useState(false);
  if (!review) {
    return (
      <Card title="Your review">
        <p className="muted">It begins when you first sign off, raise an exception, draw a sample or countersign.</p>
      </Card>
    );
  }
  const { status, completed, reviewer, head } = review.summary;
  const saveCopy = async (): Promise<void> => {
    const defaultName = `${`${name.replace(/\.zip$/i, '')} ${reviewer ?? ''}`.replace(/[^\p{L}\p{N}.@-]+/gu, '-')}.tieout-review`;
    const target = await chooseSaveTarget({
      title: 'Save a copy of your review',
      defaultName,
      filters: REVIEW_FILTERS,
    });
    if (target && (await save.run('reviews.saveCopy', { target: target.handle })))
      setSaved({ path: target.path, head });
  };
  const actions = (
    <>
      {status !== 'invalid' && (
        <Button icon="save" onClick={saveCopy}>
          Save a copy…
        </Button>
      )}
      {!completed && status !== 'invalid' && (
        <Button variant="primary" icon="lock" onClick={() => setCompleting(true)}>
          Complete…
        </Button>
      )}
    </>
  );
  return (
    <ReviewCard review={review} title="Your review" actions={actions}>
      <ErrorNotice error={save.error} />
      {saved?.head === head && <Notice tone="good">{`Saved a copy as ${saved.path}`}</Notice>}
      {isCompleting && <CompleteDialog onClose={() => setCompleting(false)} />}
    </ReviewCard>
  );
}
