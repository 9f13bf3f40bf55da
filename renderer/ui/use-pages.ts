import { useEffect, useEffectEvent, useMemo, useReducer, useState } from 'react';
import { asRequestError, type RequestError } from '../bridge/call.js';

const PAGE_SIZE = 100;
const PAGES_KEPT = 30;

export type LoadPage<Item> = (offset: number, limit: number) => Promise<readonly Item[]> | readonly Item[];

export interface Pages<Item> {
  /** Undefined until its page has come. */
  readonly itemAt: (index: number) => Item | undefined;
  /** Loads the page if need be. */
  readonly fetchItem: (index: number) => Promise<Item | undefined>;
  readonly error: RequestError | undefined;
}

interface Page<Item> {
  readonly revision: unknown;
  readonly loaded: Promise<readonly Item[]>;
  items: readonly Item[] | undefined;
}

/**
 * Keeps the pages that hold rows `first` to `end` loaded. A new `sourceKey` forgets every page at once; after a new
 * `revision` the old rows stay until the new ones come.
 */
export function usePages<Item>(
  load: LoadPage<Item>,
  first: number,
  end: number,
  sourceKey: string,
  revision?: unknown,
): Pages<Item> {
  const { pages } = useMemo(() => ({ sourceKey, pages: new Map<number, Page<Item>>() }), [sourceKey]);
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const [failure, setFailure] = useState<{ pages: unknown; error: RequestError }>();

  function fetchPage(number: number): Promise<readonly Item[]> {
    const known = pages.get(number);
    if (known && known.revision === revision) return known.loaded;
    const loaded = (async () => load(number * PAGE_SIZE, PAGE_SIZE))().then(
      (items) => {
        page.items = items;
        setFailure(undefined);
        redraw();
        return items;
      },
      (error) => {
        if (pages.get(number) === page) pages.delete(number);
        setFailure({ pages, error: asRequestError(error) });
        return [];
      },
    );
    const page: Page<Item> = { revision, loaded, items: known?.items };
    pages.delete(number);
    pages.set(number, page);
    return loaded;
  }

  const firstPage = Math.floor(first / PAGE_SIZE);
  const endPage = Math.ceil(end / PAGE_SIZE);
  const fetchShown = useEffectEvent(() => {
    for (let number = firstPage; number < endPage; number++) void fetchPage(number);
    for (const number of pages.keys()) {
      if (pages.size > PAGES_KEPT && (number < firstPage || number >= endPage)) pages.delete(number);
    }
  });
  useEffect(() => fetchShown(), [firstPage, endPage, pages, revision]);

  return {
    itemAt: (index) => pages.get(Math.floor(index / PAGE_SIZE))?.items?.[index % PAGE_SIZE],
    fetchItem: async (index) => (await fetchPage(Math.floor(index / PAGE_SIZE)))[index % PAGE_SIZE],
    error: failure?.pages === pages ? failure.error : undefined,
  };
}
