// Electron's security checklist, applied to every page and session. docs/security.md lists each item's test.
import { app, type Session, type WebPreferences } from 'electron';
import { APP_ORIGIN } from './app-protocol.js';

export const SAFE_PREFERENCES: WebPreferences = {
  sandbox: true,
  contextIsolation: true,
  nodeIntegration: false,
  nodeIntegrationInWorker: false,
  webviewTag: false,
  navigateOnDragDrop: false,
  // The spelling checker downloads its dictionaries.
  spellcheck: false,
  devTools: !app.isPackaged,
};

const isLocal = (url: string): boolean =>
  [`${APP_ORIGIN}/`, `blob:${APP_ORIGIN}/`, 'data:'].some((prefix) => url.startsWith(prefix));

function lockSession(session: Session): void {
  session.setSpellCheckerEnabled(false);
  session.setSpellCheckerLanguages([]);
  session.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  session.setPermissionCheckHandler(() => false);
  session.setDevicePermissionHandler(() => false);
  session.webRequest.onBeforeRequest(({ url }, answer) => answer({ cancel: !isLocal(url) }));
  session.on('will-download', (event) => event.preventDefault());
}

/** Call before the app is ready. */
export function lockDown(): void {
  app.commandLine.appendSwitch('disable-background-networking');
  // Name look-ups and prefetches do not pass through webRequest.
  app.commandLine.appendSwitch('host-resolver-rules', 'MAP * ~NOTFOUND');
  // Looking for a proxy is itself a request on Windows.
  app.commandLine.appendSwitch('no-proxy-server');
  app.on('session-created', lockSession);
  app.on('web-contents-created', (_event, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.setWebRTCIPHandlingPolicy('disable_non_proxied_udp');
    contents.on('will-frame-navigate', (event) => event.preventDefault());
    contents.on('will-navigate', (event) => event.preventDefault());
    contents.on('will-attach-webview', (event) => event.preventDefault());
  });
}
