import type { ReactElement, ReactNode } from 'react';
import { visible } from '../../core/platform/portable/text.js';
import { useIdentity } from '../identity/identity.js';
import { Button } from '../ui/index.js';
import { runCommand } from './commands.js';
import { useNavigation } from './navigation.js';

export function Logo({ size }: { size: number }): ReactElement {
  return (
    <svg className="logo" width={size} height={size} viewBox="88 88 848 848" aria-hidden="true">
      <rect x="88" y="88" width="848" height="848" rx="190" />
      <path d="M322 436 452 566 712 276" strokeWidth="84" />
      <path d="M300 700H724M300 776H724" strokeWidth="36" />
    </svg>
  );
}

export function TopBar({ children }: { children?: ReactNode }): ReactElement {
  const { goHome } = useNavigation();
  const { identity, showIdentity } = useIdentity();
  return (
    <header className="top-bar">
      <button type="button" className="brand" title="Back to the welcome screen" onClick={goHome}>
        <Logo size={22} />
        Tieout
      </button>
      <div className="row grow">{children}</div>
      <Button small variant="quiet" icon="question" title="Help and glossary (F1)" onClick={() => runCommand('guide')}>
        Help
      </Button>
      <Button
        small
        variant="quiet"
        icon="user"
        title="My signing key"
        className="top-bar-identity"
        onClick={showIdentity}
      >
        <span className="ellipsis">{identity ? visible(identity.name) : 'Set up signing'}</span>
      </Button>
    </header>
  );
}
