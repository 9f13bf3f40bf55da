import type { ReactElement } from 'react';
import { Notice } from '../ui/index.js';
import { useEngagement } from './engagement.js';

/** Heads every screen, since whoever alters a bundle can make its values agree with its sources. */
export function SealCaveat(): ReactElement | null {
  const { rungs, type } = useEngagement().summary;
  const broken = rungs.find(({ name, state }) => (name === 'intact' || name === 'signed') && state === 'fails');
  if (!broken) return null;
  return (
    <Notice tone="warn" title={`Do not rely on “Verified”: the check “${broken.title}” fails`}>
      It says only that a value follows from the enclosed files, and this {type} may not be what its sender made.
    </Notice>
  );
}
