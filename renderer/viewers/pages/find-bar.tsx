import { useEffect, useEffectEvent, useState, type ReactElement } from 'react';
import { IconButton } from '../../ui/index.js';
import { Stepper } from '../viewer-parts.js';
import type { PagedDocument } from './paged-document.js';
import { useSearch, type Hit, type Search } from './use-search.js';

const NO_HITS: Readonly<Record<Search['state'], string>> = {
  idle: '',
  searching: 'Searching…',
  done: 'No matches',
  'too-many': '',
  'no-text': 'This document has no text to search',
};

export interface Found {
  readonly hits: readonly Hit[];
  readonly activeHit: Hit | undefined;
}

interface Props {
  readonly paged: PagedDocument;
  readonly onFound: (found: Found) => void;
  readonly onClose: () => void;
}

export function FindBar({ paged, onFound, onClose }: Props): ReactElement {
  const [{ query, at }, setAsked] = useState({ query: '', at: 0 });
  const { hits, state } = useSearch(paged, query);
  const report = useEffectEvent(onFound);
  useEffect(() => report({ hits, activeHit: hits[at] }), [hits, at]);

  return (
    <div className="viewer-toolbar" role="search" aria-label="Document">
      <input
        autoFocus
        className="viewer-input grow"
        aria-label="Find in the document"
        placeholder="Find in the document"
        maxLength={200}
        value={query}
        onChange={(event) => setAsked({ query: event.target.value, at: 0 })}
        onKeyDown={({ key, shiftKey }) => {
          if (key === 'Escape') onClose();
          if (key === 'Enter' && hits.length > 0)
            setAsked({ query, at: (at + hits.length + (shiftKey ? -1 : 1)) % hits.length });
        }}
      />
      <span className="viewer-tools muted" role="status" aria-busy={state === 'searching'}>
        {hits.length === 1 && '1 match'}
        {hits.length === 0 && NO_HITS[state]}
        {hits.length > 1 && (
          <Stepper noun="match" at={at} count={hits.length} onStep={(at) => setAsked({ query, at })} />
        )}
        {hits.length > 0 && state === 'searching' && 'so far'}
        {state === 'too-many' && 'or more'}
      </span>
      <IconButton small variant="quiet" icon="cross" label="Close the search" onClick={onClose} />
    </div>
  );
}
