import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { app, clipboard, dialog, shell, type BrowserWindow } from 'electron';
import type { z } from 'zod';
import { visible } from '../../core/platform/portable/text.js';
import type { desktopRequests } from '../ipc/contracts/desktop.js';
import { grantFile, type PickedFile } from '../ipc/file-handles.js';
import { changePreferences, readPreferences } from './preferences.js';

interface Answers {
  'desktop.choose': Promise<PickedFile[]>;
  'desktop.chooseTarget': Promise<PickedFile | undefined>;
  'desktop.reveal': void;
  'desktop.copy': void;
  'desktop.recent': (PickedFile & { openedAt: string; exists: boolean })[];
  'desktop.forgetRecent': void;
  'desktop.takeArgument': PickedFile | undefined;
}

export type DesktopHandlers = {
  [Name in keyof typeof desktopRequests]: (input: z.output<(typeof desktopRequests)[Name]>) => Answers[Name];
};

/** A suggested name may come from a bundle, so it must not steer the dialog to another folder. */
const plainName = (name: string): string =>
  visible(name)
    .replace(/[\\/:*?"<>|]/g, '_')
    .replace(/^\.+/, '');

/** Left to itself, Electron 45 opens every dialog in Downloads. */
function startingFolder(): string {
  const { lastFolder } = readPreferences();
  return lastFolder !== undefined && existsSync(lastFolder) ? lastFolder : app.getPath('documents');
}

function granted(path: string, access: 'read' | 'write'): PickedFile {
  changePreferences({ lastFolder: dirname(path) });
  return grantFile(path, access);
}

export function desktopHandlers(window: BrowserWindow, takeArgument: () => string | undefined): DesktopHandlers {
  return {
    async 'desktop.choose'({ title, kind, several, filters }) {
      const { canceled, filePaths } = await dialog.showOpenDialog(window, {
        title,
        filters,
        defaultPath: startingFolder(),
        properties: [
          ...(kind === 'file' ? (['openFile'] as const) : (['openDirectory', 'createDirectory'] as const)),
          ...(several ? (['multiSelections'] as const) : []),
        ],
      });
      return canceled ? [] : filePaths.map((path) => granted(path, 'read'));
    },
    async 'desktop.chooseTarget'({ title, defaultName, filters }) {
      const { canceled, filePath } = await dialog.showSaveDialog(window, {
        title,
        filters,
        defaultPath: join(startingFolder(), plainName(defaultName)),
        properties: ['createDirectory', 'showOverwriteConfirmation'],
      });
      return canceled || !filePath ? undefined : granted(filePath, 'write');
    },
    'desktop.reveal': ({ file }) => shell.showItemInFolder(file),
    'desktop.copy': ({ text }) => void clipboard.writeText(text),
    'desktop.recent': () =>
      readPreferences().recent.map(({ path, openedAt }) => ({
        ...grantFile(path, 'read'),
        openedAt,
        exists: existsSync(path),
      })),
    'desktop.forgetRecent': () => changePreferences({ recent: [] }),
    'desktop.takeArgument'() {
      const path = takeArgument();
      return path === undefined ? undefined : grantFile(path, 'read');
    },
  };
}
