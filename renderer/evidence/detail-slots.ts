import type { ReactNode } from 'react';
import type { Finding } from '../../core/format/portable/status.js';

/** What the three panes give a record's or a token's detail to place. */
export interface DetailSlots {
  /** The finding by which the reviewer came here. */
  readonly finding: Finding | undefined;
  readonly recomputeAction: ReactNode;
  /** The outcome of Recompute, if it has been run on this token. */
  readonly recomputed: boolean | undefined;
  readonly conclusionPanel: ReactNode;
}
