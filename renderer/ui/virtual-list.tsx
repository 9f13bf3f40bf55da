import { useEffect, useId, useRef, type KeyboardEvent, type ReactElement, type ReactNode } from 'react';
import { ErrorNotice } from './feedback.js';
import { holdKeysDuring } from './type-ahead.js';
import { usePages, type LoadPage } from './use-pages.js';
import { useVirtualRows } from './use-virtual-rows.js';

/** The keys that were held, for a list in which several rows can be chosen. */
export interface SelectKeys {
  readonly toggle: boolean;
  readonly extend: boolean;
}

interface VirtualListProps<Item> {
  readonly label: string;
  readonly count: number;
  readonly rowHeight: number;
  readonly load: LoadPage<Item>;
  /** Names what is listed. A new one forgets the rows and goes to the top. */
  readonly sourceKey: string;
  /** A new one reloads the rows in place. */
  readonly revision?: unknown;
  readonly renderRow: (item: Item, index: number) => ReactNode;
  readonly selected?: number | null;
  readonly onSelect?: (index: number, item: Item, keys: SelectKeys) => void;
  /** Makes it a list in which several rows can be chosen. */
  readonly isChosen?: (item: Item) => boolean;
  readonly scrollTo?: number;
  readonly empty?: ReactNode;
}

export function VirtualList<Item>(props: VirtualListProps<Item>): ReactElement {
  const {
    label,
    count,
    rowHeight,
    load,
    sourceKey,
    revision,
    renderRow,
    selected = null,
    onSelect,
    isChosen,
    scrollTo,
    empty,
  } = props;
  const id = useId();
  const { attach, first, end, trackHeight, windowHeight, offsetOf, reveal } = useVirtualRows(count, rowHeight);
  const { itemAt, fetchItem, error } = usePages(load, first, end, sourceKey, revision);
  /** The row that the user last asked for, which may still be loading. */
  const asked = useRef<number | null>(null);

  useEffect(() => {
    asked.current = null;
    reveal(0);
  }, [sourceKey, reveal]);
  useEffect(() => void (selected !== null && selected >= 0 && reveal(selected)), [selected, sourceKey, reveal]);
  useEffect(() => void (scrollTo !== undefined && reveal(scrollTo, 'center')), [scrollTo, reveal]);

  async function select(index: number, keys: SelectKeys): Promise<void> {
    asked.current = index;
    const item = itemAt(index) ?? (await fetchItem(index));
    if (asked.current !== index) return;
    asked.current = null;
    reveal(index);
    if (item !== undefined) onSelect?.(index, item, keys);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const from = asked.current ?? selected ?? first - 1;
    const screenful = Math.max(1, end - first - 2);
    const to = {
      ArrowDown: from + 1,
      ArrowUp: from - 1,
      PageDown: from + screenful,
      PageUp: from - screenful,
      Home: 0,
      End: count - 1,
    }[event.key];
    if (to === undefined || !onSelect) return;
    event.preventDefault();
    void holdKeysDuring(select(Math.max(0, Math.min(count - 1, to)), { toggle: false, extend: event.shiftKey }));
  }

  if (count === 0) return <>{empty}</>;
  const indexes = Array.from({ length: Math.max(0, end - first) }, (_, at) => first + at);
  return (
    <>
      <ErrorNotice error={error} />
      <div
        ref={attach}
        className="virtual-list"
        role={onSelect ? 'listbox' : 'list'}
        aria-label={label}
        aria-busy={indexes.length === 0 || indexes.some((index) => itemAt(index) === undefined)}
        aria-multiselectable={isChosen && true}
        aria-activedescendant={
          selected !== null && selected >= first && selected < end ? `${id}-${selected}` : undefined
        }
        tabIndex={0}
        onKeyDown={onKeyDown}
      >
        <div style={{ height: trackHeight }}>
          <div className="virtual-window" style={{ height: windowHeight }}>
            {indexes.map((index) => {
              const item = itemAt(index);
              return (
                <div
                  key={index}
                  id={`${id}-${index}`}
                  className="virtual-row"
                  role={onSelect ? 'option' : 'listitem'}
                  aria-selected={onSelect && (isChosen ? item !== undefined && isChosen(item) : index === selected)}
                  data-active={index === selected || undefined}
                  aria-posinset={index + 1}
                  aria-setsize={count}
                  style={{ top: offsetOf(index), height: rowHeight }}
                  onClick={(event) =>
                    void select(index, { toggle: event.ctrlKey || event.metaKey, extend: event.shiftKey })
                  }
                >
                  {item === undefined ? <span className="sr-only">Loading</span> : renderRow(item, index)}
                </div>
              );
            })}
          </div>
        </div>
      </div>
    </>
  );
}
