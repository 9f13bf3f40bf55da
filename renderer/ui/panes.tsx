import { Children, Fragment, useEffect, useRef, useState, type ReactElement, type ReactNode } from 'react';
import { onWindowEvent } from '../bridge/call.js';

const NARROWEST = 240;
const WIDEST = 760;
const KEY_STEP = 24;

function Divider({
  width,
  onResize,
  onReset,
}: {
  width: number;
  onResize: (width: number) => void;
  onReset: () => void;
}): ReactElement {
  const paneLeft = useRef(0);
  return (
    <div
      className="divider"
      role="separator"
      aria-orientation="vertical"
      aria-label="Width of the pane"
      aria-valuenow={width}
      aria-valuemin={NARROWEST}
      aria-valuemax={WIDEST}
      title="Drag to resize; double-click to reset"
      tabIndex={0}
      onPointerDown={(event) => {
        event.preventDefault();
        paneLeft.current = event.currentTarget.previousElementSibling!.getBoundingClientRect().left;
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={(event) => {
        if (event.currentTarget.hasPointerCapture(event.pointerId)) onResize(event.clientX - paneLeft.current);
      }}
      onDoubleClick={onReset}
      onKeyDown={({ key }) => {
        if (key === 'ArrowLeft') onResize(width - KEY_STEP);
        if (key === 'ArrowRight') onResize(width + KEY_STEP);
        if (key === 'Enter') onReset();
      }}
    />
  );
}

interface PanesProps {
  /** The name under which the user's widths are remembered. */
  readonly id: string;
  /** The default width of each pane but the last, which takes what is left. */
  readonly sizes: readonly number[];
  readonly children: ReactNode;
}

export function Panes({ id, sizes, children }: PanesProps): ReactElement {
  const storageKey = `panes:${id}`;
  const [chosen, setChosen] = useState<Record<number, number | undefined>>(() =>
    JSON.parse(localStorage.getItem(storageKey) ?? '{}'),
  );
  useEffect(() => localStorage.setItem(storageKey, JSON.stringify(chosen)), [storageKey, chosen]);
  useEffect(
    () => onWindowEvent((event) => event.type === 'menu' && event.command === 'reset-panes' && setChosen({})),
    [],
  );

  const panes = Children.toArray(children);
  return (
    <div className="panes">
      {panes.map((pane, at) => {
        const width = at < panes.length - 1 ? (chosen[at] ?? sizes[at]) : undefined;
        return (
          <Fragment key={at}>
            <div className="panes-part" style={{ width }}>
              {pane}
            </div>
            {width !== undefined && (
              <Divider
                width={width}
                onResize={(to) => setChosen({ ...chosen, [at]: Math.round(Math.min(WIDEST, Math.max(NARROWEST, to))) })}
                onReset={() => setChosen({ ...chosen, [at]: undefined })}
              />
            )}
          </Fragment>
        );
      })}
    </div>
  );
}
