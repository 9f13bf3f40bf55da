import type { ReactElement } from 'react';
import { formatCount, plural } from '../../core/platform/portable/text.js';
import { formatInstant } from '../../core/platform/portable/time.js';
import type { ReviewNote, Signed } from '../../core/verifier/review/views.js';
import { call } from '../bridge/call.js';
import { useRequest } from '../bridge/use-request.js';
import { useIdentity } from '../identity/identity.js';
import { Badge, Card, Text } from '../ui/index.js';
import { SigningButton } from './signing-dialog.js';

function Said({ what, signed: { reviewer, at, note } }: { what: string; signed: Signed }): ReactElement {
  return (
    <div>
      <div className="muted small">
        {what} by <Text>{reviewer}</Text>, {formatInstant(at)}
      </div>
      <Text lines>{note}</Text>
    </div>
  );
}

function Note({ note }: { note: ReviewNote }): ReactElement {
  const { number, about, replies, cleared, fingerprint } = note;
  const isMine = useIdentity().identity?.fingerprint === fingerprint;
  const raised = <Said what="Raised" signed={note} />;
  return (
    <li className="review-note stack tight">
      <div className="spread">
        <h3>
          {number}. <Text>{about}</Text>
        </h3>
        <div className="row">
          {!cleared && (
            <SigningButton
              label="Reply…"
              look={{ small: true }}
              title={`Reply to review note ${number}`}
              asks="Your reply"
              confirm="Reply"
              sign={(signing) => call('reviews.reply', { ...signing, number })}
            >
              {raised}
            </SigningButton>
          )}
          {!cleared && isMine && (
            <SigningButton
              label="Clear…"
              look={{ small: true, icon: 'check' }}
              title={`Clear review note ${number}`}
              confirm="Clear the note"
              sign={(signing) => call('reviews.clearNote', { ...signing, number })}
            >
              {raised}
            </SigningButton>
          )}
          <Badge outlined tone={cleared ? 'signed' : 'warn'} icon={cleared ? 'check' : 'question'}>
            {cleared ? 'Cleared' : 'Open'}
          </Badge>
        </div>
      </div>
      {raised}
      {replies.map((reply, at) => (
        <Said key={at} what="Reply" signed={reply} />
      ))}
      {cleared && <Said what="Cleared" signed={cleared} />}
    </li>
  );
}

export function ReviewNotes(): ReactElement | null {
  const notes = useRequest('reviews.notes', {}).data ?? [];
  if (notes.length === 0) return null;
  const open = notes.filter(({ cleared }) => !cleared).length;
  return (
    <Card title={`${plural(notes.length, 'review note')}, ${open > 0 ? `${formatCount(open)} open` : 'all cleared'}`}>
      {open > 0 && (
        <p className="muted">
          Only the reviewer who raised a note can clear it. To pass on a note or a reply, save a copy of your review and
          send it.
        </p>
      )}
      <ul className="review-notes" aria-label="Review notes">
        {notes.map((note) => (
          <Note key={note.digest} note={note} />
        ))}
      </ul>
    </Card>
  );
}
