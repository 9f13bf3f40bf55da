import { Component, useContext, useState, type ReactElement, type ReactNode } from 'react';
import { IsShown } from '../bridge/revision.js';
import { Button, EmptyState } from '../ui/index.js';

/** Keeps one screen's fault from blanking the window. */
class FaultBoundary extends Component<{ children: ReactNode }, { fault?: Error }> {
  override state: { fault?: Error } = {};

  static getDerivedStateFromError(fault: Error): { fault: Error } {
    return { fault };
  }

  override render(): ReactNode {
    const { fault } = this.state;
    if (!fault) return this.props.children;
    const retry = <Button onClick={() => this.setState({ fault: undefined })}>Try again</Button>;
    return (
      <EmptyState icon="error" title="This screen could not be drawn" action={retry}>
        {`Your conclusions are safe. The fault was: ${fault.message}`}
      </EmptyState>
    );
  }
}

/** Mounted when it is first shown, and from then on only hidden, so that the user finds it as they left it. */
export function KeptScreen({ shown, children }: { shown: boolean; children: ReactNode }): ReactElement | null {
  const [wasShown, setWasShown] = useState(shown);
  const isParentShown = useContext(IsShown);
  if (shown && !wasShown) setWasShown(true);
  if (!wasShown) return null;
  return (
    <div className="screen" hidden={!shown}>
      <IsShown value={shown && isParentShown}>
        <FaultBoundary>{children}</FaultBoundary>
      </IsShown>
    </div>
  );
}
