import './claims.css';
import type { ComponentProps, ReactElement } from 'react';
import { ConclusionPanel } from '../conclusions/conclusion-panel.js';

export function ConclusionFooter(props: ComponentProps<typeof ConclusionPanel>): ReactElement {
  return (
    <div className="claims-footer">
      <ConclusionPanel {...props} />
    </div>
  );
}
