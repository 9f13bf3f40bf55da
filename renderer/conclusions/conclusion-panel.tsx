import './conclusions.css';
import { useRef, useState, type KeyboardEvent, type ReactElement } from 'react';
import { needsNote } from '../../core/verifier/portable/conclusions.js';
import type { ConclusionVerdict, EvidenceBox, Subject } from '../../core/verifier/review/views.js';
import { ON_ITEM, useCommands, useCommandsWait } from '../app/commands.js';
import { useEngagement, type Engagement } from '../app/engagement.js';
import { call, type Output } from '../bridge/call.js';
import { useAction } from '../bridge/use-action.js';
import { useRequest } from '../bridge/use-request.js';
import { useIdentity } from '../identity/identity.js';
import { LateReasonField } from '../reviews/signing-dialog.js';
import { Button, ErrorNotice, Notice, TextField } from '../ui/index.js';
import { holdKeysDuring } from '../ui/type-ahead.js';
import { ConclusionHistory } from './conclusion-history.js';
import { SignOffUnverified } from './sign-off-unverified.js';
import { useDraft } from './use-draft.js';

interface ConclusionPanelProps {
  readonly subject: Subject;
  /** What the subject is called: "record", "run". */
  readonly noun: string;
  /** False while the evidence for the subject is not on screen: it cannot then be signed off or accepted. */
  readonly ready?: boolean;
  /** Why it is not ready. */
  readonly waitingFor?: string;
  /** A sign-off needs a note, and this asks for it. */
  readonly signOffPrompt?: string;
  /** A box that the reviewer drew, to keep with the conclusion. */
  readonly box?: EvidenceBox;
  readonly onConcluded?: () => void;
}

const CLEARING = 'Say why your exception no longer stands, then press Enter.';
const FINISHING = 'Finish the note that you began, then press Enter.';
const NOTE_PROMPTS: Record<ConclusionVerdict, string> = {
  'sign-off': CLEARING,
  withdraw: CLEARING,
  accept: 'Say why the gap is acceptable, then press Enter.',
  exception: 'Say what is wrong, then press Enter.',
};

function restriction(
  { finished, summary }: Engagement,
  on: Output<'conclusions.on'> | undefined,
  noun: string,
): string | undefined {
  if (summary.type !== 'bundle') return `Conclusions are made on a sealed bundle, and this is a ${summary.type}.`;
  if (!finished) return 'You can conclude when verification has finished.';
  if (on?.hasFailed) return 'What has failed can only take an exception.';
  if (on?.isSound === false) return 'The bundle is damaged, so nothing in it can be signed off.';
  return on?.offered.length === 0
    ? `This ${noun} is not part of the population, so it takes no conclusion.`
    : undefined;
}

