import { useState, type FormEvent, type ReactElement } from 'react';
import { formatInstant } from '../../core/platform/portable/time.js';
import type { EngagementDetails } from '../../core/verifier/review/views.js';
import { useEngagement } from '../app/engagement.js';
import { call, type Output } from '../bridge/call.js';
import { useAction } from '../bridge/use-action.js';
import { useIdentity } from '../identity/identity.js';
import { LateReasonField, useIsLate } from '../reviews/signing-dialog.js';
import { Button, Card, ErrorNotice, Text, TextField } from '../ui/index.js';

export type Typed = Partial<EngagementDetails>;
type Described = Output<'workpapers.contents'>['described'];

/** What has been typed and is in no review yet, so that a paper would leave it out. */
export const unsignedIn = (typed: Typed, described: Described): Typed =>
  Object.fromEntries(Object.entries(typed).filter(([part, text]) => text.trim() !== described[part as keyof Typed]));

interface FirstPageCardProps {
  readonly described: Described;
  readonly typed: Typed;
  readonly onType: (typed: Typed) => void;
}

export function FirstPageCard({ described, typed, onType }: FirstPageCardProps): ReactElement {
  const engagement = useEngagement().id;
  const { ensureIdentity } = useIdentity();
  const isLate = useIsLate();
  const action = useAction();
  const [lateReason, setLateReason] = useState('');
  const unsigned = unsignedIn(typed, described);
  const isChanged = Object.keys(unsigned).length > 0;
  const field = (
    part: keyof EngagementDetails,
  ): { value: string; maxLength: number; onChange: (text: string) => void } => ({
    value: typed[part] ?? described[part],
    maxLength: 10_000,
    onChange: (text) => onType({ ...typed, [part]: text }),
  });
  const sign = async (event: FormEvent): Promise<void> => {
    event.preventDefault();
    const request = { engagement, lateReason, ...unsigned };
    if (await action.attempt(async () => (await ensureIdentity()) && call('workpapers.describe', request))) onType({});
  };
  return (
    <Card title="The first page">
      <form className="stack" onSubmit={sign}>
        <div className="workpaper-first-page">
          <TextField label="Client" {...field('client')} />
          <TextField label="Period" {...field('period')} />
          <TextField
            label="Objective"
            multiline
            rows={2}
            placeholder="If left empty: to test that each value follows from its source, and that none was left out."
            {...field('objective')}
          />
          <TextField label="Conclusion" multiline rows={2} placeholder="In your own words." {...field('conclusion')} />
        </div>
        {isLate && isChanged && <LateReasonField value={lateReason} onChange={setLateReason} />}
        <ErrorNotice error={action.error} />
        <div className="row">
          <Button
            type="submit"
            icon="pen"
            variant={isChanged ? 'primary' : undefined}
            disabled={!isChanged || action.busy}
          >
            Sign into my review
          </Button>
          <span className="muted small">
            {isChanged ? (
              'Sign this before you save a paper.'
            ) : described.concluded ? (
              <Text>{`Concluded by ${described.concluded.reviewer}, ${formatInstant(described.concluded.at)}.`}</Text>
            ) : (
              'The population, the work, the results and who did it are filled in from the reviews.'
            )}
          </span>
        </div>
      </form>
    </Card>
  );
}
