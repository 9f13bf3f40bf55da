import { safeStorage } from 'electron';
import { grantFile } from '../ipc/file-handles.js';
import type { Host } from '../ipc/messages.js';
import { changePreferences, readPreferences } from './preferences.js';

const MOST_RECENT = 8;

export const host: Host = {
  // Without a keyring, Linux "encrypts" under a password that is in Chromium's source.
  canProtect: () =>
    (process.platform !== 'linux' || !['basic_text', 'unknown'].includes(safeStorage.getSelectedStorageBackend())) &&
    safeStorage.isEncryptionAvailable(),
  protect: (text) => safeStorage.encryptString(text).toString('base64'),
  unprotect: (sealed) => safeStorage.decryptString(Buffer.from(sealed, 'base64')),
  noteOpened(path) {
    const others = readPreferences().recent.filter((entry) => entry.path !== path);
    changePreferences({ recent: [{ path, openedAt: new Date().toISOString() }, ...others].slice(0, MOST_RECENT) });
    return grantFile(path, 'read');
  },
};
