import { useId, type KeyboardEvent, type ReactElement, type ReactNode } from 'react';
import { formatCount } from '../../core/platform/portable/text.js';

const COMPACT = new Intl.NumberFormat('en', { notation: 'compact' });
const shortCount = (count: number): string => (count < 10_000 ? formatCount(count) : COMPACT.format(count));

interface TabsProps<Id extends string> {
  readonly label: string;
  readonly tabs: readonly { readonly id: Id; readonly label: string; readonly count?: number }[];
  readonly selected: Id;
  readonly onSelect: (id: Id) => void;
  readonly children?: ReactNode;
}

export function Tabs<Id extends string>({ label, tabs, selected, onSelect, children }: TabsProps<Id>): ReactElement {
  const base = useId();
  const current = tabs.findIndex((tab) => tab.id === selected);
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    const next = (current + step + tabs.length) % tabs.length;
    onSelect(tabs[next].id);
    (event.currentTarget.children[next] as HTMLElement).focus();
  };
  return (
    <div className="tabs">
      <div className="tab-list" role="tablist" aria-label={label} onKeyDown={onKeyDown}>
        {tabs.map((tab, at) => (
          <button
            key={tab.id}
            id={`${base}-${at}`}
            type="button"
            role="tab"
            className="tab"
            aria-selected={at === current}
            aria-controls={`${base}-panel`}
            tabIndex={at === current ? 0 : -1}
            onClick={() => onSelect(tab.id)}
          >
            {tab.label}{' '}
            {tab.count !== undefined && (
              <span className="tab-count" title={formatCount(tab.count)}>
                {shortCount(tab.count)}
              </span>
            )}
          </button>
        ))}
      </div>
      <div id={`${base}-panel`} className="tab-panel" role="tabpanel" aria-labelledby={`${base}-${current}`}>
        {children}
      </div>
    </div>
  );
}
