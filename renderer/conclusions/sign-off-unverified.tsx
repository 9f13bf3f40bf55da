import type { ReactElement } from 'react';
import { formatCount, plural } from '../../core/platform/portable/text.js';
import type { Subject } from '../../core/verifier/review/views.js';
import { call } from '../bridge/call.js';
import { SigningButton } from '../reviews/signing-dialog.js';

/** A group's sign-off covers what the machine verified. This is the way to choose more. */
export function SignOffUnverified({ subject, count }: { subject: Subject; count: number }): ReactElement {
  return (
    <SigningButton
      label={`Sign off with the ${formatCount(count)} unverified…`}
      look={{ small: true, variant: 'quiet' }}
      title="Sign off what the machine could not verify"
      asks="Why they need not be tested one by one"
      confirm="Sign off in bulk"
      sign={(signing) => call('conclusions.add', { ...signing, subject, verdict: 'sign-off', withUnverified: true })}
    >
      <p>
        This also signs off {plural(count, 'item that needs', 'items that need')} review. The verdict and the workpaper
        will say that they were neither verified by machine nor tested one by one.
      </p>
    </SigningButton>
  );
}
