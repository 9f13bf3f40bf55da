// The frame round an open bundle. It starts verification, and keeps the state that every screen reads.
import { useEffect, useMemo, type ReactElement } from 'react';
import { visible } from '../../core/platform/portable/text.js';
import type { EngagementState } from '../../main/engine/handlers/bundle.js';
import { useRevision } from '../bridge/revision.js';
import { useAction } from '../bridge/use-action.js';
import { useRequest } from '../bridge/use-request.js';
import { useWarmUp } from '../evidence/warm-up.js';
import { Badge, Button, EmptyState, Icon, ProgressBar } from '../ui/index.js';
import { useCommands } from './commands.js';
import { EngagementContext } from './engagement.js';
import { KeptScreen } from './kept-screen.js';
import { useNavigation } from './navigation.js';
import { screensFor, type ScreenName } from './screens.js';
import { SealCaveat } from './seal-caveat.js';
import { TopBar } from './top-bar.js';
import { VerdictBadge } from './verdict-badge.js';

const NOT_A_BUNDLE = { proof: 'Proof of one record', ledger: 'Ledger, not sealed' };

const MOST_FRAMES = 30;

function focusSearch(): boolean {
  const box = document.querySelector<HTMLInputElement>('[data-finds-records]');
  box?.focus();
  box?.select();
  return box !== null && document.activeElement === box;
}

export function Workspace({ opened, screen }: { opened: EngagementState; screen: ScreenName }): ReactElement {
  const { showScreen, go, goHome } = useNavigation();
  const { run, busy, progress, error } = useAction();
  useEffect(() => void run('bundle.verify', {}), [run]);
  useCommands({
    async find() {
      go({ list: 'search' });
      // The id that is typed next waits until the box, whose screen may not be drawn yet, has the focus.
      for (let frame = 0; frame < MOST_FRAMES && !focusSearch(); frame++) await new Promise(requestAnimationFrame);
    },
  });

  const revision = useRevision();
  const state = useRequest('bundle.state', {});
  const current = state.data?.id === opened.id ? state.data : opened;
  const engagement = useMemo(() => ({ ...current, revision }), [current, revision]);
  const { name, path, finished, summary } = engagement;
  const screens = screensFor(engagement);
  const shown = screens.some((each) => each.name === screen) ? screen : 'overview';
  const failure = error ?? state.error;

  useEffect(() => {
    document.title = `${visible(name)} – Tieout`;
    return () => void (document.title = 'Tieout');
  }, [name]);

  useWarmUp(finished, summary.records.total > 0);

  return (
    <EngagementContext value={engagement}>
      <TopBar>
        <span className="top-bar-title ellipsis" title={visible(path)}>
          {visible(name)}
        </span>
        {summary.type !== 'bundle' && (
          <Badge tone="info" icon="info">
            {NOT_A_BUNDLE[summary.type]}
          </Badge>
        )}
        {!failure && <VerdictBadge engagement={engagement} />}
        {busy && (
          <div className="top-bar-progress">
            <ProgressBar progress={progress} onCancel={goHome} />
          </div>
        )}
      </TopBar>
      <div className="workspace" data-verified={finished}>
        <nav className="rail" aria-label="Screens">
          {screens.map(({ name, title, icon }) => (
            <button
              key={name}
              type="button"
              aria-current={name === shown ? 'page' : undefined}
              onClick={() => showScreen(name)}
            >
              <Icon name={icon} size={18} />
              {title}
            </button>
          ))}
        </nav>
        <main className="screen">
          <SealCaveat />
          {failure && (
            <EmptyState
              icon="error"
              title="The checks could not be completed, so there is no verdict"
              action={<Button onClick={goHome}>Close the bundle</Button>}
            >
              {failure.message}
            </EmptyState>
          )}
          {!failure &&
            screens.map(({ name, component: Content, isEarly }) => (
              <KeptScreen key={name} shown={name === shown}>
                {isEarly || finished ? (
                  <Content />
                ) : (
                  <EmptyState icon="clock" title="Waiting for the checks">
                    This screen opens when verification has finished.
                  </EmptyState>
                )}
              </KeptScreen>
            ))}
        </main>
      </div>
    </EngagementContext>
  );
}
