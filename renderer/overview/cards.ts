import type { ComponentType } from 'react';

/** Further cards on the overview, once verification has finished. Each gives null where it has nothing to say. */
export const OVERVIEW_CARDS: readonly ComponentType[] = [];
