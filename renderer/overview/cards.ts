import type { ComponentType } from 'react';
import { MapCard } from '../maps/map-card.js';

/** Further cards on the overview, once verification has finished. Each gives null where it has nothing to say. */
export const OVERVIEW_CARDS: readonly ComponentType[] = [MapCard];
