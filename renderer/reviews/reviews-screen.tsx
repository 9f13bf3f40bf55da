import type { ReactElement } from 'react';
import { call } from '../bridge/call.js';
import { chooseFiles, type PickedFile } from '../bridge/files.js';
import { useAction } from '../bridge/use-action.js';
import { useRequest } from '../bridge/use-request.js';
import { ActionStatus, Button, DropZone, Loaded, Page } from '../ui/index.js';
import { OtherReview } from './other-review.js';
import { OwnReview } from './own-review.js';
import { REVIEW_FILTERS } from './review-card.js';
import { ReviewNotes } from './review-notes.js';
import './reviews.css';

export function ReviewsScreen(): ReactElement {
  const request = useRequest('reviews.list', {});
  const loading = useAction();
  const load = (files: PickedFile[]): Promise<void> =>
    loading.attempt(async (options) => {
      for (const { handle } of files) await call('reviews.load', { file: handle }, options);
    });
  const choose = async (): Promise<void> =>
    load(await chooseFiles({ title: 'Load a review', filters: REVIEW_FILTERS }));
  return (
    <DropZone className="review-drop" onDrop={load}>
      <Page
        title="Reviews"
        lead="Each reviewer's conclusions are a signed chain in a file of their own, outside the bundle."
        actions={
          <Button icon="file" onClick={choose}>
            Load a review…
          </Button>
        }
      >
        <ActionStatus action={loading} />
        <Loaded request={request}>
          {(reviews) => {
            const own = reviews.find(({ isOwn }) => isOwn);
            const others = reviews.filter(({ isOwn }) => !isOwn);
            return (
              <>
                <ReviewNotes />
                <OwnReview review={own} />
                {others.map((review) => (
                  <OtherReview key={review.name} review={review} />
                ))}
                {others.length === 0 && (
                  <p className="muted">
                    To raise notes on a colleague's work and countersign it, load their review file or drop it here.
                  </p>
                )}
              </>
            );
          }}
        </Loaded>
      </Page>
    </DropZone>
  );
}
