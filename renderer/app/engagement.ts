import { createContext, useContext } from 'react';
import type { EngagementState } from '../../main/engine/handlers/bundle.js';

export interface Engagement extends EngagementState {
  /** Grows when verification ends, and with every conclusion or change of trust. */
  readonly revision: number;
}

export const EngagementContext = createContext<Engagement | null>(null);

/** The open bundle. Only for screens inside one. */
export function useEngagement(): Engagement {
  return useContext(EngagementContext)!;
}
