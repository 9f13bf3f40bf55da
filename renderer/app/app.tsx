import './app.css';
import { useEffect, useEffectEvent, useMemo, useRef, useState, type ReactElement } from 'react';
import { AnalystScreen } from '../analyst/analyst-screen.js';
import { call, onWindowEvent, type CallOptions, type Output } from '../bridge/call.js';
import { chooseFile } from '../bridge/files.js';
import { useAction } from '../bridge/use-action.js';
import { HelpDialog, type HelpTopic } from '../help/help-dialog.js';
import { IdentityProvider } from '../identity/identity.js';
import { TrustedKeysDialog } from '../identity/trusted-keys-dialog.js';
import { Button, Dialog, DropZone, ErrorNotice, Notice, ProgressBar } from '../ui/index.js';
import { useCommands } from './commands.js';
import { KeptScreen } from './kept-screen.js';
import { NavigationContext, type Destination, type Navigation } from './navigation.js';
import type { ScreenName } from './screens.js';
import { TopBar } from './top-bar.js';
import { WaitingKeys } from './waiting-keys.js';
import { Welcome } from './welcome.js';
import { Workspace } from './workspace.js';

type Opened = Output<'bundle.open'>;

type Place =
  | { readonly at: 'welcome' | 'analyst' }
  | { readonly at: 'bundle'; readonly opened: Opened; readonly screen: ScreenName; readonly destination?: Destination };

const BUNDLE_FILTERS = [
  { name: 'Bundles and proofs', extensions: ['zip', 'tieout-proof'] },
  { name: 'All files', extensions: ['*'] },
];

function screenOf({ list }: Destination): ScreenName {
  return list === 'sources' || list === 'mappings' ? list : 'evidence';
}

export function App(): ReactElement {
  const [place, setPlace] = useState<Place>({ at: 'welcome' });
  const [dialog, setDialog] = useState<HelpTopic | 'trusted-keys'>();
  /** Set when the engine has died; `was` is the bundle that it had open. */
  const [stopped, setStopped] = useState<{ was?: Opened['file'] }>();
  const opening = useAction();
  const { attempt, reset } = opening;
  const isOpening = useRef(false);

  const { open, leave } = useMemo(
    () => ({
      async open(ask: (options: CallOptions) => Promise<Opened>): Promise<void> {
        // With two in flight, the window could end up naming one bundle while the engine holds the other.
        if (isOpening.current) return;
        isOpening.current = true;
        setStopped(undefined);
        const opened = await attempt(ask);
        isOpening.current = false;
        if (opened) setPlace({ at: 'bundle', opened, screen: 'overview' });
      },
      leave(to: 'welcome' | 'analyst'): void {
        setPlace({ at: to });
        setStopped(undefined);
        void call('bundle.close', {}).catch(() => {});
      },
    }),
    [attempt],
  );

  const destination = place.at === 'bundle' ? place.destination : undefined;
  const navigation = useMemo((): Navigation => {
    const move = (to: { screen: ScreenName; destination?: Destination }): void =>
      setPlace((from) => (from.at === 'bundle' ? { ...from, ...to } : from));
    const go = (to: Destination): void => move({ screen: screenOf(to), destination: to });
    return {
      destination,
      go,
      showRecords: (set) => go({ list: 'records', set }),
      showToken: (token) => go({ list: 'tokens', token }),
      showScreen: (screen) => move({ screen }),
      openBundle: (file) => void open((options) => call('bundle.open', { file }, options)),
      goHome: () => leave('welcome'),
    };
  }, [destination, open, leave]);

  const openExample = (): Promise<void> => open((options) => call('bundle.openExample', {}, options));
  async function choose(kind: 'file' | 'folder'): Promise<void> {
    const file = await chooseFile({
      title: 'Open a bundle',
      kind,
      filters: kind === 'file' ? BUNDLE_FILTERS : undefined,
    });
    if (file) navigation.openBundle(file.handle);
  }

  useCommands({
    'open-file': () => choose('file'),
    'open-folder': () => choose('folder'),
    'open-example': openExample,
    prepare: () => leave('analyst'),
    close: navigation.goHome,
    guide: () => setDialog('guide'),
    glossary: () => setDialog('glossary'),
    shortcuts: () => setDialog('shortcuts'),
    'trusted-keys': () => setDialog('trusted-keys'),
  });

  const openHandle = useEffectEvent((handle: string) => navigation.openBundle(handle));
  const onEngineStopped = useEffectEvent(() => {
    setStopped({ was: place.at === 'bundle' ? place.opened.file : undefined });
    setPlace({ at: 'welcome' });
  });
  useEffect(() => {
    void call('desktop.takeArgument', {}).then((file) => file && openHandle(file.handle));
    return onWindowEvent((event) => {
      if (event.type === 'open') openHandle(event.file.handle);
      if (event.type === 'engine-stopped') onEngineStopped();
    });
  }, []);

  const stoppedNotice = stopped && (
    <Notice tone="bad" title="The background process has stopped">
      <div className="spread">
        <span>Every conclusion that was shown as recorded is safe. Work that was still running was not saved.</span>
        {stopped.was && (
          <Button onClick={() => navigation.openBundle(stopped.was!.handle)}>Open the bundle again</Button>
        )}
      </div>
    </Notice>
  );

  return (
    <NavigationContext value={navigation}>
      <IdentityProvider>
        <DropZone className="app" onDrop={([file]) => place.at !== 'analyst' && navigation.openBundle(file.handle)}>
          {place.at === 'bundle' && (
            <Workspace key={place.opened.state.id} opened={place.opened.state} screen={place.screen} />
          )}
          {place.at === 'welcome' && (
            <Welcome
              onOpen={choose}
              onExample={openExample}
              onPrepare={() => leave('analyst')}
              notice={stoppedNotice}
            />
          )}
          {place.at === 'analyst' && (
            <>
              <TopBar>
                <span className="top-bar-title">Prepare a bundle</span>
              </TopBar>
              <main className="screen">
                <KeptScreen shown>
                  <AnalystScreen />
                </KeptScreen>
              </main>
            </>
          )}
        </DropZone>
        {opening.busy && (
          <Dialog title="Opening" onClose={opening.cancel} actions={<Button onClick={opening.cancel}>Cancel</Button>}>
            <ProgressBar progress={opening.progress} />
          </Dialog>
        )}
        {opening.error && !stopped && (
          <Dialog title="This could not be opened" onClose={reset}>
            <ErrorNotice error={opening.error} />
          </Dialog>
        )}
        <WaitingKeys />
        {dialog && dialog !== 'trusted-keys' && <HelpDialog topic={dialog} onClose={() => setDialog(undefined)} />}
        {dialog === 'trusted-keys' && <TrustedKeysDialog onClose={() => setDialog(undefined)} />}
      </IdentityProvider>
    </NavigationContext>
  );
}
