import { useState, type ReactElement, type ReactNode } from 'react';
import type { ReviewState, Subject } from '../../core/verifier/review/views.js';
import { useEngagement } from '../app/engagement.js';
import { Badge, Button, Dialog } from '../ui/index.js';
import { ConclusionBadge } from './conclusion-badge.js';
import { ConclusionPanel } from './conclusion-panel.js';

/** What stands on something that is no item, where "gap accepted" would be the wrong words. */
export function MatterBadge({ state }: { state: ReviewState | undefined }): ReactElement {
  if (state !== 'accepted') return <ConclusionBadge state={state} />;
  return (
    <Badge outlined tone="signed" icon="shield">
      Accepted
    </Badge>
  );
}

interface ConcludeButtonProps {
  readonly subject: Subject;
  readonly noun: string;
  /** What is being concluded on, for the dialog. */
  readonly children: ReactNode;
}

/** For a row of a list, which has no room for the panel. */
export function ConcludeButton({ subject, noun, children }: ConcludeButtonProps): ReactElement | null {
  const [isOpen, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  if (useEngagement().summary.type !== 'bundle') return null;
  return (
    <>
      <Button small onClick={() => setOpen(true)}>
        Conclude…
      </Button>
      {isOpen && (
        <Dialog title={`Conclude on this ${noun}`} onClose={close}>
          {children}
          <ConclusionPanel subject={subject} noun={noun} onConcluded={close} />
        </Dialog>
      )}
    </>
  );
}
