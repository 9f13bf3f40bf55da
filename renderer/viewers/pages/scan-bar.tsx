import { useEffect, useState, type ReactElement } from 'react';
import { plural } from '../../../core/platform/portable/text.js';
import { useAction } from '../../bridge/use-action.js';
import { useRequest } from '../../bridge/use-request.js';
import { ActionStatus, Button } from '../../ui/index.js';
import { Legend } from '../viewer-parts.js';

interface Props {
  readonly address: string;
  /** The record on screen is one that OCR might find. */
  readonly isWanted: boolean;
}

/** Offers OCR of a source's scanned pages. Leaving the source stops it, and the pages that were read are kept. */
export function ScanBar({ address, isWanted }: Props): ReactElement | null {
  const action = useAction();
  const { data: scans, reload } = useRequest('pages.scans', isWanted ? { address } : null);
  const [isNeedless, setNeedless] = useState(false);
  useEffect(() => action.cancel, [action.cancel]);

  if (action.busy || (action.error && isWanted)) {
    return (
      <div className="viewer-legend scan-status">
        <ActionStatus action={action} />
        {action.error && (
          <Button small onClick={action.reset}>
            Dismiss
          </Button>
        )}
      </div>
    );
  }
  if (!scans || scans.pages === 0) return null;
  if (isNeedless) return <Legend look="none">No record from this source needs review, so OCR read nothing.</Legend>;
  if (scans.left === 0) {
    const unread = scans.unreadPages;
    if (unread.length === 0) return null;
    return (
      <Legend look="none">
        OCR could not read {unread.length > 1 ? 'pages' : 'page'} {unread.join(', ')}.
      </Legend>
    );
  }
  const read = async (): Promise<void> => {
    setNeedless((await action.run('pages.readScans', { address })) === null);
    reload();
  };
  return (
    <Legend
      look="none"
      controls={
        <Button small onClick={() => void read()}>
          {scans.left < scans.pages ? 'Go on with OCR' : 'Read by OCR'}
        </Button>
      }
    >
      {plural(scans.left, 'scanned page')} to read. OCR finds and grades records on this computer, and never verifies.
    </Legend>
  );
}
