import { Menu, app, nativeTheme, type BrowserWindow, type MenuItemConstructorOptions as Item } from 'electron';
import { VERSION } from '../../core/platform/version.js';
import type { MenuCommand } from '../ipc/messages.js';
import { changePreferences, type Preferences } from './preferences.js';

const isMac = process.platform === 'darwin';
const line: Item = { type: 'separator' };

function theme(label: string, source: Preferences['theme']): Item {
  const click = (): void => {
    nativeTheme.themeSource = source;
    changePreferences({ theme: source });
  };
  return { label, type: 'radio', checked: nativeTheme.themeSource === source, click };
}

export function installMenus(
  window: BrowserWindow,
  send: (command: MenuCommand) => void,
  stopEngine: () => void,
): void {
  const item = (label: string, id: MenuCommand, accelerator?: string): Item => ({
    id,
    label,
    accelerator,
    click: () => send(id),
  });
  app.setAboutPanelOptions({ applicationName: 'Tieout', applicationVersion: VERSION, copyright: 'MIT licence' });
  const template: Item[] = [
    ...(isMac ? [{ role: 'appMenu' } as const] : []),
    {
      label: '&File',
      submenu: [
        item('Open Zip or Proof…', 'open-file', 'CmdOrCtrl+O'),
        item('Open Bundle Folder…', 'open-folder', 'CmdOrCtrl+Shift+O'),
        item('Open the Example', 'open-example'),
        line,
        item('Prepare a Bundle…', 'prepare', 'CmdOrCtrl+N'),
        line,
        item('Close Bundle', 'close', 'CmdOrCtrl+W'),
        ...(isMac ? [] : [{ role: 'quit' } as const]),
      ],
    },
    {
      label: '&Edit',
      submenu: [
        ...(['undo', 'redo'] as const).map((role) => ({ role })),
        line,
        ...(['cut', 'copy', 'paste', 'selectAll'] as const).map((role) => ({ role })),
        line,
        item('Find a Record', 'find', 'CmdOrCtrl+K'),
      ],
    },
    {
      label: '&Review',
      submenu: [
        item('Next Unreviewed', 'next-unreviewed', 'CmdOrCtrl+J'),
        item('Recompute the Token', 'recompute', 'CmdOrCtrl+R'),
        item('Sign Off', 'sign-off'),
        item('Accept the Gap', 'accept'),
        item('Raise an Exception', 'exception', 'CmdOrCtrl+E'),
        line,
        item('My Signing Key…', 'identity'),
        item('Trusted Keys…', 'trusted-keys'),
      ],
    },
    {
      label: '&View',
      submenu: [
        { label: 'Appearance', submenu: [theme('System', 'system'), theme('Light', 'light'), theme('Dark', 'dark')] },
        item('Reset the Panes', 'reset-panes'),
        line,
        ...(['resetZoom', 'zoomIn', 'zoomOut', 'togglefullscreen'] as const).map((role) => ({ role })),
      ],
    },
    ...(isMac ? [{ role: 'windowMenu' } as const] : []),
    {
      label: '&Help',
      submenu: [
        item('How to Review', 'guide', 'F1'),
        item('Glossary', 'glossary'),
        item('Keyboard Shortcuts', 'shortcuts'),
        { label: 'Stop the Background Process', click: stopEngine },
        line,
        { role: 'about', label: 'About Tieout' },
      ],
    },
  ];
  Menu.setApplicationMenu(Menu.buildFromTemplate(template));

  window.webContents.on('context-menu', (_event, { isEditable, selectionText }) => {
    const roles = isEditable
      ? (['cut', 'copy', 'paste', 'selectAll'] as const)
      : selectionText
        ? (['copy'] as const)
        : [];
    if (roles.length > 0) Menu.buildFromTemplate(roles.map((role) => ({ role }))).popup({ window });
  });
}
