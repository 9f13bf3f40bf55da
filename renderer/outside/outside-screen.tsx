import type { ReactElement } from 'react';
import { useRequest } from '../bridge/use-request.js';
import { Loaded, Page } from '../ui/index.js';
import { OwnCopiesCard } from './own-copies-card.js';
import { RootsCard } from './roots-card.js';
import { SignaturesCard } from './signatures-card.js';
import { TimestampsCard } from './timestamps-card.js';
import './outside.css';

export function OutsideScreen(): ReactElement {
  const request = useRequest('outside.copies', {});
  return (
    <Page
      title="Outside evidence"
      lead="All that the bundle holds came from the client. Check it against what did not."
    >
      <Loaded request={request}>{(held) => <OwnCopiesCard held={held} />}</Loaded>
      <SignaturesCard />
      <TimestampsCard hasReview={request.data?.hasReview ?? false} />
      <RootsCard />
    </Page>
  );
}
