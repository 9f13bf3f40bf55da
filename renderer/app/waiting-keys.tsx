import type { ReactElement } from 'react';
import { plural } from '../../core/platform/portable/text.js';
import { useTypeAhead } from '../ui/type-ahead.js';

/** Takes the keys that were typed ahead, and says so if they have to wait for long. */
export function WaitingKeys(): ReactElement | null {
  const count = useTypeAhead();
  if (count === 0) return null;
  return (
    <div className="waiting-keys small" role="status">
      {plural(count, 'key is', 'keys are')} waiting for the screen. Click anywhere to cancel.
    </div>
  );
}
