import { createContext, useContext, useEffect, useEffectEvent } from 'react';
import type { Match } from '../../core/sources/passages/portable/document.js';
import type { RecordFilter } from '../../core/verifier/records/views.js';
import type { ReviewState } from '../../core/verifier/review/views.js';
import type { SourceTarget } from '../viewers/source-target.js';
import type { ScreenName } from './screens.js';

/** Records to list: by id, by the position of an entry, by handle, or by a filter. */
export interface RecordSet {
  /** What the set is, for the reviewer: "Sample of 59". */
  readonly label?: string;
  readonly ids?: readonly string[];
  readonly seqs?: readonly number[];
  readonly indexes?: readonly number[];
  readonly filter?: RecordFilter;
  readonly conclusion?: ReviewState;
  readonly match?: Match;
  readonly retired?: boolean;
  /** The handle of the record to start on; by default the first. */
  readonly start?: number;
  /** Offers the way back to its result. */
  readonly isSample?: boolean;
}

/** Where another screen has sent the reviewer. Each journey is a new object. */
export type Destination =
  | { readonly list: 'records'; readonly set: RecordSet }
  | { readonly list: 'tokens'; readonly token?: string }
  | { readonly list: 'findings'; readonly severity?: 'error' | 'warning' }
  | { readonly list: 'search' }
  | {
      readonly list: 'sources';
      readonly address: string;
      readonly at?: Pick<SourceTarget, 'id' | 'place' | 'columns' | 'recipe'>;
    }
  | { readonly list: 'mappings'; readonly version: string };

export interface Navigation {
  readonly destination: Destination | undefined;
  readonly go: (destination: Destination) => void;
  readonly showRecords: (set: RecordSet) => void;
  readonly showToken: (token: string) => void;
  readonly showScreen: (name: ScreenName) => void;
  readonly openBundle: (handle: string) => void;
  readonly goHome: () => void;
}

export const NavigationContext = createContext<Navigation | null>(null);

/** Calls `arrive` once for each journey, the one that mounted this component included. */
export function useArrival(arrive: (destination: Destination) => void): void {
  const { destination } = useNavigation();
  const onArrival = useEffectEvent(arrive);
  useEffect(() => void (destination && onArrival(destination)), [destination]);
}

export function useNavigation(): Navigation {
  return useContext(NavigationContext)!;
}
