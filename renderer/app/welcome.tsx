import type { ReactElement, ReactNode } from 'react';
import { visible } from '../../core/platform/portable/text.js';
import { call } from '../bridge/call.js';
import { useRequest } from '../bridge/use-request.js';
import { Badge, Button, Card, Icon, Text } from '../ui/index.js';
import { useNavigation } from './navigation.js';
import { Logo } from './top-bar.js';

interface WelcomeProps {
  readonly onOpen: (kind: 'file' | 'folder') => void;
  readonly onExample: () => void;
  readonly onPrepare: () => void;
  readonly notice: ReactNode;
}

function RecentList(): ReactElement | null {
  const { openBundle } = useNavigation();
  const { data: recent = [], reload } = useRequest('desktop.recent', {});
  if (recent.length === 0) return null;
  const clear = (
    <Button small variant="quiet" onClick={() => call('desktop.forgetRecent', {}).then(reload)}>
      Clear the list
    </Button>
  );
  return (
    <Card title="Recent" actions={clear}>
      <div>
        {recent.map(({ handle, name, path, isFolder, exists, openedAt }) => (
          <button key={path} type="button" className="recent row" disabled={!exists} onClick={() => openBundle(handle)}>
            <Icon name={isFolder ? 'folder' : 'file'} />
            <strong className="ellipsis">
              <Text>{name}</Text>
            </strong>
            <span className="grow ellipsis muted small" title={visible(path)}>
              {visible(path)}
            </span>
            {exists ? (
              <span className="muted small">{openedAt.slice(0, 10)}</span>
            ) : (
              <Badge icon="ban">Not found</Badge>
            )}
          </button>
        ))}
      </div>
    </Card>
  );
}

export function Welcome({ onOpen, onExample, onPrepare, notice }: WelcomeProps): ReactElement {
  return (
    <main className="page welcome">
      <div className="welcome-content stack">
        <div className="welcome-heading">
          <Logo size={48} />
          <div>
            <h1>Tieout</h1>
            <p className="muted">Tie every value to its source document. Nothing leaves this computer.</p>
          </div>
        </div>
        {notice}
        <div className="welcome-roles">
          <Card title="Review evidence">
            <p className="muted">
              Open a bundle that you were sent. Tieout checks its seal, then checks every value against its source.
            </p>
            <div className="welcome-drop stack">
              <span className="muted">Drop a bundle or a proof here, or</span>
              <div className="row wrap">
                <Button variant="primary" icon="file" onClick={() => onOpen('file')}>
                  Open a zip or proof…
                </Button>
                <Button icon="folder" onClick={() => onOpen('folder')}>
                  Open a folder…
                </Button>
              </div>
            </div>
          </Card>
          <div className="stack">
            <Card title="Send evidence">
              <p className="muted">Stamp your records with their sources, then seal them for an auditor.</p>
              <div>
                <Button icon="lock" onClick={onPrepare}>
                  Prepare a bundle
                </Button>
              </div>
            </Card>
            <Card title="New to Tieout?">
              <p className="muted">Follow parcel 048-217-009 through a fictional county rezoning.</p>
              <div>
                <Button icon="document" onClick={onExample}>
                  Open the example
                </Button>
              </div>
            </Card>
          </div>
        </div>
        <RecentList />
      </div>
    </main>
  );
}
