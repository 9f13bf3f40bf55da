// Controls that the page, table and text views share.
import { useState, type ReactElement, type ReactNode } from 'react';
import { formatCount } from '../../core/platform/portable/text.js';
import { Icon, IconButton } from '../ui/index.js';

/** `cell`: the very cell, in a record that is not verified. `loose`: it only guides the eye. */
export type MarkStyle = 'verified' | 'cell' | 'loose' | 'region' | 'table' | 'none';

interface StepperProps {
  /** "match", for "Next match". */
  readonly noun: string;
  readonly at: number;
  readonly count: number;
  readonly onStep: (at: number) => void;
}

export function Stepper({ noun, at, count, onStep }: StepperProps): ReactElement | null {
  if (count === 0) return null;
  if (count === 1)
    return <IconButton small variant="quiet" icon="target" label={`Go to the ${noun}`} onClick={() => onStep(0)} />;
  return (
    <span className="viewer-stepper">
      <IconButton
        small
        variant="quiet"
        icon="up"
        label={`Previous ${noun}`}
        onClick={() => onStep((at + count - 1) % count)}
      />
      <span>
        {formatCount(at + 1)} of {formatCount(count)}
      </span>
      <IconButton small variant="quiet" icon="down" label={`Next ${noun}`} onClick={() => onStep((at + 1) % count)} />
    </span>
  );
}

interface LegendProps {
  readonly look: MarkStyle;
  readonly children: ReactNode;
  readonly controls?: ReactNode;
}

/** Says in words what is marked, beside a sample of the mark. */
export function Legend({ look, children, controls }: LegendProps): ReactElement {
  return (
    <div className="viewer-legend" data-look={look}>
      {look === 'none' ? (
        <Icon name="info" />
      ) : (
        <span className="viewer-swatch" data-look={look}>
          {look === 'verified' && <Icon name="check" />}
        </span>
      )}
      <span className="grow" role="status">
        {children}
      </span>
      {controls}
    </div>
  );
}

interface JumpProps {
  readonly label: string;
  readonly value: number | null;
  readonly onJump: (number: number) => void;
}

/** Shows a page or line number, and goes to the one that is typed. */
export function JumpBox({ label, value, onJump }: JumpProps): ReactElement {
  const [typed, setTyped] = useState<string>();
  const shown = typed ?? String(value ?? '');
  const jump = (): void => {
    const number = Number(typed?.replace(/[\s,.]/g, ''));
    if (Number.isSafeInteger(number) && number > 0) onJump(number);
    setTyped(undefined);
  };
  return (
    <input
      className="viewer-input viewer-jump"
      style={{ width: `${Math.max(3, shown.length) + 2.5}ch` }}
      aria-label={label}
      inputMode="numeric"
      value={shown}
      onFocus={(event) => event.target.select()}
      onChange={(event) => setTyped(event.target.value)}
      onBlur={jump}
      onKeyDown={(event) => event.key === 'Enter' && jump()}
    />
  );
}
