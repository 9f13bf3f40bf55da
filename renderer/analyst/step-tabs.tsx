import { Fragment, useId, type KeyboardEvent, type ReactElement, type ReactNode } from 'react';
import { formatCount } from '../../core/platform/portable/text.js';
import type { Step } from './ledger.js';

export interface StepTab {
  readonly id: Step;
  /** The heading of the group that it begins. */
  readonly group?: string;
  readonly label: string;
  readonly count?: number;
  readonly content: ReactNode;
}

interface Props {
  readonly steps: readonly StepTab[];
  readonly selected: Step;
  readonly onSelect: (step: Step) => void;
}

/** The analyst's screens, listed down the side. */
export function StepTabs({ steps, selected, onSelect }: Props): ReactElement {
  const base = useId();
  const onKeyDown = (event: KeyboardEvent): void => {
    const move = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!move) return;
    event.preventDefault();
    const { id } = steps.at((steps.findIndex((step) => step.id === selected) + move) % steps.length)!;
    onSelect(id);
    document.getElementById(base + id)!.focus();
  };
  return (
    <div className="analyst-body">
      <div
        className="analyst-tabs"
        role="tablist"
        aria-label="Ledger"
        aria-orientation="vertical"
        onKeyDown={onKeyDown}
      >
        {steps.map(({ id, group, label, count }) => (
          <Fragment key={id}>
            {group && (
              <div className="muted small" aria-hidden>
                {group}
              </div>
            )}
            <button
              id={base + id}
              type="button"
              role="tab"
              aria-selected={id === selected}
              tabIndex={id === selected ? 0 : -1}
              onClick={() => onSelect(id)}
            >
              {label} {count !== undefined && <span className="tab-count">{formatCount(count)}</span>}
            </button>
          </Fragment>
        ))}
      </div>
      {steps.map(({ id, content }) => (
        <div key={id} className="analyst-step" role="tabpanel" aria-labelledby={base + id} hidden={id !== selected}>
          {content}
        </div>
      ))}
    </div>
  );
}
