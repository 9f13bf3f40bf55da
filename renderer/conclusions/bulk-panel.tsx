import { useState, type ReactElement } from 'react';
import { formatCount, plural } from '../../core/platform/portable/text.js';
import { needsNote } from '../../core/verifier/portable/conclusions.js';
import type { ConclusionVerdict } from '../../core/verifier/review/views.js';
import { useEngagement } from '../app/engagement.js';
import { call, type Input } from '../bridge/call.js';
import { useAction } from '../bridge/use-action.js';
import { useRequest } from '../bridge/use-request.js';
import { useIdentity } from '../identity/identity.js';
import { LateReasonField } from '../reviews/signing-dialog.js';
import { Button, Checkbox, ErrorNotice, Loaded, Notice, TextField } from '../ui/index.js';

const BUTTONS = {
  'sign-off': { words: 'Sign off', icon: 'pen', variant: 'primary' },
  accept: { words: 'Accept the gaps in', icon: 'shield', variant: undefined },
  exception: { words: 'Raise an exception on', icon: 'flag', variant: 'danger' },
  withdraw: { words: 'Withdraw mine on', icon: 'undo', variant: undefined },
} as const;

/** Concludes on many tokens, or on a list of records. Records are signed off one at a time or with their token. */
export function BulkPanel({ many }: { many: Input<'conclusions.onMany'>['many'] }): ReactElement {
  const engagement = useEngagement().id;
  const { ensureIdentity } = useIdentity();
  const request = useRequest('conclusions.onMany', { many });
  const action = useAction();
  const [note, setNote] = useState('');
  const [lateReason, setLateReason] = useState('');
  const [withUnverified, setWithUnverified] = useState(false);
  const [done, setDone] = useState<string>();
  const noun = 'tokens' in many ? 'token' : 'record';
  const verdicts = (Object.keys(BUTTONS) as ConclusionVerdict[]).filter(
    (verdict) => noun === 'token' || verdict !== 'sign-off',
  );

  async function conclude(verdict: ConclusionVerdict, count: number): Promise<void> {
    setDone(undefined);
    const conclusion = {
      engagement,
      many,
      verdict,
      note: note.trim(),
      lateReason,
      withUnverified: withUnverified && verdict === 'sign-off',
    };
    if (!(await action.attempt(async () => (await ensureIdentity()) && call('conclusions.addMany', conclusion))))
      return;
    setNote('');
    setDone(`Recorded in your review for ${plural(count, noun)}.`);
  }

  return (
    <Loaded request={request}>
      {({ total, unverified, eligibleWithUnverified, isCompleted, ...usual }) => {
        const eligible = { ...usual.eligible, ...(withUnverified && { 'sign-off': eligibleWithUnverified }) };
        return (
          <div className="stack">
            <p className="muted">
              Your review will record that this was concluded in bulk, without each one's evidence on screen.
              {noun === 'record' && ' A record is signed off by itself, or with its token.'}
            </p>
            {noun === 'token' && eligible['sign-off'] < total && (
              <Notice tone="warn">
                {formatCount(total - eligible['sign-off'])} of them cannot be signed off, and would be left out.
              </Notice>
            )}
            {unverified > 0 && (
              <Checkbox
                label={`Also sign off ${plural(unverified, 'record')} that the machine could not verify. The note must say why.`}
                checked={withUnverified}
                onChange={setWithUnverified}
              />
            )}
            <TextField
              label="Note"
              multiline
              rows={3}
              maxLength={10_000}
              value={note}
              onChange={setNote}
              hint="Needed to accept a gap or raise an exception."
            />
            {isCompleted && <LateReasonField value={lateReason} onChange={setLateReason} />}
            <div className="row wrap">
              {verdicts
                .filter((verdict) => eligible[verdict] > 0)
                .map((verdict) => {
                  const { words, ...look } = BUTTONS[verdict];
                  const needsReason = needsNote(verdict) || (verdict === 'sign-off' && withUnverified);
                  const isWaiting = action.busy || request.loading || (needsReason && note.trim() === '');
                  return (
                    <Button
                      key={verdict}
                      {...look}
                      disabled={isWaiting}
                      onClick={() => conclude(verdict, eligible[verdict])}
                    >
                      {words} {plural(eligible[verdict], noun)}
                    </Button>
                  );
                })}
            </div>
            {done && (
              <div role="status">
                <Notice tone="signed">{done}</Notice>
              </div>
            )}
            <ErrorNotice error={action.error} />
          </div>
        );
      }}
    </Loaded>
  );
}
