import { useId, useLayoutEffect, useRef, type ReactElement, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { Button, classes } from './button.js';

interface DialogProps {
  readonly title: string;
  readonly onClose: () => void;
  /** Called by Enter in a field, and by a button with `type="submit"`. */
  readonly onSubmit?: () => void;
  /** By default, a Close button. */
  readonly actions?: ReactNode;
  readonly wide?: boolean;
  readonly children: ReactNode;
}

/** Modal for as long as it is rendered. */
export function Dialog({ title, onClose, onSubmit, actions, wide, children }: DialogProps): ReactElement {
  const id = useId();
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current!;
    dialog.showModal();
    dialog.querySelector<HTMLElement>('input:enabled, textarea:enabled, select:enabled')?.focus();
    return () => dialog.close();
  }, []);
  return createPortal(
    <dialog
      ref={ref}
      className={classes('dialog', wide && 'wide')}
      aria-labelledby={id}
      onCancel={(event) => {
        event.preventDefault();
        event.stopPropagation();
        onClose();
      }}
    >
      <form
        onSubmit={(event) => {
          event.preventDefault();
          event.stopPropagation();
          onSubmit?.();
        }}
      >
        <h2 id={id} className="dialog-title">
          {title}
        </h2>
        <div className="dialog-body stack" tabIndex={0}>
          {children}
        </div>
        <div className="dialog-actions row">{actions ?? <Button onClick={onClose}>Close</Button>}</div>
      </form>
    </dialog>,
    document.body,
  );
}