function Panel({
  subject,
  noun,
  ready = true,
  waitingFor,
  signOffPrompt,
  box,
  onConcluded,
}: ConclusionPanelProps): ReactElement {
  const engagement = useEngagement();
  const { ensureIdentity } = useIdentity();
  const { data: on, error, loading } = useRequest('conclusions.on', { subject });
  const action = useAction();
  const { note, isResumed, setNote } = useDraft(subject);
  const [lateReason, setLateReason] = useState('');
  /** The verdict that is waiting for its note. */
  const [intended, setIntended] = useState<ConclusionVerdict>();
  const noteField = useRef<HTMLInputElement>(null);

  const isOffered = (verdict: ConclusionVerdict): boolean => on?.offered.includes(verdict) ?? false;
  const isRepeat = (verdict: ConclusionVerdict): boolean =>
    verdict === 'sign-off' && on?.mine === verdict && !note.trim() && !box;
  const can = (verdict: ConclusionVerdict): boolean =>
    isOffered(verdict) &&
    !isRepeat(verdict) &&
    !action.busy &&
    (ready || verdict === 'exception' || verdict === 'withdraw');

  const needsItsNote = (verdict: ConclusionVerdict): boolean =>
    needsNote(verdict) || on?.mine === 'exception' || (verdict === 'sign-off' && signOffPrompt !== undefined);

  function askForNote(verdict: ConclusionVerdict): void {
    setIntended(verdict);
    noteField.current?.focus();
    noteField.current?.setSelectionRange(note.length, note.length);
  }

  function conclude(verdict: ConclusionVerdict): void {
    if (!can(verdict)) return;
    if (needsItsNote(verdict) && note.trim() === '') askForNote(verdict);
    else void holdKeysDuring(record(verdict));
  }

  /** One key must not sign a note that was left half typed. */
  const concludeByKey = (verdict: ConclusionVerdict): void =>
    isResumed && can(verdict) ? askForNote(verdict) : conclude(verdict);

  async function record(verdict: ConclusionVerdict): Promise<boolean> {
    const conclusion = {
      engagement: engagement.id,
      subject,
      verdict,
      note: note.trim(),
      lateReason,
      box: verdict === 'withdraw' ? undefined : box,
    };
    if (!(await action.attempt(async () => (await ensureIdentity()) && call('conclusions.add', conclusion))))
      return false;
    setNote('');
    setIntended(undefined);
    noteField.current?.blur();
    onConcluded?.();
    return true;
  }

  function onNoteKey(event: KeyboardEvent<HTMLElement>): void {
    if (event.key === 'Escape') {
      setIntended(undefined);
      event.currentTarget.blur();
    } else if (event.key === 'Enter' && !event.shiftKey && !event.nativeEvent.isComposing && intended) {
      event.preventDefault();
      conclude(intended);
    }
  }

  useCommands({
    'sign-off': () => concludeByKey('sign-off'),
    accept: () => concludeByKey('accept'),
    exception: () => concludeByKey('exception'),
  });
  useCommandsWait(loading, ON_ITEM);

  function noteHint(): string | undefined {
    if (intended && isResumed) return FINISHING;
    if (intended) return (intended === 'sign-off' && signOffPrompt) || NOTE_PROMPTS[intended];
    if (box) return `Your box on page ${box.page} will be kept with the conclusion.`;
    return isResumed ? 'You began this note earlier. It is not signed yet.' : undefined;
  }

  const hint = restriction(engagement, on, noun) ?? (ready ? undefined : waitingFor);
  return (
    <section className="conclusion-panel stack tight" aria-label={`Conclusion on this ${noun}`}>
      {on && <ConclusionHistory conclusions={on.conclusions} subject={subject} />}
      {on?.isSound && on.problem && <Notice tone="warn">{on.problem}</Notice>}
      {engagement.summary.type === 'bundle' && (
        <>
          <TextField
            ref={noteField}
            label="Note"
            hideLabel
            multiline
            rows={1}
            maxLength={10_000}
            className="conclusion-note"
            placeholder={`Note on this ${noun}`}
            value={note}
            onChange={setNote}
            onKeyDown={onNoteKey}
            hint={noteHint()}
          />
          {on?.isCompleted && <LateReasonField value={lateReason} onChange={setLateReason} />}
          <div className="row wrap">
            {(isOffered('sign-off') || !isOffered('accept')) && (
              <Button
                variant="primary"
                icon="pen"
                title="Sign off (S)"
                disabled={!can('sign-off')}
                onClick={() => conclude('sign-off')}
              >
                {on?.unverified ? 'Sign off the verified' : 'Sign off'}
              </Button>
            )}
            {isOffered('accept') && (
              <Button
                variant={isOffered('sign-off') ? undefined : 'primary'}
                icon="shield"
                title="Accept (A)"
                disabled={!can('accept')}
                onClick={() => conclude('accept')}
              >
                {on?.isMatter ? 'Accept' : subject.type === 'group' ? 'Accept gaps' : 'Accept gap'}
              </Button>
            )}
            <Button
              variant="danger"
              icon="flag"
              title="Raise an exception (X)"
              disabled={!can('exception')}
              onClick={() => conclude('exception')}
            >
              Exception
            </Button>
            {!!on?.unverified && <SignOffUnverified subject={subject} count={on.unverified} />}
            {isOffered('withdraw') && (
              <Button
                small
                variant="quiet"
                title="Withdraw my conclusion"
                disabled={!can('withdraw')}
                onClick={() => conclude('withdraw')}
              >
                Withdraw
              </Button>
            )}
          </div>
        </>
      )}
      {hint && <p className="muted small">{hint}</p>}
      <ErrorNotice error={action.error ?? error} />
    </section>
  );
}

/** Each subject has its own draft, so that a note written for one is never signed onto another. */
export function ConclusionPanel(props: ConclusionPanelProps): ReactElement {
  return <Panel key={JSON.stringify(props.subject)} {...props} />;
}
