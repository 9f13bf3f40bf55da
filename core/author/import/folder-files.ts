import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const HIDDEN = /^(\.|__MACOSX$)/;

/** The files under a folder, in a fixed order. Hidden ones are left out, and links to folders are not followed. */
export function filesUnder(folder: string, maxBytes = Infinity): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !HIDDEN.test(name))
    .sort((left, right) => left.name.localeCompare(right.name, 'en', { numeric: true }))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return filesUnder(path, maxBytes);
      const stats = statSync(path, { throwIfNoEntry: false });
      return stats?.isFile() && stats.size <= maxBytes ? [path] : [];
    });
}
