import { statSync } from 'node:fs';
import { isAbsolute, join, relative, sep } from 'node:path';
import { realPath } from '../../platform/file-system.js';
import { refusal } from '../refusal.js';

/** A cell of the records must not be able to pull in a file from elsewhere on the machine. */
export function fileIn(folder: string, name: string): string | undefined {
  const spellings = [name, name.trim()].flatMap((text) => [text, text.normalize('NFC'), text.normalize('NFD')]);
  for (const spelling of name.includes('\0') ? [] : new Set(spellings)) {
    const path = isAbsolute(spelling) ? spelling : join(folder, spelling.replaceAll('\\', '/'));
    try {
      const inside = relative(realPath(folder), realPath(path));
      if (inside.split(sep)[0] !== '..' && !isAbsolute(inside) && statSync(path).isFile()) return path;
    } catch {
      // Not under this spelling.
    }
  }
  return undefined;
}

export function requireFolder(path: string): void {
  if (!statSync(path).isDirectory()) throw refusal('bad-option', { code: 'not-a-folder' }, { file: path });
}
