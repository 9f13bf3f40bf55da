import type { ReactElement } from 'react';
import { plural } from '../../core/platform/portable/text.js';
import { formatInstant } from '../../core/platform/portable/time.js';
import { registerText } from '../../core/verifier/portable/conclusions.js';
import { useNavigation } from '../app/navigation.js';
import { call } from '../bridge/call.js';
import { SigningButton } from '../reviews/signing-dialog.js';
import { Card, Facts, Notice } from '../ui/index.js';
import type { ComparisonSummary } from './change-lists.js';

export function RollForwardCard({ comparison }: { comparison: ComparisonSummary }): ReactElement {
  const { reviews, reliable, exceptions, rolledForward } = comparison;
  const { showScreen } = useNavigation();
  const same = plural(reliable, 'record');
  const reviewers = reviews.map(
    ({ reviewer, status }) => `${reviewer ?? 'Unknown'}${status === 'trusted' ? '' : ' (not trusted)'}`,
  );
  const action = reliable > 0 && (
    <SigningButton
      label={rolledForward ? 'Roll forward again…' : 'Roll forward…'}
      look={{ variant: rolledForward ? undefined : 'primary', icon: 'arrow' }}
      title="Roll forward"
      confirm={`Rely on it for ${same}`}
      sign={(signing) => call('compare.rollForward', signing)}
    >
      <p>
        You conclude on {same} that a trusted reviewer concluded on in the earlier bundle, with the same value and
        status now. Your review records this as reliance on that review, not as a test.
      </p>
      <p className="muted">What is new or changed is left for you to test, and exceptions still stand.</p>
    </SigningButton>
  );
  return (
    <Card title="The earlier review" actions={action}>
      {rolledForward && (
        <Notice tone="signed">{`Rolled forward by ${rolledForward.reviewer}, ${formatInstant(rolledForward.at)}.`}</Notice>
      )}
      {reviews.length === 0 ? (
        <p className="muted">None was found. Add its reviews to rely on them and to see their exceptions.</p>
      ) : (
        <Facts
          items={[
            ['Reviewed by', reviewers.join(', ')],
            ['Can be relied on', `${same}, concluded on before and the same now`],
            [
              'Its exceptions',
              <button type="button" className="link" onClick={() => showScreen('exceptions')}>
                {registerText(exceptions)}
              </button>,
            ],
          ]}
        />
      )}
    </Card>
  );
}
