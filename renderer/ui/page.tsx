import { Fragment, type ReactElement, type ReactNode } from 'react';
import { visibleLines } from '../../core/platform/portable/text.js';
import { classes } from './button.js';

/** Plain strings may be users' text, so they are made safe to show. */
export function shown(content: ReactNode): ReactNode {
  return typeof content === 'string' ? visibleLines(content) : content;
}

interface SectionProps {
  readonly title?: ReactNode;
  readonly actions?: ReactNode;
  readonly className?: string;
  readonly children?: ReactNode;
}

export function Page({ title, lead, actions, className, children }: SectionProps & { lead?: ReactNode }): ReactElement {
  return (
    <div className="page" tabIndex={0}>
      <div className={classes('page-content stack', className)}>
        {title && (
          <div className="spread">
            <div className="grow">
              <h1>{shown(title)}</h1>
              {lead && <p className="muted">{shown(lead)}</p>}
            </div>
            {actions && <div className="row">{actions}</div>}
          </div>
        )}
        {children}
      </div>
    </div>
  );
}

export function Card({ title, actions, className, children }: SectionProps): ReactElement {
  return (
    <section className={classes('card stack', className)}>
      {(title || actions) && (
        <div className="spread">
          {title ? <h2>{shown(title)}</h2> : <span />}
          {actions && <div className="row">{actions}</div>}
        </div>
      )}
      {children}
    </section>
  );
}

/** Labelled values. An item that is false or null is left out. */
export function Facts({
  items,
}: {
  items: readonly (readonly [label: string, value: ReactNode] | false | null | undefined | '')[];
}): ReactElement {
  return (
    <dl className="facts">
      {items.map(
        (item, at) =>
          item && (
            <Fragment key={at}>
              <dt>{shown(item[0])}</dt>
              <dd>{shown(item[1])}</dd>
            </Fragment>
          ),
      )}
    </dl>
  );
}
