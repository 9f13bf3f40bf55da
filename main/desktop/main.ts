// Electron's entry. This process only shows the window, asks the user for files and passes requests to the engine.
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { BrowserWindow, app, dialog, nativeTheme, protocol, screen } from 'electron';
import { grantFile } from '../ipc/file-handles.js';
import { CHANNELS, type WindowEvent } from '../ipc/messages.js';
import { APP_PAGE, APP_SCHEME, serveAppFile } from './app-protocol.js';
import { desktopHandlers } from './desktop-handlers.js';
import { EngineProcess } from './engine-process.js';
import { host } from './host.js';
import { bundleArgument, hasLostSandbox, launchFolder } from './launch-argument.js';
import { SAFE_PREFERENCES, lockDown } from './lockdown.js';
import { installMenus } from './menu.js';
import { readPreferences } from './preferences.js';
import { routeRequests } from './router.js';

const built = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));

const launchedIn = launchFolder(process.env, process.cwd());
let window: BrowserWindow | undefined;
let toOpen = bundleArgument(process.argv, launchedIn, app.isPackaged);
let pageIsListening = false;

function notify(event: WindowEvent): void {
  if (window && !window.isDestroyed()) window.webContents.send(CHANNELS.event, event);
}

function open(path: string): void {
  if (pageIsListening) notify({ type: 'open', file: grantFile(path, 'read') });
  else toOpen = path;
}

function takeArgument(): string | undefined {
  const path = toOpen;
  toOpen = undefined;
  pageIsListening = true;
  return path;
}

function createWindow(): BrowserWindow {
  const room = screen.getPrimaryDisplay().workAreaSize;
  return new BrowserWindow({
    title: 'Tieout',
    // The other systems take it from the executable.
    icon: process.platform === 'linux' ? built('../resources/icon.png') : undefined,
    width: Math.min(1520, room.width),
    height: Math.min(940, room.height),
    minWidth: 960,
    minHeight: 560,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#12161c' : '#f3f5f8',
    webPreferences: { ...SAFE_PREFERENCES, preload: built('main/preload/preload.cjs') },
  });
}

function start(): void {
  const engine = new EngineProcess(host, notify);
  engine.start();
  if (toOpen !== undefined) engine.openAhead(toOpen);
  nativeTheme.themeSource = readPreferences().theme;
  protocol.handle(APP_SCHEME, (request) => serveAppFile(built('renderer'), request.url));
  const shown = (window = createWindow());
  routeRequests(shown.webContents, desktopHandlers(shown, takeArgument), engine);
  installMenus(
    shown,
    (command) => notify({ type: 'menu', command }),
    () => engine.kill(),
  );
  shown.webContents.on('render-process-gone', (_event, { reason }) => {
    if (!pageIsListening || reason === 'clean-exit') return;
    pageIsListening = false;
    void engine.stop().then(() => (shown.isDestroyed() ? undefined : shown.loadURL(APP_PAGE)));
  });
  app.once('will-quit', (event) => {
    event.preventDefault();
    void engine.stop().then(() => app.exit());
  });
  void shown.loadURL(APP_PAGE);
}

app.setName('Tieout');
app.setPath(
  'userData',
  resolve(launchedIn, app.commandLine.getSwitchValue('user-data-dir') || join(app.getPath('appData'), 'Tieout')),
);
protocol.registerSchemesAsPrivileged([
  { scheme: APP_SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true } },
]);
lockDown();

if (app.isPackaged && hasLostSandbox(process.argv, process.env)) {
  dialog.showErrorBox(
    'Tieout cannot start its sandbox',
    'This system withholds the user namespaces that the AppImage needs, and Tieout opens no bundle without a sandbox. ' +
      'Use the tar.gz download, whose sandbox an administrator can enable.',
  );
  app.exit(1);
} else if (app.requestSingleInstanceLock({ toOpen })) {
  // One process to a data folder, so that two windows never append to one review.
  app.on('second-instance', (_event, _argv, _folder, data) => {
    const path = (data as { toOpen?: unknown } | null)?.toOpen;
    if (typeof path === 'string') open(path);
    if (window?.isMinimized()) window.restore();
    window?.focus();
  });
  app.on('open-file', (event, path) => {
    event.preventDefault();
    open(path);
  });
  app.on('window-all-closed', () => app.quit());
  void app.whenReady().then(start);
} else {
  app.quit();
}
