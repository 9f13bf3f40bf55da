import type { ReactElement } from 'react';
import { plural } from '../../core/platform/portable/text.js';
import { useEngagement } from '../app/engagement.js';
import { useNavigation } from '../app/navigation.js';
import { useRequest } from '../bridge/use-request.js';
import { Notice } from '../ui/index.js';

/** The gate is no part of the verdict, so without this an overview could say that nothing has failed and stop there. */
export function GateNotice(): ReactElement | null {
  const { finished, summary } = useEngagement();
  const { showScreen } = useNavigation();
  const hasRuns = finished && 'row-provenance' in summary.kinds;
  const { data: failing } = useRequest('provenance.failingRuns', hasRuns ? {} : null, { live: false });
  if (!failing?.length) return null;
  return (
    <Notice tone="warn" title={`${plural(failing.length, 'recent run fails', 'recent runs fail')} the gate`}>
      The gate asks whether a pipeline’s SQL or inputs changed. It is no part of the verdict.{' '}
      <button type="button" className="link" onClick={() => showScreen('provenance')}>
        See the runs
      </button>
    </Notice>
  );
}
